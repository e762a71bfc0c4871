"""The chance to win through a hand, with its moments marked."""

from bisect import bisect_left
from collections.abc import Callable

from pygame import Rect, Surface

from crapette.coach.review.story import Story
from crapette.play.setup import Setup
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.art.vector import paint, render, stroke
from crapette.ui.replay.graph import seat_line
from crapette.ui.review.tiles import BADGE, draw_badge, ink_of
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import percent
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.percent_scale import draw_scale, scale_width
from crapette.ui.widgets.widgets import Widget


class ChanceGraph(Widget):
    """With two seats the graph has one line, and with three a line for each."""

    def __init__(self, setup: Setup, story: Story, choose: Callable[[int], object]) -> None:
        """`choose` is given the place of the moment whose badge is clicked."""
        self.seat, self._three = setup.coached[0], len(setup.players) > 2
        title = _("Chance to win: {name}").format(name=naming.player_name(setup, self.seat))
        if naming.is_you(setup, self.seat):
            title = _("Your chance to win")
        super().__init__(_("Each player’s chance to win") if self._three else title)
        self.timeline, self.moments, self._choose = story.timeline, story.moments, choose
        self.least_height = 0
        self.badges: dict[int, int] = {}
        """The x of each moment's badge, by the moment's place in the list."""
        self._field = Rect()
        self._picture: Surface | None = None

    def describe(self) -> str:
        chances = [point.chances[self.seat] for point in self.timeline.points]
        during = chances[:-1] if self.timeline.result else chances
        said = _("{title}: {first} at the deal, {best} at best, {worst} at worst.")
        first, best, worst = map(percent, (during[0], max(during), min(during)))
        return said.format(title=self.label, first=first, best=best, worst=worst)

    def height(self, pen: Pen, width: int) -> int:
        return max(pen.px(180), self.least_height)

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
            self._choose(min(self.badges, key=lambda n: abs(self.badges[n] - at[0])))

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
            draw_badge(pen, (x, corner[1] - pen.px(2)), place + 1, self.moments[place])

    def _x(self, done: int) -> float:
        return self._field.left + self._field.w * done / max(1, self.timeline.points[-1].done)

    def _at(self, index: int, seat: int) -> tuple[float, float]:
        point = self.timeline.points[index]
        return self._x(point.done), self._field.bottom - self._field.h * point.chances[seat]

    def _mark(self, place: int) -> int:
        """The point of the graph at which a moment has had its effect."""
        points, moment = self.timeline.points, self.moments[place]
        done = moment.turns[0].points[-1].done if moment.turns else moment.end
        return min(bisect_left(points, done, key=lambda point: point.done), len(points) - 1)

    def _spread_badges(self) -> None:
        """Place each badge as near its time as the others allow."""
        field, step = self._field, self._lane
        self.badges, x = {}, field.left - step
        for place in range(len(self.moments)):
            done = self.timeline.points[self._mark(place)].done
            x = self.badges[place] = max(x + step, round(self._x(done)))
        x = field.right + step
        for place in reversed(self.badges):
            x = self.badges[place] = min(x - step, self.badges[place])

    def _curves(self, pen: Pen, corner: tuple[int, int], margin: int) -> Surface:
        field, indexes = self._field, range(len(self.timeline.points))
        seats = range(3) if self._three else [self.seat]
        path = "L".join("{:.1f} {:.1f}".format(*self._at(index, self.seat)) for index in indexes)
        last, fill = self._at(indexes[-1], self.seat)[0], paint("fill", (*theme.GOLD, 40))
        body = "" if self._three else f'<path d="M{path}H{last}V{field.bottom}H{field.x}Z" {fill}/>'
        for seat in seats:
            curve = [self._at(index, seat) for index in indexes]
            body += seat_line(seat * self._three, curve, pen.px(2))
        for place, badge in self.badges.items():
            moment = self.moments[place]
            x, y = self._at(self._mark(place), moment.seat if self._three else self.seat)
            ink = ink_of(moment)
            leader = f"M{badge} {corner[1]}L{x:.1f} {field.top + margin}V{y:.1f}"
            body += stroke(leader, (*ink, 150), pen.px(1))
            body += f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{pen.px(4.5)}" {paint("fill", ink)}/>'
        size = field.w + 2 * margin, field.bottom + margin - corner[1]
        return render(body, (*corner, *size), size)
