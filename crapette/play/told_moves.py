"""A turn as a player would tell it: a run is one move, and so is a card turned and played."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from crapette.engine import END, TURN, Agree, Card, Resign, Touch
from crapette.engine.events import CardMoved, TouchFailed, TouchProved, TurnLost
from crapette.engine.runs import first_run
from crapette.play.journal import Entry, PastTurn


class Did(Enum):
    NOTHING = auto()
    """A turn in which nothing was played, with or without a card to turn."""
    MOVE = auto()
    MOVE_TURNED = auto()
    """The player turned a card and played it at once."""
    RUN = auto()
    TURN = auto()
    TURN_AND_END = auto()
    CALL = auto()
    PROVE = auto()
    FAIL_TO_PROVE = auto()
    CALL_WRONGLY = auto()
    LOSE_TURN = auto()
    AGREE = auto()
    RESIGN = auto()


class ToldMove(NamedTuple):
    did: Did
    seat: int
    entries: range
    """The places in the turn of the entries that make up this move."""
    card: Card | None = None
    """The card concerned, which has always been face up. For a run it is the highest."""
    moved: CardMoved | None = None
    length: int = 1


def told_moves(turn: PastTurn) -> list[ToldMove]:
    """How the turn is told never depends on what was compulsory, so it gives no skip away."""
    entries, found, start = turn.entries, [], 0
    while start < len(entries):
        play = _play(entries, start) if entries[start].is_play else None
        stop = play.entries.stop if play else start + 1
        found += [play] if play else []
        found += _rulings(entries[stop - 1], range(stop - 1, stop))
        start = stop
    return found


def _play(entries: Sequence[Entry], start: int) -> ToldMove | None:
    entry, one, two = entries[start], range(start, start + 1), range(start, start + 2)
    seat = entry.before.position.mover
    if entry.action is END:
        return None if start else ToldMove(Did.NOTHING, seat, one)
    if moved := _moved(entry):
        return _run(entries, start) or ToldMove(Did.MOVE, seat, one, moved.card, moved)
    card = entry.after.position.wastes[seat][-1]
    for following in entries[start + 1 : start + 2]:
        if following.action is END:
            return ToldMove(Did.TURN_AND_END if start else Did.NOTHING, seat, two, card)
        if (moved := _moved(following)) and moved.card == card:
            return ToldMove(Did.MOVE_TURNED, seat, two, card, moved)
    assert entry.action is TURN
    return ToldMove(Did.TURN, seat, one, card)


def _moved(entry: Entry) -> CardMoved | None:
    return next((event for event in entry.events if isinstance(event, CardMoved)), None)


def _run(entries: Sequence[Entry], start: int) -> ToldMove | None:
    position = entries[start].before.position
    cards, moves = first_run(position, (entry.action for entry in islice(entries, start, None)))
    places = range(start, start + moves)
    return ToldMove(Did.RUN, position.mover, places, cards[0], length=len(cards)) if cards else None


def _rulings(entry: Entry, place: range) -> Iterator[ToldMove]:
    match entry.action:
        case Touch(seat):
            yield ToldMove(Did.CALL, seat, place)
        case Agree(seat):
            yield ToldMove(Did.AGREE, seat, place)
        case Resign(seat):
            yield ToldMove(Did.RESIGN, seat, place)
    for event in entry.events:
        match event:
            case TouchProved(caller=caller, card=card):
                yield ToldMove(Did.PROVE, caller, place, card)
            case TouchFailed(caller=caller, unproved=unproved):
                yield ToldMove(Did.FAIL_TO_PROVE if unproved else Did.CALL_WRONGLY, caller, place)
            case TurnLost(seat):
                yield ToldMove(Did.LOSE_TURN, seat, place)
