"""A person's rating on the regulars' scale, brought up to date after each hand.

It is a Kalman filter, as Glicko is: the less sure the rating, the further a surprise moves it.
"""

import math
from typing import NamedTuple

from crapette.ai import Level, ratings

FEWEST_HANDS = 3
"""Before so many hands, a rating is too rough to show."""
_LOG_ODDS_A_POINT = math.log(10) / 400
_DRIFT = 8
"""How far a person's strength may wander from one hand to the next, in points."""
_LUCK_SHARE = 0.45
"""How much of the coach's luck is taken off a result: the slope of results by their luck."""
_SPREAD_WITHOUT_LUCK = 0.93
"""The variance of a result with its luck taken off, over that of the bare result."""


class Outcome(NamedTuple):
    """One hand against one regular."""

    against: Level
    share: float
    """1 for a win, 0 for a loss and a half for a draw."""
    luck: float | None = None
    """What the cards added to the chance to win, if that has been worked out."""


class Rating(NamedTuple):
    value: float = 1250
    doubt: float = 220
    """The standard deviation of the value."""
    hands: int = 0

    @property
    def points(self) -> int:
        return round(self.value)

    @property
    def is_known(self) -> bool:
        return self.hands >= FEWEST_HANDS

    def after(self, outcome: Outcome) -> "Rating":
        chance = ratings.expected(self.value - ratings.rating(outcome.against))
        surprise, spread = outcome.share - chance, 1.0
        if outcome.luck is not None:
            surprise, spread = surprise - _LUCK_SHARE * outcome.luck, _SPREAD_WITHOUT_LUCK
        # However lucky the cards, a win never costs points and a loss never earns any.
        if outcome.share == 1:
            surprise = max(0.0, surprise)
        elif outcome.share == 0:
            surprise = min(0.0, surprise)
        learnt = _LOG_ODDS_A_POINT**2 * chance * (1 - chance) / spread
        variance = 1 / (1 / (self.doubt**2 + _DRIFT**2) + learnt)
        value = self.value + variance * _LOG_ODDS_A_POINT * surprise / spread
        return Rating(value, math.sqrt(variance), self.hands + 1)
