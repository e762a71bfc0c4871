"""Crapette as a player has it: the source, an installed command, or a packaged app."""

import contextlib
import os
import signal
import subprocess
import sys
from pathlib import Path

from crapette.storage.store import Store
from tests.app.downloads import install
from tests.app.screen import PATIENCE, wait_for

ROOT = Path(__file__).resolve().parents[2]
AWKWARD = "Жанна é 运"
_FOR_WINE = ("HOME", "PATH", "WINEPREFIX", "WINEDLLOVERRIDES", "WINEDEBUG", "LC_ALL")
_FOR_WINDOWS = ("SYSTEMROOT", "TEMP", "USERPROFILE")
# Nothing may be offered to the network that the tests run on, or sent beyond it.
PRIVATE = {
    "CRAPETTE_HOST": "127.0.0.1",
    "CRAPETTE_MAILBOX": "ws://127.0.0.1:4000/v1",
    "CRAPETTE_RELAY": "tcp:127.0.0.1:4001",
}


class Program:
    def __init__(self, given, scratch):
        """`given` is a download or an executable; without one, this checkout is run."""
        self.path = Path(given).absolute() if given else None
        self.variables = dict(PRIVATE)
        self.folder = None
        """Where a download's app now is."""
        if given and (installed := install(self.path, scratch / AWKWARD)):
            self.path, self.folder = installed, installed.parent
        self.wine = bool(given) and self.path.suffix == ".exe" and os.name != "nt"
        self.command = [str(self.path)] if given else [sys.executable, "-m", "crapette"]

    def environment(self, home):
        """Next to nothing: no Python on PATH, no locale and no way to a sound server."""
        if self.wine:
            return _inherited(_FOR_WINE) | self.variables | {"CRAPETTE_HOME": f"Z:{home}"}
        bare = _inherited(_FOR_WINDOWS) | self.variables
        bare |= {"CRAPETTE_HOME": str(home), "PATH": str(home / "nothing")}
        if self.path:
            return bare
        libraries = os.environ.get("LD_LIBRARY_PATH", "")
        path = os.pathsep.join([str(ROOT), str(ROOT / "tests" / "guard")])
        guarded = {name: value for name, value in os.environ.items() if "_GUARD_" in name}
        return bare | guarded | {"PYTHONPATH": path, "LD_LIBRARY_PATH": libraries}

    @contextlib.contextmanager
    def piped(self, home, *arguments, **variables):
        """Starts one of its commands, with pipes of text for its input and output."""
        with subprocess.Popen(
            [*(["wine"] if self.wine else []), *self.command, *arguments],
            env=self.environment(home) | variables,
            cwd=home,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    @contextlib.contextmanager
    def running(self, screen, home, *arguments):
        """Starts it as a double click would: from some other folder, with sys.stdout None."""
        wine = ["wine", "start", "/wait", "/unix"]
        closed_output = ["/bin/sh", "-c", 'exec "$@" >&-', "sh"]
        process = subprocess.Popen(
            [*(wine if self.wine else closed_output), *self.command, *arguments],
            env=self.environment(home) | {"DISPLAY": screen.display},
            cwd=home.parent,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()


def _inherited(names):
    return {name: os.environ[name] for name in names if name in os.environ}


def new_home(scratch):
    home = scratch / f"home {AWKWARD}"
    with contextlib.closing(Store(home)) as store:
        store.change_settings(tutorial_offered=True, language="en")
    return home


def window_of(process, screen):
    def shown():
        assert process.poll() is None, f"it stopped with status {process.returncode}"
        return screen.window()

    return wait_for("the window", shown)


def close(process, screen):
    screen.ask_to_close(window_of(process, screen))
    assert process.wait(PATIENCE) == 0
