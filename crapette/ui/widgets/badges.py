"""How a hand or a match ended, as a sign that does not rely on its colour."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect, Surface

from crapette.ui.art import theme
from crapette.ui.art.vector import paint, place, stroke, svg
from crapette.ui.widgets.pen import Pen

_SIGNS = {
    "won": "M5 12.5L10 17.5L19 7",
    "lost": "M6.5 6.5L17.5 17.5M17.5 6.5L6.5 17.5",
    "drawn": "M6 9H18M6 15H18",
    "resigned": "M7 20V5H18L15 9L18 13H7",
    "unfinished": "M5 12V12.1M12 12V12.1M19 12V12.1",
    "assisted": "M12 5V19M5 12H19",
    "late": "M12 4A8 8 0 1 0 12.1 4M12 8.5V12.5H15",
}
FILLS = {
    "won": theme.GOLD,
    "lost": theme.CRIMSON_LIT,
    "resigned": theme.CRIMSON_LIT,
    "drawn": theme.EDGE,
}


@lru_cache(maxsize=48)
def badge(name: str, side: int) -> Surface:
    fill, ink = FILLS.get(name, theme.NIGHT), theme.NIGHT if name == "won" else theme.IVORY
    rim = paint("stroke", FILLS.get(name, theme.MUTED))
    disc = f'<circle cx="16" cy="16" r="15" {paint("fill", fill)} {rim} stroke-width="1.5"/>'
    return svg(disc + place(stroke(_SIGNS[name], ink, 3.2), 4, 4), (side, side), (32, 32))


def draw_row(pen: Pen, names: Sequence[str], first: Rect) -> None:
    """Draw badges in a row that begins at the square `first`."""
    for number, name in enumerate(names):
        pen.centred(badge(name, first.h), first.move(number * (first.h + pen.px(4)), 0).center)
