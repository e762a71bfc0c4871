"""Keeps crapette.db and its backup in step with the database in memory, on a thread of its own.

Each change is repeated in the file and synced. After any trouble with the file, the whole
database is written again from memory.
"""

import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from crapette.storage import database_file, migrations
from crapette.storage.database import Database
from crapette.storage.database_file import FAILURES
from crapette.storage.disk import NewerVersionError, set_aside
from crapette.storage.notices import Notice, Noticeboard, Trouble
from crapette.storage.settings import Settings
from crapette.storage.worker import Worker

RETRY_SECONDS = 2.0
BACKUP_SECONDS = 300.0
WAIT_SECONDS = 30.0
"""A disk that takes longer has hung, and must not keep the game from closing."""


class Saver:
    def __init__(self, home: Path, notices: Noticeboard, settings: Settings) -> None:
        self._path, self._backup = home / database_file.NAME, home / "crapette.backup.db"
        self._notices = notices
        self._file: Connection | None = None
        self._inode = 0
        self._rewrite = self._newer = self._closing = self._backup_due = False
        self._backed_up_at = time.monotonic()
        self._damaged: list[Path] = []
        """Files that could not be read, and have yet to be set aside."""
        self._recovery: Notice | None = None
        self._outdated: tuple[Path, int] | None = None
        """A file of an earlier version, of which a copy has yet to be kept."""
        self._awaited: list[threading.Event] = []
        self.database = Database(self._load(settings), lambda: self._worker.wake())
        self._worker = Worker("crapette-saver", self._save, RETRY_SECONDS)

    def when_saved(self) -> threading.Event:
        """Return an event that is set once every change made so far is on the disk."""
        self._awaited.append(saved := threading.Event())
        self._worker.wake()
        return saved

    def flush(self) -> None:
        """Wait until every change has been offered to the disk."""
        self._worker.wake()
        self._worker.wait(WAIT_SECONDS)

    def close(self) -> None:
        self._closing = True
        self._worker.stop(WAIT_SECONDS)

    def _load(self, settings: Settings) -> Connection:
        """Load the database from the file, or else from its backup, or else make a new one."""
        for path in (self._path, self._backup):
            try:
                memory, version = database_file.load(path, settings)
            except NewerVersionError:
                self._newer = True
                self._notices.post(Notice(Trouble.NEWER_VERSION, path))
                break
            except FAILURES:
                self._rewrite = True
                if path.exists():
                    self._damaged.append(path)
                    self._recovery = Notice(Trouble.DATABASE_RESET)
            else:
                if version < migrations.VERSION:
                    self._rewrite, self._outdated = True, (path, version)
                if path == self._backup:
                    self._recovery = Notice(Trouble.DATABASE_RESTORED)
                return memory
        return migrations.blank()

    def _save(self) -> None:
        if self._newer:
            self.database.take_changes()
            return
        awaited = [*self._awaited]
        try:
            self._repeat_changes()
            if self._rewrite:
                self._write_everything()
        except FAILURES as error:
            self._notices.failed(self._path, error)
        else:
            self._notices.saved(self._path)
            for saved in awaited:
                self._awaited.remove(saved)
                saved.set()
            self._back_up()
        if self._closing:
            self._disconnect()

    def _repeat_changes(self) -> None:
        if self._rewrite or not (changes := self.database.take_changes()):
            return
        self._rewrite = self._backup_due = True
        with suppress(*FAILURES):
            with (file := self._connect()):
                file.execute("BEGIN IMMEDIATE")
                for statement, values in changes:
                    file.execute(statement, values)
            # Writing succeeds even to a file that has been deleted or replaced.
            self._rewrite = self._path.stat().st_ino != self._inode

    def _write_everything(self) -> None:
        self._disconnect()
        self._keep_old_files()
        with closing(self.database.snapshot(take_changes=True)) as memory:
            if not self._overwrite(memory):
                database_file.write(memory, self._path)
        self._rewrite, self._backup_due = False, True
        self._backed_up_at -= BACKUP_SECONDS

    def _overwrite(self, memory: Connection) -> bool:
        """Replace the file's contents in one transaction. False if SQLite cannot work on it."""
        if not self._path.exists():
            return False
        with suppress(OSError):
            self._path.chmod(0o600)  # Earlier releases let every account read it.
        try:
            file = self._connect()
            # The backup call would wait for ever on a locked file, where a statement gives up.
            file.executescript("BEGIN IMMEDIATE; ROLLBACK")
            memory.backup(file)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            self._disconnect()
            set_aside(self._path)
            return False
        return True

    def _keep_old_files(self) -> None:
        """Nothing is written over a file that is damaged, or of an earlier version and uncopied."""
        if self._outdated:
            path, version = self._outdated
            with closing(database_file.read(path)) as old:
                database_file.write(old, path.with_name(f"crapette.version-{version}.db"))
            self._outdated = None
        while self._damaged:
            aside = set_aside(self._damaged[-1])
            self._damaged.pop()
            self._recovery = self._recovery and Notice(self._recovery.trouble, aside)
        if self._recovery:
            self._notices.post(self._recovery)
            self._recovery = None

    def _back_up(self) -> None:
        waited = time.monotonic() - self._backed_up_at >= BACKUP_SECONDS
        if self._backup_due and (waited or self._closing):
            self._backed_up_at = time.monotonic()
            with suppress(*FAILURES), closing(self.database.snapshot()) as memory:
                database_file.write(memory, self._backup)
                self._backup_due = False

    def _connect(self) -> Connection:
        if not self._file:
            self._inode = self._path.stat().st_ino
            self._file = database_file.connect(self._path, "mode=rw")
            # The last is for macOS, whose plain sync leaves the data in the drive's cache.
            self._file.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
            )
        return self._file

    def _disconnect(self) -> None:
        if file := self._file:
            self._file = None
            file.close()
