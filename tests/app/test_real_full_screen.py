"""Full screen and back, under a window manager."""

import time

import pytest

from crapette.storage.placement import Placement, read_placement, write_placement
from tests.app.playing import focused_window
from tests.app.program import close
from tests.app.screen import SIZE, wait_for
from tests.app.test_real_desktop import MAXIMISED

PLACE = (150, 90, 1100, 640)


@pytest.mark.parametrize("maximised", [False, True])
@pytest.mark.parametrize("restart", [False, True], ids=["at once", "after a restart"])
def test_the_window_comes_back_as_it_was(program, desktop, home, maximised, restart):
    def comes_to(area):
        wait_for(f"the window to be at {area}", lambda: desktop.area(window) == area)
        time.sleep(1)

    def there_and_back():
        comes_to((0, 0, *SIZE))
        desktop.xdotool("key", "F11")
        comes_to(before)
        assert ("MAXIMIZED" in desktop.run("xprop", "-id", window)) == maximised
        desktop.run("wmctrl", "-ir", window, "-b", f"remove,{MAXIMISED}")
        comes_to(PLACE)

    write_placement(home, Placement(PLACE, maximised=False))
    with program.running(desktop, home) as process:
        window = focused_window(process, desktop)
        comes_to(PLACE)
        if maximised:
            desktop.run("wmctrl", "-ir", window, "-b", f"add,{MAXIMISED}")
            wait_for("it to be maximised", lambda: desktop.area(window).w == SIZE[0])
            time.sleep(1)
        before = desktop.area(window)
        desktop.xdotool("key", "F11")
        if restart:
            comes_to((0, 0, *SIZE))
        else:
            there_and_back()
        close(process, desktop)
    if restart:
        with program.running(desktop, home) as process:
            window = focused_window(process, desktop)
            there_and_back()
            close(process, desktop)
    assert read_placement(home) == Placement(PLACE, maximised=False)
