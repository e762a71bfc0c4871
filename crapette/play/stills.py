"""A hand as a row of stills, so that any of them can be shown at once."""

from collections.abc import Iterable
from typing import NamedTuple

from crapette.engine import UNDO, Action, Hand, Move, Position, Result
from crapette.engine.cards import Cards
from crapette.engine.events import CardMoved, Event, TouchProved
from crapette.engine.scoring import holdings
from crapette.play.journal import Entry, PastTurn

_LONGEST_TRAIL = 98


class Still(NamedTuple):
    position: Position
    done: int
    """How many actions of the log lead here."""
    counts: tuple[int, ...]
    turn: int
    seat: int
    """The seat that was to act just before this still."""
    action: Action | None = None
    """What led here. It is None at the start, and when the table goes back after a proof."""
    events: tuple[Event, ...] = ()
    trail: tuple[CardMoved, ...] = ()
    """The moves of this turn so far."""
    proving: bool = False
    spotlight: Cards = ()
    result: Result | None = None

    @staticmethod
    def of(position: Position, turn: int = 0) -> "Still":
        return Still(position, 0, _counts(position), turn, position.mover)


def stills_of_hand(hand: Hand, log: Iterable[Action]) -> list[Still]:
    """A still of the hand as it stands, and one after each action. A proved Touch has two."""
    found = [Still.of(hand.position)]
    for action in log:
        before = hand.state
        entry = Entry(before, action, tuple(hand.push(action)), hand.state)
        found += _following(found[-1], entry, len(hand.log))
    return found


def stills_of_turn(turn: PastTurn) -> list[Still]:
    """The stills of one turn, with `done` counted from its start."""
    found = [Still.of(turn.entries[0].before.table, turn=turn.number)]
    for done, entry in enumerate(turn.entries, start=1):
        found += _following(found[-1], entry, done)
    return found


def _following(last: Still, entry: Entry, done: int) -> list[Still]:
    before, action, events, state = entry
    same_table = state.turn.number == last.turn and bool(state.proof) == last.proving
    trail = last.trail[-_LONGEST_TRAIL:] if same_table and action is not UNDO else ()
    still = Still(
        state.table,
        done,
        _counts(state.position),
        state.turn.number,
        before.proof.caller if before.proof else before.position.mover,
        action,
        events,
        (*trail, *(event for event in events if isinstance(event, CardMoved))),
        proving=bool(state.proof),
        result=state.result,
    )
    proved = tuple(event.card for event in events if isinstance(event, TouchProved))
    if not (proved and isinstance(action, Move)):
        return [still]
    shown = before.table.after(action, reveal=False)
    proof = still._replace(position=shown, turn=last.turn, proving=True, result=None)
    return [
        proof._replace(spotlight=proved, trail=(*last.trail, still.trail[-1])),
        still._replace(action=None, events=(), trail=()),
    ]


def _counts(position: Position) -> tuple[int, ...]:
    return tuple(holding.points for holding in holdings(position))
