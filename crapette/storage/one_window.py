"""One window for each folder. A later launch leaves its request in a file for the open one."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from crapette.storage.disk import locked, replacing

PATIENCE = 20.0
_NAP = 0.02
_REQUESTS = ".requests"

LaunchRequest = dict[str, Any]
"""The arguments of the command."""


@contextmanager
def only_window(home: Path, request: LaunchRequest) -> Iterator[bool]:
    """Yield True, holding the folder's lock, if this launch is to open the window.

    False once the open window has taken the request, and `TimeoutError` if it never does.
    """
    file, deadline = home / _REQUESTS / f"{os.getpid()}.json", time.monotonic() + PATIENCE
    with ExitStack() as held:
        if not (first := _take_lock(home, held)):
            with replacing(file) as draft:
                draft.write_text(json.dumps(request))
            try:
                # The open window may be closing, and then this launch takes its place.
                while file.exists() and not (first := _take_lock(home, held)):
                    if time.monotonic() > deadline:
                        raise TimeoutError
                    time.sleep(_NAP)
            finally:
                file.unlink(missing_ok=True)
        yield first


def take_request(home: Path) -> LaunchRequest | None:
    with suppress(OSError, ValueError):
        for file in (home / _REQUESTS).glob("*.json"):
            data = file.read_bytes()
            file.unlink()
            return dict(json.loads(data))
    return None


def _take_lock(home: Path, held: ExitStack) -> bool:
    try:
        held.enter_context(locked(home / "window", seconds=0))
    except (OSError, sqlite3.Error) as error:
        # A folder that cannot be written must not stop play.
        return getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY
    return True
