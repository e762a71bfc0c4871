"""Games for the storage tests."""

import random
import sqlite3
from contextlib import closing

from crapette.engine import RULE_SETS, Resign, Touch
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.storage import database_file
from crapette.storage.statistics import Scope

MATCH = Setup(rules=RULE_SETS["home"], players=(Player("Жанна"), Player("Zoé")), target=9999)


def watched(store, game):
    game.on_change = store.games.save
    store.games.save(game)
    return game


def start(store, setup=MATCH, seed="seed"):
    return watched(store, Game(setup, seed))


def resume(store, game_id):
    return watched(store, store.games.load(game_id))


def play(game, actions, seed=0):
    chooser = random.Random(seed)
    for _ in range(actions):
        game.push(chooser.choice(game.hand.legal))
    return game


def finish(game, loser=0):
    game.push(Resign(loser))
    return game


def into_proof(game):
    while not game.hand.state.turn.skips:
        play(game, 1, seed=len(game.hand.log))
    game.push(Touch(1 - game.hand.position.mover))
    assert game.hand.state.proof
    return game


def essence(game):
    hand = game.hand
    parts = hand.seed, hand.log, hand.state, hand.played, hand.assisted
    return game.id, game.setup, game.earlier, game.proof_left, game.ran_on, game.aided, *parts


def tally(store, name=None, standing=None, **which):
    """Of the person with this name, or of whoever is playing."""
    person = store.profile if name is None else store.people.owner(name)
    return store.statistics.tally(Scope(person.id, standing, **which))


def contents(path):
    """Every row of a database file."""
    with closing(database_file.read(path)) as db:
        return sorted(db.iterdump())


def alter(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement, values)


def troubles(store):
    store.flush()
    return [notice.trouble for notice in store.take_notices()]
