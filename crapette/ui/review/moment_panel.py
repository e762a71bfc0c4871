"""A moment of a review on the table, with buttons that lead to the moments before and after it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from crapette.coach.review.moments import Moment
from crapette.coach.review.timeline import Timeline
from crapette.engine import END, Move, Position
from crapette.engine.actions import rearranges
from crapette.engine.events import CardMoved
from crapette.engine.hand import Played
from crapette.engine.turns import moved_event
from crapette.play.setup import Setup
from crapette.play.stills import Still
from crapette.records import RecordedHand
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.replay.buttons import SignButton, place_in_bar
from crapette.ui.replay.still_table import StillPanel
from crapette.ui.review import review_words, story_words
from crapette.ui.table.layout import Layout
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import DOT
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget

_UNHURRIED = 16
"""So many plays are shown at a replay's pace. More of them go faster, but at most twice as fast."""
_REARRANGING = 0.7


class Series(NamedTuple):
    """The moments that the panels step through, and what they need of the review."""

    setup: Setup
    hand: RecordedHand
    timeline: Timeline
    moments: Sequence[Moment]
    show: Callable[["Series", int], None]
    """Opens the panel for the moment at this place."""


class Shot(NamedTuple):
    still: Still
    seconds: float


def shots(start: Position, steps: Sequence[Played]) -> list[Shot]:
    """The table before the plays and after each. A last `end` would only wipe the marks off."""
    pace = timing.REPLAY_STEP * max(0.5, _UNHURRIED / max(_UNHURRIED, len(steps)))
    found = [Shot(Still.of(start), timing.SHOW_PROOF)]
    trail: tuple[CardMoved, ...] = ()
    for before, play, _revealed in steps[: -1 if steps and steps[-1].play is END else None]:
        table = before.position
        trail = tuple(moved for moved in trail if moved.seat == table.mover and play is not END)
        trail += (moved_event(table, play),) if isinstance(play, Move) else ()
        still = Still.of(table.after(play))._replace(trail=trail)
        found.append(Shot(still, pace * (_REARRANGING if rearranges(play) else 1)))
    return found


class MomentPanel(StillPanel):
    height = 92

    def __init__(self, app: App, series: Series, index: int) -> None:
        self.series, self.index, self.moment = series, index, series.moments[index]
        super().__init__(app, series.setup, Still.of(self.moment.position))
        self._previous = SignButton(_("Previous moment"), partial(self.step, -1), -1)
        self._next = SignButton(_("Next moment"), partial(self.step, 1), 1)
        self._previous.enabled, self._next.enabled = index > 0, index < len(series.moments) - 1
        self._back = Button(_("Back"), app.close)
        self._onward = Button(_("Back to the review"), app.close, "primary")
        if self._next.enabled:
            mistakes = all(one.mistake for one in series.moments)
            label = _("Next mistake") if mistakes else _("Next moment")
            self._onward = Button(label, partial(self.step, 1), "primary")
        self.script: list[Shot] = []
        """What is still to be shown."""
        self._wait = 0.0
        self._placed: tuple[Pen, Layout] | None = None

    @property
    def busy(self) -> bool:
        return bool(self.script)

    def buttons(self) -> tuple[list[Button], list[Button]]:
        """The buttons at the left of the bar, after the arrows, and those at its right."""
        raise NotImplementedError

    def told(self) -> tuple[str, str]:
        """The heading and the sentence in the strip."""
        raise NotImplementedError

    def widgets(self) -> list[Widget]:
        left, right = self.buttons()
        left = [self._previous, self._next, *left]
        if self._placed:
            pen, layout = self._placed
            place_in_bar(pen, layout.bottom_bar, left, right, widest=240)
        return [*left, *right]

    def heading(self) -> str:
        place = f"{self.index + 1} / {len(self.series.moments)}"
        return DOT.join([place, review_words.when(self.setup, self.moment)])

    def spoken(self) -> str:
        return ". ".join([self.heading(), *self.told()])

    def arrange(self, pen: Pen, layout: Layout) -> None:
        super().arrange(pen, layout)
        self._placed, self._strip = (pen, layout), pen.inset(layout.strip, 8, 4)

    def draw(self, pen: Pen, about: Widget | None) -> None:
        super().draw(pen, about)
        self.draw_strip(pen)

    def draw_strip(self, pen: Pen) -> None:
        pen.plate(self._strip, theme.PANEL, theme.GOLD, radius=12, line=1.5)
        inside, (above, below) = pen.inset(self._strip, 16, 3), self.told()
        top = inside.move_to(h=min(inside.h // 2, pen.measure(above, Type.LABEL, inside.w)[1]))
        rest = pen.measure(below, Type.BODY, inside.w)[1]
        top.top += max(0, inside.h - top.h - rest) // 2
        pen.write(above, top, Type.LABEL, theme.GOLD_LIT)
        pen.write(below, top.move_to(top=top.bottom, h=min(rest, inside.bottom - top.bottom)))

    def update(self, seconds: float) -> None:
        self._wait -= seconds * self.source.speed
        if self.script and self._wait <= 0:
            still, self._wait = self.script.pop(0)
            self.source.show(still)

    def shortcuts(self) -> dict[int, Callable[[], object]]:
        steps = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
        return {key: partial(self.step, way) for key, way in steps.items()}

    def step(self, way: int) -> None:
        if 0 <= self.index + way < len(self.series.moments):
            self.app.close()
            self.series.show(self.series, self.index + way)

    def play(self, script: Sequence[Shot]) -> None:
        self.script, self._wait = [*script], 0.0


class TurnPanel(MomentPanel):
    """A moment that is only watched: a turn or two as they were played, or the last table."""

    def __init__(self, app: App, series: Series, index: int, replay: Callable[[int], None]) -> None:
        super().__init__(app, series, index)
        self._again = Button(_("Show again"), self._show)
        self._replay = Button(_("Replay"), partial(replay, self.moment.start))
        self._show()

    def buttons(self) -> tuple[list[Button], list[Button]]:
        again = [self._again] if self.moment.steps else []
        return [*again, self._replay], [self._back, self._onward]

    def first_focus(self) -> Widget:
        return self._onward

    def told(self) -> tuple[str, str]:
        setup, moment = self.setup, self.moment
        title = story_words.title(setup, moment)
        sentence = story_words.sentence(setup, moment, self.series.timeline)
        change = review_words.change_in(setup, moment)
        if sentence == f"{title}.":
            return title, change[:1].upper() + change[1:]
        return DOT.join(filter(None, [title, change])), sentence

    def _show(self) -> None:
        self.play(shots(self.moment.position, self.moment.steps))
