"""A turn of the hand in play, shown again."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from crapette.engine import Touch
from crapette.play.game import Game
from crapette.play.journal import PastTurn
from crapette.play.stills import Still, stills_of_turn
from crapette.play.told_moves import Did, told_moves
from crapette.ui.app import App
from crapette.ui.app.routes import Clock
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.replay import move_list_words
from crapette.ui.replay.buttons import SignButton, place_in_bar
from crapette.ui.replay.captions import caption
from crapette.ui.replay.still_table import StillPanel
from crapette.ui.table import keys
from crapette.ui.table.layout import Layout
from crapette.ui.table.reporter import cue_for
from crapette.ui.text.i18n import _, pgettext
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget

_SEPIA = (150, 104, 40, 46)


class TurnAgain(StillPanel):
    height = 52

    def __init__(
        self, app: App, game: Game, journal: Sequence[PastTurn], place: int, clock: Clock
    ) -> None:
        super().__init__(app, game.setup, Still.of(game.hand.position))
        self.game, self.journal, self.clock = game, tuple(journal), clock
        # However fast the game is set to go, this is for following.
        self.source.top_speed = timing.SPEEDS["normal"]
        self._play = Button("", self.toggle)
        self._earlier = SignButton(_("A turn back"), partial(self.step_turn, -1), -1, 2)
        self._later = SignButton(_("A turn on"), partial(self.step_turn, 1), 1, 2)
        self._left = [
            self._earlier,
            SignButton(_("A step back"), partial(self.step, -1), -1),
            self._play,
            SignButton(_("A step on"), partial(self.step, 1), 1),
            self._later,
            Button(_("Once more"), self.restart),
        ]
        self._back = Button(_("Back to the game"), app.close, "primary")
        self._load(place)

    @property
    def busy(self) -> bool:
        return self.playing

    def widgets(self) -> list[Widget]:
        return [*self._left, self._back]

    def first_focus(self) -> Widget:
        return self._back

    def heading(self) -> str:
        turn = move_list_words.turn_title(self.setup, self.journal[self.place])
        return f"{_('Looking back')}  ·  {turn}"

    def caption(self) -> str:
        if not self.at:
            return _("The table before this turn")
        return self._runs.get(self.still.done - 1) or caption(self.setup, self.still)

    def spoken(self) -> str:
        return f"{self.heading()}. {self.caption()}."

    def arrange(self, pen: Pen, layout: Layout) -> None:
        super().arrange(pen, layout)
        self._play.label = pgettext("halt the replay", "Pause")
        room = place_in_bar(pen, layout.bottom_bar, self._left, ())
        self._back.area = room.move_to(w=pen.px(230)).move_to(right=room.right)
        self._tip = pen.inset(room.move_to(w=room.w - self._back.area.w), 6)
        strip = pen.inset(layout.strip, 12)
        self._track = strip.move_to(h=pen.px(4), top=strip.bottom - pen.px(5))
        self._caption = strip.move_to(h=strip.h - pen.px(6))
        self._label()

    def draw(self, pen: Pen, about: Widget | None) -> None:
        pen.plate(self._layout.area, _SEPIA, theme.IVORY, radius=2, line=3)
        super().draw(pen, about)
        pen.write(self.caption(), self._caption, Type.HEADING)
        pen.progress(self._track, self.at / (len(self.stills) - 1), theme.GOLD)
        if isinstance(about, SignButton):
            pen.write(about.label, self._tip, Type.CAPTION, theme.MUTED)
        else:
            status = move_list_words.online_status(self.game, self.clock())
            pen.write(status or _("The game waits for you."), self._tip, Type.LABEL, theme.GOLD_LIT)

    def draw_heading(self, pen: Pen) -> None:
        plate = pen.inset(self.title_area, 0, 4)
        pen.plate(plate, theme.IVORY, radius=14)
        pen.sign("again", (plate.left + pen.px(18), plate.centery), theme.NIGHT)
        pen.write(self.heading(), pen.inset(plate, 32), Type.LABEL, theme.NIGHT)

    def leave(self) -> None:
        self.playing = False
        self._label()

    def update(self, seconds: float) -> None:
        self._wait -= seconds * self.source.speed
        if self.playing and self._wait <= 0:
            self._reach(self.at + 1)
            self.playing = self.at < len(self.stills) - 1
            self._label()

    def shortcuts(self) -> dict[int, Callable[[], object]]:
        return {
            pygame.K_SPACE: self.toggle,
            pygame.K_LEFT: partial(self.step, -1),
            pygame.K_RIGHT: partial(self.step, 1),
            pygame.K_PAGEUP: partial(self.step_turn, -1),
            pygame.K_PAGEDOWN: partial(self.step_turn, 1),
            keys.AGAIN: self.restart,
        }

    def restart(self) -> None:
        self.at, self.playing, self._wait = 0, True, timing.AGAIN_STEP
        self.source.show(self.stills[0], glide=False)
        self._label()

    def toggle(self) -> None:
        if self.at == len(self.stills) - 1:
            self.restart()
        else:
            self.playing, self._wait = not self.playing, timing.FADE
            self._label()

    def step(self, way: int) -> None:
        self.leave()
        if 0 <= self.at + way < len(self.stills):
            self._reach(self.at + way)

    def step_turn(self, way: int) -> None:
        if 0 <= self.place + way < len(self.journal):
            self._load(self.place + way)
            self.app.speak(self.spoken())

    def _load(self, place: int) -> None:
        self.place, turn = place, self.journal[place]
        self.stills = stills_of_turn(turn)
        runs = (move for move in told_moves(turn) if move.did is Did.RUN)
        self._runs = {
            entry: move_list_words.line(self.setup, run) for run in runs for entry in run.entries
        }
        """The one caption of a run's moves, by their places in the turn."""
        self._earlier.enabled, self._later.enabled = place > 0, place < len(self.journal) - 1
        self.restart()

    def _reach(self, index: int) -> None:
        onward, before, self.at = index > self.at, self.caption(), index
        still = self.stills[index]
        self.source.show(still)
        for cue in filter(None, map(cue_for, still.events if onward else ())):
            self.app.sound(cue)
        said = self.caption()
        if said != before:
            self.app.speak(said, interrupt=not self.playing)
        if still.proving or isinstance(still.action, Touch):
            self._wait = timing.reading(said)
        else:
            mid_run = self._runs.get(still.done) == said
            self._wait = timing.LONG_MOVE if mid_run else timing.AGAIN_STEP

    def _label(self) -> None:
        start, stop = pgettext("start the replay", "Play"), pgettext("halt the replay", "Pause")
        self._play.label = stop if self.playing else start
