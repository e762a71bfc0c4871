"""Seeds and their commitments, as the game makes them and as people pass them on."""

import hashlib
import re
import unicodedata
from enum import StrEnum

from crapette.engine import InvalidInputError
from crapette.engine.drawing import Draws
from crapette.engine.shuffle import MAX_SEED, check_seed

SHORT_DIGITS = 12
"""How much of a commitment the table shows, and the least that is worth checking."""

_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "„": "“”", "«": "»", "»": "«"}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_MAIL_QUOTING = re.compile(r"^[ \t]*>[> \t]*", re.MULTILINE)
_LABELLED = re.compile(r'\[seed "(.*)"\]|(?:seed|commitment) ?[:=] (.+)', re.IGNORECASE)
_MACHINE_MADE = re.compile(
    r"([0-9a-f]{32}[0-9a-f:]*|drawn:[0-9a-f:]{64,}|daily-\d{4}-\d\d-\d\d)[.,;]?"
)


class Origin(StrEnum):
    """Where a hand's seed came from, which says whether its cards could be known."""

    FRESH = "fresh"
    DAILY = "daily"
    """The first attempt at a daily challenge, begun on its day."""
    PAST_DAILY = "past_daily"
    KNOWN = "known"
    """The deal was typed in or played before, which makes the hand practice."""


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def seal(seed: str, drawn: bool) -> str:
    """The hash that was fixed before the hand began."""
    draws = Draws.parse(seed) if drawn else None
    return draws.seal if draws else commitment(seed)


def is_drawn_code(seed: str) -> bool:
    return Draws.parse(seed) is not None


def keeps(seed: str, promised: str) -> bool:
    """Whether the deal code leads to this seal, which may be the short form."""
    seals = (seal(seed, drawn) for drawn in (False, True))
    return len(promised) >= SHORT_DIGITS and any(one.startswith(promised) for one in seals)


def read_seed(text: str) -> str:
    """The seed that somebody meant by this typed or pasted text; empty if there is none."""
    seed = _unwrapped(text)
    # Our own seeds have no spaces or capitals, so any in them came from a wrapped line or a phone.
    if ours := _MACHINE_MADE.fullmatch(seed.replace(" ", "").lower()):
        return ours[1]
    return seed


def read_commitment(text: str) -> str:
    digits = _unwrapped(text).replace(" ", "").lower().rstrip(".…")
    if not re.fullmatch(f"[0-9a-f]{{{SHORT_DIGITS},64}}", digits):
        raise InvalidInputError(f"a commitment has {SHORT_DIGITS} to 64 hexadecimal digits")
    return digits


def _unwrapped(text: str) -> str:
    check_seed(text[: MAX_SEED + 1])
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    lines = (line.strip() for line in _MAIL_QUOTING.sub("", text).splitlines())
    text = " ".join(filter(None, lines)).replace("\xa0", " ").replace("\t", " ")
    if labelled := _LABELLED.fullmatch(text):
        text = (labelled[1] or labelled[2] or "").strip()
    while (inside := _inside_quotes(text)) is not None:
        text = inside.strip()
    return text


def _inside_quotes(text: str) -> str | None:
    """The text within its quotes, if it has any. A full stop after them is dropped too."""
    closed = text[:-1] if text[-1:] in (".", ",", ";") else text
    if len(closed) > 1 and closed[-1] in _QUOTES.get(closed[0], ""):
        return closed[1:-1]
    return None
