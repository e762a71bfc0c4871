"""The Debian package: the app, with its menu entry, icons and AppStream data."""

import gzip
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import textwrap
from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path

import icons
from contents import APP_ID, ASSETS_IN_APP, NAME, download
from licences import NOTICE
from linux import SUMMARY, desktop_entry

from crapette import __version__
from crapette.resources import ASSETS

_APP = "usr/lib/crapette"
_COMMAND = "usr/games/crapette"
_AUTHORS = "The Crapette maintainers"
DESCRIPTION = {
    "en": "Race to be rid of your cards, and catch your opponent’s slips. Play against the"
    " computer, with a friend at one screen or online, by your family’s own rules."
    " Every move is saved.",
    "fr": "Défaites-vous de vos cartes avant l’adversaire, et guettez ses oublis. Jouez contre"
    " l’ordinateur, à deux sur un écran ou en ligne, selon les règles de votre famille."
    " Chaque coup est enregistré.",
    "de": "Werde deine Karten zuerst los und achte auf die Fehler der anderen. Spiele gegen den"
    " Computer, zu zweit an einem Bildschirm oder online, nach den Regeln deiner Familie."
    " Jeder Zug wird gespeichert.",
    "pt": "Livre-se das suas cartas primeiro e fique de olho nos deslizes do adversário. Jogue"
    " contra o computador, a dois na mesma tela ou online, com as regras da sua família."
    " Cada jogada fica salva.",
}
# What contents.py leaves to the system, what SDL loads as it opens a window, and the
# certificates that wss:// addresses are checked against.
_NEEDS = (
    "libgcc-s1, libstdc++6, zlib1g, libx11-6, libxext6, libxcursor1, libxfixes3, libxi6,"
    " libxrandr2, libxss1, ca-certificates"
)
_CLOSE_THE_GAME = f"""#!/bin/sh
set -e
# An open game would go on to load parts of the next version. It has saved every move, and it
# takes SIGTERM as a request to close.
start-stop-daemon --stop --quiet --oknodo --retry TERM/10/KILL/5 --exec /{_APP}/{NAME} || true
"""


def package(folder: Path) -> Path:
    packed = download("linux", ".deb")
    with tempfile.TemporaryDirectory(prefix="crapette-deb-") as work:
        root = Path(work)
        shutil.copytree(folder, root / _APP, symlinks=True)
        _write(root, _shared_files(folder))
        (root / _COMMAND).parent.mkdir()
        (root / _COMMAND).symlink_to(f"../lib/crapette/{NAME}")
        _write(root, _control_files(root))
        programs = (root / _APP / NAME, root / "DEBIAN" / "prerm")
        for path in (root, *root.rglob("*")):
            if not path.is_symlink():
                path.chmod(0o755 if path.is_dir() or path in programs else 0o644)
        build = ["dpkg-deb", "--root-owner-group", "-Zxz", "--build"]
        subprocess.run([*build, root, packed], check=True, stdout=subprocess.DEVNULL)
    return packed


def _write(root: Path, files: dict[str, str | bytes]) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)


def _shared_files(folder: Path) -> dict[str, str | bytes]:
    now = datetime.now(UTC)
    notice = (folder / "_internal" / ASSETS_IN_APP / NOTICE).read_text(encoding="utf-8")
    preface = notice.partition("\n====")[0]
    files: dict[str, str | bytes] = {
        "applications/crapette.desktop": desktop_entry(f"/{_COMMAND}"),
        f"metainfo/{APP_ID}.metainfo.xml": _appstream(now),
        "icons/hicolor/scalable/apps/crapette.svg": (ASSETS / "icon.svg").read_bytes(),
        "doc/crapette/changelog.gz": gzip.compress(_changelog(now).encode(), mtime=0),
        "doc/crapette/copyright": f"Copyright {now.year} {_AUTHORS}\n\n{preface}\n"
        f"The licences are in /{_APP}/_internal/{ASSETS_IN_APP}/{NOTICE}.\n"
        "The LGPL is also in /usr/share/common-licenses/LGPL-2.1.\n",
        "lintian/overrides/crapette": Path(__file__).with_name("lintian-overrides").read_bytes(),
    }
    for side in (48, 64, 128, 256):
        files[f"icons/hicolor/{side}x{side}/apps/crapette.png"] = icons.png(side)
    return {f"usr/share/{name}": content for name, content in files.items()}


def _control_files(root: Path) -> dict[str, str | bytes]:
    files = sorted(path for path in root.rglob("*") if path.is_file() and not path.is_symlink())
    sums = (
        f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(root)}\n"
        for path in files
    )
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = f"""Package: crapette
Version: {__version__}
Architecture: {architecture}
Maintainer: {_maintainer()}
Installed-Size: {sum(path.stat().st_size // 1024 + 1 for path in files)}
Depends: libc6 (>= {_oldest_glibc(files)}), {_NEEDS}
Recommends: libpulse0 | libasound2
Section: games
Priority: optional
Description: {SUMMARY["en"]}
{textwrap.fill(DESCRIPTION["en"], 78, initial_indent=" ", subsequent_indent=" ")}
"""
    return {
        "DEBIAN/control": control,
        "DEBIAN/md5sums": "".join(sums),
        "DEBIAN/prerm": _CLOSE_THE_GAME,
    }


def _maintainer() -> str:
    return f"{_AUTHORS} <{os.environ.get('DEBEMAIL') or 'noreply@github.com'}>"


def _oldest_glibc(files: list[Path]) -> str:
    """The oldest that has every symbol that the app's binaries ask for."""
    binaries = [path for path in files if path.read_bytes().startswith(b"\x7fELF")]
    headers = subprocess.check_output(["objdump", "--private-headers", *binaries], text=True)
    return f"2.{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', headers)))}"


def _changelog(now: datetime) -> str:
    return (
        f"crapette ({__version__}) stable; urgency=medium\n\n  * Release {__version__}.\n\n"
        f" -- {_maintainer()}  {format_datetime(now)}\n"
    )


def _appstream(now: datetime) -> str:
    """What a software centre shows of the game."""

    def in_each_language(tag: str, texts: dict[str, str]) -> str:
        marks = {code: "" if code == "en" else f' xml:lang="{code}"' for code in texts}
        return "\n  ".join(f"<{tag}{marks[code]}>{text}</{tag}>" for code, text in texts.items())

    return f"""<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>{APP_ID}</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>{NAME}</name>
  {in_each_language("summary", SUMMARY)}
  <description>
  {in_each_language("p", DESCRIPTION)}
  </description>
  <launchable type="desktop-id">crapette.desktop</launchable>
  <provides><binary>crapette</binary></provides>
  <content_rating type="oars-1.1">
    <content_attribute id="social-chat">moderate</content_attribute>
  </content_rating>
  <releases><release version="{__version__}" date="{now:%Y-%m-%d}"/></releases>
</component>
"""
