"""The lesson never asks for a play that a better one stares at."""

from dataclasses import replace

import pytest
from hypothesis import given

from crapette.ai.breadth_first.search import SearchLimits, layers, only_rearranges
from crapette.engine import END, RULE_SETS, TURN, Building, Hand, Kind, Move, parse_action
from crapette.engine.moves import card_moves
from crapette.play.setup import Setup
from crapette.ui.text import i18n
from crapette.ui.tutorial.contents import lessons
from tests.strategies import RULES, quick


def spaces(table):
    return sum(not table.houses[place] for place in table.open_houses())


def gains(table):
    """The lines of moves between houses that end in an empty house or the play of a card."""
    found = layers(table, SearchLimits(200, 2000), only_rearranges, card_moves)
    lines = [line for layer in found for line in layer]
    return [
        " ".join(map(str, line.moves))
        for line in lines
        if not only_rearranges(line) or spaces(line.position) > spaces(table)
    ]


def check_step(table, play):
    # With an empty house waiting for the next card, any other move can be made after seeing it.
    if play is END or (play is TURN and not spaces(table)):
        assert not gains(table)
    if isinstance(play, Move) and play.target.kind is Kind.HOUSE and not table.cards(play.target):
        places = [move.target for move in card_moves(table) if move.source == play.source]
        assert all(one.kind is Kind.HOUSE and not table.cards(one) for one in places), (
            "space wasted"
        )


def check_lessons(rules):
    i18n.use("en")
    setup = Setup(rules=rules)
    for position, steps, _ in lessons(setup):
        hand = Hand(position._replace(rules=rules), setup.options)
        if steps[0].topic != "Scoring":
            assert position.houses.count(()) == any("empty house" in one.task for one in steps[:1])
        for step in steps:
            if step.computer:
                hand.push(step.computer)
            if step.action:
                if "on purpose" not in step.task:
                    check_step(hand.position, parse_action(step.action))
                hand.push(step.action)


@pytest.mark.parametrize("houses", [3, 4, 8])
@pytest.mark.parametrize("building", Building)
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_under_each_known_rule_set(rules, building, houses):
    check_lessons(replace(rules, building=building, houses=houses))


@quick(200)
@given(RULES)
def test_under_any_mixture(rules):
    check_lessons(rules)


def test_it_says_where_to_find_slips_only_to_somebody_who_has_them_off():
    def tells(setup):
        return any("Computer slips" in step.says for one in lessons(setup) for step in one.steps)

    i18n.use("en")
    assert tells(Setup())
    assert not tells(Setup().with_slips(True))
