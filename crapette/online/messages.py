"""The protocol's messages: JSON objects with a `type`. On the wire, seats count from 1."""

import inspect
import re
from collections.abc import Callable
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from crapette.engine import Action, Card, Ending, Result, parse_action
from crapette.engine.rules import HOME
from crapette.online.errors import Code, OnlineError
from crapette.play.setup import MAX_NAME, PROOF_SECONDS, printable

PROTOCOL = 1
HOST_CLOSED = "host"
"""The reason in the closing frame of a server that stops with its host's app."""

Message = dict[str, Any]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Rating = Annotated[int, Meta(ge=-(10**6), le=10**6)]
Seconds = Annotated[float, Meta(ge=0, le=10**9)]
ProofSeconds = Annotated[int, Meta(ge=PROOF_SECONDS[0], le=PROOF_SECONDS[-1])]
SeatNumber = Annotated[int, Meta(ge=1, le=3)]
Digits = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32,64}\Z")]
"""A token, contribution or hash."""
ChainLink = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]

_T = TypeVar("_T")
_Holding = tuple[Count, Count, Count]
# These would reorder or hide the text around a name.
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_LONGEST_TEXT = 199


class TableKind(StrEnum):
    PRIVATE = "private"
    QUICK = "quick"
    RANKED = "ranked"


class Stage(StrEnum):
    WAITING = "waiting"
    """For its seats to fill."""
    DEALING = "dealing"
    """The server has pledged its secret, and waits for the contributions and any first links."""
    PLAYING = "playing"
    ENDED = "ended"
    """The hand is over. The next, or a rematch, is dealt once everybody is ready."""


class Forfeit(StrEnum):
    """Why the server resigned for a seat."""

    CLOCK = "clock"
    LEFT = "left"
    LENGTH = "length"
    """The seat used up its share of the actions that a record can hold."""


class Parting(StrEnum):
    """Why a guest no longer has a seat."""

    LEFT = "left"
    ABANDONED = "abandoned"
    """Somebody else left, or did not answer, before the cards were dealt."""
    EXPIRED = "expired"


class Step(NamedTuple):
    """An action, with all that it showed."""

    seat: int
    action: Action
    card: Card | None = None
    """The card that it turned face up."""
    ending: Ending | None = None
    links: tuple[str, ...] = ()
    """The people's links that drew the card, if it was drawn just now."""

    def to_json(self) -> Message:
        shown = {"card": self.card, "ending": self.ending}
        said = {key: str(value) for key, value in shown.items() if value}
        links = {"links": self.links} if self.links else {}
        return {"seat": self.seat + 1, "action": str(self.action), **said, **links}

    @staticmethod
    def from_json(data: Message) -> "Step":
        return call(_step, data)


def _step(
    *,
    seat: SeatNumber,
    action: str,
    card: str | None = None,
    ending: Ending | None = None,
    links: tuple[ChainLink, ...] = (),
) -> Step:
    shown = None if card is None else Card.parse(card)
    return Step(seat - 1, parse_action(action), shown, ending, links)


def result_to_json(result: Result) -> Message:
    winner = None if result.winner is None else result.winner + 1
    return {
        "ending": result.ending,
        "winner": winner,
        "points": result.points,
        "holdings": result.holdings,
        **result.unusual_points,
    }


def result_from_json(text: str | Raw) -> Result:
    return call(_result, msgspec.json.decode(text))


def _result(
    *,
    ending: Ending,
    winner: SeatNumber | None,
    points: Count,
    holdings: list[_Holding],
    bonus: Count = HOME.bonus,
    reserve_points: Count = HOME.reserve_points,
) -> Result:
    seat = None if winner is None else winner - 1
    return Result.of(ending, seat, points, holdings, bonus, reserve_points)


def encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()


def decode(text: str | bytes) -> Message:
    """The `earlier` results stay as text: each deal repeats them all, and few are ever read."""
    return {
        key: msgspec.json.decode(value, type=list[Raw] if key == "earlier" else Any)
        for key, value in msgspec.json.decode(text, type=dict[str, Raw]).items()
    }


def read(data: object, shape: type[_T]) -> _T:
    """Fields that the shape does not have are ignored: they are for a later version."""
    try:
        return msgspec.convert(data, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise OnlineError(Code.MALFORMED, str(error)) from None


def call(handler: Callable[..., _T], message: object, *arguments: object) -> _T:
    """A handler's keyword-only parameters are its message's fields, and are checked as typed."""
    fields = read(message, _shape_of(getattr(handler, "__func__", handler)))
    return handler(*arguments, **msgspec.structs.asdict(fields))


@cache
def _shape_of(handler: Callable[..., object]) -> type[Struct]:
    fields = [
        (one.name, one.annotation, msgspec.NODEFAULT if one.default is one.empty else one.default)
        for one in inspect.signature(handler).parameters.values()
        if one.kind is one.KEYWORD_ONLY
    ]
    return msgspec.defstruct(handler.__name__, fields, kw_only=True)


def short_text(text: str) -> str:
    """For an error, which may quote the other side."""
    return printable(text[:_LONGEST_TEXT])


def one_line(text: str) -> str:
    """A player's text, without control characters and spare spaces."""
    return " ".join(printable(_INVISIBLE.sub("", text)).split())


def read_name(text: str) -> str:
    name = one_line(text)
    if not 0 < len(name) <= MAX_NAME:
        raise OnlineError(Code.BAD_NAME, f"a name has 1 to {MAX_NAME} printable characters")
    return name
