"""Lets a page run on to further sheets, so that its text never has to shrink."""

from collections.abc import Iterator
from typing import NamedTuple

from pygame import Rect

from crapette.ui.art.theme import Type
from crapette.ui.rulebook.page import BookPage
from crapette.ui.widgets.pen import Pen

_GAP = 10


class Block(NamedTuple):
    words: str
    style: Type
    area: Rect


def flow(pen: Pen, page: BookPage, room: Rect) -> list[list[Block]]:
    sheets: list[list[Block]] = [[]]
    top = room.top
    for number, paragraph in enumerate(page.paragraphs):
        style = Type.BODY if number else Type.HEADING
        for words in _pieces(pen, paragraph, style, room):
            height = pen.measure(words, style, room.w)[1]
            if sheets[-1] and top + height > room.bottom:
                sheets.append([])
                top = room.top
            sheets[-1].append(Block(words, style, room.move_to(top=top, h=height)))
            top += height + pen.px(_GAP)
    return sheets


def _pieces(pen: Pen, paragraph: str, style: Type, room: Rect) -> Iterator[str]:
    """Yield the paragraph whole, or in pieces if it is taller than a sheet."""
    words = paragraph.split(" ")
    while words:
        taken = len(words)
        while taken > 1 and pen.measure(" ".join(words[:taken]), style, room.w)[1] > room.h:
            taken -= 1
        yield " ".join(words[:taken])
        words = words[taken:]
