"""Waiting for something in the tunnel's process, with a time limit and a way to stop."""

from typing import Any

from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure


class StoppedError(Exception):
    """The window or command that started the tunnel has closed it."""


class Waiting:
    """Waits for one thing at a time, until `end` makes this and every later wait raise."""

    def __init__(self) -> None:
        self.ended: Exception | None = None
        self._outcome: Any = None

    def end(self, why: Exception) -> None:
        self.ended = self.ended or why
        _settle(Failure(self.ended), self._outcome)

    async def until(self, event: Any, seconds: float | None, late: Exception | None = None) -> Any:
        """The event's result. When the time is up, this raises `late`, or else returns None."""
        outcome = self._outcome = Deferred()
        if self.ended:
            self.end(self.ended)
        event.addBoth(_settle, outcome)
        overdue = Failure(late) if late else None
        timer = seconds and reactor.callLater(seconds, _settle, overdue, outcome)
        try:
            return await outcome
        finally:
            if timer and timer.active():
                timer.cancel()

    async def sleep(self, seconds: float | None) -> None:
        """With None, until `end`."""
        await self.until(Deferred(), seconds)


def _settle(result: object, outcome: Any) -> None:
    if outcome and not outcome.called:
        outcome.callback(result)
