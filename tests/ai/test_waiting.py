"""In a short race, Hard and Master see the next card before any play that can wait."""

from dataclasses import replace

import pytest

from crapette.ai import Level, choose
from crapette.ai.best_first.waiting import turned_card_first
from crapette.coach.hints import hint
from crapette.engine import END, RULE_SETS, TURN, Hand, WasteTop, parse_action
from tests.positions import build

BOUSSAC = RULE_SETS["boussac"]
LOAD = {"H1": "9H 8H", "W2": "7H"}


def line(text):
    return [parse_action(word) for word in text.split()]


@pytest.mark.parametrize("level", [Level.HARD, Level.MASTER])
def test_a_load_waits_for_the_card_and_is_still_made_before_the_turn_ends(level):
    hand = Hand(build(BOUSSAC, **LOAD))
    while (action := choose(hand.view(), level)) is not END:
        hand.push(action)
    assert list(hand.log)[:3] == line("turn H1-W2 H1-W2")


@pytest.mark.parametrize(
    "rules", [RULE_SETS["zank"], replace(BOUSSAC, name="ours", waste_top=WasteTop.ANYWHERE)]
)
def test_under_other_rules_the_load_comes_first(rules):
    assert str(choose(Hand(build(rules, **LOAD)).view(), Level.HARD)) == "H1-W2"


def test_a_hint_shows_the_load_rather_than_the_turn():
    assert list(hint(Hand(build(BOUSSAC, **LOAD)).view()).plays) == line("H1-W2")


@pytest.mark.parametrize(
    ("rules", "piles", "owed"),
    [
        (BOUSSAC, {"H1": "AH"}, "H1-F"),
        (BOUSSAC, {"H1": ""}, "R1-H1"),
        (replace(BOUSSAC, name="ours", must_load=True), LOAD, "H1-W2"),
    ],
)
def test_what_the_rules_ask_for_does_not_wait(rules, piles, owed):
    action = choose(Hand(build(rules, **piles)).view(), Level.HARD)
    assert action is not TURN
    assert str(action) == owed


@pytest.mark.parametrize(
    ("found", "played"),
    [
        ("H1-W2 H2-H9 W1-H3 H4-H5 turn", "W1-H3"),
        ("H1-W2 H3-H9 H2-H10 W1-H3 turn", "H3-H9 W1-H3"),
        ("H1-W2 H2-H9 H1-W2 W1-W2 turn", "H1-W2 H1-W2 W1-W2"),
        # The empty house takes the turned card only once the reserve is gone.
        ("H1-W2 R1-H9 W1-H3 turn", "R1-H9 W1-H3"),
        ("H1-W2 H2-H9 end", "H1-W2 H2-H9 end"),
    ],
)
def test_only_the_moves_that_the_turned_card_needs_come_before_it(found, played):
    position = build(BOUSSAC, W1="5C", turned=True)
    assert list(turned_card_first(position, line(found))) == line(played)


def test_the_reserve_is_emptied_before_the_turned_card_takes_an_empty_house():
    hand = Hand(build(BOUSSAC, R1="8H", H9="9H", H3="", W1="KC", hand1="", turned=True))
    for _ in range(2):
        hand.push(choose(hand.view(), Level.HARD))
    assert list(hand.log) == line("R1-H9 W1-H3")
