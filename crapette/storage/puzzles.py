"""Which puzzles whoever is playing has solved, and which series they were last at."""

from typing import NamedTuple

from crapette.coach.puzzles.puzzle import Grade
from crapette.storage.database import Database
from crapette.storage.people import People


class PuzzleProgress(NamedTuple):
    solved: frozenset[str] = frozenset()
    grade: Grade = Grade.EASY
    shared_houses: bool | None = None
    """Whether all houses are open. None leaves that to the person's usual rules."""


class Puzzles:
    def __init__(self, db: Database, people: People) -> None:
        self._db, self._people = db, people

    def progress(self) -> PuzzleProgress:
        me = self._people.playing.id
        ids = self._db.many("puzzle", "puzzles_solved WHERE person = ?", me)
        solved = frozenset(puzzle for (puzzle,) in ids)
        series = "SELECT grade, shared_houses FROM puzzle_series WHERE person = ?"
        for grade, shared in self._db.rows(series, me):
            return PuzzleProgress(solved, Grade(grade), None if shared is None else bool(shared))
        return PuzzleProgress(solved)

    def solve(self, puzzle: str) -> None:
        self._db.put("puzzles_solved", {"person": self._people.playing.id, "puzzle": puzzle})

    def choose_series(self, grade: Grade, shared_houses: bool) -> None:
        row = {"person": self._people.playing.id, "grade": grade, "shared_houses": shared_houses}
        self._db.put("puzzle_series", row)
