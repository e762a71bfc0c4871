"""How far the mover has got in the turn."""

from enum import IntEnum

from crapette.engine import END, UNSEEN, Position
from crapette.engine.moves import turn_or_end


class TurnStage(IntEnum):
    """What the mover does when there is nothing more to move."""

    AWAITING = 0
    """An unseen card is turning up on the reserve."""
    TO_TURN = 1
    TO_END = 2
    TO_FILL = 3
    """An empty house must be filled before a card may be turned."""
    STARTING = 4
    """The turn is about to begin, and has not been searched."""


# Looking a member up on its class is slow, and a search asks at every table.
_AWAITING, _TO_TURN, _TO_END, _TO_FILL, _ = TurnStage


def stage_of(position: Position) -> TurnStage:
    reserve = position.reserves[position.mover]
    if reserve and reserve[-1] == UNSEEN:
        return _AWAITING
    last = turn_or_end(position)
    return _TO_FILL if last is None else _TO_END if last is END else _TO_TURN
