"""How a family's rules stand to the known rule sets, and which of their options count."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from crapette.engine import RULE_SETS, FirstTurn, RuleSet, WasteTop
from crapette.engine.rules import RULE_OPTIONS

SHARED_HOUSES_FOR_THREE = 3
OFF_WITHOUT_A_RESERVE = tuple(key for key, option in RULE_OPTIONS.items() if option.needs_reserve)
_ABOUT_THE_RESERVE = (*OFF_WITHOUT_A_RESERVE, "houses_break_tie", "first_turn", "reserve_points")
_WEIGHTS = {"take_from_every_house": 4, "building": 4, "target": 1}
"""What makes one game feel unlike another. Any other option weighs `_USUAL_WEIGHT`."""
_USUAL_WEIGHT, _HAVING_A_RESERVE = 2, 8


class Unused(Enum):
    """Why an option can have no effect."""

    NO_RESERVE = auto()
    CUT = auto()


class Nearest(NamedTuple):
    rules: RuleSet
    differences: tuple[str, ...]
    """The fields of `RULE_OPTIONS` that differ, in that order. Empty if the two play alike."""


def unused_options(rules: RuleSet) -> dict[str, Unused]:
    if not rules.reserve_size:
        return dict.fromkeys(_ABOUT_THE_RESERVE, Unused.NO_RESERVE)
    return {"houses_break_tie": Unused.CUT} if rules.is_cut else {}


def as_played(rules: RuleSet) -> RuleSet:
    """The rules as they play: without a reserve, two options act like another of their values."""
    if rules.reserve_size:
        return rules
    waste_top = WasteTop.ANYWHERE if rules.waste_top is WasteTop.AFTER_RESERVE else rules.waste_top
    return replace(rules, first_turn=FirstTurn.CUT, waste_top=waste_top)


def nearest(rules: RuleSet) -> Nearest:
    def distance(one: Nearest) -> int:
        weights = sum(_WEIGHTS.get(field, _USUAL_WEIGHT) for field in one.differences)
        return weights + _HAVING_A_RESERVE * (
            bool(one.rules.reserve_size) != bool(rules.reserve_size)
        )

    return min((_compared(rules, known) for known in RULE_SETS.values()), key=distance)


def advised_rules(rules: RuleSet, players: int) -> RuleSet:
    """The rules with fewer houses for three who share them, or each would get about three turns."""
    shared = players == 3 and rules.take_from_every_house
    return replace(rules, houses=SHARED_HOUSES_FOR_THREE) if shared else rules


def built_in(rules: RuleSet) -> RuleSet | None:
    """The known set that these rules are, perhaps with the houses suggested for three."""
    known = RULE_SETS.get(rules.name)
    if known is None or known == rules:
        return known
    return known if rules == advised_rules(known, known.max_players) else None


def _compared(rules: RuleSet, known: RuleSet) -> Nearest:
    rules, unused = as_played(rules), unused_options(rules)
    counted = (field for field, it in RULE_OPTIONS.items() if it.label and field not in unused)
    return Nearest(known, tuple(f for f in counted if getattr(rules, f) != getattr(known, f)))
