"""Opens the window and keeps it open, whatever goes wrong inside."""

import contextlib
import gc
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeAlias

import pygame

from crapette.engine import InvalidInputError
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.setup import Player
from crapette.storage.crash import failure, write_crash_log
from crapette.storage.home import BROUGHT_IN, stray_folder
from crapette.storage.notices import Noticeboard
from crapette.storage.one_window import LaunchRequest, take_request
from crapette.storage.settings_file import SettingsFile
from crapette.storage.store import Store
from crapette.ui.app import App, routes
from crapette.ui.app.window import TITLE
from crapette.ui.home.menu import Menu
from crapette.ui.text import i18n
from crapette.ui.text.i18n import _
from crapette.ui.text.legible import legible

if TYPE_CHECKING:
    from crapette.online.links import Link

_MOST_CRASHES = 5

Start: TypeAlias = "Game | daily.Today | Path | Link | str | None"
"""A game, today's challenge, a record's file, an online table, or the menu."""


def say_no_answer(home: Path) -> None:
    i18n.use(SettingsFile(home, Noticeboard()).settings.language)
    _report(_("Crapette is already open, but it does not answer. Close it, and try again."))


def run_guarded(app: App) -> None:
    """After an unexpected error: save the hand, write a log, and say where it is."""
    for _crash in range(_MOST_CRASHES):
        try:
            app.run()
        except Exception as error:
            _save_hands(app)
            app.pen.canvas.forget()
            app.failure = failure(error)
            app.go(routes.Crash(write_crash_log(app.store.home, error)))
        else:
            return
    app.run()


def launch(start: Start, store: Store, read: Callable[[LaunchRequest], Start]) -> int:
    """Open the window on `start`. `read` tells what the request of a later launch is to open."""
    try:
        if folder := stray_folder(store.home):
            _bring_in(store, folder)
        app = App(store)
        app.go = lambda route: _navigation().go(app, route)
        app.each_frame = partial(_answer_later_launch, app, read)
        app.open(Menu(app))
        if start:
            _go_to(app, start)
        elif not app.settings.tutorial_offered:
            from crapette.ui.home.first_run import welcome

            welcome(app)
        # The second frame adds the picture of a saved game, which the imports would slow down.
        app.step(0)
        app.step(0)
        app.thinker.think(_navigation)
        app.club.start()
        if not app.online and store.online_tables.ended_lately():
            from crapette.ui.online.starter import OnlineStarter

            app.online = OnlineStarter(app)
        run_guarded(app)
        app.shut_down()
    except Exception as error:
        _report(f"Crapette has to stop: {error}\nLog: {write_crash_log(store.home, error)}")
        return 1
    finally:
        pygame.quit()
    return 0


def _bring_in(store: Store, folder: Path) -> None:
    from crapette import copies

    # After a failure the folder is as it was, and the next launch tries again.
    with contextlib.suppress(copies.CopyError, OSError):
        copies.bring_in_folder(store, folder)
        store.flush()
        (store.home / BROUGHT_IN).touch()


@cache
def _navigation() -> ModuleType:
    """Import every screen. This is done after the menu shows, whose wait it would double."""
    from crapette.ui import navigation

    # Modules last for ever, and searching them for garbage would stall a frame now and then.
    gc.freeze()
    return navigation


def _go_to(app: App, start: Start) -> None:
    if isinstance(start, Game):
        players = (Player(app.profile.name), *start.setup.players[1:])
        start.setup = replace(start.setup, players=players)
        app.go(routes.Table(start))
    elif isinstance(start, daily.Today):
        today, rules = daily.today(), start.rules or app.store.setups.usual().rules
        app.go(routes.Table(app.store.challenges.game(today, today, rules)))
    elif isinstance(start, Path):
        app.go(routes.Import(start))
    elif start:
        app.go(routes.Online(str(start)))


def _answer_later_launch(app: App, read: Callable[[LaunchRequest], Start]) -> None:
    if (request := take_request(app.store.home)) is not None:
        app.window.come_forward()
        try:
            start = read(request)
        except InvalidInputError:
            # Its file has gone since, which the screen for records has words for.
            start = Path(request["opening"])
        _go_to(app, start)


def _save_hands(app: App) -> None:
    from crapette.ui.game.local import LocalSource
    from crapette.ui.table.scene import TableScene

    for scene in app.scenes:
        if isinstance(scene, TableScene) and isinstance(scene.source, LocalSource):
            scene.source.game.on_change(scene.source.game)
    app.store.flush()


def _report(message: str) -> None:
    """The last resort, when no screen of our own can be shown."""
    if sys.stderr:
        print(message, file=sys.stderr)
    if not (sys.stderr and sys.stderr.isatty()):
        with contextlib.suppress(pygame.error):
            pygame.display.message_box(TITLE, legible(message), message_type="error")
