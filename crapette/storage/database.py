"""The database in memory, which the window reads and changes without waiting for a disk."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from sqlite3 import Connection
from typing import Any

Statement = tuple[str, Sequence[object]]


class Database:
    """Each change is noted, for `Saver` to repeat in the file. Any thread may use it."""

    def __init__(self, memory: Connection, changed: Callable[[], None] = lambda: None) -> None:
        self._memory, self._changed = memory, changed
        self._lock = threading.RLock()
        self._open: list[Statement] = []
        self._committed: list[Statement] = []

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._memory.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, *values)), None)

    def records(self, query: str, *values: object) -> list[dict[str, Any]]:
        """Each row as a dict, by its column names."""
        with self._lock:
            found = self._memory.execute(query, values)
            names = [column[0] for column in found.description]
            return [dict(zip(names, row, strict=True)) for row in found]

    def many(self, columns: str, source: str, *values: object) -> Iterator[Any]:
        """Thousands of rows, fetched as one, since each fetch can wait for a thinking computer."""
        arrays = ", ".join(f"json_group_array({column})" for column in columns.split(", "))
        (row,) = self.rows(f"SELECT {arrays} FROM (SELECT * FROM {source})", *values)
        return zip(*map(json.loads, row), strict=True)

    def write(self, statement: str, *values: object) -> None:
        """Run a change. It is repeated in the file, so it must not use SQLite's time or chance."""
        with self.transaction():
            self._memory.execute(statement, values)
            self._open.append((statement, values))

    def put(self, table: str, row: Mapping[str, object], *, replace: bool = True) -> None:
        """Add a row. If its key is taken, `replace` says whether this row or the other stays."""
        conflict, marks = "REPLACE" if replace else "IGNORE", ", ".join("?" * len(row))
        insert = f"INSERT OR {conflict} INTO {table} ({', '.join(row)}) VALUES ({marks})"
        self.write(insert, *row.values())

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """The changes made inside are kept together or not at all, here and in the file."""
        with self._lock:
            if self._memory.in_transaction:
                yield
                return
            self._open = []
            with self._memory:
                self._memory.execute("BEGIN")
                yield
            self._committed += self._open
            self._changed()

    def take_changes(self) -> list[Statement]:
        with self._lock:
            taken, self._committed = self._committed, []
            return taken

    def snapshot(self, *, take_changes: bool = False) -> Connection:
        """A second database in memory, which a slow disk can be given without holding this one."""
        with self._lock:
            if take_changes:
                self.take_changes()
            return in_memory(self._memory)


def in_memory(source: Connection | None = None) -> Connection:
    memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    memory.execute("PRAGMA temp_store = MEMORY")
    memory.text_factory = partial(str, encoding="utf-8", errors="replace")
    if source:
        source.backup(memory)
    return memory
