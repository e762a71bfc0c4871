"""Spreads slow drawing over frames. Pictures are cached, so each try gets further than the last."""

import time
from collections.abc import Callable

_deadline = 0.0


class _OutOfTimeError(Exception):
    pass


def finishes_within(seconds: float, draw: Callable[[], object]) -> bool:
    """Break `draw` off at the first `check` after so much processor time."""
    global _deadline
    _deadline = time.thread_time() + seconds
    try:
        draw()
    except _OutOfTimeError:
        return False
    finally:
        _deadline = 0.0
    return True


def check() -> None:
    if _deadline and time.thread_time() > _deadline:
        raise _OutOfTimeError
