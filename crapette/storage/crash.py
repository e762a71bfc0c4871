"""The log of an unexpected exception."""

import os
import platform
import re
import tempfile
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from crapette import __version__

LOGS_KEPT = 10
_PREFIX = "crapette-crash-"
_PRIVATE_PART = "\nThe rest of this log may hold names and paths.\n"
_MOST_FRAMES = 40


def system() -> str:
    return f"Crapette {__version__}, Python {platform.python_version()} on {platform.platform()}"


def failure(error: BaseException) -> str:
    """When and where an error was raised. Its message and paths could name a player."""
    lines = [f"Error in Crapette {__version__} at {datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"]
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    for one in chain:
        lines.append(type(one).__name__)
        for frame, line in [*traceback.walk_tb(one.__traceback__)][-_MOST_FRAMES:]:
            lines.append(f"  {frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}")
    return "\n".join(lines)


def last_failure(home: Path) -> str:
    """The `failure` in the latest log, if there is one."""
    with suppress(OSError, ValueError, IndexError):
        public, marked, _ = _logs(home / "logs")[-1][1].read_text("utf-8").partition(_PRIVATE_PART)
        return public.strip() if marked else ""
    return ""


def write_crash_log(home: Path, error: BaseException) -> Path | None:
    """The log's path, or None if it could be written nowhere."""
    # The caller is already handling a crash, so nothing may escape from here.
    with suppress(Exception):
        return _write(home / "logs", error)
    with suppress(Exception):
        return _write(Path(tempfile.gettempdir()), error)
    return None


def _logs(folder: Path) -> list[tuple[int, Path]]:
    """The logs with their numbers, oldest first. Times would not do, as a clock can go back."""
    return sorted(
        (int(numbered[1]), log)
        for log in folder.glob(f"{_PREFIX}*.log")
        if (numbered := re.match(rf"{_PREFIX}(\d+)", log.name))
    )


def _write(folder: Path, error: BaseException) -> Path:
    details = "".join(traceback.format_exception(error))
    text = "\n".join([failure(error), _PRIVATE_PART, system(), details])
    folder.mkdir(parents=True, exist_ok=True)
    older = _logs(folder)
    number = older[-1][0] + 1 if older else 1
    handle, name = tempfile.mkstemp(".log", f"{_PREFIX}{number}-", folder)
    path = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8", errors="backslashreplace") as log:
            log.write(text)
    except OSError:
        path.unlink()
        raise
    for _number, old in older[: 1 - LOGS_KEPT]:
        with suppress(OSError):
            old.unlink()
    return path
