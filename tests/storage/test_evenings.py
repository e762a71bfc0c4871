"""Club evenings in the database, in a household, and in a copy of everything."""

from dataclasses import replace
from datetime import date
from pathlib import Path

from crapette.ai import Level
from crapette.copies import bring_in, save_copy
from crapette.engine import ASSIST, RULE_SETS, Resign
from crapette.play.club.ranking import DealScore, Entrant, sender_key
from crapette.play.game import Game
from crapette.play.setup import Setup
from crapette.storage.evenings import entrant_of
from tests.club import RESIGNED, be, play_deal, play_evening, play_season, regulars_play
from tests.storage.games import essence, play, troubles, watched

SAMPLE = Path(__file__).with_name("fixtures") / "copy-1-club.crapette"
COUSIN = Entrant("0123abcd", name="Zoé", picture=3, is_guest=True)


def carry(source, target):
    return bring_in(target, save_copy(source, source.home / "stick", date(2027, 1, 1)))


def totals(store, evening):
    table = store.evenings.scores(evening).table()
    return {row.entrant.name: row.total for row in table if row.place and not row.entrant.level}


def test_an_evening_goes_on_after_a_restart_where_it_was_left(launch):
    store = launch()
    evening = store.evenings.upcoming()
    assert store.evenings.next_owed() is None
    play_deal(store, evening)
    regulars_play(store, evening, deals=[1])
    second = play(watched(store, store.evenings.game(evening)), 5)
    store.close()
    store = launch()
    assert store.evenings.upcoming() == evening
    assert essence(store.evenings.game(evening)) == essence(second)
    assert store.evenings.next_owed() == (evening, 2, evening.regulars[0])
    assert troubles(store) == []


def test_discarding_a_deal_does_not_deal_it_again(launch):
    store = launch()
    game = play(watched(store, store.evenings.game(evening := store.evenings.upcoming())), 5)
    store.games.discard(game.id)
    assert store.evenings.game(evening).hand.log == game.hand.log


def test_eight_evenings_make_a_season_and_the_next_begins_afresh(launch):
    store = launch()
    assert [one.host for one in play_season(store)] == list(Level)
    assert store.evenings.game(store.evenings.all()[0]) is None
    assert play_season(store, wins=0)[0].host is Level.BEGINNER
    seasons = [
        (len(one.evenings), one.cup_winners()) for one in store.evenings.seasons(store.profile)
    ]
    assert seasons == [
        (8, [entrant_of(store.profile)]),
        (8, [Entrant.regular(Level.MASTER)]),
        (0, []),
    ]


def test_the_household_is_offered_each_others_evenings_under_their_own_rules(launch):
    be(store := launch(), "Ann")
    first, second = play_evening(store), play_evening(store)
    be(store, "Bob")
    assert [play_evening(store, wins=1), play_evening(store)] == [second, first]
    assert totals(store, second) == {"Ann": 3 * RESIGNED, "Bob": -RESIGNED}
    be(store, "Cleo")
    store.setups.remember_usual(Setup(rules=RULE_SETS["home"]))
    assert store.evenings.upcoming().setup.rules == RULE_SETS["home"]


def test_a_deal_is_kept_from_whoever_has_yet_to_play_it(launch):
    be(store := launch(), "Ann")
    evening = store.evenings.upcoming()
    play_deal(store, evening)
    unfinished = watched(store, store.evenings.game(evening))
    spoiled = [store.evenings.spoiled_by([evening.seed(deal)]) for deal in (1, 2, 3)]
    assert spoiled == [None, evening, evening]
    assert [saved.id for saved in store.games.unfinished()] == [unfinished.id]
    be(store, "Bob")
    assert store.evenings.spoiled_by(["another", evening.seed(1)]) == evening
    assert store.games.unfinished() == []


def test_a_hint_or_a_deal_seen_before_is_marked(launch):
    store = launch()
    evening = store.evenings.upcoming()
    watched(store, Game(Setup(), evening.seed(2))).push(Resign(0))
    for first in ([ASSIST], [], []):
        play_deal(store, evening, *first)
    mine = store.evenings.scores(evening).scores[entrant_of(store.profile)]
    assert [score.helped for score in mine.values()] == [True, True, False]


def test_a_guest_stands_in_the_table_once_and_ones_own_text_adds_nobody(launch):
    ann = be(store := launch(), "Ann")
    evening = play_evening(store)
    for guest in (COUSIN, replace(COUSIN, name="Zoé B."), replace(COUSIN, key=sender_key(ann.id))):
        store.evenings.keep_guest(evening, guest, [DealScore(5)] * 3)
    assert totals(store, evening) == {"Ann": 3 * RESIGNED, "Zoé B.": 15}


def test_a_copy_joins_the_evenings_of_two_computers(tmp_path, launch):
    here, there = launch(), launch(tmp_path / "there")
    be(here, "Ann"), be(there, "Ann")
    shared = play_evening(here, wins=2)
    play_evening(there, shared, wins=0)
    there.evenings.keep_guest(shared, COUSIN, [DealScore(5)] * 3)
    own = play_evening(there)
    be(there, "Bob")
    play_evening(there, shared)
    for _time in range(2):
        carry(there, here)
        assert totals(here, shared) == {"Bob": 3 * RESIGNED, "Ann": RESIGNED, "Zoé": 15}
        (season,) = here.evenings.seasons(here.profile)
        assert [one.evening for one in season.evenings] == [shared, own]
        assert here.evenings.next_owed() is None


def test_the_sample_of_database_3_brings_every_table_to_the_person_of_that_name(launch):
    ann = be(store := launch(), "Ann")
    shared = {"evenings": 2, "evening_hands": 42, "evening_guests": 1, "luck": 6}
    shared |= {"trophy_searches": 6}
    own = {"trophies": 9, "puzzle_stars": 2, "puzzle_hints": 1, "lessons_finished": 1}
    for _time in range(2):
        bring_in(store, SAMPLE)
        for table, rows in shared.items():
            assert len([*store.database.many("1", table)]) == rows, table
        for table, rows in own.items():
            assert [*store.database.many("person", table)] == [(ann.id,)] * rows, table
    first, second = store.evenings.all()
    assert (totals(store, first), totals(store, second)) == ({"Ann": 157, "Zoé": 90}, {"Ann": 196})
    assert store.ratings.awaiting_luck(ann.id) == []
    hand = first.setup.deal(first.seed(1))
    for action in store.evenings.actions(first, 1, Entrant.regular(Level.MASTER)):
        hand.push(action)
    assert (hand.result.winner, hand.result.points, troubles(store)) == (0, 63, [])
