"""Where the window was, in window.json. Losing it costs nothing, so no trouble is reported."""

import contextlib
from pathlib import Path
from typing import Annotated

import msgspec

from crapette.storage.disk import replacing

FILE = "window.json"
VERSION = 1
_MOST_BYTES = 500

_Coordinate = Annotated[int, msgspec.Meta(ge=-1_000_000, le=1_000_000)]
_Length = Annotated[int, msgspec.Meta(gt=0, le=1_000_000)]


class _StoredPlacement(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION


class Placement(_StoredPlacement, frozen=True):
    area: tuple[_Coordinate, _Coordinate, _Length, _Length]
    """Left, top, width and height, without the frame, when not maximised."""
    maximised: bool


def read_placement(home: Path) -> Placement | None:
    with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
        if not _is_newer(text := _text(home)):
            return msgspec.json.decode(text, type=Placement)
    return None


def write_placement(home: Path, placement: Placement) -> None:
    with contextlib.suppress(OSError):
        with contextlib.suppress(FileNotFoundError, ValueError, msgspec.DecodeError):
            if _is_newer(_text(home)):
                return
        with replacing(home / FILE) as draft:
            draft.write_bytes(msgspec.json.encode(placement) + b"\n")


def _text(home: Path) -> str:
    with (home / FILE).open(encoding="utf-8-sig") as file:
        return file.read(_MOST_BYTES)


def _is_newer(text: str) -> bool:
    return msgspec.json.decode(text, type=_StoredPlacement).version > VERSION
