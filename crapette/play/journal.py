"""What has happened in a hand and still stands, turn by turn. It is written as the hand goes on."""

from collections.abc import Sequence
from typing import NamedTuple

from crapette.engine import ASSIST, UNDO, Action
from crapette.engine.actions import is_play
from crapette.engine.events import Event
from crapette.engine.state import State

LONGEST_PART = 400
"""A turn of more actions goes on as another, so that none is slow to write, read or show."""


class Entry(NamedTuple):
    before: State
    action: Action
    events: tuple[Event, ...]
    after: State

    @property
    def is_play(self) -> bool:
        """Whether the action is a card move, `turn` or `end`. The moves of a proof do not count."""
        return not self.before.proof and is_play(self.action)


class PastTurn(NamedTuple):
    """A turn's plays, and whatever else was done before the next turn's first, such as a Touch."""

    number: int
    seat: int
    entries: tuple[Entry, ...]


def note(journal: list[PastTurn], entry: Entry) -> None:
    if entry.action is UNDO:
        _take_back(journal, entry)
    elif entry.action is not ASSIST:
        turn = entry.before.turn if entry.is_play or not journal else journal[-1]
        _append(journal, turn.number, turn.seat, entry)


def last_watched(journal: Sequence[PastTurn], watcher: int) -> int | None:
    """The place of the latest turn of another seat."""
    places = reversed(range(len(journal)))
    return next((place for place in places if journal[place].seat != watcher), None)


def _append(journal: list[PastTurn], number: int, seat: int, entry: Entry) -> None:
    goes_on = journal and journal[-1].number == number and len(journal[-1].entries) < LONGEST_PART
    earlier = journal.pop().entries if goes_on else ()
    journal.append(PastTurn(number, seat, (*earlier, entry)))


def _pop(journal: list[PastTurn]) -> Entry:
    number, seat, entries = journal.pop()
    if entries[:-1]:
        journal.append(PastTurn(number, seat, entries[:-1]))
    return entries[-1]


def _take_back(journal: list[PastTurn], undo: Entry) -> None:
    since: list[Entry] = []
    while journal and not (entry := _pop(journal)).is_play and not undo.before.proof:
        since.append(entry)
    if not since or undo.after is entry.before:
        return
    # Only the cards went back, so the calls made since then stand.
    turn, position = undo.after.turn, undo.after.position
    for before, action, events, after in reversed(since):
        before, after = before._replace(position=position), after._replace(position=position)
        _append(journal, turn.number, turn.seat, Entry(before, action, events, after))
