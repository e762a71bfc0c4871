"""Tries every way to move the face-up cards. No card turns up, so no hidden one has any part."""

from collections.abc import Callable, Iterator
from enum import Enum, auto

from crapette.ai.breadth_first.search import likeness, moves_without_skipping
from crapette.ai.yielding import give_way
from crapette.coach.puzzles.puzzle import Moves, Puzzle
from crapette.engine import Move, Position, View
from crapette.engine.moves import card_moves

MOST_TABLES = 1000
"""No graded puzzle of a reserve or of loading has more, so its search always has a verdict."""


class Unsolved(Enum):
    IMPOSSIBLE = auto()
    UNKNOWN = auto()
    """There were too many tables to try."""


def tables(
    start: Position, moves: Callable[[Position], list[Move]] = moves_without_skipping
) -> Iterator[tuple[Position, Moves]]:
    """Each table within reach and a shortest way to it, the nearest first."""
    found: list[tuple[Position, Moves]] = [(start, ())]
    seen = {likeness(start)}
    yield found[0]
    for position, line in found:
        give_way()
        for move in moves(position):
            after = position.after(move, reveal=False)
            if (like := likeness(after)) not in seen:
                seen.add(like)
                found.append((after, (*line, move)))
                yield found[-1]


def solve(puzzle: Puzzle, position: Position) -> Moves | Unsolved:
    """A shortest way from this table to the last play that the puzzle asks for."""
    for number, (table, line) in enumerate(tables(position)):
        if not puzzle.still_to_play(table):
            return line
        if number >= MOST_TABLES:
            return Unsolved.UNKNOWN
    return Unsolved.IMPOSSIBLE


def prove(view: View) -> Moves | Unsolved:
    """A shortest way to finish the proof of a Touch."""
    for number, (table, line) in enumerate(tables(view.position, card_moves)):
        for move in card_moves(table):
            if view.is_proved_by(table, move):
                return (*line, move)
        if number >= MOST_TABLES:
            return Unsolved.UNKNOWN
    return Unsolved.IMPOSSIBLE
