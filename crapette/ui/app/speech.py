"""Spoken announcements, through the screen reader or system voice that prismatoid finds."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol

_MOST_WAITING = 16
# This back end's stop ends one line and spares the rest of its queue, and it cannot tell when it is
# done. So lines wait here, where an interruption can drop them, at the pace of its default voice.
_PACED = "Speech Dispatcher"
# These times are in seconds.
_PER_LINE = 0.3
_PER_LETTER = 0.06
_CLOSE_WAIT = 1.0
_CLOSE_NAP = 0.01


class _Backend(Protocol):
    @property
    def name(self) -> str: ...
    def speak(self, text: str, interrupt: bool = ...) -> None: ...
    def output(self, text: str, interrupt: bool = ...) -> None: ...
    def stop(self) -> None: ...


class _Line(NamedTuple):
    text: str
    interrupt: bool


class Speech:
    """Says lines in order. Without prismatoid or a back end it does nothing.

    One thread makes, uses and frees the back end: its calls can block, and on Windows it is tied
    to the thread that made it. On macOS they wait for the main thread to take its events, so the
    main thread must never simply wait for them.
    """

    def __init__(self) -> None:
        self._waiting: deque[_Line] = deque(maxlen=_MOST_WAITING)
        self._changed = threading.Condition()
        self._worker: threading.Thread | None = None
        self._missing = False
        self._closed = False

    @property
    def available(self) -> bool:
        """This is true until the search for a voice has failed, and never waits for that."""
        if not self._closed:
            self._start()
        return not (self._missing or self._closed)

    def say(self, text: str, *, interrupt: bool = False) -> None:
        """Queue a line without waiting. To interrupt with an empty text just stops the voice."""
        if self._closed or self._missing:
            return
        # prismatoid refuses a NUL, and cannot encode half of a surrogate pair.
        text = text.replace("\0", " ").encode(errors="ignore").decode().strip()
        if not text and not interrupt:
            return
        with self._changed:
            if interrupt:
                self._waiting.clear()
            elif len(self._waiting) == _MOST_WAITING and self._waiting.popleft().interrupt:
                # The oldest line goes, but what it was to cut short must still stop.
                self._waiting[0] = self._waiting[0]._replace(interrupt=True)
            self._waiting.append(_Line(text, interrupt))
            self._changed.notify()
        self._start()

    def close(self, meanwhile: Callable[[], object] = lambda: None) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        deadline = time.monotonic() + _CLOSE_WAIT
        while self._worker and self._worker.is_alive() and time.monotonic() < deadline:
            meanwhile()
            self._worker.join(_CLOSE_NAP)
        self._worker = None

    def _start(self) -> None:
        if self._worker is None:
            self._worker = threading.Thread(target=self._work, name="speech", daemon=True)
            self._worker.start()

    def _work(self) -> None:
        try:
            import prism

            context = prism.Context()
            backend: _Backend = context.create_best()
            paced = backend.name == _PACED
        except Exception:  # Missing, a native library that will not load, or no back end.
            self._missing = True
            return
        free_at = 0.0
        while (line := self._next(free_at)) is not None:
            # A screen reader can be shut down at any time, and the game goes on.
            with suppress(Exception):
                _utter(backend, line)
            if paced:
                free_at = time.monotonic() + _PER_LINE + _PER_LETTER * len(line.text)
        with suppress(Exception):
            backend.stop()
        del backend  # Before its context.

    def _next(self, free_at: float) -> _Line | None:
        with self._changed:
            self._changed.wait_for(
                lambda: self._closed or any(line.interrupt for line in self._waiting),
                free_at - time.monotonic(),
            )
            self._changed.wait_for(lambda: self._closed or self._waiting)
            return None if self._closed else self._waiting.popleft()


def _utter(backend: _Backend, line: _Line) -> None:
    if not line.text:
        backend.stop()
        return
    try:
        backend.output(line.text, line.interrupt)  # Speech, and braille where there is a display.
    except NotImplementedError:
        backend.speak(line.text, line.interrupt)
