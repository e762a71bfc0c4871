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
_WIN_TO_LOSS = 4 * UNIT
"""The gap between a usual win and a usual loss. It gives an even hand the slope of the log-odds."""
_MOST = 5 * UNIT
_HAND_SHARE = 10
"""A tenth of the hand's own standing is kept, as a guide where the points make no difference."""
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


class Stakes:
    """Turns the standings in a hand into standings in its match. A winner of None is a draw."""

    def __init__(self, match: MatchScore, usual: int) -> None:
        self._match, self._usual = match, usual
        self._exact = cache(self._after)
        self._expected = cache(self._after_prediction)
        seats = range(len(match.totals))
        self._after_win = after_win = [self._after_about(winner, usual) for winner in seats]
        self._middle = [sum(after[seat] for after in after_win) // len(seats) for seat in seats]
        self._spans = [
            (after_win[seat][seat] - self._middle[seat]) * len(seats) // (len(seats) - 1)
            for seat in seats
        ]

    def matter(self) -> bool:
        """Whether a usual result would change anybody's chance of the match."""
        return max(self._spans) > _CERTAIN // 10**9

    def takes_the_match(self, winner: int, points: int) -> bool:
        return self._exact(winner, points)[winner] == _CERTAIN

    def of_result(self, mover: int, hand: Standings, winner: int | None, points: int) -> Standings:
        return self._standings(mover, hand, self._cautious(winner, self._exact(winner, points)))

    def of_table(self, mover: int, hand: Standings, scores: list[int]) -> Standings:
        """`scores` are what each place would score if it won, in `POINT`s."""
        seats, best = len(hand), max(hand)
        chances, whole = [0] * seats, 0
        for place, score in enumerate(scores):
            winner, (points, part) = (mover + place) % seats, divmod(score, POINT)
            below, above = self._expected(winner, points), self._expected(winner, points + 1)
            odds = _odds((best - hand[place]) // _ODDS_STEP)
            whole += odds * POINT
            for seat in range(seats):
                chances[seat] += odds * (below[seat] * (POINT - part) + above[seat] * part)
        return self._standings(mover, hand, [chance // whole for chance in chances])

    def _standings(self, mover: int, hand: Standings, chances: list[int]) -> Standings:
        standings = []
        for place, standing in enumerate(hand):
            seat = (mover + place) % len(hand)
            gain = (chances[seat] - self._middle[seat]) * _WIN_TO_LOSS // max(1, self._spans[seat])
            gain = min(max(gain, -_MOST), _MOST)
            # The cube widens the ends as log-odds do, so a small gain still pays for its moves.
            gain += gain**3 // (4 * UNIT**2)
            standings.append(gain // 2 + standing // _HAND_SHARE)
        return standings

    def _after_prediction(self, winner: int, points: int) -> list[int]:
        return self._cautious(winner, self._after_about(winner, points))

    def _cautious(self, winner: int | None, chances: list[int]) -> list[int]:
        """Halfway to the chances after a usual win.

        A search finds the tables whose score is overrated, and would give up hands for points
        that never come. A known result is treated alike, so that it can be compared with them.
        In the last hand this could pass off a certain loss of the match as a fair chance.
        """
        if winner is None or self._match.hands_left == 1:
            return chances
        return [sum(both) // 2 for both in zip(chances, self._after_win[winner], strict=True)]

    def _after(self, winner: int | None, points: int) -> list[int]:
        totals, target, hands_left = self._match
        totals = tuple(total + points * (seat == winner) for seat, total in enumerate(totals))
        return match_chances(MatchScore(totals, target, max(0, hands_left - 1)), self._usual)

    def _after_about(self, winner: int, points: int) -> list[int]:
        """The mean over the scores that a prediction may turn out as: up to half more or less."""
        scores = range(points - points // 2, points + points // 2 + 1)
        outcomes = [self._exact(winner, score) for score in scores]
        return [sum(chances) // len(scores) for chances in zip(*outcomes, strict=True)]


@cache
def _odds(steps_behind: int) -> int:
    return int((Decimal(-steps_behind * _ODDS_STEP) / UNIT).exp() * 2**20)
