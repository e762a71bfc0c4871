import os
import subprocess

import pytest

from tests.app.program import Program, new_home
from tests.app.screen import PATIENCE, Screen, missing, wait_for


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    return Program(os.environ.get("CRAPETTE_APP"), tmp_path_factory.mktemp("app"))


@pytest.fixture(autouse=True)
def wine_has_stopped(program):
    """While Wine runs, it keeps the screen that it started on, even if that was none."""
    if program.wine:
        subprocess.run(["wineserver", "--wait"], check=True, timeout=PATIENCE)


def require(*tools):
    if reason := missing(*tools):
        # Whoever names an app wants it checked, and a skip would pass for that.
        (pytest.fail if os.environ.get("CRAPETTE_APP") else pytest.skip)(reason)


@pytest.fixture
def screen(tmp_path):
    require()
    screen = Screen(tmp_path / "screen")
    yield screen
    screen.close()


@pytest.fixture
def desktop(screen, tmp_path):
    """The screen with a window manager, which gives windows a frame and the focus."""
    require("openbox", "wmctrl", "setxkbmap", "xset", "xprop", "xmessage")
    env = {"DISPLAY": screen.display, "HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    with subprocess.Popen(["openbox", "--sm-disable"], env=env, stderr=subprocess.DEVNULL) as wm:
        try:
            wait_for("the window manager", lambda: screen.run("wmctrl", "-m", check=False))
            yield screen
        finally:
            wm.terminate()


@pytest.fixture
def home(tmp_path):
    return new_home(tmp_path)
