"""Taking the folder for a window. This needs no pygame, which can load meanwhile."""

import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from crapette.storage.one_window import LaunchRequest, only_window
from crapette.storage.store import Store

_ANY_PROCESS = -1


def open_store(home: Path, request: LaunchRequest, held: ExitStack) -> Future[Store] | None:
    """Begin to open the store, which stays open and locked as long as `held`.

    None if a window that is open has taken `request`, and `OSError` if it does not answer.
    """
    if sys.platform == "win32":
        import ctypes

        # Windows lets a window come forward only by leave of the program that was just started.
        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
    if not held.enter_context(only_window(home, request)):
        return None
    # SQLite reads and checks the database without the interpreter's lock, so this truly overlaps.
    store = held.enter_context(ThreadPoolExecutor(1, "opening")).submit(Store, home)
    held.callback(lambda: store.result().close())
    return store
