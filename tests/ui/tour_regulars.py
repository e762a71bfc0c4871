"""The tour's leg through the regulars, the rating and a result that tells of a rivalry."""

from crapette.ai import Level
from crapette.engine import Resign
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.ui.app import routes
from crapette.ui.text.i18n import _


def finish(store, wins, against=Level.KEEN):
    """Store a hand against a regular for each of `wins`, which ends by a resignation."""
    for won in wins:
        game = Game(Setup(players=(Player(), Player(level=against))))
        game.push(Resign(int(won)))
        store.games.save(game)


def resign_at_the_table(window, seat, **setup):
    game = Game(Setup(**{"players": (Player(), Player(level=Level.KEEN))} | setup))
    window.app.go(routes.Table(game))
    window.table.source.game.push(Resign(seat))
    window.until(lambda: window.scene is not window.table)
    window.step()


def regulars(window):
    window.app.go(routes.Place.REGULARS)
    yield "before any hand"
    window.push(_("My rating"))
    yield "no rating"
    finish(window.store, [True, False, True, False, False, False])
    window.app.go_home()
    yield "the menu with a rating"
    window.app.go(routes.Place.REGULARS)
    for number, level in enumerate(Level):
        window.scene.widgets[0].choose(number)
        yield level
    window.push(_("My rating"))
    yield "my rating"
    resign_at_the_table(window, 0, target=300)
    yield "a streak in a match"
