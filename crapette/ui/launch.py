"""Opens the window and keeps it open, whatever goes wrong inside."""

import contextlib
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from crapette.play import daily
from crapette.play.game import Game
from crapette.play.setup import Player
from crapette.storage.crash import write_crash_log
from crapette.storage.home import home_directory
from crapette.storage.store import Store
from crapette.ui import navigation
from crapette.ui.app import App, routes
from crapette.ui.app.window import TITLE
from crapette.ui.game.local import LocalSource
from crapette.ui.table.scene import TableScene
from crapette.ui.text.legible import legible

if TYPE_CHECKING:
    from crapette.online.links import Link

_MOST_CRASHES = 5


def launch(start: "Game | daily.Today | Path | Link | str | None" = None) -> int:
    """Open the window on a game, today's challenge, a record, an online table or the menu."""
    store = Store(home_directory())
    try:
        app = App(store)
        navigation.start(app)
        if isinstance(start, Game):
            players = (Player(app.profile.name), *start.setup.players[1:])
            start.setup = replace(start.setup, players=players)
            app.go(routes.Table(start))
        elif isinstance(start, daily.Today):
            today, rules = daily.today(), start.rules or app.usual_setup().rules
            app.go(routes.Table(store.daily_game(today, today, rules)))
        elif isinstance(start, Path):
            app.go(routes.Import(start))
        elif start:
            app.go(routes.Online(str(start)))
        else:
            app.go(routes.Place.WELCOME)
        run_guarded(app)
        app.shut_down()
    except Exception as error:
        _report(f"Crapette has to stop: {error}\nLog: {write_crash_log(store.home, error)}")
        return 1
    finally:
        store.close()
        pygame.quit()
    return 0


def run_guarded(app: App) -> None:
    """After an unexpected error: save the hand, write a log, and say where it is."""
    for _crash in range(_MOST_CRASHES):
        try:
            app.run()
        except Exception as error:
            for scene in app.scenes:
                if isinstance(scene, TableScene) and isinstance(scene.source, LocalSource):
                    scene.source.game.on_change(scene.source.game)
            app.store.flush()
            app.pen.canvas.forget()
            app.go(routes.Crash(write_crash_log(app.store.home, error)))
        else:
            return
    app.run()


def _report(message: str) -> None:
    """The last resort, when no screen of our own can be shown."""
    if sys.stderr:
        print(message, file=sys.stderr)
    if not (sys.stderr and sys.stderr.isatty()):
        with contextlib.suppress(pygame.error):
            pygame.display.message_box(TITLE, legible(message), message_type="error")
