"""In a match, Hard and Master play for the match and not only for the hand."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.ai import Level, choose
from crapette.ai.network.network import UNIT
from crapette.ai.network.score import POINT
from crapette.ai.network.stakes import Stakes, match_chances, takes_the_match
from crapette.ai.player import SKILLS, choose_with
from crapette.engine import END, Ending, Hand, Match, MatchScore, Options, Result
from tests.ai.test_choices import table
from tests.ai.test_whole_hands import lesser
from tests.strategies import RULES, quick

USUAL = 50
SAFE = [2 * UNIT, 0], [8 * POINT, 8 * POINT]
"""An 88% chance of a stalemate's few points."""
BOLD = [UNIT, 0], [60 * POINT, 40 * POINT]
"""A 73% chance of going out."""


def chances(match):
    whole = match_chances(match, USUAL)
    return [chance / sum(whole) for chance in whole]


def preferred(match):
    stakes = Stakes(match, USUAL)
    return max(SAFE, BOLD, key=lambda way: stakes.of_table(0, 0, *way))


@cache
def race(mine, theirs):
    """The exact chance of a race to 300, in which a fair coin gives each hand's 20 to 80 points."""
    if max(mine, theirs) >= 300:
        return float(mine >= 300)
    wins = range(20, 81, 10)
    return sum(race(mine + n, theirs) + race(mine, theirs + n) for n in wins) / (2 * len(wins))


@pytest.mark.parametrize("mine", range(0, 300, 70))
@pytest.mark.parametrize("theirs", range(0, 300, 90))
def test_the_chance_of_the_match_is_near_that_of_an_exact_race(mine, theirs):
    assert chances(MatchScore((mine, theirs), 300))[0] == pytest.approx(
        race(mine, theirs), abs=0.04
    )


@quick(100)
@given(st.lists(st.integers(0, 299), min_size=2, max_size=3), st.integers(0, 5), st.integers(1, 99))
def test_more_points_never_lower_the_chance_of_the_match(totals, hands_left, more):
    before = MatchScore(tuple(totals), 0 if hands_left else 300, hands_left)
    after = before._replace(totals=(totals[0] + more, *totals[1:]))
    # A third seat's chance goes to both of the others, so only two seats are strictly ordered.
    slack = 0.01 if len(totals) == 3 else 1e-12
    assert chances(after)[0] >= chances(before)[0] - slack


@pytest.mark.parametrize(
    ("match", "way"),
    [
        (MatchScore((0, 0), 300), BOLD),
        (MatchScore((296, 280), 300), SAFE),
        (MatchScore((0, 30), hands_left=1), BOLD),
        (MatchScore((0, 2), hands_left=1), SAFE),
        (MatchScore((20, 0), hands_left=1), SAFE),
    ],
)
def test_going_out_is_worth_a_risk_unless_a_few_points_will_do(match, way):
    assert preferred(match) is way


@pytest.mark.parametrize(("more_points", "clear"), [(-20, False), (10, False), (30, True)])
def test_only_a_large_gain_in_points_is_believed(more_points, clear):
    stakes = Stakes(MatchScore((0, 0), 300), USUAL)
    usual = stakes.of_table(0, 0, [UNIT, 0], [USUAL * POINT] * 2)
    other = stakes.of_table(0, 0, [UNIT, 0], [(USUAL + more_points) * POINT, USUAL * POINT])
    assert stakes.is_clear_gain(0, other - usual) is clear


def test_in_the_last_hand_a_slim_chance_beats_a_win_that_loses_the_match():
    stakes = Stakes(MatchScore((0, 30), hands_left=1), USUAL)
    slim = stakes.of_table(0, 0, [0, UNIT], [70 * POINT, 50 * POINT])
    assert stakes.is_clear_gain(0, slim - stakes.of_result(0, 0, 5))


@pytest.mark.parametrize(
    ("match", "taken"),
    [
        (MatchScore((260, 290), 300), True),
        (MatchScore((259, 0), 300), False),
        (MatchScore((0, 39), hands_left=1), True),
        (MatchScore((0, 40), hands_left=1), False),
        (MatchScore((0, 10, 41), hands_left=1), False),
        (MatchScore((900, 0), hands_left=2), False),
    ],
)
def test_whether_forty_points_take_the_match(match, taken):
    assert takes_the_match(match, 0, 40) is taken


@pytest.mark.parametrize("level", [Level.HARD, Level.MASTER])
@pytest.mark.parametrize("rules", ["modern", "home"])
@pytest.mark.parametrize(
    ("match", "ends"),
    [
        (None, True),
        (MatchScore((299, 280), 300), True),
        (MatchScore((0, 30), hands_left=1), False),
        (MatchScore((0, 9000), hands_left=1), True),
    ],
)
def test_it_passes_up_a_won_stalemate_that_would_lose_the_match(level, rules, match, ends):
    hands = {"hand1": "JD 5H 5D 5C 9Db JH", "hand2": "JC JS 5S 9H 9D 9C 7H 7D"}
    view = Hand(table(rules, W1="QH", **hands, turned=True)).view(match)
    last_turn = view.progress._replace(idle_turns=view.progress.turns_left(view.position) - 1)
    assert (choose(view._replace(progress=last_turn), level) is END) is ends


@pytest.mark.parametrize("rules", ["modern", "home"])
def test_an_open_hand_is_played_as_a_single_hand_would_be(rules):
    hand = Hand.deal(rules, "open", options=Options(strict=True))
    while hand.log.count(END) < 6:
        action = choose(hand.view(), Level.HARD)
        assert choose(hand.view(MatchScore((0, 0), 300)), Level.HARD) == action
        hand.push(action)


@pytest.mark.parametrize("level", [Level.HARD, Level.MASTER])
@pytest.mark.parametrize(
    ("match", "plays"),
    [
        (None, ["R1-H1"]),
        (MatchScore((0, 0), 300), ["H2-R2", "H3-R2", "R1-H1"]),
        (MatchScore((290, 0), 300), ["R1-H1"]),
    ],
)
def test_it_loads_before_going_out_only_if_the_points_count(level, match, plays):
    hand = Hand(table(R1="8H", hand1="", H1="9S", H2="KC 4S", H3="KD 5S", R2="3C 3S"))
    while not hand.result:
        hand.push(choose(hand.view(match), level))
    assert [str(play) for play in hand.log] == plays


def test_a_match_says_how_it_stands_unless_it_is_one_hand():
    won = Result.of(Ending.OUT, 1, 42, [(12, 0, 0), (0, 0, 0)])
    assert Match(2, 300).after(won).score == MatchScore((0, 42), 300)
    assert Match(2, 0, hands=3).after(won).score == MatchScore((0, 42), hands_left=2)
    assert Match(2, 0).score is Match(2, 0, hands=1).score is None


@quick(5)
@given(RULES, st.integers(2, 3), st.lists(st.integers(0, 9998), min_size=3), st.integers(0, 99))
def test_a_hand_ends_without_a_skip_at_any_score(rules, players, totals, hands_left):
    hand = Hand.deal(rules, "match", min(players, rules.max_players), Options(strict=True))
    totals = tuple(totals[: hand.position.players])
    match = MatchScore(totals, 0 if hands_left else max(totals) + 1, hands_left)
    while not hand.result:
        assert len(hand.log) < 20_000
        hand.push(choose_with(hand.view(match), lesser(SKILLS["hard"])))
