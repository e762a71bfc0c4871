"""Source Sans Pro, and the system's fonts for the letters that it lacks."""

import os
import re
import sys
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import font_source_sans_pro
import pygame
from pygame import Font

SCRIPTS = {
    "ARABIC": "Arab",
    "ARMENIAN": "Armn",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "ETHIOPIC": "Ethi",
    "GEORGIAN": "Geor",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "LAO": "Laoo",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "ORIYA": "Orya",
    "SINHALA": "Sinh",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAANA": "Thaa",
    "THAI": "Thai",
}
"""The first word of a letter's Unicode name, and the code by which HarfBuzz knows its script."""

# File names, best first. pygame's match_font is no use: it takes a Light or Condensed face for the
# family's regular one, and on macOS it knows no family names.
_FALLBACKS = {
    "win32": (
        *("segoeui", "Nirmala", "LeelawUI", "msyh", "YuGothR", "malgun", "msjh"),
        *("ebrima", "mmrtext", "mvboli", "seguisym", "tahoma", "arial"),
    ),
    "darwin": (
        *("Arial", "GeezaPro", "Kohinoor", "KohinoorBangla", "Thonburi", "Hiragino Sans GB"),
        *("ヒラギノ角ゴシック W3", "AppleSDGothicNeo", "Arial Unicode", "Apple Symbols"),
    ),
    "linux": (
        "NotoSans",
        *(f"NotoSans{script}" for script in SCRIPTS),
        *("NotoSansCJK", "NotoSansCJKsc", "wqy-microhei", "DroidSansFallbackFull", "DejaVuSans"),
        *("Lohit-Devanagari", "Loma", "FreeSans", "NotoSansSymbols2", "NotoEmoji"),
    ),
}
_REGULAR_FILE = re.compile(r"(.+?)(-regular|-vf|\[.*\])?\.(ttf|ttc|otf)")
_NO_SUCH_CHARACTER = "\uffff"
_PROBE_SIZE = 200


def own_file(weight: str) -> Path:
    return Path(font_source_sans_pro.font_directory) / f"SourceSansPro-{weight}.ttf"


@lru_cache(maxsize=48)
def own(weight: str, size: int) -> Font:
    return Font(own_file(weight), size)


def file_for(letter: str, weight: str) -> Path:
    """The first font that has the letter with its marks, or else the bare letter, or else ours."""
    ours = own_file(weight)
    if _has(ours, letter):
        return ours
    files = (ours, *_installed())
    able = (file for chars in (letter, letter[0]) for file in files if _has(file, chars))
    return next(able, ours)


def shaper(file: Path, size: int, script: str, leftwards: bool) -> Font:
    """A font that is good until the next call. One for every size would hold many files open."""
    font = _shared(file)
    if font.point_size != size:
        font.point_size = size
    font.set_script(script)
    font.set_direction(pygame.DIRECTION_RTL if leftwards else pygame.DIRECTION_LTR)
    return font


def fallback_files(platform: str, folders: list[Path]) -> list[Path]:
    found: dict[str, Path] = {}
    for folder in folders:
        for parent, _folders, names in os.walk(folder):
            for name in sorted(names):
                if regular := _REGULAR_FILE.fullmatch(unicodedata.normalize("NFC", name).lower()):
                    found.setdefault(regular[1], Path(parent, name))
    wanted = map(str.lower, _FALLBACKS.get(platform, _FALLBACKS["linux"]))
    return [found[name] for name in wanted if name in found and _opens(found[name])]


def font_folders(platform: str) -> list[Path]:
    if platform == "win32":
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")]
    if platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts")]
    shared = os.environ.get("XDG_DATA_DIRS", "").split(":")
    data = dict.fromkeys(["/usr/share", "/usr/local/share", *filter(None, shared)])
    personal = [Path.home() / ".local/share/fonts", Path.home() / ".fonts"]
    return [*(Path(folder, "fonts") for folder in data), *personal]


@cache
def _installed() -> list[Path]:
    return fallback_files(sys.platform, font_folders(sys.platform))


@cache
def _shared(file: Path) -> Font:
    return Font(file, _PROBE_SIZE)


def _opens(file: Path) -> bool:
    try:
        # pygame opens a damaged file without complaint. This call then raises, where others crash.
        _shared(file).size(" ")
    except (OSError, pygame.error):
        return False
    return True


def _has(file: Path, chars: str) -> bool:
    return all(_has_glyph(file, char) for char in chars)


@lru_cache(maxsize=4096)
def _has_glyph(file: Path, char: str) -> bool:
    # A font has no word for "missing": it gives the measurements of its empty box.
    box, glyph = shaper(file, _PROBE_SIZE, "Latn", False).metrics(_NO_SUCH_CHARACTER + char)
    return glyph not in (box, None)
