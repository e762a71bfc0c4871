"""How long a tunnel waits between tries, and when it gives up. The servers are a volunteer's."""

import random
from collections.abc import Iterator

_HOUR = 3600.0
LONGEST_STAY = 300.0


class Pauses:
    """The waits after a run of failures."""

    def __init__(self) -> None:
        self._online = _doubling(first=0.5, longest=300, total=_HOUR)
        self._offline = _doubling(first=1, longest=10, total=_HOUR)

    def next(self, offline: bool = False) -> float | None:
        """Seconds, or None to give up. An offline try reaches nobody, so it comes sooner."""
        return next(self._offline if offline else self._online, None)


def stays() -> Iterator[float]:
    """The seconds to wait at the mailbox for a friend, before starting afresh.

    They begin short, since only the later of two friends is told that a nameplate is crowded.
    """
    return _doubling(first=4, longest=LONGEST_STAY, total=12 * _HOUR)


def _doubling(first: float, longest: float, total: float) -> Iterator[float]:
    while total > 0:
        # Chance keeps two ends from missing each other, and everybody from returning at once.
        seconds = first * random.uniform(0.7, 1)
        yield seconds
        first, total = min(2 * first, longest), total - seconds
