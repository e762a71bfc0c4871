"""Text that wraps, and shrinks if it must, to fit its box. Any text at all may come in."""

from bisect import bisect_right
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from crapette.ui.art.theme import Colour
from crapette.ui.text.legible import LONGEST, legible
from crapette.ui.widgets import typeset

Align = Literal["left", "centre", "right"]

LEADING = 1.2
_SMALLEST = 0.62
# The margin is a share of the type size. Arabic reaches lower than Latin, and Thai higher.
_MARGIN = 0.25


class Fitted(NamedTuple):
    size: int
    lines: tuple[str, ...]
    whole: bool
    """Whether all of the text fits. If not, it was cut short at the smallest size."""


def width(words: str, weight: str, size: int) -> int:
    return typeset.width(legible(words), weight, size)


def caret(words: str, index: int, weight: str, size: int) -> int:
    """How far from the left the caret stands after this many characters."""
    return typeset.caret(legible(words), len(legible(words[:index])), weight, size)


def line_height(size: int) -> int:
    return round(size * LEADING)


@lru_cache(maxsize=256)
def fit(given: str, weight: str, size: int, box: tuple[int, int], enlarged: float = 1) -> Fitted:
    """Text that the player has `enlarged` may shrink as far as it could have without."""
    words = legible(given)
    smallest = max(1, round(size * _SMALLEST / enlarged))
    step = max(1, size // 16)
    for tried in (*range(size, smallest, -step), smallest):
        room = max(1, box[1] // line_height(tried))
        lines = _wrapped(words, weight, tried, box[0], room)
        tall = line_height(tried) > box[1] and tried > smallest
        wide = (typeset.width(line, weight, tried) > box[0] for line in lines)
        if len(lines) <= room and not tall and not any(wide):
            evened = _evened(words, weight, tried, box[0], lines)
            return Fitted(tried, tuple(evened), len(given) <= LONGEST)
    kept = [*lines[: room - 1], " ".join(lines[room - 1 :])] if len(lines) > room else lines
    return Fitted(smallest, tuple(_shortened(s, weight, smallest, box[0]) for s in kept), False)


@lru_cache(maxsize=128)
def render(fitted: Fitted, weight: str, colour: Colour, align: Align) -> Surface:
    margin = 0 if all(map(typeset.is_latin, fitted.lines)) else round(fitted.size * _MARGIN)
    rows = [typeset.picture(line, weight, fitted.size, colour, margin) for line in fitted.lines]
    if len(rows) == 1:
        return rows[0]
    step = line_height(fitted.size)
    block = Surface(
        (max(row.width for row in rows), step * (len(rows) - 1) + rows[-1].height), pygame.SRCALPHA
    )
    share = {"left": 0, "centre": 0.5, "right": 1}[align]
    for number, row in enumerate(rows):
        block.blit(row, (round((block.width - row.width) * share), number * step))
    return block


def _wrapped(words: str, weight: str, size: int, limit: int, room: int) -> list[str]:
    """Text that overflows a `room` of so many lines is measured no further."""
    lines: list[str] = []
    for paragraph in words.split("\n"):
        if len(lines) > room or typeset.width(paragraph, weight, size) <= limit:
            lines.append(paragraph)
            continue
        first, *rest = paragraph.split(" ")
        lines.append(first)
        for word in rest:
            if len(lines) > room or typeset.width(f"{lines[-1]} {word}", weight, size) <= limit:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines


def _evened(words: str, weight: str, size: int, limit: int, lines: list[str]) -> list[str]:
    """Two lines of much the same length read better than a long one and a stray word."""
    if len(lines) != 2 or "\n" in words:
        return lines
    tries = (_wrapped(words, weight, size, limit * tenths // 10, 2) for tenths in range(5, 10))
    return next((even for even in tries if len(even) == 2), lines)


def _shortened(line: str, weight: str, size: int, limit: int) -> str:
    if len(line) <= 1 or typeset.width(line, weight, size) <= limit:
        return line
    kept = bisect_right(
        range(1, len(line) - 1), limit, key=lambda n: typeset.width(f"{line[:n]}…", weight, size)
    )
    return f"{line[:kept]}…"
