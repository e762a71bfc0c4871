"""Which puzzle comes next."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from crapette.coach.puzzles.puzzle import Grade, Puzzle


class Series(NamedTuple):
    """The puzzles of one grade, under rules that feel alike."""

    grade: Grade
    shared_houses: bool

    @staticmethod
    def of(puzzle: Puzzle) -> "Series":
        return Series(puzzle.grade or Grade.EASY, puzzle.position.rules.take_from_every_house)


def beginning_with(first: Series, puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """The puzzles of this series, then the harder, the easier, and those under the other rules."""

    def distance(puzzle: Puzzle) -> tuple[bool, int]:
        grade, shared_houses = Series.of(puzzle)
        return shared_houses != first.shared_houses, (grade - first.grade) % len(Grade)

    return sorted(puzzles, key=distance)


def next_unsolved(ids: Sequence[str], solved: Container[str], after: int = -1) -> int:
    """The place of the first unsolved puzzle after this one, or of the next if all are solved."""
    places = [(after + step) % len(ids) for step in range(1, len(ids) + 1)]
    return next((place for place in places if ids[place] not in solved), places[0])
