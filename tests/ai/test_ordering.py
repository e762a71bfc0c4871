"""A line is played as a person would play it."""

import pytest

from crapette.ai.best_first.ordering import one_thing_at_a_time, opening
from crapette.engine import parse_action
from tests.ai.test_choices import table

TWO_JOBS = {"H1": "9S 8H", "H2": "TC 9C", "H3": "JS TD", "H4": "5S 4H", "H5": "6C 5C", "H6": "6D"}


def ordered(position, line):
    plays = tuple(map(parse_action, line.split()))
    return " ".join(map(str, one_thing_at_a_time(position, plays)))


@pytest.mark.parametrize(
    ("found", "played"),
    [
        ("H1-H2 H4-H5 H1-H3 H4-H6 R1-H1", "H1-H2 H1-H3 R1-H1"),
        ("H1-H2 H4-H5 H1-H3 H4-H6 R1-H4", "H4-H5 H4-H6 R1-H4"),
        ("H1-H2 H1-H3 R1-H1", "H1-H2 H1-H3 R1-H1"),
    ],
)
def test_only_the_moves_that_a_play_needs_come_before_it(found, played):
    assert ordered(table(**TWO_JOBS), found) == played


def test_before_the_turn_ends_one_house_is_finished_before_the_next():
    position = table(**TWO_JOBS, W1="QD", turned=True)
    assert ordered(position, "H1-H2 H4-H5 H1-H3 H4-H6 end") == "H1-H2 H1-H3 H4-H5 H4-H6 end"


@pytest.mark.parametrize(("covered", "played"), [("4H", "H4-H5 H1-H2 H1-F"), ("4D", "H1-H2 H1-F")])
def test_a_move_that_keeps_a_card_from_a_foundation_is_not_put_off(covered, played):
    piles = {"H1": "AH 8H", "H2": "9C", "H3": "3H 2H", "H4": "KS 3S", "H5": f"KH {covered}"}
    assert ordered(table(**piles, R2="5S 5S"), "H4-H5 H1-H2 H1-F") == played


@pytest.mark.parametrize(("piles", "played"), [({}, "turn"), ({"H7": ""}, "H1-H7 turn")])
def test_moves_wait_until_the_card_is_turned_unless_it_cannot_be_without_them(piles, played):
    line = ["H1-H7" if piles else "H1-H2", "turn"]
    made = opening(table(**TWO_JOBS | piles), map(parse_action, line))
    assert " ".join(map(str, made)) == played
