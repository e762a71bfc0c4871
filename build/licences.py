"""Gathers the licence texts of everything that the app carries into one file."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

NOTICE = "THIRD-PARTY-LICENCES.txt"

_KEPT = Path(__file__).with_name("licence-texts")
"""For the C libraries inside pygame-ce and Python, which are installed without their texts."""
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|lgpl", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi", ".pyd", ".so")


def notice(modules: Iterable[str]) -> str:
    """`modules` are the names of all the Python modules in the app."""
    owners = packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    texts = [(f"Python {sys.version.split()[0]}", _python_licence())]
    for name in sorted(names - {"crapette"}, key=str.lower):
        texts += _of_package(name)
    texts += [(path.stem, path) for path in sorted(_KEPT.glob("*.txt"))]
    rule = "=" * 79
    parts = (f"{rule}\n{title}\n{rule}\n\n{_read(path)}" for title, path in texts)
    return "\n\n".join([_read(_KEPT / "PREFACE"), *parts]) + "\n"


def _of_package(name: str) -> Iterator[tuple[str, Path]]:
    package = distribution(name)
    # The ending may be anything: cryptography has LICENSE.APACHE and LICENSE.BSD.
    files = [
        file
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in _CODE
    ]
    if not files:
        sys.exit(f"{name} would be in the app, but it came with no licence text.")
    for file in files:
        yield f"{package.name} {package.version} ({file})", Path(file.locate())


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in sorted(Path(folder).glob("LICENSE*")):
            return path
    sys.exit("This Python came with no licence text to put in the app.")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()
