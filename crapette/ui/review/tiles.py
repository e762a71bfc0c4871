"""The tile and the numbered badge that each moment of a review gets."""

from collections.abc import Callable

from crapette.coach.review.moments import Moment
from crapette.play.setup import Setup
from crapette.ui import art
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Colour, Type
from crapette.ui.review import review_words, story_words
from crapette.ui.table.faces import face_of
from crapette.ui.text import naming
from crapette.ui.widgets.pen import Paragraph, Pen
from crapette.ui.widgets.widgets import Button

BADGE = 24
_CARD_HEIGHT, _INDENT = 44, 92


def ink_of(moment: Moment) -> Colour:
    return theme.ROSE if moment.mistake else theme.GOLD if moment.praised else theme.ICE


def draw_badge(pen: Pen, at: tuple[float, float], number: int, moment: Moment) -> None:
    """Draw a moment's number: round and red for a mistake, gold for praise, and else blue."""
    side = round(BADGE * pen.text_scale**0.7)
    area = pen.box(side, side).move_to(center=at)
    if moment.mistake:
        pen.plate(area, theme.CRIMSON, theme.IVORY, radius=side / 2)
    else:
        pen.plate(area, ink_of(moment), theme.NIGHT, radius=4)
    pen.write(str(number), area, Type.CAPTION, theme.IVORY if moment.mistake else theme.NIGHT)


class MomentTile(Button):
    """A moment's button. It keeps a mistake's reason back until the answer is seen."""

    def __init__(
        self, app: App, setup: Setup, number: int, moment: Moment, press: Callable[[], object]
    ) -> None:
        caption = review_words.caption(setup, moment)
        super().__init__(story_words.title(setup, moment), press, hint=caption)
        self.app, self.setup, self.number, self.moment = app, setup, number, moment
        self.answered = False

    def describe(self) -> str:
        card = [naming.card_name(self.moment.card)] if self.moment.card else []
        return f"{self.number}. {': '.join([self.label, *card])}. {self._reason}".strip(". ")

    def height(self, pen: Pen, width: int) -> int:
        text = pen.stack_height(self._paragraphs(), width - pen.px(_INDENT + 8))
        return max(pen.px(_CARD_HEIGHT), text) + pen.px(8)

    def draw(self, pen: Pen, lit: bool) -> None:
        area = self.area
        pen.plate(area, theme.CONTROL_LIT if lit else theme.CONTROL, theme.BUTTON_EDGE, radius=12)
        draw_badge(pen, (area.left + pen.px(24), area.centery), self.number, self.moment)
        size = pen.px(_CARD_HEIGHT * art.ASPECT), pen.px(_CARD_HEIGHT)
        middle = area.left + pen.px(64), area.centery
        if card := self.moment.card:
            pen.centred(self.app.deck.face(card, self.setup.rules, size), middle)
        else:
            pen.centred(face_of(self.app, self.setup, self.moment.seat, pen.px(38)), middle)
        text = area.move_to(left=area.left + pen.px(_INDENT), w=area.w - pen.px(_INDENT + 8))
        pen.write_stack(self._paragraphs(), text)

    @property
    def _reason(self) -> str:
        mistake = self.moment.mistake
        return review_words.answer(mistake) if mistake and self.answered else ""

    def _paragraphs(self) -> list[Paragraph]:
        """The answer takes the place of the title, which it says more exactly."""
        first = (self._reason, Type.LABEL, theme.GOLD_LIT) if self._reason else None
        return [
            first or (self.label, Type.LABEL, theme.IVORY),
            (self.hint, Type.CAPTION, theme.MUTED),
        ]
