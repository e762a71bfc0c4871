"""Files that are saved for the player to find: records, and sheets to print."""

import itertools
import os
from pathlib import Path

import platformdirs


def folder(home: Path) -> Path:
    """Where people look for their files, unless they keep the whole game in a folder of its own."""
    if os.environ.get("CRAPETTE_HOME"):
        return home / "records"
    documents = platformdirs.user_documents_path()
    return (documents if documents.is_dir() else Path.home()) / "Crapette"


def write_new(folder: Path, stem: str, suffix: str, text: str) -> Path:
    """Write a file under a name that is not yet taken. A failure leaves no half of it."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        path = folder / (f"{stem}-{number}{suffix}" if number > 1 else f"{stem}{suffix}")
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    try:
        path.write_text(text, encoding="utf-8")
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return path
