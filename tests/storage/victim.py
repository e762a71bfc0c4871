"""Plays a scripted match until it is killed, writing "." at each step and "!" once it is synced."""

import itertools
import os
import random
import sys
import time
from pathlib import Path

from crapette.engine import Resign
from crapette.play.game import Game
from crapette.play.setup import Setup
from crapette.storage.store import Store

SETUP = Setup(target=9999)
HAND_STEPS = 42
"""A deal, 40 plays and a resignation."""


def step(game):
    """The next step depends on the game alone, so that the test can play it too."""
    hand = game.hand
    if hand.result:
        game.next_hand(f"{game.id}:{game.hand_number}")
    elif len(hand.log) == HAND_STEPS - 2:
        game.push(Resign(game.hand_number % 2))
    else:
        game.push(random.Random(f"{hand.seed}:{len(hand.log)}").choice(hand.legal))


def steps_in(game):
    return len(game.earlier) * HAND_STEPS + 1 + len(game.hand.log)


def main(home, game_id, pause):
    os.write(1, b">")
    store = Store(Path(home))
    game = Game(SETUP, game_id, game_id=game_id)
    game.on_change = store.games.save
    store.games.save(game)
    unsynced = []
    for number in itertools.count():
        os.write(1, b".")
        unsynced.append(store.when_saved())
        while unsynced and unsynced[0].is_set():
            unsynced.pop(0)
            os.write(1, b"!")
        time.sleep(float(pause))
        if number % 25 == 0:
            store.change_settings(volume=number % 100)
        if game.over:
            time.sleep(60)
            return
        step(game)


if __name__ == "__main__":
    main(*sys.argv[1:])
