"""A family's rules beside the known ones."""

from dataclasses import replace

import pytest

from crapette.engine import RULE_SETS, Building, FirstTurn, WasteTop
from crapette.play.variants import Unused, advised_rules, built_in, nearest, unused_options
from crapette.ui.family_rules import variant_words
from crapette.ui.text import naming

HOME = RULE_SETS["home"]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_known_set_is_nearest_to_itself_under_any_name(rules):
    assert nearest(replace(rules, name="ours")) == (rules, ())


@pytest.mark.parametrize(
    ("changes", "known", "differences"),
    [
        ({"bonus": 20, "must_load": True}, "home", ("must_load", "bonus")),
        ({"first_turn": FirstTurn.HIGHER, "touch_takes_back": False}, "french", ("waste_top",)),
        ({"building": Building.SAME_SUIT, "target": 0}, "zank", ("target",)),
        ({"reserve_size": 0}, "streit", ("waste_top", "dig")),
        ({"reserve_size": 0, "waste_top": WasteTop.AFTER_RESERVE, "dig": 3}, "streit", ()),
    ],
)
def test_the_nearest_set_comes_with_what_differs(changes, known, differences):
    assert nearest(replace(HOME, name="ours", **changes)) == (RULE_SETS[known], differences)


def test_the_differences_are_told_in_the_editors_words():
    assert variant_words.likeness(replace(HOME, name="ours", must_load=True, bonus=20)) == [
        "The nearest known rules are “Home rules”. Yours differ here:",
        "Loading is compulsory: Yes",
        "Points for going out: 20",
    ]


def test_an_option_that_cannot_count_has_its_reason():
    assert unused_options(HOME) == {}
    assert unused_options(replace(HOME, first_turn="cut")) == {"houses_break_tie": Unused.CUT}
    assert unused_options(RULE_SETS["streit"])["must_play_reserve"] is Unused.NO_RESERVE


def test_three_who_share_their_houses_start_from_three_each():
    tables = [("home", 3), ("french", 3), ("home", 2), ("modern", 3)]
    assert [advised_rules(RULE_SETS[name], n).houses for name, n in tables] == [3, 3, 4, 4]


def test_a_known_set_keeps_its_name_with_the_houses_suggested():
    assert built_in(replace(HOME, houses=3)) is HOME
    assert naming.rules_name(replace(HOME, houses=3)) == "Home rules, three houses"
    assert built_in(replace(HOME, houses=5)) is None
    assert built_in(replace(RULE_SETS["zank"], houses=3)) is None
