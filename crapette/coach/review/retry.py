"""Trying a mistake again, and how the new line compares."""

from enum import Enum, auto
from typing import NamedTuple

from crapette.coach.lines import Line, ends_line
from crapette.coach.reasons import skip_in
from crapette.coach.review.decisions import Mistake
from crapette.coach.review.judging import compare
from crapette.engine import TURN, Move, Position
from crapette.engine.actions import Play
from crapette.engine.duties import DUTIES

_CLOSE = 0.01
"""Chances that differ by less are not told apart."""


class TryResult(Enum):
    FOUND = auto()
    """As good as the coach's line."""
    BETTER = auto()
    """Better than what was played in the hand. `SAME` and `WORSE` compare with that too."""
    SAME = auto()
    WORSE = auto()
    SKIPPED = auto()
    PUT_OFF = auto()
    """It only turns a card, which leaves the choice to be made."""


class Retry(NamedTuple):
    mistake: Mistake
    plays: Line = ()

    @property
    def table(self) -> Position:
        """The table after the try. No card turns up, since the choice was made without it."""
        return _after(self.mistake.decision.position, self.plays)

    @property
    def finished(self) -> bool:
        if not self.plays:
            return False
        start, last = self.mistake.decision.position, self.plays[-1]
        before = _after(start, self.plays[:-1])
        if skip_in(start, self.plays) or ends_line(before, last):
            return True
        if not self.mistake.is_skip or not isinstance(last, Move):
            return False
        why = self.mistake.reason
        return DUTIES[why.duty].is_met_by(before, last) and before.top(last.source) == why.card

    def after(self, play: Play) -> "Retry":
        return Retry(self.mistake, (*self.plays, play))

    def verdict(self) -> TryResult:
        """How a finished try compares, going by the face-up cards."""
        decision, better = self.mistake.decision, self.mistake.better
        if skip_in(decision.position, self.plays):
            return TryResult.SKIPPED
        if self.mistake.is_skip or self.plays == better:
            return TryResult.FOUND
        if self.plays == decision.played:
            return TryResult.SAME
        if self.plays == (TURN,):
            return TryResult.PUT_OFF
        cost, before = (
            compare(decision.view, better, line).cost for line in (self.plays, decision.played)
        )
        if abs(cost - before) < _CLOSE:
            return TryResult.SAME
        if cost < _CLOSE:
            return TryResult.FOUND
        return TryResult.BETTER if cost < before else TryResult.WORSE


def _after(position: Position, plays: Line) -> Position:
    for play in plays:
        position = position.after(play, reveal=False) if isinstance(play, Move) else position
    return position
