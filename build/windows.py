"""The Windows installer, and the version that Explorer and Task Manager show for the program."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import icons
from contents import NAME, download

from crapette import __version__


def installer(folder: Path) -> Path:
    # NSIS's own installer leaves it off PATH.
    makensis = shutil.which("makensis") or shutil.which(r"C:\Program Files (x86)\NSIS\makensis.exe")
    if not makensis:
        sys.exit(f"The app is in {folder}, but its installer needs NSIS 3.08 or later.")
    setup = download("windows", "-setup.exe")
    with tempfile.TemporaryDirectory(prefix="crapette-installer-") as work:
        icon, picture = Path(work, "crapette.ico"), Path(work, "side.bmp")
        icon.write_bytes(icons.ico())
        picture.write_bytes(icons.installer_picture())
        given = {
            "APP_FILES": folder / "*",
            "ICON": icon,
            "PICTURE": picture,
            "SETUP": setup,
            "VERSION": __version__,
            "FOUR_NUMBERS": ".".join(map(str, _four_numbers())),
        }
        if sign := os.environ.get("CRAPETTE_WINDOWS_SIGN"):
            given["SIGN"] = sign
            subprocess.run(f'{sign} "{folder / NAME}.exe"', shell=True, check=True)
        defines = [f"-D{name}={value}" for name, value in given.items()]
        script = Path(__file__).with_name("installer.nsi")
        options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8"]
        subprocess.run([makensis, *options, *defines, script], check=True)
    return setup


def _four_numbers() -> tuple[int, ...]:
    release = re.match(r"(\d+)\.(\d+)\.(\d+)", __version__)
    assert release, "the version starts with three numbers"
    return (*map(int, release.groups()), 0)


def version_resource() -> str:
    """In the text form that PyInstaller reads."""
    numbers = _four_numbers()
    strings = {
        "FileDescription": NAME,
        "FileVersion": __version__,
        "InternalName": NAME,
        "OriginalFilename": f"{NAME}.exe",
        "ProductName": NAME,
        "ProductVersion": __version__,
    }
    table = ", ".join(f"StringStruct{pair!r}" for pair in strings.items())
    return f"""VSVersionInfo(
        ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}),
        kids=[
            StringFileInfo([StringTable("040904B0", [{table}])]),
            VarFileInfo([VarStruct("Translation", [0x0409, 1200])]),
        ],
    )"""
