"""The folders where a copy of everything is saved and looked for, so that nobody types a path."""

import getpass
import os
import string
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from crapette.copies import SUFFIX
from crapette.ui.app import files


def drives() -> list[Path]:
    """Memory sticks and other disks, without the system's own."""
    if sys.platform == "win32":
        found = [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    else:
        user = getpass.getuser()
        mounts = ("/Volumes", "/media", f"/media/{user}", f"/run/media/{user}")
        found = [path for mount in mounts for path in folders_in(Path(mount))]
    return [path for path in found if os.path.ismount(path)]


def copies_nearby(home: Path) -> list[Path]:
    """The copies where one is saved, or usually arrives by mail or on a stick, newest first."""
    usual = (
        files.folder(home),
        platformdirs.user_downloads_path(),
        platformdirs.user_desktop_path(),
        platformdirs.user_documents_path(),
    )
    found = {path for folder in (*usual, *drives()) for path in copies_in(folder)}
    return sorted(found, key=lambda path: (path.stem, path), reverse=True)


def copies_in(folder: Path) -> list[Path]:
    return [path for path in _entries(folder) if is_copy(path) and os.path.isfile(path)]  # noqa: PTH113


def folders_in(folder: Path) -> list[Path]:
    # Unlike Path's, this test does not raise for a folder that is closed to us.
    return [path for path in _entries(folder) if os.path.isdir(path)]  # noqa: PTH112


def is_copy(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError):
        shown = (path for path in folder.iterdir() if not path.name.startswith("."))
        return sorted(shown, key=lambda path: path.name.casefold())
    return []
