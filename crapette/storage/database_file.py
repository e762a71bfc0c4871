"""Reading a database file into memory, checked, and writing one out whole."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection
from urllib.parse import quote

from crapette.play.setup import Player
from crapette.storage import migrations
from crapette.storage.database import in_memory
from crapette.storage.disk import DamagedError, NewerVersionError, replacing
from crapette.storage.hands import UNREADABLE, check_hands
from crapette.storage.settings import Settings

NAME = "crapette.db"
FAILURES = (sqlite3.Error, OSError, DamagedError, *UNREADABLE)
"""All that a bad disk or a damaged file can raise."""
_COLUMNS = "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"


def load(path: Path, settings: Settings) -> tuple[Connection, int]:
    """The file's contents in today's format, and the version that the file has."""
    memory = read(path)
    (version,) = memory.execute("PRAGMA user_version").fetchone()
    if version > migrations.VERSION:
        raise NewerVersionError
    if version < 1 or memory.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamagedError("not a sound database")
    migrations.upgrade(memory, path.parent, settings)
    # SQLite notices damage to its own structure, but not to a column's name or to a value.
    with closing(migrations.blank()) as model:
        if not set(model.execute(_COLUMNS)) <= set(memory.execute(_COLUMNS)):
            raise DamagedError("not our tables")
    check_hands(memory)
    for (name,) in memory.execute("SELECT name FROM people UNION SELECT name FROM seats"):
        Player(name)
    return memory, version


def read(path: Path) -> Connection:
    """Any SQLite file, copied into memory. The file is left exactly as it was."""
    # SQLite would take an emptied file for a new one, and delete its write-ahead log.
    if not path.stat().st_size:
        raise DamagedError("empty")
    try:
        with closing(connect(path, "mode=ro")) as file:
            return _copied(file)
    except sqlite3.OperationalError:
        # A full or read-only disk has no room for the index of the write-ahead log.
        log = Path(f"{path}-wal")
        logged = log.exists() and log.stat().st_size
        with closing(connect(path, "mode=ro&readonly_shm=1" if logged else "immutable=1")) as file:
            return _copied(file)


def write(memory: Connection, path: Path) -> None:
    """Write a new file that only its owner can read. It appears whole or not at all."""
    with replacing(path) as draft:
        draft.touch(mode=0o600)
        with closing(connect(draft, "mode=rw")) as file:
            # A draft is thrown away if anything fails, so it needs no journal until it is whole.
            file.execute("PRAGMA journal_mode = OFF")
            memory.backup(file)
            file.execute("PRAGMA journal_mode = WAL")
        for side in ("-wal", "-shm"):
            Path(f"{path}{side}").unlink(missing_ok=True)


def connect(path: Path, options: str) -> Connection:
    # With no authority part, which SQLite would refuse, a Windows network path works too.
    name = quote(os.fsencode(path.absolute().as_posix()), safe="/:")
    uri = f"file://{'' if name.startswith('/') else '/'}{name}?{options}"
    return sqlite3.connect(uri, uri=True, isolation_level=None)


def _copied(file: Connection) -> Connection:
    # The backup call would wait for ever on a locked file, where a query gives up.
    file.execute("BEGIN")
    file.execute("SELECT count(*) FROM sqlite_master")
    return in_memory(file)
