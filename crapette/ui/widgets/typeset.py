"""One line of legible text in any mixture of scripts: its width, its picture and its caret."""

import re
import unicodedata
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Font, Surface

from crapette.ui.art import fonts
from crapette.ui.art.theme import Colour
from crapette.ui.text.legible import JOINERS, is_mark
from crapette.ui.widgets import direction

_LATIN = re.compile("[ -~\xa0-\xac\xae-\u0131\u0152\u0153–—‘’“”„…−]*")


class _Run(NamedTuple):
    """Letters that one font shapes in one go."""

    start: int
    text: str
    file: Path
    script: str
    leftwards: bool

    def font(self, size: int) -> Font:
        return fonts.shaper(self.file, size, self.script, self.leftwards)

    def width(self, size: int) -> int:
        return _run_width(self.text, self.file, self.script, self.leftwards, size)


def is_latin(line: str) -> bool:
    """Whether our own font can draw the line without any shaping."""
    return line.isascii() or _LATIN.fullmatch(line) is not None


def width(line: str, weight: str, size: int) -> int:
    if is_latin(line):
        return fonts.own(weight, size).size(line)[0]
    return sum(run.width(size) for run in _runs(line, weight))


def picture(line: str, weight: str, size: int, colour: Colour, margin: int) -> Surface:
    """The line, as tall as our own font plus a `margin` each side. Ink beyond is cut off."""
    ours = fonts.own(weight, size)
    if is_latin(line) and not margin:
        return ours.render(line or " ", True, colour)
    row = Surface((width(line, weight, size), ours.get_height() + 2 * margin), pygame.SRCALPHA)
    left = 0
    for run in _runs(line, weight):
        if across := run.width(size):
            font = run.font(size)
            top = margin + ours.get_ascent() - font.get_ascent()
            row.blit(font.render(run.text, True, colour), (left, top))
            left += across
    return row


def caret(line: str, index: int, weight: str, size: int) -> int:
    """How far from the left the caret stands after this many characters."""
    if is_latin(line):
        return width(line[:index], weight, size)
    left = 0
    for run in _runs(line, weight):
        across = run.width(size)
        if run.start <= max(0, index - 1) < run.start + len(run.text):
            before = min(across, run.font(size).size(run.text[: index - run.start])[0])
            return left + (across - before if run.leftwards else before)
        left += across
    return left


@lru_cache(maxsize=64)
def _runs(line: str, weight: str) -> list[_Run]:
    """The line's runs, from left to right."""
    runs: list[_Run] = []
    face = partial(_face, weight=weight)
    for start, end, leftwards in direction.spans(line):
        span = []
        for (file, script), letters in groupby(_letters(line[start:end]), face):
            span.append(_Run(start, "".join(letters), file, script, leftwards))
            start += len(span[-1].text)
        runs += reversed(span) if leftwards else span
    return runs


def _letters(text: str) -> list[str]:
    """The letters of the text, each joined with its accents and other marks."""
    letters: list[str] = []
    for char in text:
        letters.append(letters.pop() + char if letters and is_mark(char) else char)
    return letters


@lru_cache(maxsize=2048)
def _face(letter: str, weight: str) -> tuple[Path, str]:
    script = unicodedata.name(letter[0], "").partition(" ")[0].partition("-")[0]
    inked = letter[0] + "".join(mark for mark in letter[1:] if mark not in JOINERS)
    return fonts.file_for(inked, weight), fonts.SCRIPTS.get(script, "Latn")


@lru_cache(maxsize=1024)
def _run_width(text: str, file: Path, script: str, leftwards: bool, size: int) -> int:
    return fonts.shaper(file, size, script, leftwards).size(text)[0]
