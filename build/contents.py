"""What goes into the app, beyond what PyInstaller finds by following imports."""

import ast
import platform
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from crapette import __version__

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
NAME = "Crapette"
APP_ID = "org.crapette.Crapette"
ASSETS_IN_APP = "crapette/assets"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
SPEECH = SYSTEM != "linux" and find_spec("prism") is not None

Placed = tuple[str, str]
"""A file or folder, and the folder of the app that it goes to."""

# Optional imports of pygame, cffi and the standard library. Readline is also under the GPL.
_UNWANTED = ["numpy", "PIL", "cv2", "tkinter", "setuptools", "pkg_resources", "readline", "curses"]
# websockets makes random ids, for which `uuid` needs no system library and so no licence for one.
_UNWANTED += ["_uuid"]
# Nothing reads Zstandard, which would bring another library.
_UNWANTED += ["_zstd"]
# Autobahn's compiled speed-ups read their C source as they load, and it does without them.
_UNWANTED += ["autobahn.nvx", "_nvx_utf8validator", "_nvx_xormasker"]
# An old copy of these in the app would stop a newer system's graphics drivers from loading.
_LEFT_TO_THE_SYSTEM: tuple[str, ...] = ("libstdc++.so", "libgcc_s.so", "libz.so", "libX", "libxcb")
# Windows 10 and later use their own C runtime, whatever an app carries.
_LEFT_TO_THE_SYSTEM += ("api-ms-win-", "ucrtbase.dll")
# pygame's default font is under the GPL, and nothing here draws with it.
_UNUSED_FONT = "freesansbold.ttf"


def download(system: str, ending: str) -> Path:
    """Where a finished download goes."""
    machine = "x86_64" if system == "windows" else platform.machine()
    return DIST / f"{NAME}-{__version__}-{system}-{machine}{ending}"


def modules() -> list[str]:
    """All of ours, so that one imported by name at run time is there too."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in _sources())
    ours = [".".join(path.parts) for path in paths if not path.name.startswith("__")]
    speech = ["prism"] if SPEECH else []
    # Only compiled code imports cffi's backend: PyNaCl's, and Prism's.
    return [*ours, "font_source_sans_pro", "pygame.mixer", "_cffi_backend", *speech]


def excluded_modules() -> list[str]:
    return _UNWANTED if SPEECH else [*_UNWANTED, "prism"]


def data() -> list[Placed]:
    fonts = [(str(font), "font_source_sans_pro/files") for font in _fonts()]
    return [(str(ROOT / "assets"), ASSETS_IN_APP), *fonts]


def binaries() -> list[Placed]:
    """Prism adds this folder to its own path at run time, where PyInstaller cannot follow."""
    native = (_package("prism") / "_native").iterdir() if SPEECH else ()
    loadable = (".dll", ".pyd", ".dylib", ".so")
    return [(str(path), "prism/_native") for path in native if path.suffix in loadable]


def is_shipped(path: str) -> bool:
    """`path` is where PyInstaller would put a library or a data file in the app."""
    return not (path.startswith(_LEFT_TO_THE_SYSTEM) or path.endswith(_UNUSED_FONT))


def _fonts() -> list[Path]:
    """The weights that a string in the code names: "Bold", "…-Bold.ttf", or "Bold" and "It"."""
    named = {
        word
        for path in _sources()
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " not in node.value
        for word in re.findall(r"[A-Za-z]+", node.value)
    }
    if "It" in named:
        named |= {f"{word}It" for word in named}
    fonts = (_package("font_source_sans_pro") / "files").glob("*.ttf")
    return sorted(font for font in fonts if font.stem.partition("-")[2] in {"Regular", *named})


def _sources() -> list[Path]:
    return sorted((ROOT / "crapette").rglob("*.py"))


def _package(name: str) -> Path:
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is not installed"
    return Path(spec.origin).parent
