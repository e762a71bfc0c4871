"""Which lessons in the habits of good play each person has finished."""

from crapette.storage.database import Database
from crapette.storage.people import People


class Lessons:
    def __init__(self, db: Database, people: People) -> None:
        self._db, self._people = db, people

    def finished(self) -> frozenset[str]:
        """The names of the lessons that whoever is playing has finished."""
        me = self._people.playing.id
        rows = self._db.many("lesson", "lessons_finished WHERE person = ?", me)
        return frozenset(lesson for (lesson,) in rows)

    def finish(self, lesson: str) -> None:
        self._db.put("lessons_finished", {"person": self._people.playing.id, "lesson": lesson})
