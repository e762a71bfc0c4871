"""Where Hebrew and Arabic go in a sentence that reads from left to right.

Unicode's own algorithm lets such a name take in the score after it and change places with the next
name, unless every name is fenced off. Here a name ends at its last letter or at our punctuation.
"""

import re
import unicodedata
from typing import NamedTuple

from crapette.ui.text.legible import is_mark

_BETWEEN_NAMES = ",:;·–/()[]{}“”„«»‹›"
_PERSIAN_DIGITS = "۰۱۲۳۴۵۶۷۸۹"
# R reads leftwards, A is an Arabic digit, 9 another digit, and | ends a name.
_KINDS = {"R": "R", "AL": "R", "AN": "A", "EN": "9", "L": "|", "WS": " "}
_NAME = re.compile(r"R(?:[^|]*[RA])?9*(?: +$)?")
_PART = re.compile(r"([A9]+)|[^A9]+")


class Span(NamedTuple):
    start: int
    end: int
    leftwards: bool


def spans(line: str) -> list[Span]:
    """The parts of the line, in the order in which they are seen from left to right."""
    kinds = _kinds(line)
    found, done = [], 0
    for name in _NAME.finditer(kinds):
        parts = [Span(*part.span(), not part[1]) for part in _PART.finditer(kinds, *name.span())]
        found += [Span(done, name.start(), False), *reversed(parts)]
        done = name.end()
    found.append(Span(done, len(line), False))
    return [span for span in found if span.start < span.end]


def reads_leftwards(line: str) -> bool:
    return _kinds(line).lstrip("A9 .").startswith("R")


def _kinds(line: str) -> str:
    kinds: list[str] = []
    for char in line:
        if kinds and is_mark(char):
            kinds.append(kinds[-1])
        elif char in _BETWEEN_NAMES:
            kinds.append("|")
        elif char in _PERSIAN_DIGITS:
            kinds.append("A")
        else:
            kinds.append(_KINDS.get(unicodedata.bidirectional(char), "."))
    return "".join(kinds)
