"""Club evenings for the tests, in which every hand ends with a resignation."""

from crapette.engine import Resign
from crapette.play.club.evening import DEALS, SEASON
from crapette.storage.evenings import OwedHand

RESIGNED = 91
"""What a hand scores under the modern rules if it is resigned at the deal."""


def be(store, name):
    store.switch_profile(store.people.named(name) or store.people.add(name))
    return store.profile


def regulars_play(store, evening, deals=DEALS):
    """In each deal the weakest scores -30, and each of the others 10 more than the one before."""
    store.evenings.keep(evening)
    for deal in deals:
        for number, level in enumerate(evening.regulars):
            store.evenings.keep_hand(OwedHand(evening, deal, level), 10 * number - 30, "resign 1\n")


def play_deal(store, evening, *first, won=True):
    game = store.evenings.game(evening)
    for action in (*first, Resign(int(won))):
        game.push(action)
    store.games.save(game)
    return game


def play_evening(store, evening=None, wins=3):
    evening = evening or store.evenings.upcoming()
    regulars_play(store, evening)
    for deal in DEALS:
        play_deal(store, evening, won=deal <= wins)
    return evening


def play_season(store, wins=3):
    return [play_evening(store, wins=wins) for _evening in range(SEASON)]
