"""The scale of a graph of percentages."""

from pygame import Rect

from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.text.naming import percent
from crapette.ui.widgets.pen import Pen


def scale_width(pen: Pen) -> int:
    return pen.measure(percent(1), Type.CAPTION)[0] + pen.px(10)


def draw_scale(pen: Pen, field: Rect, floor: float = 0) -> None:
    """Rule the field at `floor`, at 100% and half way, with the figures to its left."""
    label = Rect(0, 0, scale_width(pen), pen.line_height(Type.CAPTION))
    for share in (0, 0.5, 1):
        y = round(field.bottom - share * field.h)
        pen.plate(Rect(field.x, y - 1, field.w, max(3, pen.px(1))), theme.CONTROL, radius=1)
        label.midright = field.left - pen.px(8), y
        pen.write(percent(floor + share * (1 - floor)), label, Type.CAPTION, theme.MUTED, "right")
