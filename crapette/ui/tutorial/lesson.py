"""A lesson at the real table: a game that takes only the one action that the coach waits for."""

from collections.abc import Callable, Sequence

from crapette.ai import Level
from crapette.engine import END, TIMEOUT, UNDO, Action, Hand, Move, Touch, parse_action
from crapette.engine.events import TouchFailed, Undone
from crapette.engine.turns import moved_event
from crapette.play.game import Game
from crapette.play.setup import PROOF_SECONDS, Player, Setup
from crapette.ui.app import App
from crapette.ui.forms.dialog import Dialog
from crapette.ui.game.local import LocalSource
from crapette.ui.game.result import ResultScreen
from crapette.ui.table import keys
from crapette.ui.table.source import (
    ActionTaken,
    Command,
    News,
    NewsQueue,
    Offer,
    Request,
    RequestRefused,
    TableView,
)
from crapette.ui.text import narration
from crapette.ui.text.i18n import _
from crapette.ui.tutorial.steps import Course, Lesson, LessonStep
from crapette.ui.widgets import timing

# Hard never lets a skip pass, which the lesson on being caught relies on.
_OPPONENT = Player(level=Level.HARD)
_NOT_NEEDED = (UNDO, Command.REDO, Command.HINT, Command.STYLE, Command.MOVES, Command.SPEED)
"""A lesson has no such buttons: each step has one right move, and marks it."""


class LessonSource:
    def __init__(
        self, app: App, course: Course, number: int, open_lesson: Callable[[int], None]
    ) -> None:
        """`open_lesson` puts another lesson of the course in place of this one."""
        self.app, self.course, self.lessons = app, course, course.lessons
        self._open_lesson = open_lesson
        self.setup = Setup(
            rules=course.setup.rules,
            players=(Player(app.profile.name), _OPPONENT),
            strict=course.setup.strict,
            slips=True,
            proof_seconds=PROOF_SECONDS[-1],
        )
        self._news = NewsQueue()
        self._to_say = ""
        self._lay_out(number)

    def _lay_out(self, number: int) -> None:
        self.number, self.place = number, 0
        self._steps: Sequence[LessonStep] = self._lesson.steps
        self._asking = bool(self._lesson.wrong_steps)
        self._watched, self._wait = 0, 0.0
        """How many of the step's plays the computer has made, and the seconds to the next."""
        # The lessons were laid out for the rules in effect, which play the same.
        position = self._lesson.position._replace(rules=self.setup.rules)
        self.game = Game(self.setup, hand=Hand(position, self.setup.options))
        self.local = LocalSource(self.app, self.game, lesson=True, result=_result)
        self._next: tuple[int, float] | None = None
        """The lesson that follows this one, and in how many seconds."""

    @property
    def step(self) -> LessonStep:
        step = self._steps[self.place]
        if self._asking:
            return step._replace(task=_("Make the play that you think best."))
        if not (self.app.by_keys and step.action):
            return step
        position, action = self.game.hand.position, parse_action(step.action)
        task = "" if self._next else keys.instruction(self.setup, position, action)
        return step._replace(task=task)

    @property
    def progress(self) -> float:
        counts = [len(lesson.steps) for lesson in self.lessons]
        place = 0 if self._went_wrong else self.place
        return (sum(counts[: self.number]) + place + 1) / sum(counts)

    @property
    def onward_label(self) -> str:
        if self._went_wrong:
            return _("Try again")
        return _("Done") if self.progress == 1 else _("Next")

    def spoken(self) -> str:
        return f"{self.step.spoken} {self._marked_piles()}".strip()

    def view(self) -> TableView:
        view, marked = self.local.view(), self._marked
        offers = {ask: offer for ask, offer in view.offers.items() if ask not in _NOT_NEEDED}
        for ask in (END, Touch(0)):
            if ask in offers:
                offers[ask] = Offer.of(offers[ask] is not Offer.DISABLED, lit=marked == ask)
        if self._asking:
            offers[Command.HINT] = Offer.PLAIN
        view = view._replace(
            offers=offers,
            heading=self.course.heading or view.heading,
            prompt=self.step.task,
            picked_prompt="",
            busy=view.busy or self._next is not None or bool(self.step.watched),
        )
        return self.local.pointing(view, marked)

    def request(self, request: Request) -> None:
        if request is Command.MENU:
            leave = (_("Leave"), self.app.close)
            body = _("You can start it again from the main menu.")
            self.app.open(Dialog(self.app, _("Leave the lesson?"), body, leave, _("Play on")))
        elif self._asking and request is Command.HINT:
            self._asking = False
            self.app.speak(f"{self.step.task} {self._marked_piles()}")
        elif self._asking and str(request) == self._lesson.wrong_steps[0].action:
            self._steps, self._asking = self._lesson.wrong_steps, False
            self.local.request(request)
        elif self._allows(request):
            self.local.request(request)
        elif request not in _NOT_NEEDED:
            self._news.append(RequestRefused(self._instead(), request))

    def update(self, seconds: float) -> None:
        # A step's words wait for a frame, to come after those of the play that led to it.
        self.app.speak(self._to_say, interrupt=False)
        self._to_say = ""
        self.local.update(seconds)
        if self.step.watched:
            self._show_computer(seconds)
        if self._next and not self.game.hand.result:
            number, wait = self._next = self._next[0], self._next[1] - seconds
            if wait <= 0:
                self._go_to(number)

    def take_news(self) -> list[News]:
        news = [*self._news.take(), *self.local.take_news()]
        for item in news:
            if not isinstance(item, ActionTaken):
                continue
            if any(isinstance(event, TouchFailed) for event in item.events):
                self._next = self.number, 0.0
            elif item.action == self._wanted:
                self.advance()
        return news

    def advance(self) -> None:
        before, self._asking = self.step, False
        ahead = self._steps[self.place + 1 :]
        last_lesson = self.number + 1 == len(self.lessons) and not self._went_wrong
        if last_lesson and not any(step.action for step in ahead):
            self.app.store.lessons.finish(self.course.name)
        if not ahead:
            self._next = self.number + (not self._went_wrong), timing.FLIP
            return
        self.place += 1
        self._watched, self._wait = 0, timing.AGAIN_STEP
        if self.step.computer:
            self.local.act(parse_action(self.step.computer))
        said_already = self.step.says == before.says
        self._to_say = f"{self.step.task} {self._marked_piles()}" if said_already else self.spoken()

    @property
    def _lesson(self) -> Lesson:
        return self.lessons[self.number]

    @property
    def _went_wrong(self) -> bool:
        return self._steps is self._lesson.wrong_steps

    @property
    def _wanted(self) -> Action | None:
        action = self._steps[self.place].action
        return parse_action(action) if action and not self._next else None

    @property
    def _marked(self) -> Action | None:
        return None if self._asking else self._wanted

    def _go_to(self, number: int) -> None:
        if number == len(self.lessons):
            self.app.close()
        elif self.lessons[number].position == self._lesson.position:
            # The cards fly back, which shows that it is the same table.
            self._lay_out(number)
            self.local.take_news()
            self._news.append(ActionTaken(UNDO, [Undone()]))
            self._to_say = self.spoken()
        else:
            self._open_lesson(number)

    def _show_computer(self, seconds: float) -> None:
        # However fast the game is set to go, these plays are for following.
        self._wait -= seconds * min(timing.SPEEDS[self.app.settings.speed], timing.SPEEDS["normal"])
        if self._wait > 0:
            return
        self.local.act(parse_action(self.step.watched[self._watched]))
        self._watched, self._wait = self._watched + 1, timing.AGAIN_STEP
        if self._watched == len(self.step.watched):
            self.advance()

    def _marked_piles(self) -> str:
        """Where the marked move goes from and to, since a listener cannot see the marks."""
        if not isinstance(move := self._marked, Move):
            return ""
        return narration.happenings(self.setup, [moved_event(self.game.hand.position, move)])

    def _instead(self) -> str:
        if self._asking:
            return _("That is not the play that this lesson is after. Try another, or take a hint.")
        if self.step.watched:
            return self.step.says
        if self.step.task:
            return self.step.task
        by_keys = self.app.by_keys
        return _("Read on, then press Enter.") if by_keys else _("Read on, then click Next.")

    def _allows(self, request: Request) -> bool:
        if isinstance(request, Move):
            # An illegal move gets the engine's reason, but its advice on turning would fight ours.
            return str(request) == str(self._wanted) or bool(self.game.hand.refusal(request))
        return request in (self._wanted, TIMEOUT, Command.GO_ON)


def _result(app: App, game: Game) -> ResultScreen:
    """The result of the last lesson, which leads on to a first real game."""
    return ResultScreen(app, game, again=(_("Quick Play"), app.store.setups.usual().single_hand()))
