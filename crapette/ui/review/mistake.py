"""One mistake on the table: first to be tried again, then with what each line leads to."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from crapette.coach.review.retry import Retry, TryResult
from crapette.engine import END, UNDO
from crapette.engine.hand import Played
from crapette.ui.app import App
from crapette.ui.app.sound import Cue
from crapette.ui.replay.buttons import TwoLineButton
from crapette.ui.replay.takeover import take_over
from crapette.ui.review import review_words
from crapette.ui.review.moment_panel import MomentPanel, Series, Shot, shots
from crapette.ui.review.retrying import RetrySource
from crapette.ui.table.layout import Layout
from crapette.ui.text import advice
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import DOT
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget

_PLAYED_SHARE = 0.42


class MistakePanel(MomentPanel):
    height = 100
    source: RetrySource

    def __init__(self, app: App, series: Series, index: int, on_answer: Callable[[], None]) -> None:
        super().__init__(app, series, index)
        assert self.moment.mistake
        self.mistake, self._on_answer = self.moment.mistake, on_answer
        self.source = RetrySource(app, self.setup, self.still)
        self.verdict: TryResult | None = None
        self._judging: Future[TryResult] | None = None
        self.played, self.better = (
            TwoLineButton(*words, partial(self._run, better))
            for better, words in enumerate(review_words.both_lines(self.mistake))
        )
        self.better.hint = review_words.line(self.moment.position, self.mistake.better)
        self._then_better = False
        """Whether the coach's line is to be shown after the one that is on show."""
        self._end = Button(_("End turn"), partial(self.source.request, END))
        self._undo = Button(_("Undo"), partial(self.source.request, UNDO))
        self._again = Button(_("Try again"), self.try_again)
        self._answer = Button(_("Show the answer"), self.answer, "primary")
        hint = _("Play on from here. The hand counts as assisted.")
        play_on = partial(take_over, app, self.setup, series.hand, self.moment.start)
        self._take_over = Button(_("Take over"), play_on, hint=hint)
        self.try_again(glide=False)

    @property
    def answered(self) -> bool:
        return self.source.retry is None

    @property
    def solved(self) -> bool:
        return self.verdict is TryResult.FOUND

    @property
    def busy(self) -> bool:
        return bool(self.script or self._then_better or self._judging)

    def widgets(self) -> list[Widget]:
        return [*([self.played, self.better] if self.answered else []), *super().widgets()]

    def buttons(self) -> tuple[list[Button], list[Button]]:
        self._answer.tone = "plain" if self.verdict else "primary"
        self._again.tone = "primary" if self.verdict and not self.solved else "plain"
        if self.answered:
            self._again.tone = "plain"
            return [self._again, self._take_over], [self._back, self._onward]
        if self.solved:
            return [self._again, self._answer], [self._back, self._onward]
        if self.verdict:
            return [self._answer], [self._back, self._again]
        self._end.enabled = self.source.trying
        retry = self.source.retry
        self._undo.enabled = self.source.trying and bool(retry and retry.plays)
        return [self._end, self._undo], [self._back, self._answer]

    def first_focus(self) -> Widget | None:
        """No button has the focus while cards are being moved, so that the keys reach them."""
        if self.source.trying or self._judging:
            return None
        return self._onward if self.answered or self.solved else self._again

    def told(self) -> tuple[str, str]:
        if self.answered:
            return self.played.describe(), self.better.describe()
        mistake, nudge = self.mistake, advice.nudge(self.mistake.reason)
        if not self.verdict:
            task = nudge if mistake.is_skip else f"{_('Find a better line.')} {nudge}"
            played = review_words.line(self.moment.position, mistake.decision.played)
            return task, DOT.join([_("In the game"), played])
        reason = _("The coach’s line: {reason}").format(reason=review_words.answer(mistake))
        return review_words.verdict(self.verdict), reason if self.solved else nudge

    def arrange(self, pen: Pen, layout: Layout) -> None:
        super().arrange(pen, layout)
        strip = self._strip
        self.played.area = strip.move_to(w=int(strip.w * _PLAYED_SHARE))
        rest = strip.w - self.played.area.w - pen.px(10)
        self.better.area = strip.move_to(w=rest).move_to(right=strip.right)

    def draw_strip(self, pen: Pen) -> None:
        if not self.answered:
            super().draw_strip(pen)

    def update(self, seconds: float) -> None:
        retry = self.source.retry
        if retry and retry.finished and not (self.verdict or self._judging):
            self._judging = self.app.thinker.think(retry.verdict)
        if self._judging and self._judging.done():
            self.verdict, self._judging = self._judging.result(), None
            self.app.speak(" ".join(self.told()))
            if self.solved:
                self.app.sound(Cue.WIN)
                self._on_answer()
        if self._then_better and not self.script and self._wait <= 0:
            self._run(better=True)
        super().update(seconds)

    def try_again(self, *, glide: bool = True) -> None:
        self.verdict, self._judging, self.script, self._then_better = None, None, [], False
        self.source.set_up(Retry(self.mistake), glide=glide)
        self._start_afresh()

    def answer(self) -> None:
        """Show the coach's line. What it prevents, if that is its point, is shown first."""
        self.source.retry = self._judging = None
        self._on_answer()
        found = self.mistake.consequence
        prevents = found is not None and not found.measure.own
        self._run(better=not prevents)
        self._then_better = prevents
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Clear the focus, so that it does not stay on a button that the last stage had too."""
        if self._placed:
            self.app.scene.move_focus(None)
            self.app.speak(self.spoken())

    def _run(self, better: int) -> None:
        """Show one of the two lines from the table before it, and what follows from it."""
        self.played.marked, self.better.marked = not better, bool(better)
        self._then_better = False
        mistake = self.mistake
        if found := mistake.consequence:
            steps = [*(found.better if better else found.played)]
        else:
            steps, state = [], mistake.decision.state
            for play in mistake.better if better else mistake.decision.played:
                steps.append(Played(state, play, revealed=False))
                state = state._replace(position=state.position.after(play))
        missed = (mistake.reason.card,) if mistake.is_skip and mistake.reason.card else ()
        *script, last = (
            Shot(still._replace(spotlight=missed), seconds)
            for still, seconds in shots(steps[0].before.position, steps)
        )
        self.play([*script, last._replace(seconds=timing.SHOW_MISSED)])
