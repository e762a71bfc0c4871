"""Each of the newer regulars does what the player is told that they do."""

from collections import Counter

import pytest

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Hand
from tests.benchmarks.regulars import played


def habits(level, hands):
    rows = [played("home", f"style {number}", [level, Level.EASY]) for number in range(hands)]
    return [sum((row["styles"][seat] for row in rows), Counter()) for seat in (0, 1)]


@pytest.mark.parametrize(
    ("level", "hands", "habit"),
    [
        (Level.BEGINNER, 4, "left: turned card"),
        (Level.CASUAL, 4, "left: empty house"),
        (Level.STRONG, 3, "left: reserve card"),
    ],
)
def test_a_regular_leaves_undone_what_nico_would_do(level, hands, habit):
    own, nicos = habits(level, hands)
    assert own[habit] / own["turns"] > 0.05 > nicos[habit] / nicos["turns"]


def test_rita_loads_more_than_nico_and_leaves_no_load_unmade():
    own, nicos = habits(Level.KEEN, 8)
    assert own["loads"] > nicos["loads"]
    assert own["left: load"] == 0


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_samir_has_a_network_at_every_table(rules):
    for players in range(2, rules.max_players + 1):
        hand = Hand.deal(rules, "samir", players)
        assert choose(hand.view(), Level.STRONG) in hand.legal
