"""How the computer's characters take what happens: a look, and now and then a few words.

They answer only events that everybody has seen, so they can give away no slip and no hidden card.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pygame import Rect

from crapette.engine import Kind, Pile, Position
from crapette.engine.events import CardMoved, Event, HandOver, TouchProved, TurnPassed, Undone
from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.portraits import Mood
from crapette.ui.art.theme import Type
from crapette.ui.table.board import Board
from crapette.ui.table.faces import face_of
from crapette.ui.text import characters, naming
from crapette.ui.text.characters import Occasion
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen

_GLAD = (Occasion.RESERVE_GONE, Occasion.CATCHES, Occasion.WON)
_LAST = (Occasion.WON, Occasion.LOST)
_QUIET_TURNS = 4
_FACE, _PADDING = 64, 10


@dataclass
class Remark:
    seat: int
    words: str
    box: Rect | None = None
    """Chosen once, so that the words hold still while cards move."""
    face: int = 0
    """The width of the portrait in the box, if there is room for one."""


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

    def rearrange(self) -> None:
        if self.remark:
            self.remark.box = None

    def keep_clear_of(self, area: Rect) -> None:
        self._covered = area
        self.rearrange()

    def draw(self, pen: Pen, board: Board, taken: Sequence[Rect]) -> None:
        """On bare cloth in one of the speaker's lanes, clear of what is `taken`, or not at all."""
        if not (remark := self.remark):
            return
        taken = [*taken, self._covered, *map(board.pile_area, board.piles())]
        if not remark.box:
            free = (at for at in _places(pen, board, remark) if at[0].collidelist(taken) < 0)
            remark.box, remark.face = next(free, (None, 0))
        box, side = remark.box, remark.face
        if not box or box.collidelist(taken) >= 0:
            self.remark = None
            return
        pen.plate(box, theme.IVORY, theme.GOLD, radius=side / 2 / pen.unit or 14, line=1.5)
        if side:
            face = face_of(self.app, self.setup, remark.seat, side, self.moods[remark.seat])
            pen.centred(face, (box.left + side // 2, box.centery))
        said = box.move_to(left=box.left + side, w=box.w - side)
        pen.write(remark.words, pen.inset(said, _PADDING - 1), Type.LABEL, theme.NIGHT)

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


def _places(pen: Pen, board: Board, remark: Remark) -> Iterator[tuple[Rect, int]]:
    """At the far end of each lane, with the face's width: on one line, on two, and faceless."""
    height, padding = min(pen.px(_FACE), board.layout.card[1]), 2 * pen.px(_PADDING)
    line = pen.measure(remark.words, Type.LABEL)[0]
    half = pen.measure(remark.words, Type.LABEL, line * 2 // 3)[0]
    for face, width in ((height, line), (height, half), (0, half)):
        for house in board.position.houses_of(remark.seat):
            spot = board.spot(Pile(Kind.HOUSE, house))
            lane, box = pen.inset(spot.lane, 4), Rect(0, 0, face + width + padding, height)
            box.midleft = lane.midleft
            yield box.move_to(right=lane.right) if spot.direction > 0 else box, face
