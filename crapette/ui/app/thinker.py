"""Computers think on a thread of their own, so that the window never waits for them."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from crapette.ai.yielding import PAUSE

T = TypeVar("T")

_LONGEST_WAIT = 0.008
"""A search pauses at most this long for each frame, so that it still gets on."""


class Thinker:
    def __init__(self) -> None:
        # pygame gives up the interpreter lock often; by default it would wait 5 ms each time.
        sys.setswitchinterval(0.0002)
        self._pool = ThreadPoolExecutor(1, "thinker", PAUSE.set, (self._wait_for_frame,))
        self._frame_done = threading.Event()
        self._wait_until = 0.0

    def think(self, problem: Callable[[], T]) -> Future[T]:
        return self._pool.submit(problem)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Pause any search while a frame is made, which would otherwise take thrice as long."""
        self._frame_done.clear()
        self._wait_until = time.perf_counter() + _LONGEST_WAIT
        try:
            yield
        finally:
            self._wait_until = 0.0
            self._frame_done.set()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _wait_for_frame(self) -> None:
        if (seconds := self._wait_until - time.perf_counter()) > 0:
            self._frame_done.wait(seconds)
