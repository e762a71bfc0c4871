"""Which puzzles a person has solved, and which series they were last at."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from crapette.coach.puzzles.puzzle import Grade

VERSION = 1


class _Versioned(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION


class PuzzleProgress(_Versioned, frozen=True, kw_only=True):
    solved: frozenset[str] = frozenset()
    grade: Grade = Grade.EASY
    shared_houses: bool | None = None
    """None until the person has chosen: their usual rules then decide."""

    @staticmethod
    def read(text: str) -> "PuzzleProgress":
        """No progress, if it cannot be read."""
        with suppress(msgspec.DecodeError):
            if not is_newer(text):
                return msgspec.json.decode(text, type=PuzzleProgress)
        return PuzzleProgress()

    def text(self) -> str:
        return msgspec.json.encode(self, order="deterministic").decode()

    def with_solved(self, *ids: str) -> "PuzzleProgress":
        return replace(self, solved=self.solved.union(ids))


def is_newer(text: str) -> bool:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(text, type=_Versioned).version > VERSION
    return False
