"""What storage has to tell the player. Typed, so that the window can choose the words."""

import threading
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path


class Trouble(Enum):
    BAD_SETTING = auto()
    """`detail` is the key, or the start of a line that has none. `line` counts from 1."""
    SETTINGS_DAMAGED = auto()
    """`path` is where the file was set aside."""
    DATABASE_RESTORED = auto()
    """The last good backup is in use. `path` is the damaged file, or None if it had vanished."""
    DATABASE_RESET = auto()
    """There was no good backup. `path` is the damaged file."""
    NEWER_VERSION = auto()
    """`path` is left untouched, and what belongs in it goes unsaved."""
    CANNOT_SAVE = auto()
    """`detail` is the system's cause."""
    SAVING_AGAIN = auto()
    GAME_UNREADABLE = auto()
    """`detail` is the game's id."""


@dataclass(frozen=True)
class Notice:
    trouble: Trouble
    path: Path | None = None
    detail: str = ""
    line: int = 0


class Noticeboard:
    """Collects notices from any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: list[Notice] = []
        self._failing: set[Path] = set()

    def post(self, notice: Notice) -> None:
        with self._lock:
            if notice not in self._waiting:
                self._waiting.append(notice)

    def failed(self, path: Path, error: Exception) -> None:
        """Report a failed write. A bad disk gives one warning, however many writes it spoils."""
        cause = getattr(error, "strerror", None) or str(error)
        with self._lock:
            if not self._failing:
                self._waiting.append(Notice(Trouble.CANNOT_SAVE, path, cause))
            self._failing.add(path)

    def saved(self, path: Path) -> None:
        with self._lock:
            if self._failing == {path}:
                self._waiting.append(Notice(Trouble.SAVING_AGAIN))
            self._failing.discard(path)

    def take(self) -> list[Notice]:
        with self._lock:
            taken, self._waiting = self._waiting, []
        return taken
