"""How the computer's characters take what happens: a look, and now and then a few words.

They answer only events that everybody has seen, so they can give away no slip and no hidden card.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import Rect

from crapette.engine import Kind, Position
from crapette.engine.events import CardMoved, Event, HandOver, TouchProved, TurnPassed, Undone
from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.portraits import Mood
from crapette.ui.table.faces import face_of
from crapette.ui.table.layout import Layout
from crapette.ui.table.speech_bubble import bubble_area, draw_bubble
from crapette.ui.text import characters, naming
from crapette.ui.text.characters import Occasion
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen

_GLAD = (Occasion.RESERVE_GONE, Occasion.CATCHES, Occasion.WON)
_LAST = (Occasion.WON, Occasion.LOST)
_QUIET_TURNS = 4
_RIM = 2


class Remark(NamedTuple):
    seat: int
    words: str


class Reactions:
    def __init__(self, app: App, setup: Setup) -> None:
        self.app, self.setup = app, setup
        self.moods: dict[int, Mood] = {}
        self.remark: Remark | None = None
        self._seconds_left = 0.0
        self._said: set[Occasion] = set()
        self._quiet_turns = 0
        self._covered = Rect()

    @property
    def busy(self) -> bool:
        return self._seconds_left > 0

    def note(self, events: Sequence[Event], position: Position, proving: bool) -> None:
        if Undone() in events:
            self._calm_down()
        self._quiet_turns -= sum(isinstance(event, TurnPassed) for event in events)
        for seat, occasion in _occasions(events, position, proving):
            if not (level := self.setup.players[seat].level):
                continue
            self.moods[seat] = Mood.PLEASED if occasion in _GLAD else Mood.RUEFUL
            # The look that ends a hand stays, so it needs no frames to count it down.
            self._seconds_left = 0.0 if occasion in _LAST else timing.REACTION
            self.remark = None if self.remark and self.remark.seat == seat else self.remark
            if self._may_say(occasion):
                self._said |= {*_LAST} if occasion in _LAST else {occasion}
                self._quiet_turns = _QUIET_TURNS
                self._say(Remark(seat, characters.remark(level, occasion)))

    def update(self, seconds: float) -> None:
        if self.busy:
            self._seconds_left -= seconds
            if not self.busy:
                self._calm_down()

    def keep_clear_of(self, area: Rect) -> None:
        self._covered = area

    def draw_portraits(self, pen: Pen, layout: Layout, actor: int | None) -> None:
        for seat, area in layout.portraits.items():
            rim = theme.GOLD if seat == actor else theme.NIGHT
            pen.plate(area, rim, radius=area.w / 2 / pen.unit)
            side, mood = area.w - 2 * pen.px(_RIM), self.moods.get(seat, Mood.CALM)
            pen.centred(face_of(self.app, self.setup, seat, side, mood), area.center)

    def draw_remark(self, pen: Pen, layout: Layout) -> Rect | None:
        """Draw the remark, if there is one, and return where it was written."""
        remark = self.remark
        if not remark or bubble_area(pen, layout, *remark).colliderect(self._covered):
            return None
        return draw_bubble(pen, layout, *remark, theme.IVORY)

    def _may_say(self, occasion: Occasion) -> bool:
        return occasion not in self._said and (self._quiet_turns <= 0 or occasion in _LAST)

    def _say(self, remark: Remark) -> None:
        self.remark, name = remark, naming.player_name(self.setup, remark.seat)
        self.app.speak(_("{name}: {deed}").format(name=name, deed=remark.words), interrupt=False)

    def _calm_down(self) -> None:
        self.moods, self.remark, self._seconds_left = {}, None, 0.0


def _occasions(
    events: Sequence[Event], position: Position, proving: bool
) -> Iterator[tuple[int, Occasion]]:
    # The moves of a proof are not kept.
    played = not (proving or any(isinstance(event, TouchProved) for event in events))
    for event in events:
        match event:
            case TouchProved(caller, offender):
                yield from ((offender, Occasion.CAUGHT), (caller, Occasion.CATCHES))
            case HandOver(result) if result.winner is not None:
                yield result.winner, Occasion.WON
                yield from ((seat, Occasion.LOST) for seat in position.opponents(result.winner))
            case CardMoved(seat, source=source) if played:
                if source.kind is Kind.RESERVE and not position.cards(source):
                    yield seat, Occasion.RESERVE_GONE
                if event.loads is not None:
                    yield event.loads, Occasion.LOADED
