"""A line for a person to follow, and its reason."""

from typing import NamedTuple

from crapette.ai.best_first.plan import plan
from crapette.ai.forgetting import face_up
from crapette.ai.player import HARD
from crapette.coach.lines import Line
from crapette.coach.reasons import Explanation, reason
from crapette.engine import Position, View
from crapette.engine.duties import urgent_moves


class Hint(NamedTuple):
    plays: Line
    """Moves between houses, and then the play that they prepare."""
    reason: Explanation

    @staticmethod
    def of(position: Position, plays: Line) -> "Hint":
        return Hint(plays, reason(position, plays))


def hint(view: View) -> Hint:
    """What Hard would play if it remembered no face-down card, so that the reason is in sight."""
    position = face_up(view.position)
    urgent = urgent_moves(position)
    plays = (urgent[0],) if len(urgent) == 1 else plan(position, view.progress, HARD).plays
    return Hint.of(position, plays)
