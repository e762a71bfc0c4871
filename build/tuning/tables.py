"""The rules and seats at which a network is trained and tried."""

import random
from dataclasses import replace
from typing import NamedTuple

from crapette.ai.network.features import OPTIONS_OF_PLAY
from crapette.ai.network.weights import nearest_rules
from crapette.engine import RULE_SETS, Hand, Options
from crapette.engine.rules import RULE_OPTIONS

_MOST_OPTIONS_CHANGED = 3


class TrainingTable(NamedTuple):
    rules: str
    """The name of a built-in rule set."""
    players: int

    def deal(self, seed: str, mixtures: float) -> Hand:
        """Deals a hand. That share of the seeds gets family rules that are nearest to this set."""
        dice, built_in = random.Random(seed), RULE_SETS[self.rules]
        rules, mixed = built_in, dice.random() < mixtures
        while mixed:
            keys = dice.sample(OPTIONS_OF_PLAY, dice.randint(1, _MOST_OPTIONS_CHANGED))
            changes = {key: dice.choice(RULE_OPTIONS[key].values) for key in keys}
            rules = replace(built_in, name=f"like {self.rules}", **changes)
            mixed = nearest_rules(rules, [self.rules, *RULE_SETS]) != self.rules
        return Hand.deal(rules, seed, self.players, Options(strict=True))
