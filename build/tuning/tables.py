"""The rules and seats at which a network is trained and tried."""

import random
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from crapette.ai.network.features import OPTIONS_OF_PLAY
from crapette.ai.network.weights import KINDS, WEIGHTS, kind_of, shipped_path
from crapette.engine import RULE_SETS, Hand, Options, RuleSet
from crapette.engine.rules import RULE_OPTIONS

_CHANCE_OF_A_CHANGE = 0.3


class TrainingTable(NamedTuple):
    kind: str
    """One of `KINDS`: a built-in rule set, or the family rules that are most like it."""
    players: int

    @property
    def built_in(self) -> RuleSet:
        return RULE_SETS[KINDS[self.kind]]

    def deal(self, seed: str) -> Hand:
        dice, rules = random.Random(seed), self.built_in
        while kind_of(rules) != self.kind:
            rules = replace(random_mixture(dice), max_players=self.built_in.max_players)
        return Hand.deal(rules, seed, self.players, Options(strict=True))

    def shipped(self, level: str, folder: Path = WEIGHTS) -> Path:
        """The network that plays at this table now."""
        return shipped_path(level, self.deal("any").position.rules, self.players, folder)


def random_mixture(dice: random.Random) -> RuleSet:
    """Any built-in set, with some of its options of play drawn again."""
    changes = {
        key: dice.choice(RULE_OPTIONS[key].values)
        for key in OPTIONS_OF_PLAY
        if dice.random() < _CHANCE_OF_A_CHANGE
    }
    return replace(dice.choice([*RULE_SETS.values()]), name="family", **changes)
