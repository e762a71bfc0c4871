"""A copy of everything in one file, to keep or to take to another computer. See docs/storage.md."""

import errno
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from enum import Enum, auto
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from crapette.online.errors import OnlineError
from crapette.online.hosting import DATABASE as HOSTED
from crapette.online.server.database import opened
from crapette.storage import database_file
from crapette.storage.database import Database
from crapette.storage.disk import NewerVersionError, replacing
from crapette.storage.merging import Added, Merger
from crapette.storage.people import People
from crapette.storage.settings import Settings
from crapette.storage.store import Store

SUFFIX = ".crapette"
MAX_BYTES = 2**30
"""The most that a copy may hold, unpacked. That is some 200,000 hands."""
_MARK, _FORMAT = "crapette-copy.txt", b"Crapette copy 1\n"
_CONTENTS = (database_file.NAME, HOSTED)
_BAD_ZIP = (BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)


class CopyFault(Enum):
    NOT_A_COPY = auto()
    DAMAGED = auto()
    NEWER_VERSION = auto()
    TOO_LARGE = auto()
    CANNOT_READ = auto()
    CANNOT_WRITE = auto()


class CopyError(Exception):
    def __init__(self, fault: CopyFault) -> None:
        super().__init__(fault.name)
        self.fault = fault


def save_copy(store: Store, folder: Path, day: date) -> Path:
    """Save a copy under a new name. Raises `OSError` or `sqlite3.Error`, leaving no half file."""
    store.people.keep_settings(store.profile, store.settings)
    endings = chain([SUFFIX], (f"-{number}{SUFFIX}" for number in count(2)))
    paths = (folder / f"crapette-copy-{day}{ending}" for ending in endings)
    path = next(path for path in paths if not path.exists())
    with _private_folder() as parts, replacing(path) as draft:
        with closing(store.database.snapshot()) as memory:
            database_file.write(memory, parts / database_file.NAME)
        if (store.home / HOSTED).exists():
            with closing(database_file.read(store.home / HOSTED)) as memory:
                database_file.write(memory, parts / HOSTED)
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(_MARK, _FORMAT)
            for part in sorted(parts.iterdir()):
                archive.write(part, part.name)
    return path


def bring_in(store: Store, path: Path) -> Added:
    """Raises `CopyError`, or `OSError` if the file cannot be read."""
    with path.open("rb") as file, _private_folder() as parts:
        # A zip file begins with the name of its first part, even if its end has been lost.
        if _MARK.encode() not in file.read(64):
            raise CopyError(CopyFault.NOT_A_COPY)
        try:
            with ZipFile(file) as archive:
                if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                    raise CopyError(CopyFault.TOO_LARGE)
                if archive.read(_MARK) != _FORMAT:
                    raise CopyError(CopyFault.NEWER_VERSION)
                if not {*archive.namelist()} <= {_MARK, *_CONTENTS}:
                    raise CopyError(CopyFault.DAMAGED)
                archive.extractall(parts)
        except _BAD_ZIP as error:
            full = getattr(error, "errno", None) == errno.ENOSPC
            raise CopyError(CopyFault.CANNOT_WRITE if full else CopyFault.DAMAGED) from error
        return bring_in_folder(store, parts)


def bring_in_folder(store: Store, folder: Path) -> Added:
    """Bring in another folder of this game, of any release. Raises as `bring_in` does."""
    try:
        other = Database(database_file.load(folder / database_file.NAME, Settings())[0])
        hosted = _hosted_tables(folder / HOSTED) if (folder / HOSTED).exists() else None
    except NewerVersionError as error:
        raise CopyError(CopyFault.NEWER_VERSION) from error
    except (*database_file.FAILURES, OnlineError) as error:
        raise CopyError(CopyFault.DAMAGED) from error
    try:
        if hosted:
            _add_hosted_tables(hosted, store.home / HOSTED)
    except (OSError, sqlite3.Error, OnlineError) as error:
        raise CopyError(CopyFault.CANNOT_WRITE) from error
    newcomer = not store.people.has_played(store.profile)
    added = (merger := Merger(store.database, other)).merge()
    if newcomer and not store.profile.name:
        store.switch_profile(
            store.people.get(merger.ids[People(other).playing.id]) or store.profile
        )
    if newcomer and store.profile.id in merger.ids.values() and store.profile.has_settings:
        store.change_settings(**store.profile.own_settings())
    return added


def _hosted_tables(path: Path) -> Database:
    with opened(path):
        pass  # Opening checks the file, and brings it to today's format.
    return Database(database_file.read(path))


def _add_hosted_tables(theirs: Database, path: Path) -> None:
    """Add the tables that are not here. A server that is running finds them at its next start."""
    version = "PRAGMA user_version"
    current = path.exists() and Database(database_file.read(path)).value(version)
    if current != theirs.value(version):
        _hosted_tables(path)
    with closing(sqlite3.connect(path)) as ours, ours:
        known = {code for (code,) in ours.execute("SELECT code FROM tables")}
        for (table,) in theirs.rows("SELECT name FROM sqlite_master WHERE type = 'table'"):
            for row in theirs.records(f"SELECT * FROM {table}"):
                if row.get("code") not in known:
                    marks = ", ".join("?" * len(row))
                    ours.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", [*row.values()])


@contextmanager
def _private_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="crapette-") as folder:
        yield Path(folder)
