"""The replay: step, scrub and autoplay through a recorded hand."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event

from crapette.engine import Touch
from crapette.play.stills import Still, stills_of_hand
from crapette.records import Record
from crapette.ui.app import App, routes
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.waiting import wait_for
from crapette.ui.replay.buttons import SignButton, place_in_bar
from crapette.ui.replay.captions import caption
from crapette.ui.replay.graph import Graph
from crapette.ui.replay.still_table import StillPanel
from crapette.ui.replay.takeover import take_over
from crapette.ui.table.layout import Layout
from crapette.ui.table.reporter import cue_for
from crapette.ui.text import dates, naming
from crapette.ui.text.i18n import _, pgettext
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget

_PACES = (1, 2, 4)
_STEP_KEYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.07


def open_hand(
    app: App, record: Record, number: int, done: int = 0, *, instead: "Replay | None" = None
) -> None:
    """Open the replay of a hand, at the table after its first `done` actions."""

    def show(stills: list[Still]) -> None:
        replay = Replay(app, record, number, stills)
        if instead:
            replay.carry_on_from(instead)
            app.close()
        replay.skip_to(done)
        replay.open()

    recorded = record.hands[number]
    wait_for(app, lambda: stills_of_hand(recorded.deal(record.setup), recorded.log), show)


class Replay(StillPanel):
    height = 68
    keyed = True

    def __init__(self, app: App, record: Record, number: int, stills: list[Still]) -> None:
        super().__init__(app, record.setup, stills[0])
        self.record, self.number, self.stills = record, number, stills
        self.playing = False
        self.pace = _PACES[0]
        self._wait = 0.0
        self._scrubbing = False
        self._held: int | None = None
        self.graph = Graph(stills)
        self.play = Button(pgettext("start the replay", "Play"), self.toggle, "primary")
        self._pace = Button("", self._change_pace, hint=_("How fast the replay plays"))
        self._backward = [
            SignButton(_("To the deal"), partial(self.go, 0), -1, bar=True),
            SignButton(_("A turn back"), partial(self.step_turn, -1), -1, 2),
            SignButton(_("A step back"), partial(self.step, -1), -1),
        ]
        self._forward = [
            SignButton(_("A step on"), partial(self.step, 1), 1),
            SignButton(_("A turn on"), partial(self.step_turn, 1), 1, 2),
            SignButton(_("To the end"), partial(self.go, len(stills) - 1), 1, bar=True),
        ]
        hint = _("Play on from here. The hand counts as assisted.")
        self._take_over = Button(_("Take over"), self.take_over, hint=hint)
        self._left = [*self._backward, self.play, *self._forward, self._pace]
        self._right = [
            self._take_over,
            Button(_("Review"), self.review),
            Button(_("Export"), partial(app.go, routes.Export(record))),
            Button(_("Back"), app.close),
        ]
        self._hands = [
            SignButton(_("Previous hand"), partial(self._open_hand, number - 1), -1),
            SignButton(_("Next hand"), partial(self._open_hand, number + 1), 1),
        ] * (len(record.hands) > 1)
        for button, other in zip(self._hands, (number - 1, number + 1), strict=False):
            button.enabled = 0 <= other < len(record.hands)
        self._first_focus: Widget = self.graph
        self._label()

    @property
    def at(self) -> int:
        return self.graph.at

    @property
    def busy(self) -> bool:
        return self.playing or self._held is not None

    def widgets(self) -> list[Widget]:
        return [self.graph, *self._left, *self._right, *self._hands]

    def first_focus(self) -> Widget:
        return self._first_focus

    def carry_on_from(self, other: "Replay") -> None:
        """Keep the pace, and the focus on the button that leads through the hands."""
        self.pace = other.pace
        button = self._hands[self.number > other.number]
        self._first_focus = button if button.enabled else self.graph
        self._label()

    def heading(self) -> str:
        parts = [naming.rules_name(self.setup.rules)]
        if self._hands:
            place = _("hand {number} of {count}")
            parts.append(place.format(number=self.number + 1, count=len(self.record.hands)))
        elif self.record.date:
            parts.append(dates.full(self.record.date))
        return "  ·  ".join([*parts, _("turn {number}").format(number=self.still.turn + 1)])

    def caption(self) -> str:
        said = caption(self.setup, self.still)
        if self.at == len(self.stills) - 1 and not self.still.result:
            said += "\n" + _("The record stops here.")
        return said

    def spoken(self) -> str:
        return f"{_('Replay')}. {self.heading()}. {self.caption()}"

    def arrange(self, pen: Pen, layout: Layout) -> None:
        super().arrange(pen, layout)
        self._tip = place_in_bar(pen, layout.bottom_bar, self._left, self._right)
        strip = pen.inset(layout.strip, 8, 5)
        self._caption = pen.inset(strip.move_to(w=pen.px(400)), 8, -4)
        graph = strip.move_to(w=strip.w - pen.px(400))
        self.graph.place(pen, graph.move_to(right=strip.right))
        if self._hands:
            self.title_area = place_in_bar(
                pen, pen.inset(self.title_area, 0, -2), self._hands[:1], self._hands[1:]
            )

    def draw(self, pen: Pen, about: Widget | None) -> None:
        super().draw(pen, about)
        ink = theme.GOLD_LIT if self.still.result else theme.IVORY
        pen.write(self.caption(), self._caption, Type.LABEL, ink, "left")
        # A button that shows only a sign is named beside the row.
        if isinstance(about, SignButton):
            pen.write(about.label, self._tip, Type.CAPTION, theme.MUTED)

    def leave(self) -> None:
        self.playing = self._scrubbing = False
        self._label()

    def update(self, seconds: float) -> None:
        self._wait -= seconds * (self.source.speed if self.playing else 1)
        if self._held is not None:
            self._repeat(self._held)
        elif self.playing and self._wait <= 0:
            self._reach(self.at + 1)
            eventful = self.still.proving or isinstance(self.still.action, Touch)
            self._wait = timing.SHOW_MISSED if eventful else timing.REPLAY_STEP
            self.playing = self.at < len(self.stills) - 1
            self._label()

    def _repeat(self, key: int) -> None:
        """pygame's own key repeat would repeat Space, Enter and Escape too."""
        if not pygame.key.get_pressed()[key]:
            self._held = None
        elif self._wait <= 0:
            self.step(_STEP_KEYS[key])
            self._wait = _REPEAT_EVERY

    # Input

    def shortcuts(self) -> dict[int, Callable[[], object]]:
        return {
            pygame.K_SPACE: self.toggle,
            **{key: partial(self.step, way) for key, way in _STEP_KEYS.items()},
            pygame.K_PAGEUP: partial(self.step_turn, -1),
            pygame.K_PAGEDOWN: partial(self.step_turn, 1),
            pygame.K_HOME: partial(self.go, 0),
            pygame.K_END: partial(self.go, len(self.stills) - 1),
        }

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key in _STEP_KEYS:
            self._held, self._wait = event.key, _REPEAT_AFTER
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self.step(-1 if event.y > 0 else 1)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._scrubbing = self.graph.area.collidepoint(event.pos)
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._scrubbing = False
        if self._scrubbing and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self.go(self.graph.still_at(event.pos[0]))
        return super().handle(event)

    def go(self, index: int) -> None:
        self.playing = False
        if 0 <= index < len(self.stills) and index != self.at:
            self._reach(index)
        self._label()

    def skip_to(self, done: int) -> None:
        self.go(next(n for n, still in enumerate(self.stills) if still.done >= done))

    def step(self, way: int) -> None:
        self.go(self.at + way)

    def step_turn(self, way: int) -> None:
        """Go to the nearest start of a turn in that direction."""
        stills, index = self.stills, self.at + way
        while 0 < index < len(stills) - 1 and stills[index].turn == stills[index - 1].turn:
            index += way
        self.go(index)

    def toggle(self) -> None:
        playing = not self.playing and len(self.stills) > 1
        if playing and self.at == len(self.stills) - 1:
            self.go(0)
        self.playing, self._wait = playing, timing.FADE
        self._label()

    def take_over(self) -> None:
        take_over(self.app, self.setup, self.record.hands[self.number], self.still.done)

    def review(self) -> None:
        def come_back(done: int) -> None:
            self.app.close()
            self.skip_to(done)

        self.app.go(routes.ReviewHand(self.record, self.number, come_back))

    def _reach(self, index: int) -> None:
        onward, near = index == self.at + 1, abs(index - self.at) == 1
        self.graph.at = index
        self.source.show(self.stills[index], glide=near and not self._scrubbing)
        if onward and not self._scrubbing:
            for cue in filter(None, map(cue_for, self.still.events)):
                self.app.sound(cue)
        self.app.speak(self.caption())

    def _change_pace(self) -> None:
        self.pace = _PACES[(_PACES.index(self.pace) + 1) % len(_PACES)]
        self._label()

    def _open_hand(self, number: int) -> None:
        open_hand(self.app, self.record, number, instead=self)

    def _label(self) -> None:
        start, stop = pgettext("start the replay", "Play"), pgettext("halt the replay", "Pause")
        self.play.label = stop if self.playing else start
        self.source.pace = self.pace if self.playing else 1
        self._pace.label = f"{self.pace}×"
        # A proof's last still belongs to an action that may have ended the hand.
        ended = self.stills[-1].result and self.still.done == self.stills[-1].done
        self._take_over.enabled = not ended
