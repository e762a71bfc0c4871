"""Each player's name and score."""

from pygame import Rect

from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.widgets.pen import Pen

_ARROW, _PADDING = 19, 11


def name_pill(pen: Pen, area: Rect, width: int) -> Rect:
    """The rounded plate behind a name, at the end of the area that is next to the portrait."""
    pill = pen.inset(area, 0, 3).move_to(w=min(width, area.w))
    if area.left > pen.window.centerx:
        pill.right = area.right
    return pill


def draw_pill(pen: Pen, pill: Rect, *, lit: bool = False) -> None:
    pen.plate(pill, theme.GOLD if lit else (255, 255, 255, 18), radius=15)


def name_width(pen: Pen, name: str, total: str) -> int:
    named = pen.measure(name, Type.LABEL)[0] + 1
    return pen.px(_ARROW) + named + _total_width(pen, total) + pen.px(_PADDING)


def draw_name(pen: Pen, pill: Rect, name: str, total: str, *, active: bool) -> None:
    draw_pill(pen, pill, lit=active)
    ink = theme.NIGHT if active else theme.IVORY
    if active:
        pen.sign("next", (pill.left + pen.px(10), pill.centery), ink, 15)
    left = pill.left + pen.px(_ARROW)
    inside = pill.move_to(left=left, w=pill.right - left - pen.px(_PADDING))
    pen.write(name, inside.move_to(w=inside.w - _total_width(pen, total)), Type.LABEL, ink, "left")
    if total:
        tall = pen.inset(inside, 0, -3)
        pen.write(total, tall, Type.HEADING, ink if active else theme.GOLD, "right")


def _total_width(pen: Pen, total: str) -> int:
    return pen.measure(total, Type.HEADING)[0] + pen.px(10) if total else 0
