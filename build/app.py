"""Builds the app for the system this runs on, and packs it for download in dist/."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import deb
import linux
import macos
import windows
from contents import DIST, NAME, ROOT, SYSTEM

from crapette import __version__

LARGEST_DOWNLOAD = 45_000_000


def freeze(into: Path) -> None:
    shutil.rmtree(into, ignore_errors=True)
    # PyInstaller's own choice of work folder is build/, which is tracked.
    with tempfile.TemporaryDirectory(prefix="crapette-app-") as work:
        folders = ["--workpath", work, "--distpath", str(into)]
        command = [sys.executable, "-m", "PyInstaller", "--log-level", "WARN", *folders]
        if subprocess.run([*command, str(ROOT / "build" / "crapette.spec")]).returncode:
            sys.exit("PyInstaller failed for the reason above.")


def pack(system: str) -> list[Path]:
    for earlier in DIST.glob(f"{NAME}-*-{system}-*"):
        earlier.unlink()
    folder = DIST / system / NAME
    if system == "macos":
        return [macos.disk_image(folder.with_suffix(".app"))]
    if system == "windows":
        return [windows.installer(folder)]
    linux.strip(folder)
    if not shutil.which("dpkg-deb"):
        print("There will be no .deb, as this system has no dpkg-deb.")
        return [linux.archive(folder)]
    return [linux.archive(folder), deb.package(folder)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    step = parser.add_mutually_exclusive_group().add_argument
    step("--freeze-only", action="store_true", help="stop at the app in dist/SYSTEM/")
    step("--pack-only", choices=sorted({SYSTEM, "windows"}), help="pack the app that is there")
    chosen = parser.parse_args()
    if SYSTEM == "linux" and not all(map(shutil.which, ("objdump", "objcopy", "strip"))):
        sys.exit("Building the app needs binutils: install it with your package manager.")
    if not chosen.pack_only:
        print(f"Building {NAME} {__version__}.", flush=True)
        freeze(DIST / SYSTEM)
    if chosen.freeze_only:
        return
    for download in pack(chosen.pack_only or SYSTEM):
        size = download.stat().st_size
        print(f"{download.relative_to(ROOT)}: {size / 1e6:.1f} MB")
        if size > LARGEST_DOWNLOAD:
            sys.exit(f"A download may be {LARGEST_DOWNLOAD / 1e6:.0f} MB at most.")


if __name__ == "__main__":
    main()
