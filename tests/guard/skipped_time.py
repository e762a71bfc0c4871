"""Lets a test move a server's tables on in time, so that no time limit need be short."""

import os
import sys
import time
from pathlib import Path

_monotonic = time.monotonic
_TABLES = ("crapette.online.server.table", "crapette.online.server.open_tables")


def _monotonic_or_later():
    if sys._getframe(1).f_globals["__name__"] not in _TABLES:
        return _monotonic()
    return _monotonic() + sum(map(int, Path(_file).read_text(encoding="utf-8").split()))


if _file := os.environ.get("CRAPETTE_SKIPPED_SECONDS"):
    time.monotonic = _monotonic_or_later
