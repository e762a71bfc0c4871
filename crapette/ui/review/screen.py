"""The review of a hand: its story, how its chances ran, and the moments that mattered."""

from collections.abc import Callable, Sequence
from functools import partial

from crapette.coach.habits.broken import habit_broken
from crapette.coach.habits.habit import Habit
from crapette.coach.review.moments import Moment
from crapette.coach.review.report import Review
from crapette.coach.review.story import Story
from crapette.play.setup import Setup
from crapette.records import RecordedHand
from crapette.ui.app import App, routes
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.review import story_words
from crapette.ui.review.chance_graph import ChanceGraph
from crapette.ui.review.figures import FiguresScreen
from crapette.ui.review.mistake import MistakePanel
from crapette.ui.review.moment_panel import Series, TurnPanel
from crapette.ui.review.story_plate import StoryPlate
from crapette.ui.review.tiles import MomentTile
from crapette.ui.text import habits
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget

_TALLEST_GRAPH = 330


class ReviewScreen(Form):
    def __init__(
        self, app: App, setup: Setup, hand: RecordedHand, replay: Callable[[int], None]
    ) -> None:
        """`replay` shows the hand after so many of its actions."""
        super().__init__(app)
        self.setup, self.hand, self._replay = setup, hand, replay
        self.job = app.reviewer.job(setup, hand)
        self.story: Story | None = None
        self.review: Review | None = None
        self.finished = False
        self.tiles: list[MomentTile] = []
        self.habit: Habit | None = None
        """The habit whose lesson the review points to."""
        self._catch_up()

    @property
    def busy(self) -> bool:
        return not self.finished

    @property
    def mistakes(self) -> list[Moment]:
        """The coached seats' own, among the moments shown."""
        moments = (tile.moment for tile in self.tiles)
        return [one for one in moments if one.mistake and one.seat in self.setup.coached]

    def title(self) -> str:
        return _("Review")

    def help(self) -> str:
        return _("This record cannot be opened") if self.finished and not self.story else ""

    def spoken(self) -> str:
        if self.story:
            return f"{self.title()}. {self.plate.describe()} {self.graph.describe()}"
        return super().spoken() if self.finished else f"{self.title()}. {self._working}"

    def first_focus(self) -> Widget:
        return self._actions[-1] if self._actions else self.back

    def enter(self) -> None:
        super().enter()
        self.job.watched = True

    def leave(self) -> None:
        super().leave()
        # The checking goes on while a moment is being watched.
        self.job.watched, self.job.awaited = False, self in self.app.scenes

    def update(self, seconds: float) -> None:
        begun, resting = self.story is not None, self.focus is self.first_focus()
        if self._catch_up():
            self.refresh()
            if resting:
                self.move_focus(self.first_focus())
            self.app.speak(
                self._news if begun and self.story else self.spoken(), interrupt=not begun
            )
        super().update(seconds)

    def rows(self) -> list[Line]:
        if not self.story:
            return []
        # With few tiles, the story and the graph take their room.
        lines, pen = [self.tiles[n : n + 2] for n in range(0, len(self.tiles), 2)], self.app.pen
        self.graph.least_height = min(self.room_left(pen, lines), pen.px(_TALLEST_GRAPH))
        return [[self.plate, self.graph], *lines]

    def footer(self) -> list[Widget]:
        if not self.story:
            return []
        buttons = [Button(_("Replay"), partial(self._replay, 0))]
        if self.review and FiguresScreen.has_any(self.review):
            figures = partial(FiguresScreen, self.app, self.setup, self.review)
            buttons.append(Button(_("Figures"), lambda: self.app.open(figures())))
        if self.habit:
            lesson = partial(self.app.go, routes.HabitLesson(self.habit))
            buttons.append(Button(_("Take the lesson"), lesson))
        if self.mistakes:
            return [*buttons, Button(_("Learn from the mistakes"), self._learn, "primary")]
        if self.tiles:
            return [*buttons, Button(_("Show the moments"), self.tiles[0].press, "primary")]
        buttons[0].tone = "primary"
        return [*buttons[1:], buttons[0]]

    def draw_body(self, pen: Pen) -> None:
        super().draw_body(pen)
        if not (self.story or self.finished):
            plate = pen.box(640, 130)
            pen.plate(plate, theme.PANEL, radius=12)
            said = pen.inset(plate, 20).move_to(top=plate.top + pen.px(14), h=pen.px(66))
            pen.write(self._working, said, Type.LABEL)
            track = pen.box(560, 12).move_to(top=said.bottom + pen.px(8))
            pen.progress(track, self.job.progress, theme.GOLD)

    @property
    def _working(self) -> str:
        return _("The coach is going through the hand…")

    @property
    def _news(self) -> str:
        """What the checking has added to the story."""
        assert self.story
        return f"{story_words.sentences(self.setup, self.story, self.review)[-1]} {self.plate.note}"

    def _catch_up(self) -> bool:
        """Take what the job has found since the last time, and say whether there was anything."""
        over, story = self.job.over, self.job.story
        if self.finished or (story is self.story and not over):
            return False
        if not over and self.story:
            return False  # The job is about to end, and the whole review comes with that.
        self.finished, self.review = over, self.job.review if over else None
        self.story = story if self.review or not over else None
        if self.story:
            self._build(self.story)
        return True

    def _build(self, story: Story) -> None:
        app, setup, moments = self.app, self.setup, story.moments
        sentences = story_words.sentences(setup, story, self.review)
        self.graph = ChanceGraph(setup, story, partial(self._open, moments))
        self.tiles = [
            MomentTile(app, setup, place + 1, moment, partial(self._open, moments, place))
            for place, moment in enumerate(moments)
        ]
        if not self.review:
            checking = _("The coach is still checking the play for mistakes…")
            self.plate = StoryPlate(sentences, checking, lambda: self.job.progress)
            return
        self.habit = self._habit_needed() if setup.here else None
        advice = _("A short lesson would help: {lesson}")
        note = advice.format(lesson=habits.title(self.habit)) if self.habit else ""
        self.plate = StoryPlate(sentences, note)

    def _habit_needed(self) -> Habit | None:
        """The habit whose breaking cost most. One whose lesson is done gives way to a new one."""
        costs: dict[Habit, float] = {}
        for one in filter(None, (moment.mistake for moment in self.mistakes)):
            if habit := habit_broken(one.decision.position, one.decision.played, one.better):
                costs[habit] = costs.get(habit, 0) + one.cost
        done = self.app.store.lessons.finished()
        return max(costs, key=lambda habit: (habit not in done, costs[habit]), default=None)

    def _learn(self) -> None:
        answered = {tile.moment.start for tile in self.tiles if tile.answered}
        new = (place for place, one in enumerate(self.mistakes) if one.start not in answered)
        self._open(self.mistakes, next(new, 0))

    def _open(self, moments: Sequence[Moment], place: int) -> None:
        assert self.story
        self._show(Series(self.setup, self.hand, self.story.timeline, moments, self._show), place)

    def _show(self, series: Series, place: int) -> None:
        moment = series.moments[place]

        def answered() -> None:
            for tile in self.tiles:
                tile.answered |= tile.moment is moment

        if moment.mistake:
            MistakePanel(self.app, series, place, answered).open()
        else:
            TurnPanel(self.app, series, place, self._replay).open()
