"""The review of a hand: how its chances ran, what decided it, and its turning points."""

from collections.abc import Callable
from functools import partial

from crapette.ai import Level
from crapette.coach.review.decisions import Mistake
from crapette.coach.review.report import Review
from crapette.play.setup import Setup
from crapette.records import RecordedHand
from crapette.ui.app import App
from crapette.ui.art import portraits, theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.review import review_words
from crapette.ui.review.balance import Balance
from crapette.ui.review.chance_graph import ChanceGraph
from crapette.ui.review.mistake import MistakePanel
from crapette.ui.review.turning_points import PointTile, TurningPoint, coached, turning_points
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget


class ReviewScreen(Form):
    def __init__(
        self, app: App, setup: Setup, hand: RecordedHand, replay: Callable[[int], None]
    ) -> None:
        """`replay` shows the hand after so many of its actions."""
        super().__init__(app)
        self.setup, self.hand, self._replay = setup, hand, replay
        self.job = app.reviewer.job(setup, hand)
        self.review: Review | None = None
        self.finished = False
        self.tiles: list[PointTile] = []
        self._panels: list[Widget] = []
        self._take_review()

    @property
    def busy(self) -> bool:
        return not self.finished

    @property
    def mistakes(self) -> list[Mistake]:
        return [tile.point.mistake for tile in self.tiles if tile.point.mistake]

    def title(self) -> str:
        return _("Review")

    def help(self) -> str:
        if not self.review:
            return _("This record cannot be opened") if self.finished else ""
        cause = review_words.cause(self.review)
        return cause if self._own else f"{cause} {_('The coach found no clear mistake.')}"

    def spoken(self) -> str:
        said = [panel.describe() for panel in self._panels] if self.finished else [self._working]
        return " ".join([super().spoken(), *said])

    def first_focus(self) -> Widget:
        return self._actions[-1] if self._actions else self.back

    def enter(self) -> None:
        super().enter()
        self.job.watched = True

    def leave(self) -> None:
        super().leave()
        self.job.watched = False

    def update(self, seconds: float) -> None:
        if self._take_review():
            self.refresh()
            self.move_focus(self.first_focus())
            self.app.speak(self.spoken())
        super().update(seconds)

    def rows(self) -> list[Line]:
        if not self.review:
            return []
        # With few tiles, the graph takes their room.
        lines = [self.tiles[n : n + 2] for n in range(0, len(self.tiles), 2)]
        self.graph.least_height = self.room_left(self.app.pen, lines)
        return [self._panels, *lines]

    def footer(self) -> list[Widget]:
        if not self.review:
            return []
        replay = partial(self._replay, 0)
        if not self._own:
            return [Button(_("Replay"), replay, "primary")]
        learn = Button(_("Learn from the mistakes"), self._learn, "primary")
        return [Button(_("Replay"), replay), learn]

    def draw_body(self, pen: Pen) -> None:
        super().draw_body(pen)
        if not self.finished:
            plate = pen.box(640, 260)
            pen.plate(plate, theme.PANEL, radius=12)
            face = portraits.character(Level.HARD, pen.px(104))
            pen.centred(face, (plate.centerx, plate.top + pen.px(78)))
            said = pen.inset(plate, 20).move_to(top=plate.top + pen.px(140), h=pen.px(66))
            pen.write(self._working, said, Type.LABEL)
            track = pen.box(560, 12).move_to(top=said.bottom + pen.px(8))
            pen.progress(track, self.job.progress, theme.GOLD)

    @property
    def _working(self) -> str:
        looking = _("The coach is going through the hand: {percent}%")
        return looking.format(percent=int(100 * self.job.progress))

    @property
    def _own(self) -> list[Mistake]:
        return [one for one in self.mistakes if one.decision.seat in coached(self.setup)]

    def _take_review(self) -> bool:
        if self.finished or not self.job.over:
            return False
        self.finished, self.review = True, self.job.review
        if review := self.review:
            app, setup = self.app, self.setup
            points = turning_points(review, setup)
            self.graph = ChanceGraph(setup, review, points, self._show)
            self._panels = [self.graph, Balance(app, setup, review)]
            self.tiles = [
                PointTile(app, setup, number, point, partial(self._show, point))
                for number, point in enumerate(points, start=1)
            ]
        return True

    def _learn(self) -> None:
        answered = [tile.point.mistake for tile in self.tiles if tile.answered]
        self._open(self._own, next((one for one in self._own if one not in answered), self._own[0]))

    def _show(self, point: TurningPoint) -> None:
        if point.mistake:
            self._open(self.mistakes, point.mistake)
        else:
            self._replay(point.done)

    def _open(self, mistakes: list[Mistake], first: Mistake) -> None:
        def answered(mistake: Mistake) -> None:
            for tile in self.tiles:
                tile.answered |= tile.point.mistake is mistake

        MistakePanel(self.app, self.setup, self.hand, mistakes, first, answered).open()
