"""What a puzzle adds around the cards: its task, how it stands, and its buttons."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event

from crapette.coach.puzzles.attempt import TouchAttempt
from crapette.coach.puzzles.puzzle import MOST_STARS, Goal
from crapette.engine import UNDO, Touch
from crapette.engine.turns import moved_event
from crapette.ui.app.sound import Cue
from crapette.ui.art import theme, trophies
from crapette.ui.art.theme import Type
from crapette.ui.puzzles import puzzle_words
from crapette.ui.puzzles.source import PuzzleSource, PuzzleStage
from crapette.ui.table import keys
from crapette.ui.table.layout import Layout
from crapette.ui.table.panel import Panel
from crapette.ui.table.source import Command
from crapette.ui.text import narration
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing
from crapette.ui.widgets.flourish import Flourish
from crapette.ui.widgets.pen import Paragraph, Pen, trimmed
from crapette.ui.widgets.widgets import Button, Widget

_ACROSS, _DOWN, _GAP, _SIGN = 22, 9, 6, 44
_OVER = (PuzzleStage.STUCK, PuzzleStage.TOO_SOON, PuzzleStage.ANSWERED)


class PuzzleStatus(NamedTuple):
    headline: str
    detail: str
    sign: str = ""


class PuzzlePanel(Panel):
    def __init__(self, source: PuzzleSource, onward: Callable[[], object]) -> None:
        self.source, self.app = source, source.app
        self._call = partial(source.request, Touch(source.puzzle.seat))
        self._onward = onward
        self._layout: Layout | None = None
        self._flourish: Flourish | None = None
        self._make_buttons()
        self._said = self.status
        self.height = self._height(self.app.pen)

    @property
    def busy(self) -> bool:
        return bool(self._flourish and self._flourish.busy)

    @property
    def status(self) -> PuzzleStatus:
        source = self.source
        puzzle, attempt = source.puzzle, source.attempt
        match source.stage:
            case PuzzleStage.SOLVED:
                done = puzzle_words.success(puzzle, attempt.moves_made, source.stars)
                return PuzzleStatus(_("Solved. Well done!"), done)
            case PuzzleStage.STUCK:
                again = _("Undo that move, or try again from the start.")
                return PuzzleStatus(puzzle_words.dead_end(puzzle.goal), again, "undo")
            case PuzzleStage.TOO_SOON:
                soon = _("A little too soon: nothing had been missed yet.")
                return PuzzleStatus(soon, _("You may wait until the turn is over."), "again")
            case PuzzleStage.ANSWER:
                move = puzzle_words.answer_move(
                    attempt.position, puzzle.answer, source.answer_shown
                )
                return PuzzleStatus(move, _("Make the marked move yourself, or have it shown."))
            case PuzzleStage.ANSWERED:
                return PuzzleStatus(_("That is the answer."), _("Now try it yourself."), "again")
        return PuzzleStatus(self._task(), self._hint() or puzzle_words.rules_that_matter(puzzle))

    def widgets(self) -> list[Widget]:
        source = self.source
        if source.stage is not self._stage:
            self._change_stage()
        self._undo.enabled, self._nudge.enabled = source.may_undo, source.may_hint
        if self._step:
            self._step.enabled = source.may_call or self._stage is not PuzzleStage.WATCHING
        return [*filter(None, [self._step]), *self._bar, self._back]

    def first_focus(self) -> Widget | None:
        return self._step or next((one for one in self._bar if one.tone == "primary"), None)

    def spoken(self) -> str:
        headline, detail, _sign = self.status
        if self.source.stage is PuzzleStage.SOLVED:
            headline = f"{headline} {puzzle_words.stars(self.source.stars)}."
        return self._with_places(headline, detail)

    def arrange(self, pen: Pen, layout: Layout) -> None:
        self._layout = layout
        row, gap = pen.inset(layout.bottom_bar, 8, _GAP), pen.px(_GAP)
        self._back.area = row.move_to(w=self._back.width(pen, 100))
        right = row.right
        for button in reversed(self._bar):
            button.area = row.move_to(w=button.width(pen, 84)).move_to(right=right)
            right = button.area.left - gap
        self._plate = pen.inset(layout.strip, 6, 4)
        self._text_area = pen.inset(layout.strip, _ACROSS, _DOWN - 2)
        if self._step:
            area = pen.box(0, 46).move_to(w=self._step_width(pen))
            self._step.area = area.move_to(midright=self._text_area.midright)
            self._text_area.w -= area.w + 2 * gap

    def update(self, seconds: float) -> None:
        if self._flourish:
            self._flourish.update(seconds)
        said, self._said = self._said, self.status
        hinted = self.source.hints and said.headline == self._said.headline
        if said.headline != self._said.headline:
            self.app.speak(self.spoken(), interrupt=False)
        elif hinted and said.detail != self._said.detail:
            self.app.speak(self._with_places(self._said.detail), interrupt=False)

    def handle(self, event: Event) -> bool:
        source = self.source
        key = keys.touch_key(source.setup, source.puzzle.seat)
        if event.type == pygame.KEYDOWN and keys.meant(event) == key:
            self._call()
            return True
        return False

    def draw(self, pen: Pen, about: Widget | None) -> None:
        sign, room = self.status.sign, self._text_area
        solved = self._stage is PuzzleStage.SOLVED
        fill = theme.CHOSEN if solved else theme.PANEL
        pen.plate(self._plate, fill, theme.GOLD, radius=12, line=1.5)
        if solved:
            stars = trophies.stars(self.source.stars, MOST_STARS, pen.px(_SIGN))
            pen.centred(stars, (room.left + stars.width // 2, room.centery))
            room = trimmed(room, left=stars.width + pen.px(14))
        elif sign:
            disc = pen.box(_SIGN, _SIGN).move_to(midleft=room.midleft)
            pen.plate(disc, theme.ICE, radius=_SIGN / 2)
            pen.sign(sign, disc.center, theme.NIGHT, 28)
            room = room.move_to(left=disc.right + pen.px(14)).clip(room)
        pen.write_stack(self._paragraphs(), room)
        if self._flourish and self._layout:
            self._flourish.draw(pen, self._layout.area.center, self._plate)

    def _paragraphs(self) -> list[Paragraph]:
        status, ink = self.status, theme.ICE if self.source.hints else theme.IVORY
        return [(status.headline, Type.HEADING, theme.GOLD_LIT), (status.detail, Type.BODY, ink)]

    def _task(self) -> str:
        attempt = self.source.attempt
        if isinstance(attempt, TouchAttempt) and attempt.called:
            return _("Prove it: play the missed card to a foundation.")
        if isinstance(attempt, TouchAttempt) and not attempt.next_shown:
            return _("The turn is over. Now call Touch!")
        return puzzle_words.task(attempt.puzzle, attempt.position)

    def _hint(self) -> str:
        source = self.source
        attempt, way = source.attempt, source.way_on
        if not source.hints:
            return ""
        if source.pointed:
            return puzzle_words.try_move(attempt.position, source.pointed)
        if isinstance(attempt, TouchAttempt):
            return puzzle_words.touch_nudge(attempt.missed, plainly=source.hints > 1)
        if isinstance(way, tuple):
            return puzzle_words.nudge(attempt.puzzle.goal, attempt.position, way)
        too_many = _("There are too many ways from here for a hint. Try again from the start.")
        return too_many if way else ""

    def _with_places(self, *said: str) -> str:
        """Add the piles of the marked move to a text, since a listener cannot see the marks."""
        source = self.source
        moved = [moved_event(source.attempt.position, source.pointed)] if source.pointed else []
        return " ".join([*said, narration.happenings(source.setup, moved)]).strip()

    def _change_stage(self) -> None:
        self._make_buttons()
        # The second half of a double click was meant for a button that has gone.
        self.app.pointer.change_screen()
        self._flourish = None
        if self._stage is PuzzleStage.SOLVED:
            self.app.sound(Cue.PROVED)
            if not self.app.settings.reduced_motion:
                self._flourish = Flourish(28, 400, timing.BANNER)
        if self._layout:
            self.arrange(self.app.pen, self._layout)

    def _make_buttons(self) -> None:
        """Make new buttons for each stage, so that the focus goes to its main action."""
        source = self.source
        stage = self._stage = source.stage
        self._back = Button(_("Back"), self.app.close, sign="previous")
        self._undo = Button(_("Undo"), partial(source.request, UNDO))
        self._nudge = Button(_("Hint"), partial(source.request, Command.HINT))
        answer = Button(_("Show the answer"), source.show_answer)
        answer.enabled = stage is not PuzzleStage.ANSWER
        solved = stage is PuzzleStage.SOLVED
        self._bar = [
            self._undo,
            self._nudge,
            answer,
            Button(_("Try again"), source.restart, "primary" if stage in _OVER else "plain"),
            Button(_("Next puzzle"), self._onward, "primary" if solved else "plain"),
        ]
        self._step = self._steps().get(stage)

    def _steps(self) -> dict[PuzzleStage, Button]:
        """The button that stands beside the task, for each stage that has one."""
        return {
            PuzzleStage.READY: Button(_("Watch"), self.source.watch, "primary"),
            PuzzleStage.WATCHING: Button(_("Touch!"), self._call, "alarm"),
            PuzzleStage.ANSWER: Button(_("Show it"), self.source.next_of_answer, "primary"),
        }

    def _step_width(self, pen: Pen) -> int:
        return max(button.width(pen, 130) for button in self._steps().values())

    def _height(self, pen: Pen) -> int:
        """The units of height that the task needs in the narrowest window."""
        beside = self._step_width(pen) + pen.px(2 * _GAP)
        width = pen.px(theme.MIN_SIZE[0] - 2 * _ACROSS)
        width -= beside if self.source.puzzle.goal is Goal.TOUCH else 0
        return math.ceil(pen.stack_height(self._paragraphs(), width) / pen.unit) + 2 * _DOWN
