"""Prepares a release: python build/release.py TAG FOLDER

Writes SHA256SUMS beside the downloads in FOLDER, and prints the release's notes.
"""

import hashlib
import re
import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DOWNLOADS = {
    "Windows 10 or later": "windows-x86_64-setup.exe",
    "a Mac with an Apple chip": "macos-arm64.dmg",
    "a Mac with an Intel chip": "macos-x86_64.dmg",
    "Debian, Ubuntu or Mint": "linux-x86_64.deb",
    "another Linux": "linux-x86_64.tar.gz",
}


def prepare(tag: str, folder: Path, version: str, changelog: str) -> str:
    """Writes the checksums and returns the notes."""
    if tag != f"v{version}":
        sys.exit(f"The tag is {tag}, but crapette/__init__.py says {version}.")
    entry = re.search(rf"(?ms)^## {re.escape(version)}(?: [^\n]*)?\n(.*?)(?=^## |\Z)", changelog)
    if not (entry and entry[1].strip()):
        sys.exit(f"CHANGELOG.md says nothing under “## {version}”.")
    names = {system: f"Crapette-{version}-{ending}" for system, ending in DOWNLOADS.items()}
    if missing := [name for name in names.values() if not (folder / name).is_file()]:
        sys.exit(f"{folder} lacks {', '.join(missing)}.")
    sums = (
        f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()}  {name}\n"
        for name in names.values()
    )
    (folder / "SHA256SUMS").write_bytes("".join(sums).encode())
    rows = "".join(f"| {system} | `{name}` |\n" for system, name in names.items())
    return f"| for | take |\n|---|---|\n{rows}\n{entry[1].strip()}"


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    # The package is not installed where releases are published.
    version = runpy.run_path(str(ROOT / "crapette" / "__init__.py"))["__version__"]
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    print(prepare(sys.argv[1], Path(sys.argv[2]), version, changelog))
