"""Predicts what each seat would score if it won the hand.

The prediction is a weighted sum of the network's hidden sums, which know how open the table is,
and of the counts. How much a count says depends on how the hand will end, so each is given once
for every circumstance below.
"""

from collections.abc import Callable
from operator import mul
from typing import NamedTuple

import msgspec

from crapette.ai.network.facts import TableFacts

POINT = 4096
"""A predicted score is a whole number of these parts of a point."""
_WHOLE = 64
"""An amount and a circumstance are each in 64ths, so their product is in `POINT`s."""
FULL_BONUS = 100
"""The weights for going out are those of a rule set with this bonus."""


class Prospect(NamedTuple):
    """How one seat stands."""

    own: int
    """Its count."""
    opponents: int
    """The sum of its opponents' counts."""
    lead: int
    """The log-odds that it wins, in 64ths."""
    idle_turns: int


AMOUNTS: dict[str, Callable[[Prospect], int]] = {
    "one": lambda seat: _WHOLE,
    "its count": lambda seat: _WHOLE * seat.own,
    "the opponents' counts": lambda seat: _WHOLE * seat.opponents,
    "how far it is the favourite": lambda seat: min(max(seat.lead, 0), 6 * _WHOLE),
}
CIRCUMSTANCES: dict[str, Callable[[Prospect], int]] = {
    "always": lambda seat: _WHOLE,
    "when nearly out": lambda seat: _WHOLE * 6 // (6 + seat.own),
    "when slowing down": lambda seat: _WHOLE * seat.idle_turns // (seat.idle_turns + 4),
    "when blocked": lambda seat: _WHOLE * min(seat.idle_turns, 64) // 64,
}
INPUTS = [f"{amount}, {when}" for when in CIRCUMSTANCES for amount in AMOUNTS]


class ScoreWeights(msgspec.Struct, frozen=True):
    """Each list has a weight for each of the `inputs`, and then one for each hidden sum."""

    trained_from: str
    command: str
    inputs: list[str]
    bonus: list[list[int]]
    """By place, they predict the share of `FULL_BONUS` that going out will bring."""
    counts: list[list[int]]
    """By place, they predict the rest of the score."""
    usual: tuple[int, int]
    """The means of those two parts over all hands, in points."""


def score_inputs(table: TableFacts, leads: list[int], hidden: list[int]) -> list[list[int]]:
    """For each place, the numbers that its weights multiply. `leads` are in 64ths."""
    each = table.position.rules.reserve_points
    counts = [len(seat.piles.talon) + each * len(seat.piles.reserve) for seat in table.seats]
    inputs = []
    for count, lead in zip(counts, leads, strict=True):
        seat = Prospect(count, sum(counts) - count, lead, table.idle_turns)
        amounts = [amount(seat) for amount in AMOUNTS.values()]
        shares = [share(seat) for share in CIRCUMSTANCES.values()]
        inputs.append([share * amount for share in shares for amount in amounts] + hidden)
    return inputs


class Scorer:
    """The weights for one rule set's bonus."""

    def __init__(self, stored: ScoreWeights, bonus: int) -> None:
        def together(share: int, rest: int) -> int:
            return share * bonus // FULL_BONUS + rest

        self.usual = max(1, together(*stored.usual))
        """What the winner of a hand scores on average, in points."""
        places = zip(stored.bonus, stored.counts, strict=True)
        self._weights = [[*map(together, *place)] for place in places]

    def scores(self, inputs: list[list[int]]) -> list[int]:
        """For each place, its score if it wins, in `POINT`s. No win is worth less than one."""
        return [
            max(POINT, sum(map(mul, weights, numbers)) // POINT)
            for weights, numbers in zip(self._weights, inputs, strict=False)
        ]
