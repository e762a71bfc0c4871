"""The tables of an evening and of a season, and the regulars' own play."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from crapette.ai import Level
from crapette.engine import RULE_SETS, Touch
from crapette.play.club.evening import DEALS, SEASON, Evening, deal_of
from crapette.play.club.ranking import DealScore, Entrant, EveningScores, Season
from crapette.play.club.self_play import play_out
from crapette.play.setup import Player, Setup

ANN, BOB = Entrant("ann", name="Ann"), Entrant("bob", name="Bob")
PIA, GUSTAV, *_, BRUNO, VERA = map(Entrant.regular, Level)


def scored(people, host=Level.BEGINNER, regulars=(-30, -20, -10, 0, 10, 20, 30)):
    """Each regular scores the same in every deal."""
    evening = Evening("0" * 16, Setup(players=(Player(), Player(level=host))))
    scores = {
        Entrant.regular(level): [DealScore(points)] * 3
        for level, points in zip(evening.regulars, regulars, strict=True)
    }
    for person, deals in people.items():
        scores[person] = [one if isinstance(one, DealScore) else DealScore(one) for one in deals]
    return EveningScores(evening, {one: dict(enumerate(of, 1)) for one, of in scores.items()})


def places(table):
    return {row.entrant: row.place for row in table}


def test_the_table_goes_by_the_sum_of_the_deals_and_equal_sums_share_a_place():
    table = scored({ANN: [50, -40, 50], BOB: [99]}).table()
    rows = [(row.place, row.entrant, row.total) for row in table]
    assert rows[:3] == [(1, VERA, 90), (2, ANN, 60), (2, BRUNO, 60)]
    assert (rows[3][0], rows[-1][:2]) == (4, (None, BOB))


def test_a_table_tells_nothing_of_later_deals():
    scores = scored({ANN: [50], BOB: [40, 99, 99]})
    assert {row.points[1:] for row in scores.table(1)} == {(None, None)}
    assert [row.entrant for row in scores.table(1)[:2]] == [ANN, BOB]
    assert {(row.place, row.points) for row in scores.table(0)} == {(None, (None,) * 3)}


def test_nobody_has_a_place_until_every_regular_has_played():
    scores = scored({ANN: [1, 2, 3]})
    del scores.scores[VERA][3]
    assert (set(places(scores.table()).values()), places(scores.table(2))[VERA]) == ({None}, 1)


def test_with_help_a_deal_counts_for_no_more_than_the_middle_score():
    table = scored({ANN: [DealScore(80, helped=True), DealScore(-50, helped=True), 80]}).table()
    assert next(row.points for row in table if row.entrant == ANN) == (0, -50, 80)


def test_what_an_evening_adds_to_the_season():
    points = scored({ANN: [25, 25, 25]}).season_points(ANN.key)
    assert [points[one] for one in (VERA, ANN, BRUNO, GUSTAV, PIA)] == [8, 7, 6, 1, 4]


@given(st.lists(st.integers(-40, 40), min_size=13, max_size=13))
def test_somebody_who_enters_later_changes_nobodys_season(figures):
    ann, bob, regulars = figures[:3], figures[3:6], figures[6:]
    alone = scored({ANN: ann}, regulars=regulars).season_points(ANN.key)
    together = scored({ANN: ann, BOB: bob}, regulars=regulars).season_points(ANN.key)
    assert together == alone | {BOB: together[BOB]}
    assert set(together.values()) <= set(range(1, 9))


def test_the_cup_waits_for_the_eighth_evening_and_goes_to_the_best():
    won, lost = ([scored({ANN: [points] * 3}, host) for host in Level] for points in (40, -40))
    assert Season(1, ANN, won[:-1]).cup_winners() == []
    assert Season(1, ANN, won).cup_winners() == [ANN]
    assert Season(1, ANN, lost).cup_winners() == [VERA]
    assert Season(1, ANN, lost).table()[0].points == (8,) * 7 + (4,)


def test_the_regulars_take_turns_as_the_opponent_of_single_hands():
    usual, hosts = Setup(rules=RULE_SETS["home"], target=200, strict=True), []
    for _evening in range(SEASON):
        evening = Evening.new(usual, hosts)
        hosts.append(evening.host)
        assert evening.host not in evening.regulars
        assert (evening.setup.rules, evening.setup.strict) == (usual.rules, True)
        assert not evening.setup.is_match
    assert hosts == list(Level)


def test_a_deal_is_known_by_its_games_id_and_its_seed_is_its_own():
    evening = Evening.new(Setup(), [])
    assert deal_of(evening.game_id(2, "ann")) == (evening.code, 2)
    assert deal_of("daily-2027-01-01+ann") is None
    seeds = {evening.seed(deal) for deal in DEALS}
    assert len(seeds) == 3
    assert not any(evening.code in seed for seed in seeds)


def test_regulars_slip_and_call_touch_as_at_the_table_and_the_log_replays():
    setup = Setup(players=(Player(level=Level.EASY), Player(level=Level.MEDIUM))).with_slips(True)
    hand = play_out(setup, "slips")
    assert Touch(1) in hand.log
    again = setup.deal("slips")
    for action in hand.log:
        again.push(action)
    assert again.result == hand.result
    assert Touch(1) not in play_out(replace(setup, slips=False), "slips").log
