"""Installs a download, plays, upgrades with the game open, finishes the hand and uninstalls.

    python -m tests.app.upgrade OLD NEW [FOLDER FOR SCREENSHOTS]

OLD and NEW are two Windows installers, tried in a new Wine prefix, or two Debian packages, tried in
a new Debian root. The second needs root and debootstrap. Both must draw the table as this checkout
does, and may be the same file.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pygame

from crapette.ai import Level
from crapette.engine import RULE_SETS, Ending
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.storage.store import Store
from tests.app.looks import light_share
from tests.app.playing import (
    SHORT_HAND,
    dealt,
    finished_hand,
    play_first_seat,
    saved_log,
    stored,
)
from tests.app.program import PRIVATE
from tests.app.screen import PATIENCE, Screen, missing, wait_for

UPGRADE_AFTER = 20


class Debian:
    """apt installs the package as root, and an ordinary user opens its menu entry."""

    def __init__(self, scratch, screen, say):
        self._root, self._screen = scratch / "root", screen
        subprocess.run(
            ["debootstrap", "--variant=minbase", "bookworm", self._root],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        # The namespace that main() makes takes these with it.
        self._mounted = [self._root / "proc", self._root / "dev"]
        for place in self._mounted:
            subprocess.run(["mount", "--rbind", f"/{place.name}", place], check=True)
        self._as_root("useradd", "--create-home", "player")
        self.home = self._root / "home/player/.config/crapette"
        self.app = self._root / "usr/lib/crapette"
        self._entry = self._root / "usr/share/applications/crapette.desktop"

    def _as_root(self, *command):
        env = os.environ | {"DEBIAN_FRONTEND": "noninteractive", "LC_ALL": "C.UTF-8"}
        return subprocess.check_output(["chroot", self._root, *command], env=env, text=True)

    def install_and_open(self, download):
        shutil.copy(download, self._root / "tmp/crapette.deb")
        install = ["install", "-y", "--reinstall", "--no-install-recommends"]
        self._as_root("apt-get", *install, "/tmp/crapette.deb")
        assert not self._screen.window(), "the game was left open"
        self.open()

    def open(self):
        self._as_root("chown", "--recursive", "player:", "/home/player")
        command = re.search(r"^Exec=(.*)", self._entry.read_text(), re.MULTILINE)[1]
        subprocess.Popen(
            [shutil.which("chroot"), "--userspec=player:player", self._root, command],
            env=PRIVATE | {"HOME": "/home/player", "DISPLAY": self._screen.display},
        )

    def version(self):
        return self._as_root("dpkg-query", "--show", "--showformat=${Version}", "crapette")

    def uninstall(self):
        self._as_root("apt-get", "purge", "-y", "crapette")

    def remains(self):
        return list((self._root / "usr").rglob("*[Cc]rapette*"))

    def close(self):
        for place in self._mounted:
            subprocess.run(["umount", "--lazy", place], check=True)


class Windows:
    """Everything is opened as a double click would, and answered with Enter."""

    _KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Crapette"

    def __init__(self, scratch, screen, say):
        self._screen, self._say = screen, say
        # Wine makes the desktop a link into HOME.
        self._env = os.environ | PRIVATE | {"HOME": str(scratch), "DISPLAY": screen.display}
        self._env.pop("CRAPETTE_HOME", None)
        self._env |= {"WINEPREFIX": str(scratch / "prefix"), "WINEDEBUG": "-all"}
        self._env["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
        self._wine("wineboot", "--init")
        self._user = next((scratch / "prefix/drive_c/users").glob("*/AppData/Local")).parents[1]
        self.home = self._user / "AppData/Local/crapette"
        self.app = self._user / "AppData/Local/Programs/Crapette"
        menu = self._user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
        self._shortcuts = [folder / "Crapette.lnk" for folder in (self._user / "Desktop", menu)]

    def _wine(self, *command):
        subprocess.run(["wine", *command], env=self._env, check=True)

    def _registered(self, name):
        query = ["wine", "reg", "query", self._KEY, "/v", name]
        said = subprocess.run(query, env=self._env, capture_output=True, text=True).stdout
        return said.partition("REG_SZ")[2].strip()

    def _answer_every_page(self):
        def window():
            title = "^(Crapette .|.* Crapette)"
            return self._screen.xdotool("search", "--onlyvisible", "--name", title, check=False)

        def answered():
            if not (found := window().split()):
                return True
            self._screen.xdotool("windowfocus", found[0], "key", "Return", check=False)
            return False

        wait_for("the first page", window)
        time.sleep(2)
        self._say("the first page is open")
        wait_for("the last page", answered, nap=2)

    def install_and_open(self, download):
        self._wine("start", "/unix", download)
        self._answer_every_page()
        assert all(shortcut.exists() for shortcut in self._shortcuts)

    def open(self):
        self._wine("start", "/unix", self._shortcuts[0])

    def version(self):
        return self._registered("DisplayVersion")

    def uninstall(self):
        self._wine("start", self._registered("UninstallString").strip('"'))
        self._answer_every_page()

    def remains(self):
        files = [path for path in (self.app, *self._shortcuts) if path.exists()]
        return files or self.version()

    def close(self):
        subprocess.run(["wineserver", "--kill"], env=self._env)
        subprocess.run(["wineserver", "--wait"], env=self._env, timeout=PATIENCE)


def menu(screen):
    """The game's window, once it has drawn."""
    wait_for("the window", screen.window)
    wait_for("a first frame", lambda: light_share(screen, screen.picture().get_rect()) > 0.01)
    time.sleep(2)
    screen.xdotool("mousemove", 0, 0, "windowfocus", "--sync", window := screen.window())
    return window


def continue_the_hand(screen, home):
    window = menu(screen)
    screen.xdotool("key", "Return")
    dealt(screen, window, home)
    return window


def leave_a_known_deal(home):
    rules = RULE_SETS["modern"]
    with closing(Store(home)) as store:
        store.change_settings(tutorial_offered=True, language="en", speed="fastest")
        players = (Player(store.profile.name), Player(level=Level.EASY))
        store.games.save(Game(Setup(rules=rules, players=players, target=rules.target), SHORT_HAND))


def trial(system, screen, old, new, say):
    home = system.home
    system.install_and_open(old)
    window = menu(screen)
    say(f"{system.version()} is installed, and open for the first time")
    screen.ask_to_close(window)
    wait_for("the window to go", lambda: not screen.window())
    time.sleep(3)

    leave_a_known_deal(home)
    system.open()
    play_first_seat(screen, continue_the_hand(screen, home), home, UPGRADE_AFTER)
    before = saved_log(home)
    say(f"{len(before)} actions are played, and the game is still open")

    system.install_and_open(new)
    menu(screen)
    assert system.version() in new.name
    assert saved_log(home)[: len(before)] == before
    say(f"the upgrade to {system.version()} closed the game, and it is open again")
    play_first_seat(screen, continue_the_hand(screen, home), home)
    hand = finished_hand(home)
    assert (list(hand.actions[: len(before)]), hand.result.ending) == (before, Ending.OUT)
    say(f"the hand ended after {len(hand.actions)} actions")

    system.uninstall()
    assert not screen.window(), "the game was left open"
    assert not (remains := system.remains()), remains
    assert stored(home, lambda store: store.history.latest(9)) == [hand]
    say("the game is removed, and the hand is still in its history")


def main(arguments):
    if not 1 < len(arguments) < 4:
        sys.exit(__doc__)
    old, new, *pictures = (Path(argument).absolute() for argument in arguments)
    kind, tool = (Debian, "debootstrap") if new.suffix == ".deb" else (Windows, "wine")
    if reason := missing(tool):
        sys.exit(f"This cannot run: {reason}.")
    if kind is Debian and "CRAPETTE_APART" not in os.environ:
        command = ["unshare", "--mount", sys.executable, "-m", __spec__.name, *arguments]
        return subprocess.run(command, env=os.environ | {"CRAPETTE_APART": "yes"}).returncode
    said = []

    def say(what):
        print(what, flush=True)
        said.append(what)
        for folder in pictures:
            folder.mkdir(parents=True, exist_ok=True)
            pygame.image.save(screen.picture(), folder / f"{len(said):02}.png")

    scratch = Path(tempfile.mkdtemp(prefix="crapette-upgrade-"))
    with (
        closing(Screen(scratch / "screen")) as screen,
        closing(kind(scratch, screen, say)) as system,
    ):
        try:
            trial(system, screen, old, new, say)
        except Exception:
            say(f"FAILED: the files are left in {scratch}")
            raise
    # Only now, since the Debian root had this machine's /dev in it.
    shutil.rmtree(scratch)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
