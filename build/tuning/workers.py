"""What a long job needs: all the cores, and files that a stop cannot leave half written."""

import multiprocessing
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Works as `map` does, and keeps the order."""


@contextmanager
def on_cores(jobs: int) -> Iterator[Mapper]:
    if jobs == 1:
        yield map
        return
    # Ctrl+C is for the main process to answer.
    ignore_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(jobs, ignore_ctrl_c) as pool:
        yield pool.imap


def write_whole(path: Path, data: bytes) -> None:
    draft = path.with_suffix(".part")
    draft.write_bytes(data)
    draft.replace(path)
