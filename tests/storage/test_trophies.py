"""Which hands earn which trophies, and at what moment."""

import json
from pathlib import Path

import pytest

from crapette.ai import Level
from crapette.coach.review.timeline import at_once
from crapette.coach.trophies.in_a_hand import IN_A_HAND, moments
from crapette.coach.trophies.names import Trophy
from crapette.coach.trophies.replay import ReplayedHand
from crapette.engine import ASSIST, RULE_SETS, Hand, Resign, parse_action
from crapette.play.game import Game
from crapette.play.seeds import Origin
from crapette.play.setup import Player, Setup
from crapette.storage.hands import FinishedHand
from crapette.storage.merging import Merger
from crapette.storage.trophy_search import TrophySearch
from tests.positions import build

HANDS = json.loads((Path(__file__).parent / "fixtures/hands-with-trophies.json").read_text())
"""Medium against Medium, by seed. The first seat wins all of them but `shelf 110`."""
QUICK_WIN, LONG_TURN, COMEBACK = "shelf 87", "shelf 39", "shelf 30"
AT_ONCE = IN_A_HAND - {Trophy.COMEBACK}


def played(seed=QUICK_WIN, level=Level.EASY, *, first=(), origin=Origin.FRESH, **setup):
    setup = {"players": (Player(), Player(level=level))} | setup
    game = Game(Setup(rules=RULE_SETS[HANDS[seed]["rules"]], **setup), seed, origin=origin)
    for action in (*first, *map(parse_action, HANDS[seed]["log"].split())):
        game.push(action)
    return game


def search(store):
    at_once((work := TrophySearch(store)).steps())
    return work


def shelf(store, person=None):
    search(store)
    return store.trophies.of((person or store.profile).id)


def found(seed, seat=0, wanted=AT_ONCE, **details):
    game = played(seed)
    hand = ReplayedHand(game.setup, game.setup.deal(seed), game.hand.log, **details)
    return at_once(moments(hand, seat, wanted))


def found_in(position, log):
    hand = ReplayedHand(Setup(rules=position.rules), Hand(position), map(parse_action, log.split()))
    return [at_once(moments(hand, seat, AT_ONCE)) for seat in (0, 1)]


def table_after(seed, done):
    game = played(seed)
    hand = game.setup.deal(seed)
    for action in game.hand.log[:done]:
        hand.push(action)
    return hand.position


@pytest.fixture
def no_comebacks(monkeypatch):
    """Looking for one takes most of a search's time."""
    monkeypatch.setattr("crapette.storage.trophy_search.IN_A_HAND", AT_ONCE)


@pytest.fixture
def store(launch, no_comebacks):
    return launch()


@pytest.mark.parametrize(
    ("seed", "seat", "trophy", "done"),
    [
        (QUICK_WIN, 0, Trophy.EMPTY_HOUSES, 0),
        ("shelf 15", 0, Trophy.HEAVY_LOAD, 121),
        (LONG_TURN, 0, Trophy.CASCADE, 239),
        (LONG_TURN, 0, Trophy.GRAND_FINALE, 239),
        ("shelf 40", 0, Trophy.BY_A_WHISKER, 365),
        ("shelf 110", 1, Trophy.ON_THE_COUNT, 459),
    ],
)
def test_a_deed_is_found_for_its_doer_alone(seed, seat, trophy, done):
    assert found(seed, seat)[trophy] == done
    assert trophy not in found(seed, 1 - seat)


def test_a_moment_shows_the_deed():
    at = found(QUICK_WIN)
    before, after = (table_after(QUICK_WIN, at[Trophy.RESERVE_GONE] - back) for back in (1, 0))
    assert (len(before.reserves[0]), len(after.reserves[0])) == (1, 0)
    assert len(table_after(QUICK_WIN, at[Trophy.CLEAN_SWEEP]).reserves[0]) == 13
    before, after = (table_after(QUICK_WIN, at[Trophy.CROWNED] - back) for back in (1, 0))
    assert [13 in map(len, table.foundations) for table in (before, after)] == [False, True]


def test_a_comeback_opens_where_the_hand_looked_lost():
    wanted = frozenset({Trophy.COMEBACK})
    table = table_after(COMEBACK, found(COMEBACK, 0, wanted)[Trophy.COMEBACK])
    assert table.cards_left(0) > table.cards_left(1)
    assert found(COMEBACK, 1, wanted) == found(QUICK_WIN, 0, wanted) == {}


def test_a_play_that_is_undone_or_taken_back_earns_nothing():
    position = build("home", R1="9C", H1="TH", H2="AD", H3="")
    assert found_in(position, "H2-F R1-H1")[0][Trophy.RESERVE_GONE] == 2
    assert found_in(position, "H2-F R1-H1 undo") == [{}, {}]
    log = [*map(parse_action, ("R1-H1", "touch 2", "H2-F"))]
    caught = ReplayedHand(Setup(rules=position.rules), Hand(position), log)
    assert caught.hand.position.reserves[0]
    assert at_once(moments(caught, 0)) == {}
    assert at_once(moments(caught, 1)) == {Trophy.PROVED_TOUCH: 3}


def test_aids_and_run_on_do_not_earn_for_the_player():
    assert Trophy.FAULTLESS in found(QUICK_WIN)
    assert Trophy.FAULTLESS not in found(QUICK_WIN, aided=True)
    assert Trophy.CROWNED not in found(QUICK_WIN, ran_on=[range(100, 200)])


def test_help_known_cards_and_a_loss_earn_no_win(store):
    store.games.save(played(first=[ASSIST]))
    store.games.save(played(origin=Origin.KNOWN))
    assert shelf(store) == {}
    store.games.save(played("shelf 110"))
    assert Trophy.FIRST_WIN not in shelf(store)


def test_a_trophy_stays_with_the_first_hand_that_earned_it(launch, store):
    for game in (first := played(), second := played("shelf 15", Level.HARD)):
        store.games.save(game)
    earned = shelf(store)
    assert store.trophies.hand(earned[Trophy.FIRST_WIN]).game_id == first.id
    assert earned[Trophy.FIRST_WIN].done == len(first.hand.log)
    assert earned[Trophy.BEAT_HARD].against == {1: Player(level=Level.HARD)}
    new = store.trophies.new_in(FinishedHand.of(second))
    assert new == {0: [Trophy.HEAVY_LOAD, Trophy.BEAT_HARD]}
    store.flush()
    assert launch().trophies.of(store.profile.id) == earned


def test_a_second_search_replays_nothing_and_writes_nothing(store, monkeypatch):
    store.games.save(played())
    search(store)
    monkeypatch.setattr("crapette.storage.trophy_search.ReplayedHand", pytest.fail)
    monkeypatch.setattr(store.database, "transaction", pytest.fail)
    assert search(store).careers[store.profile.id].wins == 1


def test_results_add_up_and_a_loss_ends_a_run(store):
    lost = Game(Setup(players=(Player(), Player(level=Level.EASY))), "x", origin=Origin.FRESH)
    lost.push(Resign(0))
    for game in (played(), played(), lost, *(played() for _ in range(4))):
        store.games.save(game)
    assert Trophy.WINNING_RUN not in shelf(store)
    for level in Level:
        assert Trophy.WHOLE_CLUB not in shelf(store)
        store.games.save(played(level=level))
    assert {Trophy.WINNING_RUN, Trophy.WHOLE_CLUB, Trophy.BEAT_MASTER} <= shelf(store).keys()
    assert search(store).careers[store.profile.id].wins == 6 + len(Level)


def test_only_a_whole_match_is_a_match_won(store):
    store.games.save(played(target=9999))
    assert Trophy.MATCH_WON not in shelf(store)
    store.games.save(played(target=10))
    assert Trophy.MATCH_WON in shelf(store)


def test_two_people_each_earn_their_own(store):
    ann, bob = store.people.rename(store.profile, "Ann"), store.people.add("Bob")
    store.games.save(played(players=(Player("Ann"), Player("Bob"))))
    store.people.rename(bob, "Robert")
    assert shelf(store, ann)[Trophy.FIRST_WIN].against == {1: Player("Robert")}
    assert Trophy.GOOD_COMPANY in shelf(store, bob)
    assert Trophy.FIRST_WIN not in shelf(store, bob)


def test_a_copy_brings_its_trophies_and_older_hands_take_the_credit(launch, store, tmp_path):
    other = launch(tmp_path / "other")
    other.games.save(older := played())
    store.games.save(played("shelf 15"))
    search(store)
    Merger(store.database, other.database).merge()
    assert store.trophies.hand(shelf(store)[Trophy.RESERVE_GONE]).game_id == older.id


def test_a_hand_that_does_not_replay_is_passed_over_quietly(store):
    store.games.save(played(target=9999))
    store.database.write("UPDATE hands SET log = 'H1-H1' || char(10) || log")
    store.games.save(played("shelf 15"))
    assert store.trophies.hand(shelf(store)[Trophy.RESERVE_GONE]).seed == "shelf 15"
    assert store.take_notices() == []
