"""Takes the pictures for the README and the players' manual, from the real app.

    pip install pillow
    python -m tests.ui.manual_pictures [NAME ...]

Each function in `PICTURES` starts at the menu of a new folder, and stops at what its picture shows.
"""

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS
from crapette.play.club.evening import Evening
from crapette.play.club.self_play import play_out
from crapette.play.daily import margin
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.play.stalling import is_blocked
from crapette.ui.app import routes
from crapette.ui.club.evening import EveningScreen
from crapette.ui.game.result import ResultScreen
from crapette.ui.home import first_run
from crapette.ui.online.play import OnlinePlay
from crapette.ui.online.tunnels import Invitations
from tests.ui.driver import HARD, MEDIUM, Driver
from tests.ui.puppet import INVITED, Puppet, person
from tests.ui.tour_codes import _Tunnel
from tests.ui.tour_online import _Host

FOLDER = Path(__file__).parents[2] / "docs" / "manual" / "pictures"
SIZE = (1120, 630)
NAME = "Ann"


def played(rules, seed, until, opponent=MEDIUM):
    """A game in which Easy has played for the person, until the condition holds."""
    game = Game(Setup(rules=RULE_SETS[rules], players=(Player(NAME), opponent), slips=True), seed)
    while not until(game):
        assert not game.hand.result, "This deal ends too soon: choose another seed."
        game.push(choose(game.hand.view(), game.level(game.actor) or Level.EASY))
    return game


def at_turn(number):
    """The person's turn begins, no sooner than this one, after several moves by the computer."""
    return lambda game: (
        game.hand.state.turn.number >= number and game.actor == 0 and len(game.watched_moves) > 3
    )


def sit(window, game):
    window.app.go(routes.Table(game))
    window.wait(3)


def welcome(window):
    window.store.change_settings(tutorial_offered=False)
    first_run.welcome(window.app)
    for _question in range(2):
        window.push("Next")


def menu(window):
    pass


def table(window):
    sit(window, played("home", "manual", at_turn(24)))


def piles(window):
    def has_turned(game):
        return game.actor == 0 and game.hand.position.turned and game.hand.state.turn.number > 25

    sit(window, played("modern", "four", has_turned))


def touch(window):
    def owes_a_play(game):
        return game.actor == 0 and game.required_cards and game.hand.state.turn.number > 16

    sit(window, played("home", "manual", owes_a_play, HARD))
    window.play("end" if window.hand.position.turned else "turn")
    window.until(lambda: window.showing_proof)
    window.settle()


def blocked(window):
    sit(window, played("modern", "four", lambda game: is_blocked(game.hand) and game.actor == 0))


def result(window):
    window.app.go(routes.Table(played("home", "manual", lambda game: game.hand.result)))
    window.until(lambda: isinstance(window.scene, ResultScreen))
    window.wait(6)


def review(window):
    result(window)
    window.push("Review")
    window.until(lambda: window.scene.finished)


def evening(window):
    """Every hand is really played, which takes a minute. Medium plays for the person."""
    store, setup = window.store, Setup(players=(Player(), MEDIUM))
    window.app.club.start = lambda urgent="": None
    store.evenings.keep(shown := Evening("0123456789abcdef", setup))
    while owed := store.evenings.next_owed():
        hand = play_out(shown.setup_for(Player(level=owed.level)), shown.seed(owed.deal))
        store.evenings.keep_hand(owed, margin(hand.result), "")
    while game := store.evenings.game(shown):
        while not game.hand.result:
            game.push(choose(game.hand.view(), Level.MEDIUM))
        store.games.save(game)
    window.app.open(EveningScreen(window.app, shown))


def question(window):
    for label in ("Play the computer", "Find my rules"):
        window.push(label)


def code(window):
    """The tunnel leads nowhere, so the code is only an example."""
    tunnels = []
    with patch("crapette.ui.online.tunnels.Tunnel", lambda plan: _Tunnel(plan, tunnels)):
        hosting = OnlinePlay.of(window.app).hosting
        hosting.host = _Host()
        puppet = Puppet(window, **INVITED)
        puppet.session.place, puppet.session.invitations = hosting, Invitations(window.store)
        puppet.seat(person(NAME), None)
        window.step()
        tunnels[0].code = "714-495-256-109"
        window.step()


def large(window):
    window.app.change_settings(text_size=140, large_index=True, four_colour=True)
    table(window)


def copy(window):
    for label in ("Settings", "A copy of everything"):
        window.push(label)


PICTURES = (
    welcome,
    menu,
    table,
    piles,
    touch,
    blocked,
    result,
    review,
    evening,
    question,
    code,
    large,
    copy,
)


def take(picture):
    with TemporaryDirectory() as home, closing(Driver(Path(home), SIZE)) as window:
        window.store.people.rename(window.app.profile, NAME)
        window.app.go_home()
        picture(window)
        window.move((0, 0))
        window.wait(0.3)
        shot = Image.frombytes("RGB", SIZE, window.pixels())
    palette = shot.quantize(256, Image.Quantize.FASTOCTREE)
    palette.save(FOLDER / f"{picture.__name__}.png", optimize=True)


if __name__ == "__main__":
    for picture in PICTURES:
        if picture.__name__ in sys.argv[1:] or not sys.argv[1:]:
            take(picture)
