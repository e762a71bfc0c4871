"""The chance to win through a hand, with its turning points marked."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from pygame import Rect, Surface

from crapette.coach.review.report import Review
from crapette.play.setup import Setup
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.art.vector import paint, render, stroke
from crapette.ui.replay.graph import seat_line
from crapette.ui.review.turning_points import BADGE, TurningPoint, coached, draw_badge
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import percent
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.percent_scale import draw_scale, scale_width
from crapette.ui.widgets.widgets import Widget


class ChanceGraph(Widget):
    """With two seats the graph has one line, and with three a line for each."""

    def __init__(
        self,
        setup: Setup,
        review: Review,
        points: Sequence[TurningPoint],
        choose: Callable[[TurningPoint], object],
    ) -> None:
        self.seat, self._three = coached(setup)[0], len(setup.players) > 2
        title = _("Chance to win: {name}").format(name=naming.player_name(setup, self.seat))
        if naming.is_you(setup, self.seat):
            title = _("Your chance to win")
        super().__init__(_("Each player’s chance to win") if self._three else title)
        self.review, self.points, self._choose = review, points, choose
        self.share, self.least_height = 1.7, 0
        self.badges: dict[int, int] = {}
        """The x of each turning point's badge, by the point's place in the list."""
        self._field = Rect()
        self._picture: Surface | None = None

    def describe(self) -> str:
        chances = [point.chances[self.seat] for point in self.review.points]
        during = chances[:-1] if self.review.result else chances
        said = _("{title}: {first} at the deal, {best} at best, {worst} at worst.")
        first, best, worst = map(percent, (during[0], max(during), min(during)))
        return said.format(title=self.label, first=first, best=best, worst=worst)

    def height(self, pen: Pen, width: int) -> int:
        return max(pen.px(190), self.least_height)

    def place(self, pen: Pen, area: Rect) -> None:
        self.area, inside = area, pen.inset(area, 16, 8)
        self._title = inside.move_to(h=pen.measure(self.label, Type.LABEL, inside.w)[1])
        self._lane = pen.px(BADGE * pen.text_scale**0.7 + 4)
        left = inside.left + scale_width(pen)
        top = self._title.bottom + self._lane + pen.px(4)
        field = Rect(left, top, inside.right - pen.px(6) - left, inside.bottom - pen.px(8) - top)
        if field.size != self._field.size:
            self._picture = None
        self._field = field
        self._spread_badges()

    def click(self, at: tuple[int, int]) -> None:
        if self.badges:
            self._choose(self.points[min(self.badges, key=lambda n: abs(self.badges[n] - at[0]))])

    def draw(self, pen: Pen, lit: bool) -> None:
        field, margin = self._field, pen.px(8)
        pen.plate(self.area, theme.PANEL, radius=12)
        pen.write(self.label, self._title, Type.LABEL, theme.GOLD_LIT, "left")
        draw_scale(pen, field)
        corner = field.left - margin, field.top - self._lane // 2
        if self._picture is None:
            self._picture = self._curves(pen, corner, margin)
        pen.canvas.add(self._picture, corner)
        for place, x in self.badges.items():
            draw_badge(pen, (x, corner[1] - pen.px(2)), place + 1, self.points[place])

    def _x(self, done: int) -> float:
        return self._field.left + self._field.w * done / max(1, self.review.points[-1].done)

    def _at(self, index: int, seat: int) -> tuple[float, float]:
        point = self.review.points[index]
        return self._x(point.done), self._field.bottom - self._field.h * point.chances[seat]

    def _spread_badges(self) -> None:
        """Place the badges of the largest swings, each as near its time as the others allow."""
        field, step = self._field, self._lane
        weightiest = sorted(range(len(self.points)), key=lambda n: -abs(self.points[n].change))
        self.badges, x = {}, field.left - step
        for place in sorted(weightiest[: field.w // step]):
            x = self.badges[place] = max(x + step, round(self._x(self.points[place].done)))
        x = field.right + step
        for place in reversed(self.badges):
            x = self.badges[place] = min(x - step, self.badges[place])

    def _curves(self, pen: Pen, corner: tuple[int, int], margin: int) -> Surface:
        field, indexes = self._field, range(len(self.review.points))
        seats = range(3) if self._three else [self.seat]
        path = "L".join("{:.1f} {:.1f}".format(*self._at(index, self.seat)) for index in indexes)
        last, fill = self._at(indexes[-1], self.seat)[0], paint("fill", (*theme.GOLD, 40))
        body = "" if self._three else f'<path d="M{path}H{last}V{field.bottom}H{field.x}Z" {fill}/>'
        for seat in seats:
            curve = [self._at(index, seat) for index in indexes]
            body += seat_line(seat * self._three, curve, pen.px(2))
        dones = [point.done for point in self.review.points]
        for place, badge in self.badges.items():
            point = self.points[place]
            # This is the first point of the graph that shows the change.
            index = min(bisect_right(dones, point.done), indexes[-1])
            x, y = self._at(index, point.seat if self._three else self.seat)
            ink = theme.ROSE if point.mistake else theme.ICE
            leader = f"M{badge} {corner[1]}L{x:.1f} {field.top + margin}V{y:.1f}"
            body += stroke(leader, (*ink, 150), pen.px(1))
            body += f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{pen.px(4.5)}" {paint("fill", ink)}/>'
        size = field.w + 2 * margin, field.bottom + margin - corner[1]
        return render(body, (*corner, *size), size)
