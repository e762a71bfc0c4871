"""The frame that the table of an evening shares with that of a season."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from crapette.play.club.ranking import Entrant, Placing
from crapette.storage.evenings import entrant_of
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.club import entrants
from crapette.ui.club.paragraphs import spaced_heights, write_spaced
from crapette.ui.forms.dialog import draw_panel
from crapette.ui.forms.form import Form, Line
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing
from crapette.ui.widgets.flourish import Flourish
from crapette.ui.widgets.pen import Paragraph, Pen, split, trimmed
from crapette.ui.widgets.tile import Picture
from crapette.ui.widgets.widgets import Button, Widget

_CARD, _HEADS, _GAP = 286, 34, 8
_LOWEST_ROW, _TALLEST_ROW = 30, 52
_PLACE, _FACE, _TOTAL = 38, 46, 84
_WIDEST_COLUMN, _NARROWEST_NAME = 88, 176


class Summary(NamedTuple):
    """The card beside a table: who is ahead, and where the player stands."""

    picture: Picture
    headline: str
    standing: str = ""
    notes: str = ""
    progress: float | None = None
    """The share of the regulars' hands that are over, while the table waits for them."""


class Columns(NamedTuple):
    place: Rect
    face: Rect
    name: Rect
    points: list[Rect]
    total: Rect

    @staticmethod
    def of(pen: Pen, line: Rect, count: int) -> "Columns":
        place = line.move_to(w=pen.px(_PLACE))
        face = line.move_to(left=place.right, w=pen.px(_FACE))
        total = line.move_to(w=pen.px(_TOTAL)).move_to(right=line.right)
        room = total.left - face.right - pen.px(_NARROWEST_NAME)
        points = line.move_to(w=min(room, count * pen.px(_WIDEST_COLUMN))).move_to(right=total.left)
        left = face.right + pen.px(6)
        name = line.move_to(left=left, w=points.left - left)
        return Columns(place, face, name, split(points, count, 0), total)


class StandingsRow(Button):
    """One entrant. If there are hands to watch, a click on a figure opens that one."""

    def __init__(
        self,
        placing: Placing,
        figures: Sequence[str],
        total: str,
        spoken: str,
        watch: Callable[[int], object] | None = None,
    ) -> None:
        """`watch` takes the number of a column, from 0."""
        hint = _("Press Enter to watch these hands.") if watch else ""
        super().__init__(entrants.name(placing.entrant), lambda: watch and watch(0), hint=hint)
        self.placing, self.figures, self.total = placing, figures, total
        self._spoken, self._watch = spoken, watch
        self.is_mine, self.tall = False, 0
        self.best: Sequence[int | None] = ()
        """The highest figure of each column, which stands out."""

    def describe(self) -> str:
        place = self.placing.place
        said = (
            _("Place {place}").format(place=place) if place else "",
            self.label,
            entrants.kind(self.placing.entrant),
            _("Total: {points}").format(points=self.total) if self.total else "",
            self._spoken,
        )
        return ". ".join(filter(None, said))

    def height(self, pen: Pen, width: int) -> int:
        return self.tall

    def place(self, pen: Pen, area: Rect) -> None:
        self.area, self.columns = area, Columns.of(pen, area, len(self.figures))

    def click(self, at: tuple[int, int]) -> None:
        if self._watch:
            self._watch(self._column_at(at) or 0)

    def draw(self, pen: Pen, lit: bool) -> None:
        columns, placing, lit = self.columns, self.placing, lit and bool(self._watch)
        fill = theme.CONTROL if lit else theme.CHOSEN if self.is_mine else theme.PANEL
        pen.plate(self.area, fill, theme.GOLD if self.is_mine else None, radius=10, line=1.5)
        if lit and (column := self._column_at(self.pointer)) is not None:
            pen.plate(pen.inset(columns.points[column], 4, 3), theme.CONTROL_LIT)
        ink = theme.GOLD_LIT if placing.place == 1 else theme.IVORY
        pen.write(str(placing.place or ""), columns.place, Type.LABEL, ink)
        side = min(self.area.h - pen.px(2), columns.face.w - pen.px(4))
        pen.centred(entrants.face(placing.entrant, side), columns.face.center)
        name = pen.write(self.label, columns.name, Type.LABEL, align="left")
        kind, rest = entrants.kind(placing.entrant), trimmed(columns.name, left=name.w + pen.px(10))
        if kind and pen.measure(kind, Type.CAPTION)[0] <= rest.w:
            pen.write(kind, rest.move(0, pen.px(1)), Type.CAPTION, theme.FADED, "left")
        cells = zip(self.figures, placing.points, self.best, columns.points, strict=True)
        for figure, points, best, cell in cells:
            if points is None:
                pen.write(figure, cell, Type.BODY, theme.FADED)
            elif points == best:
                pen.write(figure, cell, Type.LABEL, theme.GOLD_LIT)
            else:
                pen.write(figure, cell, Type.BODY, theme.MUTED)
        pen.write(self.total, columns.total, Type.HEADING, ink)

    def _column_at(self, at: tuple[int, int]) -> int | None:
        cells = enumerate(zip(self.columns.points, self.placing.points, strict=True))
        under = (n for n, (cell, points) in cells if points is not None and cell.collidepoint(at))
        return next(under, None)


class StandingsScreen(Form):
    """A summary on the left, and the table on the right. Both follow the regulars' play."""

    centred = False
    starts_on_main_action = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._changes = app.club.changes
        self._flourish = Flourish(0, 0, 0)

    def read(self) -> tuple[Summary, list[StandingsRow]]:
        """Read the scores afresh."""
        raise NotImplementedError

    def draw_heads(self, pen: Pen, cells: Sequence[Rect]) -> None:
        """Draw the heads of the columns of points."""
        raise NotImplementedError

    @property
    def me(self) -> Entrant:
        return entrant_of(self.app.profile)

    @property
    def busy(self) -> bool:
        return self._changes != self.app.club.changes or self._flourish.busy

    def spoken(self) -> str:
        said = (self.title(), self.summary.headline, self.summary.standing, self.summary.notes)
        return "\n".join(filter(None, said))

    def celebrate(self) -> None:
        if not self.app.settings.reduced_motion:
            self._flourish = Flourish(60, 620, timing.WIN_FLOURISH, fall=46)

    def rows(self) -> list[Line]:
        pen, self._changes = self.app.pen, self.app.club.changes
        self.summary, self.table = self.read()
        each = (self.room_left(pen, []) + pen.px(_GAP)) // len(self.table) - pen.px(_GAP)
        columns = zip(*(row.placing.points for row in self.table), strict=True)
        best = [max((n for n in column if n is not None), default=None) for column in columns]
        for row in self.table:
            row.tall = min(max(each, pen.px(_LOWEST_ROW)), pen.px(_TALLEST_ROW))
            row.best, row.is_mine = best, row.placing.entrant == self.me
        return [*self.table]

    def frame(self, pen: Pen, actions: Sequence[Widget] = ()) -> Rect:
        body = super().frame(pen, actions)
        self._card = body.move_to(w=pen.px(_CARD))
        table = trimmed(body, left=self._card.w + pen.px(12))
        self._heads = table.move_to(h=pen.px(_HEADS))
        return trimmed(table, top=self._heads.h + pen.px(6))

    def update(self, seconds: float) -> None:
        self._flourish.update(seconds)
        if self._changes != self.app.club.changes:
            headline = self.summary.headline
            self.refresh()
            if self.summary.headline != headline:
                self.app.speak(self.spoken(), interrupt=False)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        self._flourish.draw(pen, self._card.center, clear_of=self._card)

    def draw_body(self, pen: Pen) -> None:
        super().draw_body(pen)
        row = next(row for row in self.table if row.area)
        heads = self._heads.move_to(w=row.area.w)
        columns = Columns.of(pen, heads, len(row.figures))
        pen.plate(heads, theme.NIGHT, radius=10)
        self.draw_heads(pen, columns.points)
        pen.write(_("Total"), columns.total, Type.CAPTION, theme.MUTED)
        _draw_summary(pen, self._card, self.summary)


def _draw_summary(pen: Pen, card: Rect, summary: Summary) -> None:
    draw_panel(pen, card)
    inside, bar = pen.inset(card, 14, 12), pen.px(20) * (summary.progress is not None)
    paragraphs: list[Paragraph] = [
        (summary.headline, Type.HEADING, theme.GOLD_LIT),
        (summary.standing, Type.LABEL, theme.IVORY),
        (summary.notes, Type.CAPTION, theme.MUTED),
    ]
    # The picture gives way to the words, and only then do they shrink.
    room, words = inside.h - bar, sum(spaced_heights(pen, paragraphs, inside.w))
    side = min(max(room - words, pen.px(72)), pen.px(190))
    picture = inside.move_to(top=inside.top + max(0, room - side - words) // 2, h=side)
    pen.centred(summary.picture(side), picture.center)
    below = inside.move_to(top=picture.bottom, h=min(words, room - side))
    write_spaced(pen, paragraphs, below, "centre")
    if summary.progress is not None:
        track = pen.inset(below, 20).move_to(top=below.bottom + bar // 2, h=bar // 2)
        pen.progress(track, summary.progress, theme.GOLD)
