"""A table and something to achieve on it."""

from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from crapette.engine import Kind, Move, Position
from crapette.engine.actions import Play

Moves = tuple[Move, ...]
MOST_STARS = 3


class Goal(StrEnum):
    """What a puzzle asks for: a Touch, or some number of plays of one kind."""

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
        """A number that rises by one with each play that serves the goal."""
        mover = position.mover
        if self is Goal.LOAD:
            return sum(map(position.cards_left, position.opponents(mover)))
        if self in (Goal.RESERVE, Goal.WASTE):
            return -len((position.reserves if self is Goal.RESERVE else position.wastes)[mover])
        return sum(map(len, position.foundations))


KINDS = (Goal.RESERVE, Goal.LOAD, Goal.TOUCH)
"""The goals of the puzzles that the game ships. A player's own mistakes give the others too."""


class Grade(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


class Puzzle(NamedTuple):
    goal: Goal
    position: Position
    answer: Moves
    """The moves that solve it, or that prove a Touch. A graded puzzle has a shortest answer."""
    grade: Grade | None = None
    """A puzzle made from a mistake has no grade."""
    turn: tuple[Play, ...] = ()
    """For a Touch, what the opponent plays."""
    id: str = ""

    @property
    def seat(self) -> int:
        """The seat of the player who solves it."""
        mover = self.position.mover
        return self.position.opponents(mover)[0] if self.goal is Goal.TOUCH else mover

    @property
    def wanted(self) -> int:
        """How many plays must serve the goal: as many as in the answer."""
        return sum(map(self.goal.is_served_by, self.answer))

    def still_to_play(self, position: Position) -> int:
        """How many more plays must serve the goal: none, if the player has gone out."""
        made = self.goal.tally(position) - self.goal.tally(self.position)
        return self.wanted - made if position.cards_left(self.seat) else 0
