"""A lesson at the real table: a game that takes only the one action that the coach waits for."""

from pygame import Rect

from crapette.ai import Level
from crapette.engine import END, TIMEOUT, UNDO, Action, Hand, Move, parse_action
from crapette.engine.events import TouchFailed
from crapette.play.game import Game
from crapette.play.setup import PROOF_SECONDS, Player, Setup
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.dialog import Dialog
from crapette.ui.game.local import LocalSource
from crapette.ui.game.result import ResultScreen
from crapette.ui.table import keys
from crapette.ui.table.layout import Layout
from crapette.ui.table.panel import Panel
from crapette.ui.table.scene import TableScene
from crapette.ui.table.source import (
    ActionTaken,
    Command,
    News,
    Offer,
    Request,
    RequestRefused,
    TableView,
)
from crapette.ui.text.i18n import _
from crapette.ui.tutorial.contents import lessons
from crapette.ui.tutorial.steps import LessonStep
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget

# Hard never lets a skip pass, which the lesson on being caught relies on.
_OPPONENT = Player(level=Level.HARD)
_NOT_NEEDED = (UNDO, Command.REDO, Command.HINT, Command.STYLE, Command.MOVES, Command.SPEED)
"""A lesson has no such buttons: each step has one right move, and marks it."""
_STRIP, _STRIP_GROWS = 84, 48
"""The strip has room for three lines, at any size of text."""


def start_tutorial(app: App, number: int = 0) -> None:
    """Open a lesson in the usual rules of whoever is playing."""
    source = LessonSource(app, number)
    app.go_home(then=TableScene(app, source, Coach(source)))


class LessonSource:
    def __init__(self, app: App, number: int) -> None:
        self.app, usual = app, app.store.setups.usual()
        self.setup = Setup(
            rules=usual.rules,
            players=(Player(app.profile.name), _OPPONENT),
            strict=usual.strict,
            slips=True,
            proof_seconds=PROOF_SECONDS[-1],
        )
        self.lessons, self.number, self.place = lessons(usual), number, 0
        # The lessons were laid out for the rules in effect, which play the same.
        position = self.lessons[number].position._replace(rules=usual.rules)
        self.game = Game(self.setup, hand=Hand(position, self.setup.options))
        self.local = LocalSource(app, self.game, lesson=True, result=_result)
        self._refusals: list[News] = []
        self._next: tuple[int, float] | None = None
        """The lesson that follows this one, and in how many seconds."""

    @property
    def step(self) -> LessonStep:
        step = self.lessons[self.number].steps[self.place]
        if not (self.app.by_keys and step.action):
            return step
        position, action = self.game.hand.position, parse_action(step.action)
        task = "" if self._next else keys.instruction(self.setup, position, action)
        return step._replace(task=task)

    @property
    def progress(self) -> float:
        counts = [len(lesson.steps) for lesson in self.lessons]
        return (sum(counts[: self.number]) + self.place + 1) / sum(counts)

    def view(self) -> TableView:
        view, wanted = self.local.view(), self._wanted
        offers = {ask: offer for ask, offer in view.offers.items() if ask not in _NOT_NEEDED}
        offers[END] = Offer.of(offers[END] is not Offer.DISABLED, lit=wanted is END)
        busy = view.busy or self._next is not None
        view = view._replace(offers=offers, prompt=self.step.task, picked_prompt="", busy=busy)
        return self.local.pointing(view, wanted)

    def request(self, request: Request) -> None:
        if request is Command.MENU:
            leave = (_("Leave"), self.app.go_home)
            body = _("You can start it again from the main menu.")
            self.app.open(Dialog(self.app, _("Leave the lesson?"), body, leave, _("Play on")))
        elif self._allows(request):
            self.local.request(request)
        elif request not in _NOT_NEEDED:
            by_keys = self.app.by_keys
            read = _("Read on, then press Enter.") if by_keys else _("Read on, then click Next.")
            self._refusals.append(RequestRefused(self.step.task or read, request))

    def update(self, seconds: float) -> None:
        self.local.update(seconds)
        if self._next and not self.game.hand.result:
            number, wait = self._next = self._next[0], self._next[1] - seconds
            if wait <= 0:
                start_tutorial(self.app, number)

    def take_news(self) -> list[News]:
        news, self._refusals = [*self._refusals, *self.local.take_news()], []
        for item in news:
            if not isinstance(item, ActionTaken):
                continue
            if any(isinstance(event, TouchFailed) for event in item.events):
                self._next = self.number, 0.0
            elif item.action == self._wanted:
                self.advance()
        return news

    def advance(self) -> None:
        if self.place + 1 == len(self.lessons[self.number].steps):
            self._next = self.number + 1, timing.FLIP
            return
        self.place += 1
        if self.step.computer:
            self.local.act(parse_action(self.step.computer))
        self.app.speak(self.step.spoken, interrupt=False)

    @property
    def _wanted(self) -> Action | None:
        return parse_action(self.step.action) if self.step.action and not self._next else None

    def _allows(self, request: Request) -> bool:
        if isinstance(request, Move):
            # An illegal move gets the engine's reason, but its advice on turning would fight ours.
            return str(request) == str(self._wanted) or bool(self.game.hand.refusal(request))
        return request in (self._wanted, TIMEOUT, Command.GO_ON)


class Coach(Panel):
    def __init__(self, source: LessonSource) -> None:
        self.source = source
        self.height = round(_STRIP + _STRIP_GROWS * (source.app.pen.text_scale - 1))
        self.onward = Button(_("Next"), source.advance, "primary")

    def widgets(self) -> list[Widget]:
        self.onward.enabled = not self.source.local.touch_under_way
        return [] if self.source.step.action else [self.onward]

    def first_focus(self) -> Widget | None:
        return None if self.source.step.action else self.onward

    def spoken(self) -> str:
        return self.source.step.spoken

    def arrange(self, pen: Pen, layout: Layout) -> None:
        self._panel = pen.inset(layout.strip, 6, 4)
        inside = pen.inset(self._panel, 16, 3)
        self._topic = inside.move_to(w=pen.px(190))
        self.onward.area = pen.box(124, 44).move_to(midright=inside.midright)
        self._says: Rect = inside.move_to(left=self._topic.right + pen.px(14)).clip(inside)

    def draw(self, pen: Pen, about: Widget | None) -> None:
        if self.source.game.hand.result:
            return  # The result's sheet may lie here, and says the same.
        step, topic = self.source.step, self._topic
        pen.plate(self._panel, theme.PANEL, theme.GOLD, radius=12, line=1.5)
        pen.write(step.topic, topic.move_to(h=topic.h - pen.px(14)), Type.HEADING, theme.GOLD)
        track = pen.box(150, 6).move_to(midbottom=(topic.centerx, topic.bottom - pen.px(8)))
        pen.progress(track, self.source.progress, theme.GOLD)
        taken = 0 if step.action else self.onward.area.w + pen.px(14)
        pen.write(step.says, self._says.move_to(w=self._says.w - taken), align="left")


def _result(app: App, game: Game) -> ResultScreen:
    """The result of the last lesson, which leads on to a first real game."""
    return ResultScreen(app, game, again=(_("Quick Play"), app.store.setups.usual().single_hand()))
