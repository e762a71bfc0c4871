"""How long each kind of play stands before the next is made by itself, in seconds.

The window and the server keep the same pace.
"""

from collections.abc import Container, Sequence

from crapette.engine import TURN, Action, Kind
from crapette.engine.events import CardMoved, CardRevealed, Event, HandRenewed

DEAL = 1.4
HANDOVER = 0.2
TURNED = 0.38
DEAD_TURN = 0.24
"""This takes the place of `TURNED` if the turn then ends."""
RENEW = 0.6
STEP = 0.38
HOUSE_STEP = 0.32
SWEEP = 0.55
CASCADE = 0.2
REVEAL = 0.1
LOADED = 1.1

# Around a Touch.
BEFORE_CATCH = 0.6
REWIND = 1.0
SHOW_MISSED = 1.8
SHOW_PROOF = 1.3
CHANCE_TO_CALL = 2.0


def loads_one_of(watchers: Container[int], events: Sequence[Event]) -> bool:
    moves = (event for event in events if isinstance(event, CardMoved))
    return any(moved.loads in watchers and moved.seat not in watchers for moved in moves)


def pause_after(
    action: Action, events: Sequence[Event], watchers: Container[int], *, sweep: bool = False
) -> float:
    """How long an action stays on show. With `sweep`, it is the last move of a run."""
    moved = next((event for event in events if isinstance(event, CardMoved)), None)
    if loads_one_of(watchers, events):
        return LOADED
    if moved:
        revealed = any(isinstance(event, CardRevealed) for event in events)
        return (SWEEP if sweep else _after_move(moved)) + revealed * REVEAL
    if any(isinstance(event, HandRenewed) for event in events):
        return RENEW
    return TURNED if action is TURN else HANDOVER


def _after_move(moved: CardMoved) -> float:
    if moved.target.kind is Kind.FOUNDATION:
        return CASCADE
    return HOUSE_STEP if moved.source.kind is moved.target.kind else STEP
