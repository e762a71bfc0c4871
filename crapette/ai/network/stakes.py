"""What the result of this hand is worth to each seat, given the match around it.

The chance of the match is worked out with `Decimal`, whose exponential and root come out the same
on every machine. All that follows from it is in whole numbers.
"""

from decimal import Decimal
from functools import cache

from crapette.ai.network.network import UNIT, Standings
from crapette.ai.network.score import POINT
from crapette.engine.match import MatchScore

_CERTAIN = 10**15
"""A chance of the match is a whole number of these parts of 1."""
_RACE_SLOPE, _LEAD_SLOPE = Decimal("1.8"), Decimal("1.6")
"""They make the logistic curve fit the exact odds of an even race, and the bell curve."""
_OVERSHOOT = Decimal("0.6")
"""On average this much of the last win's points goes beyond the target."""
_CLEAR_GAIN = 15
"""A gain is clear above this many hundredths of the gap between a usual win and a usual loss.

Most smaller ones never come true.
"""
_ROUNDING = _CERTAIN // 10**9
"""Where the match is as good as decided, this keeps rounding errors from counting as gains."""
_ODDS_STEP = UNIT // 512


def match_chances(match: MatchScore, usual: int) -> list[int]:
    """Each seat's chance of the match between hands, if all are as good and a win scores `usual`.

    A match has no hands left if it is played to a target, or is over.
    """
    totals, target, hands_left = match
    if hands_left:
        spread = usual * Decimal(hands_left).sqrt()
        leads = [_LEAD_SLOPE * total / spread for total in totals]
    elif max(totals) < target:
        to_go = [Decimal(target - total) / usual for total in totals]
        wins_needed = [max(Decimal(1), wins + _OVERSHOOT) for wins in to_go]
        spread = (2 * Decimal(sum(wins_needed)) / len(totals)).sqrt()
        leads = [-_RACE_SLOPE * wins / spread for wins in wins_needed]
    else:
        return [_CERTAIN * (total == max(totals)) // totals.count(max(totals)) for total in totals]
    odds = [(lead - max(leads)).exp() for lead in leads]
    return [int(_CERTAIN * one / sum(odds)) for one in odds]


def _after(match: MatchScore, winner: int | None, points: int) -> MatchScore:
    totals = tuple(total + points * (seat == winner) for seat, total in enumerate(match.totals))
    return MatchScore(totals, match.target, max(0, match.hands_left - 1))


def takes_the_match(match: MatchScore, winner: int, points: int) -> bool:
    totals, target, hands_left = _after(match, winner, points)
    return not hands_left and totals[winner] >= target and sorted(totals)[-2] < totals[winner]


class Stakes:
    """Gives a seat's chance of the match from how its hand stands. A winner of None is a draw."""

    def __init__(self, match: MatchScore, usual: int) -> None:
        self._match, self._usual = match, usual
        self._exact, self._about = cache(self._after_result), cache(self._after_about)

    def of_result(self, seat: int, winner: int | None, points: int) -> int:
        return self._exact(winner, points)[seat]

    def of_table(self, seat: int, mover: int, hand: Standings, scores: list[int]) -> int:
        """`scores` are what each place would score if it won, in `POINT`s."""
        chance, whole, best = 0, 0, max(hand)
        for place, score in enumerate(scores):
            winner, (points, part) = (mover + place) % len(hand), divmod(score, POINT)
            below, above = self._about(winner, points), self._about(winner, points + 1)
            odds = _odds((best - hand[place]) // _ODDS_STEP)
            chance += odds * (below[seat] * (POINT - part) + above[seat] * part)
            whole += odds * POINT
        return chance // whole

    def is_clear_gain(self, seat: int, gain: int) -> bool:
        seats = range(len(self._match.totals))
        after = [self._about(winner, self._usual)[seat] for winner in seats]
        gap = after.pop(seat) - sum(after) // len(after)
        return gain > max(_ROUNDING, gap * _CLEAR_GAIN // 100)

    def _after_result(self, winner: int | None, points: int) -> list[int]:
        return match_chances(_after(self._match, winner, points), self._usual)

    def _after_about(self, winner: int, points: int) -> list[int]:
        """The mean over the scores that a prediction may turn out as: up to half more or less."""
        scores = range(points - points // 2, points + points // 2 + 1)
        outcomes = [self._exact(winner, score) for score in scores]
        return [sum(chances) // len(scores) for chances in zip(*outcomes, strict=True)]


@cache
def _odds(steps_behind: int) -> int:
    return int((Decimal(-steps_behind * _ODDS_STEP) / UNIT).exp() * 2**20)
