"""Where the files live."""

import os
import shutil
import stat
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

BROUGHT_IN = ".brought-in"
"""An empty file that says that the `stray_folder` has been dealt with."""


def home_directory() -> Path:
    """The game's folder, made if need be and closed to other accounts, as it holds secrets."""
    if chosen := os.environ.get("CRAPETTE_HOME"):
        home = Path(chosen).expanduser().absolute()
    elif sys.platform == "darwin":
        # platformdirs would follow XDG_CONFIG_HOME, which Terminal has and Finder has not.
        home = Path.home() / "Library" / "Application Support" / "crapette"
    else:
        home = platformdirs.user_config_path("crapette", appauthor=False)
    with suppress(OSError):
        if not home.exists() and (stray := stray_folder(home)):
            draft = shutil.copytree(stray, home.with_suffix(".new"), dirs_exist_ok=True)
            (draft / BROUGHT_IN).touch()
            draft.rename(home)
    _make_private(home)
    return home


def stray_folder(home: Path) -> Path | None:
    """Saves that an earlier release put under XDG_CONFIG_HOME on a Mac. They stay there too."""
    if sys.platform != "darwin" or os.environ.get("CRAPETTE_HOME") or (home / BROUGHT_IN).exists():
        return None
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config").expanduser() / "crapette"
    if not folder.is_dir() or folder.resolve() == home.resolve():
        return None
    _make_private(folder)
    return folder


def _make_private(folder: Path) -> None:
    with suppress(OSError):
        folder.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
        # A sticky folder, such as /tmp, is everybody's.
        if not (mode := folder.stat().st_mode) & stat.S_ISVTX:
            folder.chmod(mode & stat.S_IRWXU)
