"""Which puzzles whoever is playing has solved and how well, and which series they were last at."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from crapette.coach.puzzles.puzzle import Grade
from crapette.storage.database import Database
from crapette.storage.people import People

_DAILY = "daily"
"""The stars of a daily puzzle are kept under this name too, with the day whose puzzle it was."""


class PuzzleProgress(NamedTuple):
    stars: Mapping[str, int]
    """The best stars of each solved puzzle. One that was solved before there were stars has 1."""
    grade: Grade = Grade.EASY
    shared_houses: bool | None = None
    """Whether all houses are open. None leaves that to the person's usual rules."""

    @property
    def solved(self) -> frozenset[str]:
        return frozenset(self.stars)


class Puzzles:
    def __init__(self, db: Database, people: People) -> None:
        self._db, self._people = db, people

    def progress(self) -> PuzzleProgress:
        me = self._people.playing.id
        best = """(SELECT puzzle, ifnull(max(stars), 1) AS stars
            FROM puzzles_solved LEFT JOIN puzzle_stars USING (person, puzzle)
            WHERE person = ? GROUP BY puzzle)"""
        stars = dict(self._db.many("puzzle, stars", best, me))
        series = "SELECT grade, shared_houses FROM puzzle_series WHERE person = ?"
        for grade, shared in self._db.rows(series, me):
            return PuzzleProgress(stars, Grade(grade), None if shared is None else bool(shared))
        return PuzzleProgress(stars)

    def solve(self, puzzle: str, day: date, stars: int, *, daily: bool = False) -> None:
        me = {"person": self._people.playing.id}
        with self._db.transaction():
            self._db.put("puzzles_solved", me | {"puzzle": puzzle})
            for name in (puzzle, _DAILY) if daily else (puzzle,):
                self._db.put(
                    "puzzle_stars", {**me, "puzzle": name, "day": str(day), "stars": stars}
                )

    def stars_of_daily(self, day: date) -> int:
        """The best stars for that day's puzzle, or 0 if it was not solved as the daily puzzle."""
        query = "SELECT max(stars) FROM puzzle_stars WHERE (person, puzzle, day) = (?, ?, ?)"
        return int(self._db.value(query, self._people.playing.id, _DAILY, str(day)) or 0)

    def note_hint(self, puzzle: str, day: date) -> None:
        row = {"person": self._people.playing.id, "puzzle": puzzle, "day": str(day)}
        self._db.put("puzzle_hints", row)

    def had_hint(self, puzzle: str, day: date) -> bool:
        """Whether they had a hint for the puzzle on this day, or saw its answer."""
        query = "SELECT 1 FROM puzzle_hints WHERE (person, puzzle, day) = (?, ?, ?)"
        return bool(self._db.value(query, self._people.playing.id, puzzle, str(day)))

    def choose_series(self, grade: Grade, shared_houses: bool) -> None:
        row = {"person": self._people.playing.id, "grade": grade, "shared_houses": shared_houses}
        self._db.put("puzzle_series", row)
