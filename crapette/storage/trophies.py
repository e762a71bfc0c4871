"""The trophies that each person has earned: the table `trophies`.

A row names its hand by the deal's seal and the time of its last save, which stay the same in a
copy where a game's id may not. Of several rows for one trophy, the earliest is shown.
"""

import json
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from crapette.ai import Level
from crapette.coach.trophies.names import Trophy
from crapette.play.setup import Player
from crapette.storage.database import Database
from crapette.storage.games import Games
from crapette.storage.hands import UNREADABLE, FinishedHand, StoredHand, time_of


class Earned(NamedTuple):
    trophy: Trophy
    saved_at: int
    commitment: str
    done: int
    """How many of the hand's actions lead to the moment that earned it."""
    against: dict[int, Player]
    """The others at the table, by seat."""

    @property
    def time(self) -> datetime:
        return time_of(self.saved_at)


class Trophies:
    def __init__(self, db: Database, games: Games) -> None:
        self._db, self._games = db, games

    def of(self, person: str) -> dict[Trophy, Earned]:
        """A person's trophies, the earliest first. A row that cannot be read is left out."""
        query = """SELECT trophy, earned_at, commitment, done, against FROM trophies
            WHERE person = ? ORDER BY earned_at"""
        found: dict[Trophy, Earned] = {}
        for name, saved_at, commitment, done, against in self._db.rows(query, person):
            with suppress(*UNREADABLE):
                one = Earned(Trophy(name), saved_at, commitment, done, self._players(against))
                found.setdefault(one.trophy, one)
        return found

    def new_in(self, hand: FinishedHand) -> dict[int, list[Trophy]]:
        """The trophies that this hand was the first to earn, by seat, in the shelf's order."""
        query = "SELECT commitment, saved_at FROM hands WHERE game_id = ? AND number = ?"
        stored = self._db.rows(query, hand.game_id, hand.hand_number)
        found = {}
        for seat, person in enumerate(self._games.people_in(hand.game_id)):
            own = self.of(person).values() if person else ()
            if new := {one.trophy for one in own if (one.commitment, one.saved_at) in stored}:
                found[seat] = [trophy for trophy in Trophy if trophy in new]
        return found

    def hand(self, earned: Earned) -> FinishedHand | None:
        """The hand that earned a trophy, unless it is gone or damaged."""
        which = "commitment = ? AND saved_at = ? AND result != ''"
        read = self._games.read(StoredHand.finished_hand, which, earned.commitment, earned.saved_at)
        return next(iter(read), None)

    def award(self, trophy: Trophy, game_id: str, number: int, seat: int, done: int | None) -> None:
        """Give a trophy to whoever has this seat. Without `done`, its moment is the hand's end."""
        self._db.write(
            """INSERT OR IGNORE INTO trophies
            SELECT person, ?1, saved_at, commitment,
                ifnull(?5, length(log) - length(replace(log, char(10), ''))),
                (SELECT json_group_array(json_array(seat, person, name, level)) FROM seats
                    WHERE game_id = ?2 AND seat != ?4)
            FROM hands JOIN seats USING (game_id)
            WHERE game_id = ?2 AND number = ?3 AND seat = ?4""",
            *(trophy, game_id, number, seat, done),
        )

    def _players(self, against: str) -> dict[int, Player]:
        """Somebody of the household goes by the name that they have now."""
        named = "SELECT name FROM people WHERE id = ?"
        return {
            seat: Player(self._db.value(named, person) or name, level and Level(level))
            for seat, person, name, level in json.loads(against)
        }
