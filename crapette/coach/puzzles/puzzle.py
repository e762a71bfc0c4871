"""A table and something to achieve on it."""

from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from crapette.engine import Kind, Move, Position
from crapette.engine.actions import Play

Moves = tuple[Move, ...]


class Goal(StrEnum):
    """All but a Touch ask for some number of plays of one kind."""

    RESERVE = auto()
    LOAD = auto()
    FOUNDATION = auto()
    WASTE = auto()
    TOUCH = auto()

    def is_served_by(self, move: Move) -> bool:
        source, target = move.source.kind, move.target.kind
        if self is Goal.LOAD:
            return target in (Kind.RESERVE, Kind.WASTE)
        if self in (Goal.RESERVE, Goal.WASTE):
            return source is (Kind.RESERVE if self is Goal.RESERVE else Kind.WASTE)
        return target is Kind.FOUNDATION

    def tally(self, position: Position) -> int:
        """Each play that serves the goal adds one to it."""
        mover = position.mover
        if self is Goal.LOAD:
            return sum(map(position.cards_left, position.opponents(mover)))
        if self in (Goal.RESERVE, Goal.WASTE):
            return -len((position.reserves if self is Goal.RESERVE else position.wastes)[mover])
        return sum(map(len, position.foundations))


KINDS = (Goal.RESERVE, Goal.LOAD, Goal.TOUCH)
"""Of the puzzles that the game ships. A player's own mistakes give the others too."""


class Grade(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


class Puzzle(NamedTuple):
    goal: Goal
    position: Position
    answer: Moves
    """For a Touch, the proof. In a graded puzzle it is a shortest one."""
    grade: Grade | None = None
    """None for one made from a mistake."""
    turn: tuple[Play, ...] = ()
    """For a Touch, what the opponent plays."""
    id: str = ""

    @property
    def seat(self) -> int:
        """The player's."""
        mover = self.position.mover
        return self.position.opponents(mover)[0] if self.goal is Goal.TOUCH else mover

    @property
    def wanted(self) -> int:
        """How many plays must serve the goal: as many as in the answer."""
        return sum(map(self.goal.is_served_by, self.answer))

    def still_to_play(self, position: Position) -> int:
        """Going out leaves nothing to ask for."""
        made = self.goal.tally(position) - self.goal.tally(self.position)
        return self.wanted - made if position.cards_left(self.seat) else 0
