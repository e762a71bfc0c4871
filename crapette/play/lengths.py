"""How long a hand for two takes under each known rule set, and how often it blocks."""

import json
from functools import cache
from typing import NamedTuple

from crapette.engine import RULE_SETS, RuleSet
from crapette.resources import ASSETS

LENGTHS = ASSETS / "hand-lengths.json"
"""This file is written by `python -m tests.benchmarks.lengths`, which gives the method."""


class HandLength(NamedTuple):
    minutes: float
    blocked: float
    """The share of hands that are blocked at some point."""


@cache
def hand_length(rules: RuleSet) -> HandLength | None:
    """A family's own rules give None, since one option can change the length severalfold."""
    if RULE_SETS.get(rules.name) != rules:
        return None
    return HandLength(**json.loads(LENGTHS.read_bytes())[rules.name])
