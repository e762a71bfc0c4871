"""The height of one line of text."""

from crapette.ui.art.theme import Type
from crapette.ui.widgets.pen import Pen


def line_of(pen: Pen, style: Type) -> int:
    return pen.measure("x", style)[1]
