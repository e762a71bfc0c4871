"""Names and seeds that come back exactly, whatever happens to case, spaces and encoding.

A plain one is written as it is, since it can be put right on reading. Any other is written twice:
for people, and as a code, which is its UTF-8 in hexadecimal.
"""

import re
import textwrap
import unicodedata
from typing import NamedTuple

from crapette.play.setup import normalised

DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad\ufe0e\ufe0f\x1a"))
_PLAIN_NAME = re.compile(r"([A-Z][a-z]*([ -][A-Z][a-z]*)*)?")
_PLAIN_SEED = re.compile(r"[a-z0-9:-]*")
_GARBLED = re.compile(r"[?\x80-\xff\ufffd]")
_QUOTED_PRINTABLE = re.compile(r"=[89A-F][0-9A-F]", re.IGNORECASE)
_LONGEST_SHOWN = 40
_GROUP = 32


class Spelling(NamedTuple):
    text: str
    code: str = ""


def grouped(text: str) -> str:
    """The text with a space every so often, so that a line can wrap."""
    return " ".join(textwrap.wrap(text, _GROUP, break_on_hyphens=False))


def spell_name(name: str) -> Spelling:
    return Spelling(name) if _PLAIN_NAME.fullmatch(name) else _coded(name)


def spell_seed(seed: str) -> Spelling:
    return Spelling(grouped(seed)) if _PLAIN_SEED.fullmatch(seed) else _coded(seed)


def read_name(spelling: Spelling) -> str:
    """Raises `ValueError` for a damaged code."""
    if (exact := _decoded(spelling)) is not None:
        return exact
    name = re.sub("- ", "-", spelling.text.translate(DASHES))
    recased = name.isupper() or name.islower() or name.swapcase().istitle()
    return name.title() if recased else name


def possible_seeds(spelling: Spelling) -> list[str]:
    """The seeds that may be meant, likeliest first. Raises `ValueError` for a damaged code."""
    if (exact := _decoded(spelling)) is not None:
        return [exact]
    return [spelling.text, spelling.text.translate(DASHES).lower().replace(" ", "")]


def _coded(text: str) -> Spelling:
    return Spelling(_shown(text), grouped(text.encode().hex()))


def _shown(text: str) -> str:
    kept = (
        char if unicodedata.category(char)[0] in "LMN" or char in " -.,:!'’" else "_"
        for char in text[:_LONGEST_SHOWN]
    )
    return " ".join("".join(kept).split()) + "..." * (len(text) > _LONGEST_SHOWN)


def _decoded(spelling: Spelling) -> str | None:
    """The exact text in the code. None if there is none, or the words beside it were retyped."""
    if not spelling.code:
        return None
    exact = bytes.fromhex(spelling.code.replace(" ", "")).decode()
    written, found = _shown(exact), _QUOTED_PRINTABLE.sub("?", spelling.text)
    wrong_encoding = _GARBLED.search(found) and _ascii(found) == _ascii(written)
    return exact if wrong_encoding or _letters(found) == _letters(written) else None


def _letters(text: str) -> str:
    folded = normalised("NFKD", text).casefold().upper()
    return "".join(filter(str.isalnum, folded))


def _ascii(text: str) -> str:
    return re.sub("[^A-Za-z0-9]", "", text).lower()
