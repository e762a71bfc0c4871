"""The history, the statistics and the daily challenge, as the store gives them."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from crapette.ai import Level
from crapette.engine import ASSIST, RULE_SETS, TIMEOUT, Agree, RuleSet, Touch
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.seeds import Origin
from crapette.play.setup import Player, Setup
from crapette.play.verdict import Verdict
from crapette.storage.notices import Trouble
from crapette.storage.scores import PEOPLE, Standing
from crapette.storage.statistics import Scope, Score, Sums
from tests.storage.games import (
    MATCH,
    finish,
    into_proof,
    play,
    resume,
    start,
    tally,
    troubles,
    watched,
)
from tests.storage.test_bad_disk import full_disk

TODAY = date(2026, 3, 10)
HARD = Setup(rules=RULE_SETS["home"], players=(Player(), Player(level=Level.HARD)))


def fresh(store, setup=HARD, seed="seed"):
    return watched(store, Game(setup, seed, origin=Origin.FRESH))


def agreed(game):
    game.push(Agree(0))
    game.push(Agree(1))
    return game


def challenge(store, day=TODAY, today=TODAY):
    return watched(store, store.challenges.game(day, today))


def test_a_worked_tally(launch):
    store = launch()
    for loser in (1, 1, 1, 0, 1, None, 1, 1):
        agreed(fresh(store)) if loser is None else finish(fresh(store), loser)
    fresh(store)
    store.close()
    total = tally(launch())
    assert [total.count(outcome) for outcome in Verdict] == [1, 6, 1]
    assert (total.hands, total.streaks) == (8, (2, 3))
    assert total.sums == Sums(points=6 * 91, conceded=91)
    assert [total.win_rate(hand, 4) for hand in (0, 3, 5, 7)] == [1, 0.75, 0.5, 0.75]


def test_assisted_and_known_deals_stand_apart(launch):
    store = launch()
    finish(fresh(store), 0)
    finish(start(store, HARD, "typed"), 1)
    for game in (fresh(store), start(store, HARD, "typed")):
        game.push(ASSIST)
        finish(game, 1)
    tallies = [tally(store, None, standing) for standing in Standing]
    assert [(t.hands, t.count(Verdict.WON)) for t in tallies] == [(1, 0), (2, 2), (1, 1)]


def test_a_continued_hand_keeps_its_standing_and_the_next_is_fresh(launch):
    store = launch()
    games = fresh(store, MATCH), start(store, MATCH)
    for game in games:
        game = finish(resume(store, game.id))
        game.next_hand()
        finish(game)
    origins = [hand.origin for hand in reversed(store.history.latest(9))]
    assert origins == [Origin.FRESH, Origin.FRESH, Origin.KNOWN, Origin.FRESH]


def test_by_player_rules_and_level(launch):
    store = launch()
    easy, hard = Player(level=Level.EASY), Player(level=Level.HARD)
    lookalike = RuleSet(name="home", houses=5)
    for rules, players in (
        (HARD.rules, (Player("ann"), easy)),
        (HARD.rules, (easy, Player(" Ann "), hard)),
        (lookalike, (Player("Ann"), Player("'; --"))),
        (HARD.rules, (Player(), Player())),
    ):
        finish(fresh(store, Setup(rules=rules, players=players)))
    statistics = store.statistics
    guests = [store.people.owner(name).id for name in ("ann", "'; --")]
    assert set(statistics.players()) == {*guests, "player 1", "player 2"}
    assert store.people.present() == [store.profile]
    [(family, name)] = statistics.family_rules().items()
    assert name == "home"
    counts = [
        tally(store, "ann", rules=rules, level=level).hands
        for rules, level in [("home", None), (family, PEOPLE), (None, "easy"), (None, "hard")]
    ]
    assert counts == [2, 1, 1, 1]
    assert tally(store, "ann", rules=family, level="easy").hands == 0


def test_touch_calls_are_counted_for_both_sides_across_a_restart(launch):
    store = launch()
    game = into_proof(fresh(store, MATCH))
    caller = game.hand.state.proof.caller
    game.push(game.hand.required[0])
    game.push(Touch(1 - caller))
    assert not game.hand.state.proof
    game = into_proof(resume(store, game.id))
    last = game.hand.state.proof.caller
    game.push(TIMEOUT)
    finish(game)
    names = [player.name.casefold() for player in MATCH.players]
    ours, theirs = (tally(store, names[seat]).sums for seat in (caller, 1 - caller))
    assert ours[2:] == (1 + (last == caller), 1, 1 + (last != caller), 0)
    assert theirs[2:] == (*ours[4:], *ours[2:4])


def test_hands_that_cannot_be_saved_are_counted_once_before_and_after(launch):
    def seen():
        seeds = [hand.seed for hand in store.history.latest(9)]
        total, attempts = tally(store), store.challenges.attempts(TODAY)
        return seeds, store.history.count(), total.hands, total.streaks, list(attempts)

    store = launch()
    saved, half = finish(fresh(store, seed="saved"), 1), fresh(store, seed="half")
    store.flush()
    expected = ["daily-2026-03-10", "half", "saved"], 3, 3, (0, 2), [TODAY]
    with full_disk():
        store.games.save(saved)
        finish(half, 1)
        finish(challenge(store))
        assert troubles(store) == [Trouble.CANNOT_SAVE]
        assert seen() == expected
        assert store.challenges.game(TODAY, TODAY).origin is Origin.KNOWN
    store.close()
    store = launch()
    assert seen() == expected


def test_each_opponent_counts_once_a_hand_and_under_todays_name(launch):
    store = launch()
    ann, bob = store.people.rename(store.profile, "Ann"), store.people.add("Bob")
    hard = Player(level=Level.HARD)
    finish(fresh(store, replace(HARD, players=(hard, Player("Ann"), hard))), 1)
    finish(fresh(store, replace(HARD, players=(Player("Ann"), Player("bob")))), 1)
    store.people.rename(bob, "Robert")
    agreed(fresh(store, replace(HARD, players=(Player("Robert"), Player("Ann")))))
    scores = store.statistics.head_to_head(Scope(ann.id))
    assert scores == {Player("Robert"): Score(1, 1, 0, 91, 0), hard: Score(0, 0, 1, 0, 156)}


def test_a_match_counts_when_it_ends_and_one_assisted_hand_sets_it_apart(launch):
    store = launch()
    game = fresh(store, replace(HARD, hands=2))
    game.push(ASSIST)
    finish(game, 1).next_hand()
    assert store.statistics.matches(Scope(None)) == []
    agreed(game)
    assert store.statistics.matches(Scope(None, Standing.FAIR)) == []
    [match] = store.statistics.matches(Scope(store.profile.id, Standing.ASSISTED))
    assert match == (game.id, 2, Verdict.WON, 1, (91, 0))


def test_a_match_with_a_hand_missing_is_not_passed_off_as_whole(launch):
    store, game = launch(), finish(Game(MATCH))
    game.next_hand()
    finish(watched(store, game))
    assert store.history.whole_match(game.id) == []


def test_the_first_attempt_goes_on_even_if_discarded_and_then_repeats(launch):
    store = launch()
    first = play(challenge(store), 6)
    store.games.discard(first.id)
    store.close()
    store = launch()
    assert store.challenges.attempts(TODAY)[TODAY].hand is None
    again = challenge(store, today=TODAY + daily.DAY)
    assert (again.hand.log, again.origin) == (first.hand.log, Origin.DAILY)
    finish(again, 0)
    repeat = finish(challenge(store), 1)
    assert (repeat.hand.start, repeat.origin) == (first.hand.start, Origin.KNOWN)
    assert store.challenges.attempts(TODAY)[TODAY].hand.result.winner == 1
    assert tally(store, None, Standing.FAIR).count(Verdict.WON) == 0


def test_only_days_begun_on_time_unseen_and_played_out_make_a_streak(launch):
    store = launch()
    days = [TODAY - timedelta(ago) for ago in range(10, -1, -1)]
    start(store, replace(HARD, strict=True), daily.seed_for(days[8]))
    for number, day in enumerate(days):
        game = challenge(store, day, TODAY if number == 2 else day)
        if number == 9:
            game.push(ASSIST)
        if number != 6:
            finish(game) if number == 4 else agreed(game)
    assert store.challenges.streak(TODAY) == (2, 2)
    assert store.challenges.streak(TODAY + 2 * daily.DAY) == (0, 2)
    tomorrow = TODAY + daily.DAY
    game = challenge(store, tomorrow, tomorrow)
    assert store.challenges.streak(tomorrow) == (2, 2)
    finish(game)
    assert store.challenges.streak(tomorrow) == (0, 2)
    attempts = store.challenges.attempts(TODAY)
    assert sorted(attempts) == [*days[1:], tomorrow]
    assert [attempts[days[n]].origin for n in (2, 8)] == [Origin.PAST_DAILY, Origin.KNOWN]
    assert attempts[days[9]].assisted


def test_each_person_has_their_own_attempt_and_streak(launch):
    store = launch()
    agreed(challenge(store, TODAY - daily.DAY, TODAY - daily.DAY))
    ann = store.people.rename(store.profile, "Ann")
    agreed(challenge(store))
    store.switch_profile(store.people.add("Bob"))
    assert (store.challenges.attempts(TODAY), store.challenges.streak(TODAY)) == ({}, (0, 0))
    game = agreed(challenge(store))
    assert (game.origin, game.setup.players[0].name) == (Origin.DAILY, "Bob")
    assert store.challenges.streak(TODAY) == (1, 1)
    store.switch_profile(store.people.rename(ann, "Annie"))
    store.close()
    store = launch()
    assert (len(store.challenges.attempts(TODAY)), store.challenges.streak(TODAY)) == (2, (2, 2))
    assert store.challenges.game(TODAY, TODAY).origin is Origin.KNOWN


@pytest.mark.parametrize(
    ("text", "margin"),
    [
        ('{"ending":"out","winner":1,"points":33,"holdings":[[0,1,1],[0,0,0]]}\n', -33),
        ('{"ending":"of a later release"}', None),
    ],
)
def test_a_kept_par_is_read_or_else_left_to_be_worked_out_again(launch, text, margin):
    store = launch()
    store.database.put("pars", {"day": "2026-03-10", "rules": '"modern"', "result": text})
    par = store.challenges.par(TODAY)
    assert (par and daily.margin(par)) == margin
