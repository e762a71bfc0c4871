"""A few words beside a player's portrait."""

from functools import lru_cache

from pygame import Rect, Surface

from crapette.ui.art import theme
from crapette.ui.art.theme import Colour, Type
from crapette.ui.art.vector import paint, svg
from crapette.ui.table.layout import Layout
from crapette.ui.widgets.pen import Pen

_PADDING, _TAIL = 12, 12


def bubble_area(pen: Pen, layout: Layout, seat: int, words: str) -> Rect:
    """A bubble lies at its seat's end of the message row, or for the top seat on its name."""
    row, portrait = layout.message_row, layout.portraits[seat]
    if portrait.top >= row.bottom:
        return pen.inset(layout.name_plates[seat], 0, 2)
    width, height = pen.measure(words, Type.LABEL)
    box = Rect(0, 0, width + 2 * pen.px(_PADDING), height + pen.px(10))
    box.size = min(box.w, row.w // 3), min(box.h, row.h)
    return box.move_to(center=portrait.center).clamp(row)


def draw_bubble(pen: Pen, layout: Layout, seat: int, words: str, fill: Colour) -> Rect:
    box, side = bubble_area(pen, layout, seat, words), pen.px(_TAIL)
    leftward = layout.portraits[seat].centerx < box.centerx
    pen.centred(_tail(side, fill, leftward), box.midleft if leftward else box.midright)
    pen.plate(box, fill, radius=9)
    pen.write(words, pen.inset(box, _PADDING - 1), Type.LABEL, theme.NIGHT)
    return box


@lru_cache(maxsize=4)
def _tail(side: int, fill: Colour, leftward: bool) -> Surface:
    path = "M0 2L12 0V9Z" if leftward else "M12 2L0 0V9Z"
    return svg(
        f'<path d="{path}" {paint("fill", fill)}/>', (side * 3 // 2, side * 3 // 2), (12, 12)
    )
