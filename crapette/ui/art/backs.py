"""Card backs: three patterns, each in a colourway for every pack."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import pygame

from crapette.ui.art.signs import pack_shape, suit_shape
from crapette.ui.art.stock import blank
from crapette.ui.art.style import HEIGHT, WIDTH, Size
from crapette.ui.art.vector import place, polar, render, star

_GOLD = "#e9c476"
_IVORY = "#fcf6e6"
_BORDER = 9
_SHARED = 3


class _Colourway(NamedTuple):
    deep: str
    ground: str
    light: str
    line: str = _GOLD


_COLOURWAYS = (
    _Colourway("#6e0f20", "#9e1b30", "#c43a48"),
    _Colourway("#10214d", "#1c3a7c", "#3a62b0"),
    _Colourway("#3a1450", "#5e2880", "#8549aa"),
    # No felt is ochre, so the shared back stands out on all of them.
    _Colourway("#7a4810", "#bd7f1e", "#dba43c", "#fff0c4"),
)


def _rosette(c: _Colourway) -> str:
    """Interlocking circles, whose overlaps make petals, with a spark at each centre."""
    petal = "a21 21 0 0 0 {0} {1}a21 21 0 0 0 {2} {3}Z"
    petals, sparks = [], []
    for row in range(4):
        for column in range(3):
            x, y = column * 42, row * 42
            for dx, dy in ((21, 21), (21, -21), (-21, 21), (-21, -21)):
                petals.append(f"M{x} {y}" + petal.format(dx, dy, -dx, -dy))
            for sx, sy in ((x + 21, y), (x, y + 21)):
                sparks.append(f"M{sx} {sy - 7}l2 5l5 2l-5 2l-2 5l-2-5l-5-2l5-2Z")
    return (
        f'<rect x="-100" y="-143" width="200" height="286" fill="{c.deep}"/>'
        f'<path d="{"".join(petals)}" fill="{c.ground}" stroke="{c.line}" stroke-width="1.1"/>'
        f'<path d="{"".join(sparks)}" fill="{c.line}"/>'
    )


def _sunburst(c: _Colourway) -> str:
    """Rays from the medallion, crossed by rings."""
    rays = "".join(f"M0 0L{polar(170, a - 2.5)}L{polar(170, a + 2.5)}Z" for a in range(90, 181, 10))
    fan = (
        f'<circle r="44" fill="{c.deep}" stroke="{c.line}" stroke-width="1.6"/>'
        f'<path d="{star(16, 39, 18)}" fill="{c.line}"/>'
        f'<circle r="20" fill="{c.ground}" stroke="{c.line}" stroke-width="1.6"/>'
    )
    return (
        f'<path d="{rays}" fill="{c.deep}"/>'
        + place(fan, 86, 129)
        + f'<path d="M0-122L80 0L0 122L-80 0Z" fill="{c.deep}" stroke="{c.line}" stroke-width="2"/>'
        f'<path d="M0-110L72 0L0 110L-72 0Z" fill="{c.light}"/>'
        f'<path d="M0-98L64 0L0 98L-64 0Z" fill="{c.ground}" stroke="{c.line}"/>'
        f'<path d="M0-86L9-62L0-48L-9-62ZM0 86L9 62L0 48L-9 62Z" fill="{c.line}"/>'
    )


def _scales(c: _Colourway) -> str:
    """Rows of fans that open towards each end."""
    ribs = "".join(f"M0 17L{polar(13, a)}" for a in (-64, -22, 22, 64))
    fan = (
        f'<circle r="17" fill="{c.ground}" stroke="{c.line}" stroke-width="1.2"/>'
        f'<circle r="13" fill="{c.deep}"/><path d="{ribs}" stroke="{c.light}" stroke-width="1.6"/>'
        f'<path d="M0-11l2.5 4l-2.5 4l-2.5-4Z" fill="{c.line}"/>'
    )
    rows = (
        place(fan, (column + row % 2 / 2) * 34, row * 17, turn=180)
        for row in range(8, 0, -1)
        for column in range(-(row % 2), 4 - row % 2)
    )
    return (
        "".join(rows)
        + f'<rect x="-100" y="-11" width="200" height="22" fill="{c.deep}" stroke="{c.line}" '
        f'stroke-width="1.6"/><path d="M-100 0H100" stroke="{c.line}" stroke-width="3"/>'
    )


_PATTERNS: dict[str, Callable[[_Colourway], str]] = {
    "sunburst": _sunburst,
    "rosette": _rosette,
    "scales": _scales,
}
"""Each need cover only the lower right quarter, which is mirrored to make the others."""
BACKS: tuple[str, ...] = tuple(_PATTERNS)


def _medallion(pack: int, c: _Colourway) -> str:
    if pack == _SHARED:
        centre = "".join(
            place(suit_shape(suit, c.deep), 14 * math.sin(angle), -14 * math.cos(angle), 0.17)
            for suit, angle in zip(
                (3, 2, 0, 1), (0, math.pi / 2, math.pi, -math.pi / 2), strict=True
            )
        )
    else:
        # The star and triangle are raised to their optical centres.
        centre = place(pack_shape(pack, c.ground), 0, (0, -1.8, -5)[pack], (0.38, 0.46, 0.4)[pack])
    return (
        f'<circle r="49" fill="{c.deep}" stroke="{c.line}" stroke-width="1.8"/>'
        f'<path d="{star(24, 45, 32)}" fill="{c.line}"/>'
        f'<circle r="32" fill="{c.deep}"/><circle r="29" fill="{_IVORY}"/>{centre}'
    )


def _frame(c: _Colourway) -> str:
    def ring(inset: float, colour: str, width: float) -> str:
        x, y = WIDTH / 2 - _BORDER - inset, HEIGHT / 2 - _BORDER - inset
        return (
            f'<rect x="{-x}" y="{-y}" width="{2 * x}" height="{2 * y}" rx="{max(1, 7 - inset)}" '
            f'fill="none" stroke="{colour}" stroke-width="{width}"/>'
        )

    return ring(3, c.deep, 9) + ring(6.5, c.line, 1.8)


@lru_cache(maxsize=2)
def _window(size: Size) -> pygame.Surface:
    """A mask that is opaque where the pattern shows, since the SVG loader has no clip paths."""
    shape = (
        f'<rect x="{_BORDER}" y="{_BORDER}" width="{WIDTH - 2 * _BORDER}" '
        f'height="{HEIGHT - 2 * _BORDER}" rx="7" fill="#fff"/>'
    )
    return render(shape, (0, 0, WIDTH, HEIGHT), size)


def back(design: str, pack: int, size: Size) -> pygame.Surface:
    """The back of a card from pack 0, 1 or 2, or the shared back (3) of packs shuffled together."""
    if design not in _PATTERNS or not 0 <= pack <= _SHARED:
        raise ValueError(f"no such back: design {design!r}, pack {pack}")
    return _printed_back(design, pack, size).copy()


@lru_cache(maxsize=4)
def _printed_back(design: str, pack: int, size: Size) -> pygame.Surface:
    c, printed = _COLOURWAYS[pack], pygame.Surface(size, pygame.SRCALPHA)
    (width, height), whole = size, printed.get_rect()

    def part(body: str, area: pygame.Rect) -> pygame.Surface:
        across, down = WIDTH / width, HEIGHT / height
        x, y = area.x * across - WIDTH / 2, area.y * down - HEIGHT / 2
        return render(body, (x, y, area.w * across, area.h * down), area.size)

    corner = whole.move(whole.center).clip(whole)
    ground = f'<circle r="{HEIGHT}" fill="{c.ground}"/>'
    quarter = part(ground + _PATTERNS[design](c) + _frame(c), corner)
    for left, top in product((True, False), repeat=2):
        at = 0 if left else corner.x, 0 if top else corner.y
        printed.blit(pygame.transform.flip(quarter, left, top), at)
    # The medallion has no symmetry, and this much holds it.
    middle = whole.inflate(-2 * (width * 6 // 25), -2 * (height * 8 // 25))
    printed.blit(part(_medallion(pack, c), middle), middle)
    printed.blit(_window(size), special_flags=pygame.BLEND_RGBA_MIN)
    card = blank(size).copy()
    card.blit(printed)
    return card
