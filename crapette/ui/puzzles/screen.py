"""The kinds of puzzle, with how far the player has come in each."""

from collections.abc import Callable
from functools import lru_cache, partial

from pygame import Rect, Surface

from crapette.coach.puzzles.collection import collection
from crapette.coach.puzzles.order import Series, beginning_with
from crapette.coach.puzzles.puzzle import KINDS, MOST_STARS, Goal, Grade
from crapette.play import daily
from crapette.ui.app import App
from crapette.ui.art import theme, trophies
from crapette.ui.art.deck import Look
from crapette.ui.art.examples import example
from crapette.ui.art.theme import Type
from crapette.ui.forms.page import Page
from crapette.ui.puzzles import puzzle_words
from crapette.ui.puzzles.opening import open_daily, open_next, open_own, own_mistakes, todays_puzzle
from crapette.ui.text.i18n import _
from crapette.ui.widgets import emblems, shapes, typeset
from crapette.ui.widgets.choices import Choice
from crapette.ui.widgets.pen import Pen, split
from crapette.ui.widgets.tile import Picture, Tile
from crapette.ui.widgets.widgets import Button, Widget

_GAP, _TRACK, _TALLEST = 10, 22, 290
_CARDS = {Goal.RESERVE: "JC,4D,9S > _", Goal.LOAD: "8C > ~9C", Goal.TOUCH: "3H < !4H"}


class _Kind(Tile):
    """The tile for a kind of puzzle, with a bar for the share that is solved."""

    def __init__(
        self, label: str, press: Callable[[], object], picture: Picture, hint: str
    ) -> None:
        super().__init__(label, press, picture, hint=hint)
        self._part, self.tall = 0.0, 120

    def count(self, solved: int, total: int) -> None:
        self.detail = puzzle_words.progress(solved, total) if total else _("None yet")
        self._part = solved / max(1, total)
        self.enabled, self.ticked = total > 0, 0 < solved == total

    def draw(self, pen: Pen, lit: bool) -> None:
        super().draw(pen, lit)
        track = pen.inset(self.area, 22).move_to(h=pen.px(8))
        track.bottom = self.area.bottom - pen.px(14)
        pen.progress(track, self._part, theme.GOLD if self._part else theme.CONTROL)


class _Daily(Tile):
    """The tile for today's puzzle, with the stars that it has earned."""

    def __init__(self, app: App, then: Callable[[], None]) -> None:
        about = _("A new puzzle every day. Three stars for a shortest answer without a hint.")
        super().__init__(_("Daily puzzle"), partial(open_daily, app, then), self._leaf, hint=about)
        self._app, self.tall = app, 104
        self.count()

    def count(self) -> None:
        self._day = daily.today()
        self._stars = self._app.store.puzzles.stars_of_daily(self._day)
        self.detail = puzzle_words.grade_name(Series.of(todays_puzzle(self._app)).grade)
        self.ticked = self._stars > 0

    def describe(self) -> str:
        return f"{super().describe()}, {puzzle_words.stars(self._stars)}"

    def draw(self, pen: Pen, lit: bool) -> None:
        super().draw(pen, lit)
        stars = trophies.stars(self._stars, MOST_STARS, pen.px(_TRACK))
        pen.centred(stars, (self.area.centerx, self.area.bottom - pen.px(_TRACK - 4)))

    def _leaf(self, height: int) -> Surface:
        return emblems.calendar_leaf(self._day.day, height)


class PuzzlesScreen(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._kinds = {
            goal: _Kind(
                puzzle_words.title(goal),
                partial(self._play, goal),
                partial(_picture, goal, _("Touch!"), app.deck.look),
                puzzle_words.about(goal),
            )
            for goal in KINDS
        }
        self._mistakes = own_mistakes(app)
        self._own = _Kind(
            _("Your own mistakes"),
            partial(open_own, app, self._mistakes),
            partial(example, "-9S x !7H", look=app.deck.look),
            _("Find the plays that you missed in your latest hands."),
        )
        self._daily = _Daily(app, partial(self._play, None))
        self._tiles: list[Tile] = [self._daily, *self._kinds.values(), self._own]
        grades = [(grade, puzzle_words.grade_name(grade)) for grade in Grade]
        houses = [(False, _("Your own only")), (True, _("Open to all"))]
        self._grade = Choice(_("Difficulty"), grades, Grade.EASY, self._choose_series)
        self._houses = Choice(_("Houses to take from"), houses, False, self._choose_series)
        self._next = self.focus = Button(_("Next puzzle"), partial(self._play, None), "primary")
        self.widgets = [*self._tiles, self._grade, self._houses, self._next, self.back]

    def title(self) -> str:
        return _("Puzzles")

    def spoken(self) -> str:
        return f"{self.title()}. {self._total()}"

    def arrange(self, pen: Pen) -> None:
        self._count()
        body, gap = self.frame(pen, [self._next]), pen.px(_GAP)
        choices: list[Widget] = [self._grade, self._houses]
        heights = [choice.height(pen, body.w) for choice in choices]
        below = sum(heights) + gap * len(choices)
        row = body.move_to(h=min(body.h - below, pen.px(_TALLEST)))
        row.top += (body.h - below - row.h) // 2
        tiles = self._tiles
        for tile, area in zip(tiles, split(row, len(tiles), gap), strict=True):
            tile.place(pen, area)
        tallest = max(sum(tile.text_heights(pen, tile.area.w)) for tile in tiles)
        for tile in tiles:
            tile.words_height = tallest + pen.px(_TRACK)
        for choice, height in zip(choices, heights, strict=True):
            row = row.move_to(top=row.bottom + gap, h=height)
            choice.place(pen, row)

    def enter(self) -> None:
        super().enter()
        self.move_focus(self._next)

    def draw_body(self, pen: Pen) -> None:
        about = self.hovered or self.focus
        room = self.foot.move_to(w=self._next.area.left - pen.px(_GAP) - self.foot.left)
        pen.write((about and about.hint) or self._total(), room, Type.BODY, align="left")

    def _count(self) -> None:
        progress, usual = self.app.store.puzzles.progress(), self.app.store.setups.usual().rules
        shared = progress.shared_houses
        series = Series(progress.grade, usual.take_from_every_house if shared is None else shared)
        self._series, self._solved = series, progress.solved
        self._stars = [progress.stars[one.id] for one in collection() if one.id in progress.stars]
        self._daily.count()
        self._grade.chosen = list(Grade).index(series.grade)
        self._houses.chosen = int(series.shared_houses)
        for goal, tile in self._kinds.items():
            ids = {one.id for one in collection() if one.goal is goal and Series.of(one) == series}
            tile.count(len(ids & self._solved), len(ids))
        self._own.count(sum(one.id in self._solved for one in self._mistakes), len(self._mistakes))

    def _total(self) -> str:
        solved = len(self._stars)
        said = _("Solved in all: {solved} of {total}").format(
            solved=solved, total=len(collection())
        )
        stars = puzzle_words.stars(sum(self._stars), MOST_STARS * solved)
        return f"{said}  ·  {stars}" if solved else said

    def _choose_series(self, _value: object) -> None:
        grade = list(Grade)[self._grade.chosen]
        self.app.store.puzzles.choose_series(grade, bool(self._houses.chosen))
        self.arrange(self.app.pen)

    def _play(self, goal: Goal | None) -> None:
        puzzles = [puzzle for puzzle in collection() if goal in (None, puzzle.goal)]
        if goal and self._kinds[goal].ticked:
            # All of these are solved, so the same series is played again.
            puzzles = [puzzle for puzzle in puzzles if Series.of(puzzle) == self._series]
        open_next(self.app, beginning_with(self._series, puzzles))


@lru_cache(maxsize=2 * len(KINDS))
def _picture(goal: Goal, call: str, look: Look, height: int) -> Surface:
    picture = example(_CARDS[goal], height, look).copy()
    if goal is Goal.TOUCH:
        words = typeset.picture(call, "Bold", height // 5, theme.IVORY, 0)
        area = Rect(0, 0, words.width + height // 4, height // 3)
        area.midbottom = picture.get_rect().midbottom
        picture.blit(shapes.plate(area.size, height // 10, theme.CRIMSON, theme.IVORY), area)
        picture.blit(words, words.get_rect(center=area.center))
    return picture
