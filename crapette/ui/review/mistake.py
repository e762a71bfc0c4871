"""One mistake on the table: first to be tried again, then with the coach's answer."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

import pygame

from crapette.coach.review.decisions import Mistake
from crapette.coach.review.retry import Retry, TryResult
from crapette.engine import END, UNDO, Hand
from crapette.play.setup import Setup
from crapette.play.stills import Still, stills_of_hand
from crapette.records import RecordedHand
from crapette.ui.app import App
from crapette.ui.app.sound import Cue
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.replay.buttons import SignButton, TwoLineButton, place_in_bar
from crapette.ui.replay.still_table import StillPanel
from crapette.ui.replay.takeover import take_over
from crapette.ui.review import review_words
from crapette.ui.review.retrying import RetrySource
from crapette.ui.table.layout import Layout
from crapette.ui.text import advice
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import DOT
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen, split
from crapette.ui.widgets.widgets import Button, Widget


class MistakePanel(StillPanel):
    height = 92
    source: RetrySource

    def __init__(
        self,
        app: App,
        setup: Setup,
        hand: RecordedHand,
        mistakes: Sequence[Mistake],
        first: Mistake,
        on_answer: Callable[[Mistake], None],
    ) -> None:
        super().__init__(app, setup, Still.of(first.decision.position))
        self.source = RetrySource(app, setup, self.still)
        self.hand, self.mistakes, self.index = hand, mistakes, mistakes.index(first)
        self._on_answer = on_answer
        self.verdict: tuple[TryResult, float] | None = None
        self._judging: Future[tuple[TryResult, float]] | None = None
        self.played = TwoLineButton("", "", lambda: self._run(self.played))
        self.better = TwoLineButton(_("The coach’s line"), "", lambda: self._run(self.better))
        self._previous = SignButton(_("Previous mistake"), partial(self.step, -1), -1)
        self._next = SignButton(_("Next mistake"), partial(self.step, 1), 1)
        self._end = Button(_("End turn"), partial(self.source.request, END))
        self._undo = Button(_("Undo"), partial(self.source.request, UNDO))
        self._again = Button(_("Try again"), self.try_again)
        self._answer = Button(_("Show the answer"), self.answer, "primary")
        self._onward = Button("", self._go_on, "primary")
        hint = _("Play on from here. The hand counts as assisted.")
        self._take_over = Button(_("Take over"), self._play_on, hint=hint)
        self._back = Button(_("Back"), app.close)
        self._script: list[tuple[TwoLineButton, Still, float]] = []
        """What is still to be shown: whose line, the table, and for how long."""
        self._wait = 0.0
        self._placed: tuple[Pen, Layout] | None = None
        self.try_again(glide=False)

    @property
    def mistake(self) -> Mistake:
        return self.mistakes[self.index]

    @property
    def answered(self) -> bool:
        return self.source.retry is None

    @property
    def solved(self) -> bool:
        return self.verdict is not None and self.verdict[0] is TryResult.FOUND

    @property
    def busy(self) -> bool:
        return bool(self._script or self._judging)

    def widgets(self) -> list[Widget]:
        left, right = self._buttons()
        if self._placed:
            pen, layout = self._placed
            place_in_bar(pen, layout.bottom_bar, left, right, widest=240)
        lines = [self.played, self.better] if self.answered else []
        return [*lines, *left, *right]

    def first_focus(self) -> Widget | None:
        """No button has the focus while cards are being moved, so that the keys reach them."""
        if self.source.trying or self._judging:
            return None
        return self._onward if self.answered or self.solved else self._again

    def heading(self) -> str:
        decision, place = self.mistake.decision, f"{self.index + 1} / {len(self.mistakes)}"
        return DOT.join([place, review_words.when(self.setup, decision.turn, decision.seat)])

    def spoken(self) -> str:
        lines = (self.played.describe(), self.better.describe())
        return ". ".join([self.heading(), *(lines if self.answered else self._told())])

    def arrange(self, pen: Pen, layout: Layout) -> None:
        super().arrange(pen, layout)
        self._placed, self._strip = (pen, layout), pen.inset(layout.strip, 8, 4)
        self.played.area, self.better.area = split(self._strip, 2, pen.px(10))

    def draw(self, pen: Pen, about: Widget | None) -> None:
        super().draw(pen, about)
        if not self.answered:
            pen.plate(self._strip, theme.PANEL, theme.GOLD, radius=12, line=1.5)
            inside, (above, below) = pen.inset(self._strip, 16, 3), self._told()
            top = inside.move_to(h=min(inside.h // 2, pen.measure(above, Type.LABEL, inside.w)[1]))
            rest = pen.measure(below, Type.BODY, inside.w)[1]
            top.top += max(0, inside.h - top.h - rest) // 2
            pen.write(above, top, Type.LABEL, theme.GOLD_LIT)
            pen.write(below, top.move_to(top=top.bottom, h=min(rest, inside.bottom - top.bottom)))

    def update(self, seconds: float) -> None:
        retry = self.source.retry
        if retry and retry.finished and not (self.verdict or self._judging):
            self._judging = self.app.thinker.think(retry.verdict)
        if self._judging and self._judging.done():
            self.verdict, self._judging = self._judging.result(), None
            self.app.speak(" ".join(self._told()))
            if self.solved:
                self.app.sound(Cue.WIN)
                self._on_answer(self.mistake)
        self._wait -= seconds * self.source.speed
        if self._script and self._wait <= 0:
            line, still, self._wait = self._script.pop(0)
            self.played.marked, self.better.marked = line is self.played, line is self.better
            self.source.show(still)

    def shortcuts(self) -> dict[int, Callable[[], object]]:
        steps = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
        return {key: partial(self.step, way) for key, way in steps.items()}

    def step(self, way: int) -> None:
        if 0 <= self.index + way < len(self.mistakes):
            self.index += way
            self.try_again(glide=False)

    def try_again(self, *, glide: bool = True) -> None:
        decision, cost = self.mistake.decision, self.mistake.cost
        self.verdict, self._judging, self._script = None, None, []
        self._previous.enabled = self.index > 0
        self._next.enabled = self.index < len(self.mistakes) - 1
        self._onward.label = _("Next mistake") if self._next.enabled else _("Back to the review")
        self.played.label = _("In the game")
        self.played.label += DOT + review_words.change(-cost) if round(100 * cost) else ""
        self.played.detail = review_words.line(decision.position, decision.played)
        self.better.detail = advice.answer(self.mistake)
        self.better.hint = review_words.line(decision.position, self.mistake.better)
        self.source.set_up(Retry(self.mistake), glide=glide)
        self._start_afresh()

    def answer(self) -> None:
        self.source.retry = self._judging = None
        self._on_answer(self.mistake)
        self._run(self.better)
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Clear the focus, so that it does not stay on a button that the last stage had too."""
        if self._placed:
            self.app.scene.move_focus(None)
            self.app.speak(self.spoken())

    def _buttons(self) -> tuple[list[Button], list[Button]]:
        steps: list[Button] = [self._previous, self._next]
        self._answer.tone = "plain" if self.verdict else "primary"
        self._again.tone = "primary" if self.verdict and not self.solved else "plain"
        if self.answered:
            self._again.tone = "plain"
            return [*steps, self._again, self._take_over], [self._back, self._onward]
        if self.solved:
            return [*steps, self._again, self._answer], [self._back, self._onward]
        if self.verdict:
            return [*steps, self._answer], [self._back, self._again]
        self._end.enabled = self.source.trying
        retry = self.source.retry
        self._undo.enabled = self.source.trying and bool(retry and retry.plays)
        return [*steps, self._end, self._undo], [self._back, self._answer]

    def _told(self) -> tuple[str, str]:
        """What the strip says before the answer."""
        nudge = advice.nudge_after(self.mistake)
        if not self.verdict:
            task = nudge if self.mistake.is_skip else f"{_('Find a better line.')} {nudge}"
            return task, f"{self.played.label}{DOT}{self.played.detail}"
        reason = _("The coach’s line: {reason}").format(reason=self.better.detail)
        return review_words.verdict(*self.verdict), reason if self.solved else nudge

    def _run(self, line: TwoLineButton) -> None:
        """Show the line from the table before it."""
        decision, better, reason, _cost = self.mistake
        plays = decision.played if line is self.played else better
        # Ending the turn would wipe the marks off the cards that moved.
        shown = stills_of_hand(Hand(decision.position), [play for play in plays if play is not END])
        missed = (reason.card,) if self.mistake.is_skip and reason.card else ()
        self._script, self._wait = [], 0.0
        for still in shown:
            pause = timing.SHOW_PROOF if still is shown[0] else timing.REPLAY_STEP
            self._script.append((line, still._replace(spotlight=missed), pause))

    def _go_on(self) -> None:
        if self._next.enabled:
            self.step(1)
        else:
            self.app.close()

    def _play_on(self) -> None:
        take_over(self.app, self.setup, self.hand, self.mistake.decision.done)
