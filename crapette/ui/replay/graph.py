"""Each player's count through the hand, and the handle that scrubs through it."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect, Surface

from crapette.play.stills import Still
from crapette.ui.art import theme
from crapette.ui.art.vector import paint, render, svg
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Widget

INKS = (theme.GOLD_LIT, theme.ICE, theme.IVORY)
# Solid, dashed and dotted, so that colour is not the only difference.
_DASHES = ((), (3.5, 2.5), (0.5, 2.0))


@lru_cache(maxsize=8)
def line_key(seat: int, size: tuple[int, int], weight: int) -> Surface:
    """A piece of this seat's line, to stand beside its name."""
    points = [(weight, size[1] / 2), (size[0] - weight, size[1] / 2)]
    return svg(seat_line(seat, points, weight), size)


class Graph(Widget):
    def __init__(self, stills: Sequence[Still]) -> None:
        super().__init__(
            _("Each player’s count"),
            _("Left and right step, Page Up and Page Down go by turns, and Space plays."),
        )
        self.stills = stills
        self.at = 0
        self._highest = max(max(still.counts) for still in stills)
        self._plot = Rect()
        self._picture: Surface | None = None

    def place(self, pen: Pen, area: Rect) -> None:
        plot = pen.inset(area, 10, 7)
        if plot.size != self._plot.size:
            self._picture = None
        self.area, self._plot = area, plot

    def still_at(self, x: int) -> int:
        last = len(self.stills) - 1
        return max(0, min(last, round((x - self._plot.left) / self._plot.w * last)))

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.NIGHT, theme.EDGE if lit else theme.CONTROL)
        if self._picture is None:
            self._picture = self._lines(pen)
        pen.canvas.add(self._picture, self.area.topleft)
        x = self._point(self.at, 0)[0]
        handle = pen.inset(self.area, 0, 2).move_to(w=pen.px(2))
        pen.plate(handle.move_to(centerx=x), theme.IVORY, radius=1)
        for seat in range(len(self.stills[0].counts)):
            dot = pen.box(9, 9).move_to(center=self._point(self.at, seat))
            pen.plate(dot, INKS[seat], theme.NIGHT, radius=5)

    def _point(self, index: int, seat: int) -> tuple[float, float]:
        plot, count = self._plot, self.stills[index].counts[seat]
        across = index / max(1, len(self.stills) - 1)
        return plot.left + plot.w * across, plot.bottom - plot.h * count / self._highest

    def _lines(self, pen: Pen) -> Surface:
        plot, last = self._plot, len(self.stills) - 1
        # A point every few pixels is as much as can be seen, and keeps the dashes apart.
        indexes = [*range(0, last, max(1, last * pen.px(3) // plot.w)), last]
        floor = paint("fill", theme.CONTROL)
        body = f'<rect x="{plot.x}" y="{plot.bottom}" width="{plot.w}" height="1" {floor}/>'
        for seat in range(len(self.stills[0].counts)):
            body += seat_line(seat, [self._point(index, seat) for index in indexes], pen.px(2))
        return render(body, (*self.area.topleft, *self.area.size), self.area.size)


def seat_line(seat: int, points: Sequence[tuple[float, float]], weight: int) -> str:
    dashes = " ".join(f"{length * weight:.1f}" for length in _DASHES[seat]) or "none"
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return (
        f'<polyline points="{path}" fill="none" {paint("stroke", INKS[seat])}'
        f' stroke-width="{weight}" stroke-dasharray="{dashes}" stroke-linecap="round"'
        ' stroke-linejoin="round"/>'
    )
