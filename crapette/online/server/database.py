"""The server's SQLite file, and the wait for it that holds every message back.

Whatever is written between two awaits lands in one transaction. So a hand's last action and the
ratings that follow from it are stored together or not at all.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from crapette.engine import Result
from crapette.online.errors import Code, OnlineError
from crapette.online.messages import encode, result_to_json
from crapette.online.server.guests import Guest
from crapette.online.server.table import ServerTable
from crapette.storage.disk import locked, set_aside

_LEADERS = 50
_DAY = 86_400
_UNRATED_DAYS, _RATED_DAYS = 30, 730
"""How long a guest who stays away is remembered."""
_APPLICATION = int.from_bytes(b"CrpS")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_FORMATS = (
    f"""
    CREATE TABLE guests (
        key TEXT PRIMARY KEY, name TEXT NOT NULL, rating INTEGER NOT NULL, hands INTEGER NOT NULL,
        wins INTEGER NOT NULL, seen INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX leaders ON guests (rating DESC, hands DESC) WHERE hands > 0;
    CREATE TABLE tables (code TEXT PRIMARY KEY, state TEXT NOT NULL);
    CREATE TABLE actions (
        code TEXT NOT NULL, number INTEGER NOT NULL, action TEXT NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    PRAGMA application_id = {_APPLICATION};
    """,
    """
    CREATE TABLE results (
        code TEXT NOT NULL, number INTEGER NOT NULL, result TEXT NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    INSERT OR IGNORE INTO results SELECT code, ifnull(hand.key, -1) + 1, json_quote(hand.value)
        FROM tables, json_each(state, '$.earlier') AS hand WHERE json_valid(state);
    UPDATE tables SET state = json_remove(state, '$.earlier') WHERE json_valid(state);
    """,
    # A server of format 2 would take a table that allows skips for a strict one.
    """
    UPDATE tables SET state = json_insert(
        state, '$.strict', json('true'), '$.chat', json('[]'), '$.visited', strftime('%s') + 0
    ) WHERE json_valid(state);
    """,
    # A server of format 3 would deal a drawn table from a seed.
    "CREATE TABLE closed (code TEXT PRIMARY KEY) WITHOUT ROWID;",
)
"""Each script makes its format from the one before."""


class ServerDatabase:
    """Reads have their own connection, so they never wait for a commit. Writes wait for `run`."""

    def __init__(self, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        self._writer, self._reader = writer, reader
        self._writes: list[tuple[str, tuple[object, ...]]] = []
        self._callbacks: list[Callable[[], object]] = []
        self._due = asyncio.Event()
        self._closing = False

    # Guests

    def guest(self, key: str) -> Guest | None:
        query = "SELECT key, name, rating, hands, wins FROM guests WHERE key = ?"
        rows = self._reader.execute(query, (key,)).fetchall()
        return Guest(*rows[0]) if rows else None

    def leaders(self) -> list[Guest]:
        query = """SELECT key, name, rating, hands, wins FROM guests WHERE hands > 0
            ORDER BY rating DESC, hands DESC LIMIT ?"""
        return [Guest(*row) for row in self._reader.execute(query, (_LEADERS,))]

    def rank(self, rating: int) -> int:
        """Equal ratings share a rank."""
        query = "SELECT count(*) FROM guests WHERE hands > 0 AND rating > ?"
        return 1 + int(self._column(query, rating)[0])

    def save_guest(self, guest: Guest) -> None:
        row = (guest.key, guest.name, guest.rating, guest.hands, guest.wins, int(time.time()))
        self._write("INSERT OR REPLACE INTO guests VALUES (?, ?, ?, ?, ?, ?)", *row)
        # While this refers to the guest, the old row will not be loaded instead.
        self.when_stored(lambda: guest)

    def forget_guests(self) -> None:
        unrated, rated = (time.time() - days * _DAY for days in (_UNRATED_DAYS, _RATED_DAYS))
        self._write("DELETE FROM guests WHERE hands = 0 AND seen < ? OR seen < ?", unrated, rated)

    # Tables

    def tables(self) -> Iterator[tuple[str, str, list[str], list[str]]]:
        """Each table's code, state, log and earlier results."""
        log = "SELECT action FROM actions WHERE code = ? ORDER BY number"
        results = "SELECT result FROM results WHERE code = ? ORDER BY number"
        for code, state in self._reader.execute("SELECT code, state FROM tables").fetchall():
            yield code, state, self._column(log, code), self._column(results, code)

    def save_table(self, table: ServerTable) -> None:
        state = encode(table.to_json())
        self._write("INSERT OR REPLACE INTO tables VALUES (?, ?)", table.code, state)

    def delete_table(self, code: str) -> None:
        self.clear_log(code)
        self.clear_results(code)
        self._write("DELETE FROM tables WHERE code = ?", code)

    def replace_table(self, table: ServerTable) -> None:
        """With its log and its earlier results."""
        self.delete_table(table.code)
        self.save_table(table)
        for number, line in enumerate(table.referee.log if table.referee else (), start=1):
            self.add_action(table.code, number, line)
        for number, result in enumerate(table.earlier.results, start=1):
            self.add_result(table.code, number, result)

    def note_closed(self, code: str) -> None:
        """So that no old copy opens the table again."""
        self._write("INSERT OR IGNORE INTO closed VALUES (?)", code)

    def was_closed(self, code: str) -> bool:
        return bool(self._column("SELECT code FROM closed WHERE code = ?", code))

    def add_action(self, code: str, number: int, action: str) -> None:
        self._write("INSERT INTO actions VALUES (?, ?, ?)", code, number, action)

    def clear_log(self, code: str) -> None:
        self._write("DELETE FROM actions WHERE code = ?", code)

    def add_result(self, code: str, number: int, result: Result) -> None:
        text = encode(result_to_json(result))
        self._write("INSERT INTO results VALUES (?, ?, ?)", code, number, text)

    def clear_results(self, code: str) -> None:
        self._write("DELETE FROM results WHERE code = ?", code)

    # Committing

    def when_stored(self, callback: Callable[[], object]) -> None:
        self._callbacks.append(callback)
        self._due.set()

    def finish(self) -> None:
        """Make `run` store what is left, and return."""
        self._closing = True
        self._due.set()

    async def run(self) -> None:
        """Raises if the disk fails: memory is then ahead of the file, and the server must stop."""
        while not self._closing or self._due.is_set():
            await self._due.wait()
            self._due.clear()
            writes, callbacks = self._writes, self._callbacks
            self._writes, self._callbacks = [], []
            if writes:
                # Only the commit waits for the disk. All tables share it, and play on meanwhile.
                self._writer.execute("BEGIN IMMEDIATE")
                for statement, values in writes:
                    self._writer.execute(statement, values)
                await asyncio.to_thread(self._writer.commit)
            for callback in callbacks:
                callback()

    def _column(self, query: str, *values: object) -> list[str]:
        return [row[0] for row in self._reader.execute(query, values)]

    def _write(self, statement: str, *values: object) -> None:
        self._writes.append((statement, values))
        self._due.set()


@contextmanager
def opened(path: Path) -> Iterator[ServerDatabase]:
    """Holds the file against a second server. One that is not ours is left as it is."""
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(path))
            # It holds the secrets of the hands in play.
            path.touch(mode=0o600)
            writer = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            stack.callback(writer.close)
            _prepare(writer, path)
            reader = stack.enter_context(closing(sqlite3.connect(path, isolation_level=None)))
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise OnlineError(Code.DATABASE_IN_USE, f"another server is using {path}") from None
            raise OnlineError(Code.DATABASE, f"cannot open {path}: {error}") from None
        yield ServerDatabase(writer, reader)


def set_aside_if_damaged(path: Path) -> Path | None:
    """Makes way for a new file, and says where the damaged one has gone."""
    if not path.exists():
        return None
    with suppress(OSError, sqlite3.Error), locked(path):
        try:
            with closing(sqlite3.connect(path, isolation_level=None)) as connection:
                if _is_whole(connection):
                    return None
        except (sqlite3.DatabaseError, UnicodeError) as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGE:
                raise
        return set_aside(path)
    return None


def _is_whole(connection: sqlite3.Connection) -> bool:
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (entries,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    sound = connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    return sound and (application == _APPLICATION or not entries)


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (entries,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if entries and application != _APPLICATION:
        raise OnlineError(Code.DATABASE, f"{path} is not a Crapette server's database")
    if version > len(_FORMATS):
        raise OnlineError(Code.DATABASE, f"{path} is from a later Crapette (format {version})")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    for number in range(version if entries else 0, len(_FORMATS)):
        script = f"BEGIN; {_FORMATS[number]} PRAGMA user_version = {number + 1}; COMMIT;"
        connection.executescript(script)
