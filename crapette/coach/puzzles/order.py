"""Which puzzle comes next, and which is the puzzle of a day."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import chain
from typing import NamedTuple

from crapette.coach.puzzles.puzzle import KINDS, MOST_STARS, Grade, Puzzle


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


def next_unsolved(ids: Sequence[str], stars: Mapping[str, int], after: int = -1) -> int:
    """The place of the next puzzle that is unsolved, or else short of a star, or else any."""
    places = [(after + step) % len(ids) for step in range(1, len(ids) + 1)]
    unsolved = (place for place in places if ids[place] not in stars)
    short = (place for place in places if place != after and stars[ids[place]] < MOST_STARS)
    return next(chain(unsolved, short, places))


def of_the_day(day: date, puzzles: Iterable[Puzzle], *, shared_houses: bool) -> Puzzle:
    """Kinds and grades take turns, and no puzzle comes again until all have had their day."""
    rounds, turn = divmod(day.toordinal(), len(KINDS) * len(Grade))
    goal, grade = KINDS[turn % len(KINDS)], Grade((turn + turn // len(KINDS)) % len(Grade) + 1)
    alike = [
        one
        for one in puzzles
        if (one.goal, *Series.of(one)) == (goal, grade, shared_houses)
        # Digging is a duty that most players have never met.
        and not one.position.rules.dig
    ]
    return alike[rounds % len(alike)]
