"""The latest is what was saved last, whatever the clock said."""

import itertools
from contextlib import nullcontext
from dataclasses import replace

import pytest

from crapette.play.game import Game
from crapette.play.seeds import Origin
from crapette.play.setup import Player
from tests.storage.games import MATCH, finish, play, resume, start, tally, watched
from tests.storage.test_bad_disk import full_disk

YEAR = 366 * 86_400 * 10**9


@pytest.fixture(params=[-(10**12), 0], ids=["running backwards", "stopped"])
def wrong_clock(request, monkeypatch):
    times = itertools.count(50 * YEAR - YEAR // 2, request.param)
    monkeypatch.setattr("time.time_ns", lambda: next(times))


def test_continue_offers_the_game_played_last(launch, wrong_clock):
    ids = []
    for _ in range(3):
        store = launch()
        ids.append(start(store).id)
        store.close()
    store = launch()
    assert [saved.id for saved in store.games.unfinished()] == ids[::-1]
    play(resume(store, ids[1]), 1)
    store.close()
    assert [saved.id for saved in launch().games.unfinished()] == [ids[1], ids[2], ids[0]]


@pytest.mark.parametrize("last_disk", [nullcontext, full_disk])
def test_history_and_streaks_follow_the_order_of_play(launch, wrong_clock, last_disk):
    def hand(store, name, loser):
        setup = replace(MATCH, players=(Player(name), Player("Bo")), target=0)
        finish(watched(store, Game(setup, name, origin=Origin.FRESH)), loser)

    for name, loser in (("ANN", 0), ("ann", 1)):
        store = launch()
        hand(store, name, loser)
        store.close()
    store = launch()
    with last_disk():
        hand(store, "Ann", 1)
        hands = store.history.latest(9)
    assert [hand.seed for hand in hands] == ["Ann", "ann", "ANN"]
    assert tally(store, "ann").streaks == (2, 2)
    assert tally(store, "ann").time(2) == hands[0].finished_at


def test_a_clock_that_was_ahead_leaves_no_mark_on_later_dates(launch, monkeypatch):
    store = launch()
    for years in (99, 50):
        monkeypatch.setattr("time.time_ns", lambda years=years: years * YEAR)
        finish(start(store))
    assert [hand.finished_at.year for hand in store.history.latest(2)] == [2020, 2069]


def test_the_backup_has_the_latest_in_order(home, launch, wrong_clock):
    ids = []
    for _ in range(3):
        store = launch()
        ids.append(start(store).id)
        store.close()
    (home / "crapette.db").unlink()
    assert [saved.id for saved in launch().games.unfinished()] == ids[::-1]
