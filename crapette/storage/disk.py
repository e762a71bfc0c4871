"""File operations that survive a kill, on every platform."""

import itertools
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

SIDE_FILES = ("-wal", "-shm", "-journal")
"""What SQLite adds to the name of a database."""


class DamagedError(Exception):
    """A file that is not what we wrote."""


class NewerVersionError(Exception):
    """A file in a format from a later release."""


@contextmanager
def locked(path: Path, seconds: float = 5.0) -> Iterator[None]:
    """Keep other processes and threads from `path`, waiting so long for them to let go.

    The lock is an empty SQLite file: that works on Windows too, and dies with its process.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = path.with_name(f".{path.name}.lock")
    if lock.exists() and lock.stat().st_size:
        os.truncate(lock, 0)
    with closing(sqlite3.connect(lock, timeout=seconds, isolation_level=None)) as holder:
        holder.execute("PRAGMA journal_mode = OFF")
        holder.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to fill, which then becomes `path` whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Rename a damaged file, and SQLite's side files with it, to a name not yet taken."""
    stem = f"{path.stem}.damaged-{datetime.now():%Y%m%d-%H%M%S}"
    names = (path.with_name(f"{stem}-{n}{path.suffix}") for n in itertools.count(1))
    aside = next(name for name in names if not (name.exists() or Path(f"{name}-wal").exists()))
    for side in ("", *SIDE_FILES):
        if (file := Path(f"{path}{side}")).exists():
            file.rename(f"{aside}{side}")
    return aside
