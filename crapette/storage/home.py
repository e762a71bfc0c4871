"""Where the files live."""

import os
import stat
from contextlib import suppress
from pathlib import Path

import platformdirs


def home_directory() -> Path:
    """Made if need be, and closed to other accounts, as it holds keys and friends' secrets."""
    if chosen := os.environ.get("CRAPETTE_HOME"):
        home = Path(chosen).expanduser().absolute()
    else:
        home = platformdirs.user_config_path("crapette", appauthor=False)
    with suppress(OSError):
        home.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
        # A sticky folder, such as /tmp, is everybody's.
        if not (mode := home.stat().st_mode) & stat.S_ISVTX:
            home.chmod(mode & stat.S_IRWXU)
    return home
