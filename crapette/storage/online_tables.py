"""The online tables where a person has a seat, each with all that it takes to go on there."""

import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec

from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.storage.database import Database
from crapette.storage.hands import UNREADABLE, SavedGame, time_of

VERSION = 1
_TELLING_MICROSECONDS = 30 * 86_400 * 10**6
"""For so long, the app tries by itself to tell the others of an ending."""


class TableStanding(msgspec.Struct, frozen=True):
    """How far the game has come, for the list of unfinished games."""

    game_id: str
    setup: dict[str, Any]
    hand_number: int
    totals: list[int]


class OnlineTable(msgspec.Struct, frozen=True, kw_only=True):
    version: Annotated[int, msgspec.Meta(le=VERSION)] = VERSION
    person: str
    code: str
    saved_at: int = 0
    server: str
    """The address by which the person is known there. A host's own is made up."""
    hosted: bool = False
    by_code: bool = False
    port: int = 0
    """The port of a table on this computer that is reached by a link."""
    friends: tuple[str, ...] = ()
    clocked: bool = False
    ending: Literal["", "over", "left"] = ""
    """If not empty, the table is kept only until the others are sure to know."""
    standing: TableStanding | None = None
    saved: str = ""
    """The client's own text, with the whole log."""

    def given_up(self) -> "OnlineTable":
        return msgspec.structs.replace(self, ending="left")


@dataclass(frozen=True, slots=True)
class SavedOnlineGame(SavedGame):
    table: OnlineTable


class OnlineTables:
    def __init__(self, db: Database) -> None:
        self._db = db

    def save(self, table: OnlineTable) -> None:
        fields = msgspec.to_builtins(table)
        key = {name: fields.pop(name) for name in ("person", "code")}
        del fields["saved_at"]
        data = msgspec.json.encode(fields).decode()
        same = "SELECT 1 FROM online_tables WHERE person = ? AND code = ? AND data = ?"
        if not self._db.value(same, *key.values(), data):
            self._db.put("online_tables", key | {"saved_at": _now(), "data": data})

    def update_saved(self, table: OnlineTable, saved: str) -> None:
        """A table that has been forgotten stays so."""
        change = "UPDATE online_tables SET data = json_set(data, '$.saved', ?)"
        self._db.write(f"{change} WHERE person = ? AND code = ?", saved, table.person, table.code)

    def forget(self, table: OnlineTable) -> None:
        query = "DELETE FROM online_tables WHERE person = ? AND code = ?"
        self._db.write(query, table.person, table.code)

    def going(self, person: str) -> list[OnlineTable]:
        """The tables in play, newest first, but one with a clock before any other."""
        theirs = (one for one in self._all() if one.person == person and not one.ending)
        return sorted(theirs, key=lambda table: not table.clocked)

    def ended(self) -> list[OnlineTable]:
        """Everybody's, of which the other players may not know yet."""
        return [table for table in self._all() if table.ending]

    def ended_lately(self) -> list[OnlineTable]:
        return [one for one in self.ended() if one.saved_at > _now() - _TELLING_MICROSECONDS]

    def friends_at_tables(self) -> set[str]:
        return {friend for table in self._all() for friend in table.friends}

    def unfinished(self, person: str) -> list[SavedOnlineGame]:
        return [_as_game(table) for table in self.going(person)]

    def is_finished(self, game: Game) -> bool:
        """Whether the hand on this game's table is in the history, as after an old copy."""
        query = "SELECT 1 FROM hands WHERE game_id = ? AND number = ? AND result != ''"
        return bool(self._db.value(query, game.id, game.hand_number))

    def _all(self) -> list[OnlineTable]:
        found = []
        for row in self._db.records("SELECT * FROM online_tables ORDER BY saved_at DESC"):
            with suppress(*UNREADABLE, msgspec.MsgspecError):
                found.append(msgspec.convert(msgspec.json.decode(row["data"]) | row, OnlineTable))
        return found


def _as_game(table: OnlineTable) -> SavedOnlineGame:
    when = time_of(table.saved_at or _now())
    with suppress(*UNREADABLE):
        if known := table.standing:
            setup = Setup.from_json(known.setup)
            return SavedOnlineGame(
                known.game_id, setup, known.hand_number, known.totals, when, table
            )
    unknown = Setup(players=(Player(), Player()), online_seat=0)
    return SavedOnlineGame("", unknown, 1, [0, 0], when, table)


def _now() -> int:
    return time.time_ns() // 1000
