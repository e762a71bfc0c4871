"""Writing SVG fragments and turning them into pixels."""

import io
import math
import re
from functools import lru_cache

import pygame

from crapette.resources import ASSETS
from crapette.ui.art.style import Colour, Size
from crapette.ui.art.theme import Tint

Box = tuple[float, float, float, float]

_NAMESPACE = "http://www.w3.org/2000/svg"
# The sheets indent a top-level group by two spaces. Parsing them as XML would delay the menu.
_GROUP = re.compile(r'(?ms)^  <g id="([^"]+)".*?</g>(?=\s*?\n(?:  <[g!]|</svg>))')


def render(body: str, box: Box, size: Size) -> pygame.Surface:
    """Draw the part of `body` inside `box` (x, y, width, height), stretched to exactly `size`."""
    x, y, width, height = box
    # The loader keeps a view box's proportions, so the stretch has to be a transform.
    document = (
        f'<svg xmlns="{_NAMESPACE}" width="{size[0]}" height="{size[1]}">'
        f'<g transform="scale({size[0] / width:.6f} {size[1] / height:.6f}) translate({-x} {-y})">'
        f"{body}</g></svg>"
    )
    drawn = pygame.image.load_sized_svg(io.BytesIO(document.encode()), size)
    # The loader's byte order is not the window's, and would make every blit 30 times slower.
    return drawn.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


def svg(body: str, size: Size, box: Size | None = None) -> pygame.Surface:
    """Draw a body whose corner is the origin. Its units are pixels, unless it has a `box`."""
    return render(body, (0, 0, *(box or size)), size)


@lru_cache(maxsize=8)
def parts(sheet: str) -> dict[str, str]:
    """The top-level groups of assets/cards/`sheet`.svg by id, with `$names` for their colours."""
    text = (ASSETS / "cards" / f"{sheet}.svg").read_text(encoding="utf-8")
    return {group[1]: group[0] for group in _GROUP.finditer(text)}


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def paint(attribute: str, colour: Colour | Tint) -> str:
    opacity = colour[3] / 255 if len(colour) == 4 else 1
    return f'{attribute}="{css(colour[:3])}" {attribute}-opacity="{opacity:.3f}"'


def stroke(path: str, colour: Colour | Tint, width: float) -> str:
    """A line along the path, with round ends and corners."""
    line = f'stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="none" {paint("stroke", colour)} {line}/>'


def mix(colour: Colour, other: Colour, share: float) -> str:
    """`colour` moved by `share` of the way towards `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return css((red, green, blue))


def place(body: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x:.2f} {y:.2f}) rotate({turn}) scale({scale})">{body}</g>'


def polar(radius: float, degrees: float) -> str:
    """Path coordinates of a point, measured clockwise from twelve o'clock."""
    angle = math.radians(degrees)
    return f"{radius * math.sin(angle):.2f} {-radius * math.cos(angle):.2f}"


def star(points: int, outer: float, inner: float) -> str:
    """Path data for a star about the origin."""
    corners = (polar(inner if i % 2 else outer, i * 180 / points) for i in range(2 * points))
    return "M" + "L".join(corners) + "Z"
