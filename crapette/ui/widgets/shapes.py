"""Anti-aliased plates and signs, drawn as vectors and cached."""

from functools import lru_cache
from itertools import product

import pygame
from pygame import Rect, Surface

from crapette.ui import art
from crapette.ui.art.style import Size
from crapette.ui.art.theme import Colour, Tint
from crapette.ui.art.vector import paint, stroke, svg

_SIGNS = {
    "previous": "M15 5L8 12L15 19",
    "next": "M9 5L16 12L9 19",
    "up": "M5 15L12 8L19 15",
    "glass": "M16.5 10A6.5 6.5 0 1 1 3.5 10A6.5 6.5 0 1 1 16.5 10M15 15L21 21",
    "down": "M5 9L12 16L19 9",
    "minus": "M6 12H18",
    "plus": "M6 12H18M12 6V18",
    "tick": "M5 12.5L10 17.5L19 7",
    "again": "M19 12A7 7 0 1 1 16 6.3M16.6 2.4L16.6 6.8L12.2 6.8",
    "undo": "M9 4L4 9L9 14M4 9H14A5.5 5.5 0 0 1 14 20H10",
    "redo": "M15 4L20 9L15 14M20 9H10A5.5 5.5 0 0 0 10 20H14",
    "alert": "M12 4.5V13.5M12 19V19.2",
}


@lru_cache(maxsize=64)
def plate(
    size: Size, radius: int, fill: Colour | Tint, edge: Colour | Tint | None = None, line: int = 1
) -> Surface:
    """A rounded rectangle. Only its corners are drawn; the rest is stretched, which is quick."""
    corner = max(1, min(max(radius, line) + 1, (min(size) - 1) // 2))
    side = 2 * corner + 1
    inset = line / 2 if edge else 0
    outline = f'{paint("stroke", edge)} stroke-width="{line}"' if edge else ""
    small = svg(
        f'<rect x="{inset}" y="{inset}" width="{side - 2 * inset}" height="{side - 2 * inset}"'
        f' rx="{max(0, min(radius, corner) - inset)}" {paint("fill", fill)} {outline}/>',
        (side, side),
    )
    whole = Surface(size, pygame.SRCALPHA)
    across, down = (zip(_thirds(side, corner), _thirds(n, corner), strict=True) for n in size)
    for ((from_x, from_w), (x, w)), ((from_y, from_h), (y, h)) in product(across, down):
        if w > 0 and h > 0:
            part = small.subsurface(from_x, from_y, from_w, from_h)
            pygame.transform.scale(part, (w, h), whole.subsurface(Rect(x, y, w, h)))
    return whole


@lru_cache(maxsize=32)
def sign(name: str, side: int, colour: Colour) -> Surface:
    return svg(stroke(_SIGNS[name], colour, 3), (side, side), (24, 24))


@lru_cache(maxsize=64)
def suit_sign(suit: int, side: int, colour: Colour) -> Surface:
    return art.suit_sign(suit, side, colour)


def _thirds(length: int, corner: int) -> list[tuple[int, int]]:
    return [(0, corner), (corner, length - 2 * corner), (length - corner, corner)]
