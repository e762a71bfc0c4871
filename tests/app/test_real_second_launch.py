"""A second launch in the same folder, under a window manager."""

from crapette.storage.placement import Placement, write_placement
from tests.app.playing import dealt, focused_window
from tests.app.program import close
from tests.app.screen import PATIENCE, wait_for
from tests.app.test_real_desktop import GAME


def launch_again(program, desktop, home, *arguments):
    with program.running(desktop, home, *arguments) as second:
        assert second.wait(PATIENCE) == 0


def test_it_brings_a_minimised_window_back_as_it_was(program, desktop, home):
    write_placement(home, Placement((150, 90, 1100, 640), maximised=True))
    with program.running(desktop, home) as process:
        window = focused_window(process, desktop)
        desktop.xdotool("windowminimize", window)
        wait_for("it to go", lambda: not desktop.window())
        launch_again(program, desktop, home)
        assert focused_window(process, desktop) == window
        assert "MAXIMIZED" in desktop.run("xprop", "-id", window)
        close(process, desktop)


def test_it_hands_over_a_deal(program, desktop, home):
    with program.running(desktop, home) as process:
        window = focused_window(process, desktop)
        launch_again(program, desktop, home, *GAME)
        dealt(desktop, window, home)
        close(process, desktop)
    assert not (home / "logs").exists()


def test_a_killed_window_leaves_no_lock(program, desktop, home):
    with program.running(desktop, home) as process:
        focused_window(process, desktop)
    wait_for("it to go", lambda: not desktop.window())
    with program.running(desktop, home) as process:
        close(process, desktop)
