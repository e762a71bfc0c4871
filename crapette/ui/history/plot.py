"""A player's share of wins, or accuracy, over time."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from pygame import Rect, Surface

from crapette.storage.statistics import Tally
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.history.charts import Chart, percent
from crapette.ui.text import dates
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.widgets import shapes
from crapette.ui.widgets.line_height import line_of
from crapette.ui.widgets.pen import Pen

_MOST_POINTS = 120
_LEAST_SPAN = 10


class Plot(Chart):
    """Hands run left to right in the order played, so a month away leaves no gap."""

    def __init__(
        self, title: str, rates: Sequence[float], times: Sequence[datetime], floor: float = 0.0
    ) -> None:
        """`times` are those of the first and the last rate, and `floor` is the lowest shown."""
        super().__init__(title)
        self.rates, self.floor = tuple(rates), floor
        self.ends = [dates.day_of(time) for time in times]
        if self.ends[0] == self.ends[1]:
            self.ends = [dates.when(times[0]), dates.time_of(times[1])]

    @staticmethod
    def of_wins(tally: Tally) -> "Plot":
        span = max(_LEAST_SPAN, tally.hands // 200 * 10)
        # The first few hands swing between none and all, so a long history starts after them.
        first = span - 1 if tally.hands >= 3 * span else 0
        count = min(_MOST_POINTS, tally.hands - first)
        last = tally.hands - 1
        hands = [first + (last - first) * n // max(1, count - 1) for n in range(count)]
        title = ngettext(
            "Form: wins in the last {count} hand", "Form: wins in the last {count} hands", span
        )
        rates = [tally.win_rate(hand, span) for hand in hands]
        return Plot(title.format(count=span), rates, [tally.time(hand) for hand in (first, last)])

    def describe(self) -> str:
        return _("{title}: {first} at first, {last} now.").format(
            title=self.label, first=percent(self.rates[0]), last=percent(self.rates[-1])
        )

    def content_height(self, pen: Pen, width: int) -> int:
        return pen.px(184 - 100 * (pen.text_scale - 1))

    def draw_content(self, pen: Pen, inside: Rect) -> None:
        if len(self.rates) < 2:
            pen.write(_("A plot appears here after two hands."), inside, Type.BODY, theme.MUTED)
            return
        wide, tall = pen.measure(percent(1), Type.CAPTION)[0], line_of(pen, Type.CAPTION)
        field = Rect(inside.x + wide + pen.px(10), inside.y + tall // 2, 0, 0)
        field.size = (inside.right - pen.px(4) - field.x, inside.bottom - tall - field.y)
        field.h -= pen.px(8)
        for share in (0, 0.5, 1):
            y = round(field.bottom - share * field.h)
            pen.plate(Rect(field.x, y, field.w, max(3, pen.px(1))), theme.CONTROL, radius=1)
            label = Rect(inside.x, 0, wide + 1, tall).move_to(centery=y)
            pen.write(
                percent(self.floor + share * (1 - self.floor)),
                label,
                Type.CAPTION,
                theme.MUTED,
                "right",
            )
        margin = pen.px(5)
        rates = tuple((rate - self.floor) / (1 - self.floor) for rate in self.rates)
        pen.canvas.add(_curve(rates, field.size, margin), field.move(-margin, -margin).topleft)
        foot = field.move_to(top=inside.bottom - tall, h=tall)
        end = pen.write(self.ends[1], foot, Type.CAPTION, theme.MUTED, "right")
        foot.w = end.left - pen.px(10) - foot.left
        pen.write(self.ends[0], foot, Type.CAPTION, theme.MUTED, "left")


@lru_cache(maxsize=1)
def _curve(rates: tuple[float, ...], size: tuple[int, int], margin: int) -> Surface:
    width, height = size
    points = [
        (margin + width * n / (len(rates) - 1), margin + height * (1 - rate))
        for n, rate in enumerate(rates)
    ]
    line = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
    x, y = points[-1]
    return shapes.svg(
        f'<path d="{line}V{margin + height}H{margin}Z" {shapes.paint("fill", (*theme.GOLD, 36))}/>'
        f'<path d="{line}" fill="none" {shapes.paint("stroke", theme.GOLD)}'
        f' stroke-width="{margin * 0.45}" stroke-linejoin="round"/>'
        f'<circle cx="{x}" cy="{y}" r="{margin * 0.9}" {shapes.paint("fill", theme.GOLD_LIT)}/>',
        (width + 2 * margin, height + 2 * margin),
    )
