"""The turning points that a review shows, and the tile that each one gets."""

from collections.abc import Callable
from typing import NamedTuple

from crapette.coach.reasons import Fault
from crapette.coach.review.decisions import Mistake
from crapette.coach.review.report import Review
from crapette.engine import Card
from crapette.play.setup import Setup
from crapette.ui import art
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.review import review_words
from crapette.ui.text import advice, naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Paragraph, Pen
from crapette.ui.widgets.widgets import Button

_MOST_CARDS, _CLEAR_LUCK = 3, 0.05
_TILES = 6
"""Lucky cards fill the list up to this many, though the luckiest always has a place."""
BADGE = 24
_CARD_HEIGHT, _INDENT = 46, 96


class TurningPoint(NamedTuple):
    done: int
    turn: int
    seat: int
    change: float
    """The change in that seat's chance to win."""
    card: Card | None
    mistake: Mistake | None = None
    """None means that the turning point is a card that turned up."""

    @property
    def heading(self) -> str:
        if self.mistake:
            return advice.fault_name(Fault.of(self.mistake.reason.aim))
        return _("A lucky card turned up") if self.change > 0 else _("An unlucky card turned up")

    def caption(self, setup: Setup) -> str:
        costly = round(100 * self.change)
        change = [review_words.change(self.change)] if costly else []
        return naming.DOT.join([review_words.when(setup, self.turn, self.seat), *change])


def coached(setup: Setup) -> list[int]:
    return setup.here or setup.computers


def turning_points(review: Review, setup: Setup) -> list[TurningPoint]:
    """The coached seats' mistakes, everybody's skips and the luckiest cards, in order of play."""
    points = [
        TurningPoint(one.decision.done, one.decision.turn, seat, -one.cost, one.card, one)
        for one in review.mistakes
        if (seat := one.decision.seat) in coached(setup) or one.is_skip
    ]
    cards = [
        TurningPoint(one.done, one.turn, one.seat, one.luck[one.seat], one.card)
        for one in review.turned_up
        if abs(one.luck[one.seat]) >= _CLEAR_LUCK
    ]
    cards.sort(key=lambda point: -abs(point.change))
    points += cards[: max(1, min(_MOST_CARDS, _TILES - len(points)))]
    return sorted(points, key=lambda point: (point.done, point.mistake is not None))


def draw_badge(pen: Pen, at: tuple[float, float], number: int, point: TurningPoint) -> None:
    """Draw a point's number: round and red for a mistake, and square and blue for a card."""
    side = round(BADGE * pen.text_scale**0.7)
    area = pen.box(side, side).move_to(center=at)
    if point.mistake:
        pen.plate(area, theme.CRIMSON, theme.IVORY, radius=side / 2)
    else:
        pen.plate(area, theme.ICE, theme.NIGHT, radius=4)
    pen.write(str(number), area, Type.CAPTION, theme.IVORY if point.mistake else theme.NIGHT)


class PointTile(Button):
    """A turning point's button. It keeps a mistake's reason back until the answer is seen."""

    def __init__(
        self, app: App, setup: Setup, number: int, point: TurningPoint, press: Callable[[], object]
    ) -> None:
        super().__init__(point.heading, press, hint=point.caption(setup))
        self.app, self.setup, self.number, self.point = app, setup, number, point
        self.answered = False

    def describe(self) -> str:
        card = [naming.card_name(self.point.card)] if self.point.card else []
        return f"{self.number}. {': '.join([self.label, *card])}. {self._reason}".strip(". ")

    def height(self, pen: Pen, width: int) -> int:
        text = pen.stack_height(self._paragraphs(), width - pen.px(_INDENT + 8))
        return max(pen.px(_CARD_HEIGHT), text) + pen.px(12)

    def draw(self, pen: Pen, lit: bool) -> None:
        area = self.area
        pen.plate(area, theme.CONTROL_LIT if lit else theme.CONTROL, theme.BUTTON_EDGE, radius=12)
        draw_badge(pen, (area.left + pen.px(24), area.centery), self.number, self.point)
        if card := self.point.card:
            size = pen.px(_CARD_HEIGHT * art.ASPECT), pen.px(_CARD_HEIGHT)
            face = self.app.deck.face(card, self.setup.rules, size)
            pen.centred(face, (area.left + pen.px(66), area.centery))
        text = area.move_to(left=area.left + pen.px(_INDENT), w=area.w - pen.px(_INDENT + 8))
        pen.write_stack(self._paragraphs(), text)

    @property
    def _reason(self) -> str:
        mistake = self.point.mistake
        return advice.answer(mistake) if mistake and self.answered else ""

    def _paragraphs(self) -> list[Paragraph]:
        lines = [(self.label, Type.LABEL, theme.IVORY), (self.hint, Type.CAPTION, theme.MUTED)]
        if reason := self._reason:
            said = _("The coach’s line: {reason}").format(reason=reason)
            lines.append((said, Type.CAPTION, theme.GOLD_LIT))
        return lines
