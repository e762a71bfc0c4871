"""The blank card and the shadow it casts."""

import math
from functools import lru_cache

import pygame

from crapette.ui.art.style import CORNER, HEIGHT, INDEX_STRIP, Size
from crapette.ui.art.vector import render

PANEL = (112, 266)
"""Size, in card units, of the picture between the index strips."""

_SHADOW_BLUR = 4  # Wider blurs are made at this radius and enlarged.


def edge_width(size: Size) -> float:
    return max(1.0, size[0] / 220)


def panel_rect(size: Size) -> pygame.Rect:
    """Where the picture goes: centred to the pixel and clear of both strips."""
    width, height = size
    x, y = math.ceil(width * INDEX_STRIP), round(height * (1 - PANEL[1] / HEIGHT) / 2)
    return pygame.Rect(x, y, max(1, width - 2 * x), max(1, height - 2 * y))


@lru_cache(maxsize=4)
def blank(size: Size) -> pygame.Surface:
    """Ivory stock with a fine edge. Shared: copy it before drawing on it."""
    width, height = size
    edge, radius = edge_width(size), CORNER * width
    body = (
        '<linearGradient id="ivory" gradientUnits="userSpaceOnUse" '
        f'x1="0" y1="0" x2="{width * 0.4}" y2="{height}">'
        '<stop offset="0" stop-color="#fffdf6"/><stop offset="1" stop-color="#f8f1df"/>'
        "</linearGradient>"
        f'<rect width="{width}" height="{height}" rx="{radius}" fill="#968c78"/>'
        f'<rect x="{edge}" y="{edge}" width="{width - 2 * edge}" height="{height - 2 * edge}" '
        f'rx="{max(0, radius - edge)}" fill="url(#ivory)"/>'
    )
    return render(body, (0, 0, width, height), size)


@lru_cache(maxsize=8)
def shadow(size: Size, blur: int, alpha: int = 255) -> pygame.Surface:
    """A soft black card shape, with a margin of twice `blur` on every side. It is shared."""
    width, height = size
    full = (width + 4 * blur, height + 4 * blur)
    shrink = max(1.0, blur / _SHADOW_BLUR)
    small = (max(1, round(full[0] / shrink)), max(1, round(full[1] / shrink)))
    shape = f'<rect width="{width}" height="{height}" rx="{CORNER * width}"/>'
    image = render(shape, (-2 * blur, -2 * blur, *full), small)
    if blur:
        # Two box blurs are close to a Gaussian and much cheaper.
        radius = min(blur, _SHADOW_BLUR)
        image = pygame.transform.box_blur(image, radius)
        if radius > 1:
            image = pygame.transform.box_blur(image, radius // 2)
    image.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.smoothscale(image, full)
