"""Piles and actions, with their notation. Python counts from 0, the notation from 1."""

import re
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import NamedTuple, TypeGuard

from crapette.engine.errors import InvalidInputError, excerpt


class Kind(StrEnum):
    RESERVE = "R"
    HAND = "hand "
    WASTE = "W"
    HOUSE = "H"
    FOUNDATION = "F"


RESERVE, HAND, WASTE, HOUSE, FOUNDATION = Kind
"""The rules that every play passes use these names, as an enum's members are slow to look up."""


class Pile(NamedTuple):
    """A reserve, hand or waste by its seat; a house or foundation by its place on the table."""

    kind: Kind
    place: int

    def __str__(self) -> str:
        return "F" if self.kind is Kind.FOUNDATION else f"{self.kind}{self.place + 1}"


FOUNDATIONS = Pile(Kind.FOUNDATION, -1)
"""The target of every foundation play: whichever foundation fits."""


class Move(NamedTuple):
    source: Pile
    target: Pile

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"


class Word(Enum):
    """The actions that need neither a pile nor a seat."""

    TURN = "turn"
    END = "end"
    TIMEOUT = "timeout"
    UNDO = "undo"
    ASSIST = "assist"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True, slots=True)
class BySeat:
    seat: int

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.seat + 1}"


class Touch(BySeat):
    """This seat calls Touch."""


class Agree(BySeat):
    """This seat agrees to a stalemate."""


class Resign(BySeat):
    """This seat gives up the hand."""


TURN, END, TIMEOUT, UNDO = Word.TURN, Word.END, Word.TIMEOUT, Word.UNDO
ASSIST = Word.ASSIST
"""This action changes no card. It records that a player had help, such as a hint."""
Play = Move | Word
"""A card move, `turn` or `end`."""
Action = Move | Word | Touch | Agree | Resign

_MOVE = re.compile(r"([rwh])([1-9][0-9]?) ?- ?(?:f|([rwh])([1-9][0-9]?))")
_SEATED = re.compile(r"(touch|agree|resign) ([1-9])")
_SEAT_ACTIONS: dict[str, type[Touch | Agree | Resign]] = {
    "touch": Touch,
    "agree": Agree,
    "resign": Resign,
}
_WORDS = {word.value: word for word in Word}


def is_play(action: Action) -> bool:
    """Whether an action is a card move, `turn` or `end`."""
    return isinstance(action, Move) or action in (TURN, END)


def rearranges(play: Action) -> TypeGuard[Move]:
    """Whether a play goes from house to house. Every other play brings the turn nearer its end."""
    return isinstance(play, Move) and play.source.kind is HOUSE and play.target.kind is HOUSE


def parse_action(text: object) -> Action:
    """Read an action in any letter case, with or without spaces around it."""
    plain = " ".join(text.lower().split()) if isinstance(text, str) else ""
    if plain in _WORDS:
        return _WORDS[plain]
    if move := _MOVE.fullmatch(plain):
        source = Pile(Kind(move[1].upper()), int(move[2]) - 1)
        target = Pile(Kind(move[3].upper()), int(move[4]) - 1) if move[3] else FOUNDATIONS
        return Move(source, target)
    if seated := _SEATED.fullmatch(plain):
        return _SEAT_ACTIONS[seated[1]](int(seated[2]) - 1)
    raise InvalidInputError(
        f"{excerpt(text)} is not an action: write R1-H3, H2-F, turn, end, touch 2, timeout, undo,"
        " assist, agree 2 or resign 2"
    )
