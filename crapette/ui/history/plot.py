"""A player's share of wins, or accuracy, over time."""

from collections.abc import Sequence
from datetime import datetime

from pygame import Rect

from crapette.storage.statistics import Tally
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.history.charts import Chart
from crapette.ui.text import dates
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.text.naming import percent
from crapette.ui.widgets.curve import curve
from crapette.ui.widgets.pen import Pen, trimmed
from crapette.ui.widgets.percent_scale import draw_scale, scale_width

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
            pen.write(_("A graph appears here after two hands."), inside, Type.BODY, theme.MUTED)
            return
        tall = pen.line_height(Type.CAPTION)
        field = trimmed(inside, left=scale_width(pen), top=tall // 2)
        field.size = field.w - pen.px(4), field.h - tall - pen.px(8)
        draw_scale(pen, field, self.floor)
        margin = pen.px(5)
        rates = tuple((rate - self.floor) / (1 - self.floor) for rate in self.rates)
        pen.canvas.add(curve(rates, field.size, margin), field.move(-margin, -margin).topleft)
        foot = field.move_to(top=inside.bottom - tall, h=tall)
        end = pen.write(self.ends[1], foot, Type.CAPTION, theme.MUTED, "right")
        foot.w = end.left - pen.px(10) - foot.left
        pen.write(self.ends[0], foot, Type.CAPTION, theme.MUTED, "left")
