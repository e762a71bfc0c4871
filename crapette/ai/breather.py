"""Lets a thread that searches make room for more urgent work. It changes no choice."""

from collections.abc import Callable
from contextvars import ContextVar

BREATHER: ContextVar[Callable[[], object] | None] = ContextVar("breather", default=None)
"""What the searches of this thread call between positions."""


def breathe() -> None:
    if breather := BREATHER.get():
        breather()
