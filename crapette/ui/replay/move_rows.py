"""The rows of the list of moves: which are on show, and which is chosen.

A turn is put into words only when it comes into view, so a long hand costs no more than a short.
"""

from collections.abc import Sequence
from typing import NamedTuple

from crapette.play.journal import PastTurn
from crapette.play.told_moves import Did, ToldMove, told_moves


class RowPlace(NamedTuple):
    turn: int
    """The turn's place in the journal."""
    row: int = 0
    """Row 0 is the turn's heading."""


class MoveRows:
    def __init__(self, journal: Sequence[PastTurn]) -> None:
        """The journal must not be empty."""
        self.journal = tuple(journal)
        self.room = 2
        self.top = self.chosen = RowPlace(len(journal) - 1)
        self._told: dict[int, Sequence[ToldMove | None]] = {}

    def of_turn(self, turn: int) -> Sequence[ToldMove | None]:
        """A turn's rows. The heading is None, unless it tells a turn in which nothing moved."""
        if turn not in self._told:
            told = told_moves(self.journal[turn])
            self._told[turn] = told if told and told[0].did is Did.NOTHING else [None, *told]
        return self._told[turn]

    def move_at(self, place: RowPlace) -> ToldMove | None:
        return self.of_turn(place.turn)[place.row]

    @property
    def last(self) -> RowPlace:
        turn = len(self.journal) - 1
        return RowPlace(turn, len(self.of_turn(turn)) - 1)

    @property
    def lowest_top(self) -> RowPlace:
        return self.beyond(self.last, 1 - self.room)

    @property
    def shown(self) -> list[RowPlace]:
        """The rows on show. The first is always a heading, so each line is under a name."""
        return [RowPlace(self.top.turn)] * bool(self.top.row) + self.in_view

    @property
    def in_view(self) -> list[RowPlace]:
        """The rows on show, without the heading of a turn whose start has scrolled away."""
        steps = range(bool(self.top.row), self.room)
        return list(dict.fromkeys(self.beyond(self.top, rows) for rows in steps))

    @property
    def part(self) -> float:
        """How far down the list is scrolled, from 0 to 1."""
        whole = self._depth(self.lowest_top)
        return self._depth(self.top) / whole if whole else 1.0

    def beyond(self, place: RowPlace, rows: int) -> RowPlace:
        """The place so many rows further on, or back, stopping at the ends."""
        turn, row = place.turn, place.row + rows
        while row < 0 and turn > 0:
            turn -= 1
            row += len(self.of_turn(turn))
        while row >= len(self.of_turn(turn)) and turn < len(self.journal) - 1:
            row -= len(self.of_turn(turn))
            turn += 1
        return RowPlace(turn, max(0, min(row, len(self.of_turn(turn)) - 1)))

    def choose(self, place: RowPlace) -> None:
        self.chosen = place
        if place not in self.in_view:
            above = place <= self.top
            self.scroll_to(self.beyond(place, -bool(place.row) if above else 1 - self.room))

    def choose_turn(self, turn: int) -> None:
        """Choose a turn, and bring as much of it into view as there is room for."""
        turn = max(0, min(turn, len(self.journal) - 1))
        self.choose(RowPlace(turn, len(self.of_turn(turn)) - 1))
        self.choose(RowPlace(turn))

    def scroll(self, rows: int) -> None:
        self.scroll_to(self.beyond(self.top, rows))

    def scroll_to_part(self, part: float) -> None:
        turn, within = divmod(max(0.0, min(part, 1.0)) * self._depth(self.lowest_top), 1)
        self.scroll_to(
            self.beyond(RowPlace(int(turn)), round(within * len(self.of_turn(int(turn)))))
        )

    def scroll_to(self, top: RowPlace) -> None:
        """The choice stays in view, so that the main button never acts on something unseen."""
        self.top = min(top, self.lowest_top)
        shown = self.in_view
        if self.chosen not in shown:
            self.chosen = shown[-1] if self.chosen > shown[-1] else shown[0]

    def follow(self, journal: Sequence[PastTurn]) -> None:
        """Take in what has been played since, and keep up with it if the end was in view."""
        at_end = self.top == self.lowest_top
        self.journal, self._told = tuple(journal), {}
        self.top, self.chosen = (
            self.beyond(min(place, self.last), 0) for place in (self.top, self.chosen)
        )
        self.scroll_to(self.last if at_end else self.top)

    def _depth(self, place: RowPlace) -> float:
        return place.turn + place.row / len(self.of_turn(place.turn))
