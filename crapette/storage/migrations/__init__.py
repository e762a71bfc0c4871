"""Brings a database of any earlier version to today's, one step for each version.

The steps run in memory. `Saver` then keeps a copy of the old file, and replaces its contents in
one transaction. A step that has been released never changes.
"""

from pathlib import Path
from sqlite3 import Connection

from crapette.storage import scores
from crapette.storage.database import Database, in_memory
from crapette.storage.migrations import to_2, to_3
from crapette.storage.settings import Settings

_STEPS = {2: to_2.migrate, 3: to_3.migrate}
"""Each step by the version that it makes. A step gets the file's folder and the settings."""
VERSION = max(_STEPS)


def blank() -> Connection:
    memory = in_memory()
    upgrade(memory, Path(), Settings())
    return memory


def upgrade(memory: Connection, folder: Path, settings: Settings) -> None:
    (version,) = memory.execute("PRAGMA user_version").fetchone()
    if version == VERSION:
        return
    for number, migrate in _STEPS.items():
        if number > version:
            migrate(memory, folder, settings)
    scores.count_again(Database(memory))
    memory.executescript(f"PRAGMA user_version = {VERSION}; VACUUM")
