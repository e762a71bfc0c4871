"""What a client notes of its drawn hands. The notes outlast the table, which a server can close."""

from typing import Literal, Protocol, TypeVar

import msgspec
from msgspec import Struct


class Memory(Protocol):
    """Texts by name. It is used on the client's thread."""

    def get(self, name: str) -> str: ...

    def set(self, name: str, text: str) -> None: ...


class ShortMemory:
    """For a client that stores nothing."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}

    def get(self, name: str) -> str:
        return self._texts.get(name, "")

    def set(self, name: str, text: str) -> None:
        self._texts[name] = text


class ChainNote(Struct, frozen=True):
    """All that one chain has been used for."""

    version: Literal[1] = 1
    seal: str = ""
    """The seal of the contributions that its first link was given for."""
    terms: str = ""
    """The table, the seat and the size of the opening, on which that link's number depends."""
    links: int = 0
    """The number of the last link that we have given, or seen given."""
    steps: int = 0
    digest: str = ""
    """A hash of the hand's place in its match, and of its first `steps` steps."""
    asked: str = ""
    """The player's own action that has been sent, and not yet made."""
    drawing: str = ""
    """The action that must come next, since a card is being drawn for it."""


class SeatNote(Struct, frozen=True):
    """The latest hand at one seat of one table."""

    version: Literal[1] = 1
    game: str = ""
    hand: int = 0
    seal: str = ""
    totals: list[int] | None = None
    """The match's score after the hand, once it has ended."""
    over: bool = False
    opening: str = ""
    """The seal of a later hand, which has had our first link and is yet to be dealt."""


_Note = TypeVar("_Note", ChainNote, SeatNote)


def read_note(memory: Memory, name: str, kind: type[_Note]) -> _Note:
    """An empty note if there is none, or if it is damaged."""
    try:
        return msgspec.json.decode(memory.get(name), type=kind)
    except msgspec.DecodeError:
        return kind()


def write_note(memory: Memory, name: str, note: ChainNote | SeatNote) -> None:
    memory.set(name, msgspec.json.encode(note).decode())
