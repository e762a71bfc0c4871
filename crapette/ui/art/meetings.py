"""Pictures for the ways of meeting an opponent online, laid out in a box of 150 by 100."""

from functools import lru_cache

import pygame
from pygame import Surface

from crapette.ui import art
from crapette.ui.art import portraits, theme
from crapette.ui.art.signs import suit_shape
from crapette.ui.art.vector import css, place, render, star, stroke

_GOLD, _BRASS, _IVORY, _GILT, _NIGHT, _RED, _MUTED = map(
    css,
    (theme.GOLD, theme.BRASS, theme.IVORY, theme.GILT, theme.NIGHT, theme.CRIMSON, theme.MUTED),
)
_LINE = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'


@lru_cache(maxsize=2)
def invitation(style: art.DeckStyle, height: int) -> Surface:
    """Two cards in an open envelope."""
    picture = _drawn(f'<path d="M25 50L75 16L125 50V96H25Z" fill="{_BRASS}"/>', height)
    size = round(height * 0.66 * art.ASPECT), round(height * 0.66)
    for rank, suit, x, turn in ((13, 3, 61, 9), (12, 2, 89, -9)):
        card = pygame.transform.rotozoom(art.face(rank, suit, None, size, style), turn, 1)
        _put(picture, card, x, 38)
    front = (
        f'<path d="M25 50L75 80L125 50V94Q125 99 120 99H30Q25 99 25 94Z" fill="{_GILT}"/>'
        f'<path d="M27 97L75 66L123 97Z" fill="{_IVORY}"/>'
        f'<circle cx="75" cy="76" r="12" fill="{_RED}"/>'
    )
    picture.blit(_drawn(front + place(suit_shape(2, _GILT), 75, 76.5, 0.13), height))
    return picture


@lru_cache(maxsize=2)
def joining(me: int, height: int) -> Surface:
    """The player, on the way to a table where somebody waits."""
    table = (
        f'<ellipse cx="106" cy="76" rx="41" ry="21" fill="{css(theme.FELTS["green"])}"'
        f' stroke="{_BRASS}" stroke-width="4"/>'
    )
    for x, turn, suit, ink in ((98, -12, 3, _NIGHT), (114, 10, 2, _RED)):
        card = f'<rect x="-9" y="-12" width="18" height="24" rx="2" fill="{_IVORY}"/>'
        table += place(card + place(suit_shape(suit, ink), 0, 0, 0.12), x, 77, 1, turn)
    arrow = stroke("M24 66Q28 84 55 82M47 74L56 82L47 90", theme.GOLD, 5)
    picture = _drawn(table + arrow, height)
    _face(picture, me + 5, 106, 29, 56)
    _face(picture, me, 28, 33, 54)
    return picture


@lru_cache(maxsize=2)
def searching(me: int, height: int) -> Surface:
    """Strangers, one of them under a magnifying glass."""
    picture = _drawn("", height)
    for other, x, y, side in ((3, 24, 52, 46), (7, 126, 40, 46), (10, 73, 40, 68)):
        _face(picture, me + other, x, y, side)
    glass = (
        f'<path d="M100 68L122 92" stroke="{_BRASS}" stroke-width="11" {_LINE}/>'
        f'<circle cx="73" cy="40" r="36" stroke="{_GOLD}" stroke-width="6" {_LINE}/>'
    )
    picture.blit(_drawn(glass, height))
    return picture


@lru_cache(maxsize=2)
def pair(me: int, height: int, *, rated: bool) -> Surface:
    """The player and a stranger, with a star between them if it counts."""
    picture = _drawn("", height)
    _face(picture, me, 38, 50, 72)
    _face(picture, me + (7 if rated else 3), 112, 50, 72)
    if rated:
        badge = f'<path d="{star(5, 25, 12)}" fill="{_GOLD}" stroke="{_NIGHT}" stroke-width="2"/>'
        picture.blit(_drawn(place(badge, 75, 76), height))
    return picture


@lru_cache(maxsize=2)
def podium(me: int, height: int) -> Surface:
    steps = ((12, 66, _MUTED), (55, 48, _GOLD), (98, 78, _BRASS))
    blocks = (
        f'<rect x="{x}" y="{y}" width="40" height="{98 - y}" rx="3" fill="{ink}"/>'
        for x, y, ink in steps
    )
    first = place(f'<path d="{star(5, 13, 6)}" fill="{_NIGHT}"/>', 75, 73)
    picture = _drawn("".join(blocks) + first, height)
    for other, (x, y, _ink) in zip((3, 0, 7), steps, strict=True):
        _face(picture, me + other, x + 20, y - 22, 40)
    return picture


@lru_cache(maxsize=2)
def empty_seat(side: int) -> Surface:
    outline = css(theme.EDGE)
    body = (
        f'<circle cx="50" cy="50" r="47" stroke="{outline}" stroke-width="3" {_LINE}/>'
        f'<circle cx="50" cy="38" r="15" fill="{outline}"/>'
        f'<path d="M23 80Q26 58 50 58Q74 58 77 80Q50 100 23 80Z" fill="{outline}"/>'
    )
    return render(body, (0, 0, 100, 100), (side, side))


def _drawn(body: str, height: int) -> Surface:
    return render(body, (0, 0, 150, 100), (height * 3 // 2, height))


def _face(picture: Surface, person: int, x: float, y: float, side: float) -> None:
    face = portraits.person(person, round(side * picture.height / 100))
    _put(picture, face, x, y)


def _put(picture: Surface, part: Surface, x: float, y: float) -> None:
    unit = picture.height / 100
    picture.blit(part, part.get_rect(center=(x * unit, y * unit)))
