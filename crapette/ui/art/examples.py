"""A few cards laid out to show a rule, from a line such as "~7H > 8S".

Spaces part the piles and "/" the rows. The cards of a fan are joined by commas. A card is a rank
and a suit, perhaps with the number of the pack whose sign it bears; "#" and a pack is a back.
Before a card, "=" puts it on a squared pile and "~" on an untidy one, "!" rings it in gold and
"-" fades it. The other signs are those of `_SIGNS`.
"""

from functools import lru_cache

import pygame
from pygame import Surface

from crapette.ui import art
from crapette.ui.art import theme
from crapette.ui.art.deck import Look
from crapette.ui.art.vector import paint, render, stroke

# In hundredths of a card's height.
_WIDE, _FAN, _GAP, _RIM, _UNDER = round(100 * art.ASPECT), 20, 12, 9, 4
_GOLD, _MUTED = (f'fill="none" {paint("stroke", ink)}' for ink in (theme.GOLD, theme.MUTED))
_PLACE = f'<rect x="2" y="2" width="66" height="96" rx="6" {_MUTED} stroke-width="3"/>'
_RING = f'<rect x="4" y="4" width="76" height="106" rx="8" {_GOLD} stroke-width="7"/>'


_SIGNS = {
    ">": (32, stroke("M4 50H28M17 38L28 50L17 62", theme.GOLD, 7)),
    "<": (32, stroke("M28 50H4M15 38L4 50L15 62", theme.GOLD, 7)),
    "x": (32, stroke("M5 39L27 61M27 39L5 61", theme.ROSE, 7)),
    "|": (16, stroke("M8 0V100", theme.MUTED, 3)),
    "_": (_WIDE, _PLACE),
    "0": (_WIDE, _PLACE + stroke("M18 33L52 67M52 33L18 67", theme.ROSE, 7)),
}


def shape(line: str) -> float:
    """The picture's width over its height."""
    width, height = _size(line)
    return width / height


@lru_cache(maxsize=24)
def example(line: str, height: int, look: Look) -> Surface:
    wide, tall = _size(line)
    scale = height / tall
    picture = Surface((round(wide * scale), height), pygame.SRCALPHA)
    for number, row in enumerate(line.split("/")):
        x, y = (wide - _row_width(row)) / 2, _RIM + number * (100 + _GAP)
        for pile in row.split():
            for place, card in enumerate(pile.split(",")):
                middle = x + place * _FAN + _width(card) / 2, y + 50
                for layer, (right, down) in _layers(card, scale, look):
                    at = (middle[0] + right) * scale, (middle[1] + down) * scale
                    picture.blit(layer, layer.get_rect(center=at))
            x += _width(pile) + _GAP
    return picture


def _size(line: str) -> tuple[int, int]:
    rows = line.split("/")
    return max(map(_row_width, rows)) + 2 * _RIM, len(rows) * (100 + _GAP) - _GAP + 2 * _RIM


def _row_width(row: str) -> int:
    return sum(_width(pile) + _GAP for pile in row.split()) - _GAP


def _width(pile: str) -> int:
    return _SIGNS[pile][0] if pile in _SIGNS else _WIDE + _FAN * pile.count(",")


def _layers(card: str, scale: float, look: Look) -> list[tuple[Surface, tuple[int, int]]]:
    """The pictures that make up a card, bottom first, each with its offset from the middle."""

    def drawn(body: str, wide: int, tall: int = 100) -> Surface:
        return render(body, (0, 0, wide, tall), (round(wide * scale), round(tall * scale)))

    if card in _SIGNS:
        wide, body = _SIGNS[card]
        return [(drawn(body, wide), (0, 0))]
    name, size = card.lstrip("=~!-"), (round(_WIDE * scale), round(100 * scale))
    top = _card(name, size, look)
    layers = []
    if "=" in card:
        back = top if name[0] == "#" else _card("#0", size, look)
        layers += [(back, (_UNDER * depth, _UNDER * depth)) for depth in (2, 1)]
    if "~" in card:
        under = _card("5C", size, look)
        layers += [(pygame.transform.rotozoom(under, turn, 1), (0, 0)) for turn in (11, -8)]
    if "-" in card:
        top.set_alpha(90)
    layers.append((top, (0, 0)))
    if "!" in card:
        layers.append((drawn(_RING, 84, 114), (0, 0)))
    return layers


def _card(name: str, size: tuple[int, int], look: Look) -> Surface:
    if name[0] == "#":
        return art.back(look.back, int(name[1]), size)
    rank, suit = "A23456789TJQK".index(name[0]) + 1, "CDHS".index(name[1])
    return art.face(rank, suit, int(name[2]) if name[2:] else None, size, look.style)
