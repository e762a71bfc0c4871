"""The standings of two or three seats, and what they are worth to each."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.ai.network.evaluator import STALEMATE_WON, Evaluator
from crapette.ai.network.network import UNIT, network_for, worth_of
from crapette.ai.network.stage import TurnStage
from crapette.engine import RULE_SETS, TURN, Hand
from crapette.engine.stalemate import Progress
from tests.strategies import quick


@quick(100)
@given(st.lists(st.integers(-6 * UNIT, 6 * UNIT), min_size=2, max_size=3))
def test_a_seats_chance_goes_as_the_exponential_of_its_standing(standings):
    odds = [math.exp(standing / UNIT) for standing in standings]
    for place, own in enumerate(odds):
        chance = 1 / (1 + math.exp(-worth_of(standings, place) / UNIT))
        assert chance == pytest.approx(own / sum(odds), abs=0.01)


def with_reserves(rules, sizes, mover):
    position = Hand.deal(rules, "judge", len(sizes)).view().position._replace(mover=mover)
    reserves = tuple(cards[-size:] for cards, size in zip(position.reserves, sizes, strict=True))
    return position._replace(reserves=reserves, face_down=tuple(size - 1 for size in sizes))


@pytest.mark.parametrize("rules", ["modern", "home"])
@pytest.mark.parametrize("mover", range(3))
@pytest.mark.parametrize("ahead", range(3))
def test_of_three_seats_a_short_reserve_helps_its_owner_most(rules, mover, ahead):
    def worths(sizes):
        position = with_reserves(rules, sizes, mover)
        evaluator, progress = Evaluator(position), Progress.at(position)
        now = evaluator.standings(position, progress, TurnStage.TO_TURN)
        ended = evaluator.after_ending(position, progress)
        return [[worth_of(standings, place) for place in range(3)] for standings in (now, ended)]

    short = worths([2 if seat == ahead else 15 for seat in range(3)])
    for before, after in zip(worths([15] * 3), short, strict=True):
        gains = [new - old for old, new in zip(before, after, strict=True)]
        assert gains.index(max(gains)) == (ahead - mover) % 3


@pytest.mark.parametrize(
    ("sizes", "winners"),
    [
        ((5, 4, 6), [1, 0, 0]),
        ((5, 6, 4), [0, 1, 0]),
        ((4, 6, 5), [0, 0, 1]),
        ((6, 4, 4), [0, 0, 0]),
    ],
)
def test_a_stalemate_goes_to_the_lowest_count_unless_it_is_shared(sizes, winners):
    position = with_reserves("modern", sizes, mover=1).after(TURN)
    standings = Evaluator(position).after_ending(position, Progress(0, idle_turns=999))
    assert standings == [STALEMATE_WON * won for won in winners]


def test_each_built_in_set_gets_a_network_of_its_own_for_two():
    assert len({network_for(rules, 2) for rules in RULE_SETS.values()}) == len(RULE_SETS)


@pytest.mark.parametrize(
    ("name", "players", "own"),
    [("modern", 2, True), ("french", 2, True), ("home", 3, False), ("zank", 2, False)],
)
def test_where_master_has_no_network_of_its_own_it_has_hards(name, players, own):
    masters = network_for(RULE_SETS[name], players, "master")
    assert own == (masters is not network_for(RULE_SETS[name], players))
