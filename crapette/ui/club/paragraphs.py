"""Paragraphs with gaps between them, which shrink together when their box is too low."""

from collections.abc import Sequence

from pygame import Rect

from crapette.ui.widgets.pen import Paragraph, Pen
from crapette.ui.widgets.text import Align

_GAP = 8


def spaced_heights(pen: Pen, paragraphs: Sequence[Paragraph], width: int) -> list[int]:
    return [pen.stack_height([one], width) + pen.px(_GAP) * bool(one[0]) for one in paragraphs]


def write_spaced(pen: Pen, paragraphs: Sequence[Paragraph], area: Rect, align: Align) -> None:
    heights = spaced_heights(pen, paragraphs, area.w)
    share = min(1.0, area.h / sum(heights))
    line = area.move_to(top=area.centery - int(sum(heights) * share) // 2, h=0)
    for (words, style, ink), height in zip(paragraphs, heights, strict=True):
        line = line.move_to(top=line.bottom, h=int(height * share))
        if words:
            pen.write(words, line, style, ink, align)
