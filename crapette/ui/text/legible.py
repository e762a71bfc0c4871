"""Any text at all, cut down to what can be drawn or spoken."""

import re
import unicodedata

LONGEST = 600
"""The most characters in one piece of text. Our own longest paragraph has about half."""

JOINERS = "\u200c\u200d"
"""These are invisible, but Persian and Hindi are spelt with them."""

# No script puts more on one letter, and a taller stack paints over its neighbours.
_MOST_MARKS = 4
_SPACES = re.compile("[\t\v\f\r\x1c-\x1f\x85\u2028\u2029]")
_UNSEEN_KINDS = ("Cc", "Cf", "Cs")
# Unicode files these under letters, marks, signs or unassigned, yet they have no ink.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]"
)


def legible(text: str, longest: int = LONGEST) -> str:
    """The text without controls, direction overrides, invisible characters or stray marks."""
    if len(text) > longest:
        text = text[: longest - 1] + "…"
    if text.isprintable() and text.isascii():
        return text
    kept = []
    room = 0
    for char in _SPACES.sub(" ", _UNSEEN.sub("", text)):
        if is_mark(char):
            if room:
                kept.append(char)
                room -= 1
        elif char == "\n" or unicodedata.category(char) not in _UNSEEN_KINDS:
            kept.append(char)
            room = 0 if char.isspace() else _MOST_MARKS
    return "".join(kept)


def is_blank(text: str) -> bool:
    return not legible(text).strip()


def is_mark(char: str) -> bool:
    """Whether a character belongs to the letter before it, as an accent does."""
    return char in JOINERS or unicodedata.category(char)[0] == "M"
