"""Learn to play: the first lesson, and a lesson in each habit of good play."""

from functools import partial
from itertools import chain

from pygame import Rect

from crapette.coach.habits.habit import Habit, habits_for
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.examples import example
from crapette.ui.art.theme import Type
from crapette.ui.forms.page import Page
from crapette.ui.text import habits
from crapette.ui.text.i18n import _
from crapette.ui.tutorial.contents import FIRST_COURSE
from crapette.ui.tutorial.opening import start_habit, start_tutorial
from crapette.ui.widgets import emblems
from crapette.ui.widgets.pen import Pen, split, trimmed
from crapette.ui.widgets.tile import Picture, Tile
from crapette.ui.widgets.widgets import Button

_GAP, _FIRST_WIDTH, _TALLEST = 10, 170, 500
_ROWS = 2
_CARDS = {
    Habit.RESERVE_FIRST: "=!7H > 8S",
    Habit.TURN_FIRST: "=#0 > !6C",
    Habit.LOAD_WITH_CARE: "8C > ~9C",
    Habit.BLOCK_THEIR_RESERVE: "8S,!7D x =7H",
    Habit.PLAY_ON: "~8H > 9C",
    Habit.ROOM_FOR_TURNED_CARD: "~QD > _",
    Habit.ROOM_FOR_RESERVE: "=5S > _",
    Habit.LEAVE_NO_HOUSE: "9H,!8C x _",
}


class _LessonTile(Tile):
    def describe(self) -> str:
        return _("{lesson}, finished").format(lesson=self.label) if self.ticked else self.label

    def draw(self, pen: Pen, lit: bool) -> None:
        super().draw(pen, lit)
        if self.ticked:
            # With large text, the picture reaches the corner and would hide the tick.
            pen.tick_badge(pen.inset(self.area, 8, 8))


class LearnScreen(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        look, usual = app.deck.look, app.store.setups.usual().rules
        self._first = _LessonTile(
            _("The basics"),
            partial(start_tutorial, app),
            partial(emblems.fan, look=look),
            hint=_("Learn the game at the table, step by step, by your usual rules."),
        )
        mine = habits_for(usual)
        self._tiles: dict[str, Tile] = {FIRST_COURSE: self._first}
        for habit in (*mine, *(habit for habit in Habit if habit not in mine)):
            self._tiles[habit] = self._tile(habit, partial(example, _CARDS[habit], look=look))
        self._headings = {
            0: _("Good habits, the most useful first"),
            len(mine): _("For other rules"),
        }
        """Each stands over the habit with this number."""
        self._next: Tile = self._first
        self._start = Button(_("Start the lesson"), lambda: self._next.press(), "primary")
        self.widgets = [*self._tiles.values(), self._start, self.back]

    def title(self) -> str:
        return _("Learn to play")

    def arrange(self, pen: Pen) -> None:
        self._tick()
        body, gap = self.frame(pen, [self._start]), pen.px(_GAP)
        body = body.move_to(h=min(body.h, pen.px(_TALLEST))).move_to(center=body.center)
        line = pen.line_height(Type.LABEL) + pen.px(4)
        self._first.place(pen, trimmed(body, top=line).move_to(w=pen.px(_FIRST_WIDTH)))
        bands = split(trimmed(body, left=self._first.area.w + 2 * gap), _ROWS, gap // 2, down=True)
        tiles = list(self._tiles.values())[1:]
        rows = (split(trimmed(band, top=line), len(tiles) // _ROWS, gap) for band in bands)
        for tile, area in zip(tiles, chain(*rows), strict=True):
            tile.place(pen, area)
        tallest = max(sum(tile.text_heights(pen, tile.area.w)) for tile in tiles)
        for tile in tiles:
            tile.words_height = tallest
        self._heading_areas = [
            Rect(area.left, area.top - line, body.right - area.left, line)
            for area in (tiles[number].area for number in self._headings)
        ]

    def enter(self) -> None:
        super().enter()
        self.move_focus(self._start)

    def draw_body(self, pen: Pen) -> None:
        for heading, area in zip(self._headings.values(), self._heading_areas, strict=True):
            pen.write(heading, area, Type.LABEL, theme.GOLD_LIT, "left")
        about = next((one for one in (self.hovered, self.focus) if one and one.hint), self._start)
        room = self.foot.move_to(w=self._start.area.left - pen.px(_GAP) - self.foot.left)
        pen.write(about.hint, pen.inset(room, 0, -6), Type.BODY, align="left")

    def _tile(self, habit: Habit, picture: Picture) -> Tile:
        start = partial(start_habit, self.app, habit)
        return _LessonTile(habits.title(habit), start, picture, hint=habits.advice(habit))

    def _tick(self) -> None:
        """Tick what is finished, and offer the next. Only a newcomer is offered the basics."""
        store = self.app.store
        finished = store.lessons.finished()
        for name, tile in self._tiles.items():
            tile.ticked = name in finished
        newcomer = not (finished or store.history.latest(1))
        tiles = [tile for tile in self._tiles.values() if newcomer or tile is not self._first]
        self._next = next((tile for tile in tiles if not tile.ticked), tiles[0])
        self._start.hint = _("Next lesson: {lesson}").format(lesson=self._next.label)
