"""What a page is made of: words, and a row of panels that show cards."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from crapette.engine import Card, Position, RuleSet
from crapette.engine.actions import Play

_UNDER_THE_TOP = ("5S", "TD", "2C", "6H")


class Lay(Enum):
    PILE = auto()
    ROW = auto()
    FAN = auto()


class Heap(NamedTuple):
    """Cards from bottom to top. With none, an empty place."""

    cards: tuple[Card, ...] = ()
    lay: Lay = Lay.PILE
    hidden: int = 0
    """How many cards, from the bottom, lie face down."""
    tag: str = ""
    """A number pinned to the heap."""


class Mark(Enum):
    ARROW = auto()
    ALLOWED = auto()
    REFUSED = auto()


class Trial(NamedTuple):
    position: Position
    play: Play


@dataclass(frozen=True, slots=True)
class Illustration:
    caption: str
    items: tuple[Heap | Mark, ...]
    trial: Trial | None = None
    """What the engine was asked, where the panel shows a tick or a cross."""


@dataclass(frozen=True, slots=True)
class BookPage:
    title: str
    panels: tuple[Illustration, ...]
    paragraphs: tuple[str, ...]
    """The first paragraph is the page's main rule, and is set larger."""


class Topic(NamedTuple):
    name: str
    pages: tuple[BookPage, ...]


def cards(names: str) -> tuple[Card, ...]:
    """Cards in the engine's notation, of the first pack unless they name another."""
    return tuple(Card.parse(name.ljust(3, "a")) for name in names.split())


def row(names: str) -> Heap:
    return Heap(cards(names), Lay.ROW)


def fan(names: str, hidden: int = 0) -> Heap:
    return Heap(cards(names), Lay.FAN, hidden)


def pile(top: str, size: int = 1, tag: object = "") -> Heap:
    return Heap(cards(top) * size, hidden=size - 1, tag=str(tag))


def reserve(rules: RuleSet, top: str, size: int, tag: object = "") -> Heap:
    """A reserve. An open one is spread, as far as a picture has room."""
    if not rules.open_reserve:
        return pile(top, size, tag)
    under = (name + top[2:] for name in _UNDER_THE_TOP[: size - 1])
    return row(" ".join([*under, top]))._replace(tag=str(tag))


def face_down(size: int, tag: object = "", pack: str = "a") -> Heap:
    return Heap(cards(f"AC{pack}") * size, hidden=size, tag=str(tag))


def panel(caption: str, *items: Heap | Mark) -> Illustration:
    return Illustration(caption, items)


def page(title: str, panels: list[Illustration], *paragraphs: str) -> BookPage:
    """An empty paragraph stands for a rule that this rule set does not have."""
    return BookPage(title, tuple(panels), tuple(filter(None, paragraphs)))
