"""Each player's accuracy in a hand, and whom its cards and its play favoured."""

from collections.abc import Sequence
from typing import NamedTuple

from crapette.coach.chances import Chances
from crapette.coach.review.report import Review
from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.review.review_words import signed
from crapette.ui.table.faces import face_of
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import percent
from crapette.ui.widgets.pen import Paragraph, Pen, split, trimmed
from crapette.ui.widgets.widgets import Widget

_FACE = 26
_WORTH_SHOWING, _FULL_BAR = 0.02, 0.5


class FiguresScreen(Form):
    width = 760

    def __init__(self, app: App, setup: Setup, review: Review) -> None:
        super().__init__(app)
        self.setup, self.review = setup, review

    @staticmethod
    def has_any(review: Review) -> bool:
        """Whether anybody made enough choices for the figures to mean something."""
        return any(one is not None for one in review.accuracy)

    def title(self) -> str:
        return _("Figures")

    def first_focus(self) -> Widget:
        return self.back

    def spoken(self) -> str:
        return ". ".join([self.title(), *(row.describe() for row in self._plates())])

    def rows(self) -> Sequence[Line]:
        return self._plates()

    def _plates(self) -> list[Widget]:
        accuracy = [
            _Bar(seat, own, percent(own))
            for seat, own in enumerate(self.review.accuracy)
            if own is not None
        ]
        parts = [
            (_("Accuracy"), _("How near each player’s choices came to the coach’s."), accuracy),
            (
                _("Who gained from the cards"),
                _("What the deal and the cards that turned up added to the chance to win."),
                _most(self.review.luck),
            ),
            (
                _("Who gained from the play"),
                _("What the more accurate play is worth over a whole hand."),
                _most(self.review.play()),
            ),
        ]
        return [_Plate(self.app, self.setup, *part) for part in parts]


class _Bar(NamedTuple):
    seat: int
    length: float
    figure: str


class _Plate(Widget):
    """A heading and a sentence, over a bar for each player named."""

    def __init__(self, app: App, setup: Setup, label: str, hint: str, bars: list[_Bar]) -> None:
        super().__init__(label, hint if bars else _("Nobody gained much."))
        self.app, self.setup, self.bars, self.enabled = app, setup, bars, False

    def describe(self) -> str:
        said = (f"{naming.player_name(self.setup, bar.seat)}: {bar.figure}" for bar in self.bars)
        return ". ".join([self.label, self.hint.rstrip("."), *said])

    def height(self, pen: Pen, width: int) -> int:
        words = pen.stack_height(self._words(), width - pen.px(32))
        return words + len(self.bars) * self._line(pen) + pen.px(20)

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        inside = pen.inset(self.area, 16, 10)
        line = inside.move_to(h=pen.stack_height(self._words(), inside.w))
        pen.write_stack(self._words(), line)
        for seat, length, figure in self.bars:
            line, side = line.move_to(top=line.bottom, h=self._line(pen)), pen.px(_FACE)
            face = face_of(self.app, self.setup, seat, side)
            pen.centred(face, (line.left + side // 2, line.centery))
            name, track = split(trimmed(line, left=side + pen.px(8)), 2, pen.px(10))
            pen.write(naming.player_name(self.setup, seat), name, Type.BODY, align="left")
            pen.write(figure, line, Type.LABEL, align="right")
            track.w -= pen.measure(signed(1), Type.LABEL)[0] + pen.px(10)
            pen.progress(
                track.move_to(h=pen.px(10)).move_to(centery=line.centery), length, theme.GOLD
            )

    def _words(self) -> list[Paragraph]:
        return [(self.label, Type.LABEL, theme.GOLD_LIT), (self.hint, Type.BODY, theme.MUTED)]

    def _line(self, pen: Pen) -> int:
        return max(pen.px(_FACE + 6), pen.line_height(Type.LABEL))


def _most(gains: Chances) -> list[_Bar]:
    most = max(gains)
    bar = _Bar(gains.index(most), min(1, most / _FULL_BAR), signed(most))
    return [bar] if most >= _WORTH_SHOWING else []
