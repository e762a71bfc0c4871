"""The small pictures that mark cards. None has a bare number, which would read as a rank."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from crapette.ui.art import theme
from crapette.ui.art.style import Size
from crapette.ui.art.theme import Colour
from crapette.ui.art.vector import paint, stroke, svg
from crapette.ui.text.i18n import _
from crapette.ui.widgets import text
from crapette.ui.widgets.shapes import plate, sign

_BOX = (24, 24)
_DIRECTIONS = 24
_CHEVRON_STEP = 5.2
MOST_ORDINALS = 20


def bearing(start: tuple[float, float], end: tuple[float, float]) -> int:
    """Degrees clockwise from the right, rounded so that few pictures serve for all."""
    turns = math.atan2(end[1] - start[1], end[0] - start[0]) / math.tau
    return round(turns * _DIRECTIONS) % _DIRECTIONS * 360 // _DIRECTIONS


@lru_cache(maxsize=64)
def arrow(side: int, degrees: int, fill: Colour, ink: Colour) -> Surface:
    """An arrow on a disc, which shows the way that a card has come."""
    shaft = stroke("M6 12H17.5M12.5 6.8L17.8 12L12.5 17.2", ink, 2.8)
    return svg(_disc(fill, ink) + _turned(shaft, degrees), (side, side), _BOX)


@lru_cache(maxsize=2 * _DIRECTIONS)
def arrowhead(side: int, degrees: int, fill: Colour) -> Surface:
    """An arrowhead of a dotted way. Its dark edge stands out on both cloth and cards."""
    head = (
        f'<path d="M5 5L21 12L5 19L9 12Z" {paint("fill", fill)} {paint("stroke", theme.NIGHT)}'
        ' stroke-width="1.8" stroke-linejoin="round"/>'
    )
    return svg(_turned(head, degrees), (side, side), _BOX)


@lru_cache(maxsize=8)
def chevrons(side: int, count: int) -> Surface:
    """A badge for a card's place in a hint. With no chevron it is a dot, meaning "later"."""
    top = 10.6 - _CHEVRON_STEP * (count - 1) / 2
    path = "".join(f"M7.4 {top + n * _CHEVRON_STEP:.1f}l4.6 3.4l4.6 -3.4" for n in range(count))
    sign = stroke(path, theme.GOLD_LIT, 2.3) if count else stroke("M12 12h.1", theme.GOLD_LIT, 6)
    return svg(_disc(theme.NIGHT, theme.GOLD_LIT) + sign, (side, side), _BOX)


def ordinal(number: int) -> str:
    """A number as "1st". Up to `MOST_ORDINALS`, these four endings serve in every language."""
    endings = _("1ˢᵗ 2ⁿᵈ 3ʳᵈ 4ᵗʰ").split()
    return f"{number}{endings[min(number, len(endings)) - 1][1:]}"


@lru_cache(maxsize=2 * MOST_ORDINALS)
def order_tag(side: int, words: str, fill: Colour, ink: Colour) -> Surface:
    """A badge for a card's place in a turn. Long numbers are narrowed, to keep their height."""
    tag = plate((side, side), side // 4, fill, ink, max(1, side // 22)).copy()
    line = text.render(text.Fitted(2 * side, (words,), True), "Bold", ink, "centre")
    line = line.subsurface(line.get_bounding_rect())
    size = min(round(line.width * 0.36), round(side * 0.82)), round(line.height * 0.4)
    line = pygame.transform.smoothscale(line, size)
    tag.blit(line, line.get_rect(center=tag.get_rect().center))
    return tag


@lru_cache(maxsize=16)
def sign_badge(side: int, name: str, fill: Colour, ink: Colour) -> Surface:
    badge = plate((side, side), side // 2, fill, theme.NIGHT, max(1, side // 22)).copy()
    picture = sign(name, side * 2 // 3, ink)
    badge.blit(picture, picture.get_rect(center=badge.get_rect().center))
    return badge


@lru_cache(maxsize=2)
def dashed(size: Size, radius: int, line: int) -> Surface:
    """The outline of a card that has gone."""
    return svg(
        f'<rect x="{line / 2}" y="{line / 2}" width="{size[0] - line}" height="{size[1] - line}"'
        f' rx="{radius}" fill="none" {paint("stroke", theme.ICE)} stroke-width="{line}"'
        f' stroke-dasharray="{3 * line} {2 * line}"/>',
        size,
    )


@lru_cache(maxsize=4)
def cursor_ring(size: Size, reach: int, radius: int, open_side: int) -> Surface:
    """A ring `reach` pixels wide round a card, open on the left (-1) or right (1) side."""
    ring = plate(size, radius + reach, theme.CLEAR, theme.NIGHT, reach * 3 // 4).copy()
    edge = max(1, reach // 7)
    inner = (size[0] - 2 * edge, size[1] - 2 * edge)
    ring.blit(plate(inner, radius + reach, theme.CLEAR, theme.IVORY, reach // 2), (edge, edge))
    if open_side:
        left = 0 if open_side < 0 else size[0] - reach
        ring.fill(theme.CLEAR, (left, reach, reach, size[1] - 2 * reach))
    return ring


def _disc(fill: Colour, edge: Colour) -> str:
    colours = f"{paint('fill', fill)} {paint('stroke', edge)}"
    return f'<circle cx="12" cy="12" r="11.3" {colours} stroke-width="1.3"/>'


def _turned(shape: str, degrees: int) -> str:
    return f'<g transform="rotate({degrees} 12 12)">{shape}</g>'
