"""Installs any of the downloads in a folder, without asking anything."""

import os
import subprocess
from pathlib import PureWindowsPath


def install(download, folder):
    """Returns the installed program, or None if the file is no download."""
    for ending, installer in _INSTALLERS.items():
        if download.name.endswith(ending):
            folder.mkdir()
            return installer(download, folder)
    return None


def _run(*command):
    subprocess.run(command, check=True)


def _archive(download, folder):
    _run("tar", "--extract", "--file", download, "--directory", folder)
    return folder / "Crapette" / "Crapette"


def _debian_package(download, folder):
    _run("dpkg-deb", "--extract", download, folder)
    return (folder / "usr" / "games" / "crapette").resolve()


def _disk_image(download, folder):
    volume = folder.with_name("volume")
    _run("hdiutil", "attach", "-nobrowse", "-readonly", "-mountpoint", volume, download)
    try:
        assert (volume / "Applications").resolve().as_posix() == "/Applications"
        _run("ditto", volume / "Crapette.app", folder / "Crapette.app")
    finally:
        _run("hdiutil", "detach", "-force", volume)
    _run("codesign", "--verify", "--deep", "--strict", folder / "Crapette.app")
    return folder / "Crapette.app" / "Contents" / "MacOS" / "Crapette"


def _windows_installer(download, folder):
    # NSIS wants the folder without quotes, which an argument with spaces would be given.
    if os.name == "nt":
        _run(download, "/S", *f"/D={folder}".split(" "))
    else:
        _run("wine", download, "/S", *f"/D={PureWindowsPath('Z:', folder)}".split(" "))
        _run("wineserver", "--wait")
    return folder / "Crapette.exe"


_INSTALLERS = {
    ".tar.gz": _archive,
    ".deb": _debian_package,
    ".dmg": _disk_image,
    "-setup.exe": _windows_installer,
}
