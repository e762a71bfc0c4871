"""Each player's accuracy in a hand, and whom its cards and its play favoured."""

from pygame import Rect

from crapette.coach.chances import Chances
from crapette.coach.review.report import Review
from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.replay.graph import line_key
from crapette.ui.review.review_words import signed
from crapette.ui.table.faces import face_of
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import percent
from crapette.ui.widgets.pen import Pen, split
from crapette.ui.widgets.widgets import Widget

_FACE = 26
_FULL_BAR = 0.5


class Balance(Widget):
    def __init__(self, app: App, setup: Setup, review: Review) -> None:
        super().__init__(_("Accuracy"))
        self.app, self.setup = app, setup
        self.accuracy = ["–" if one is None else percent(one) for one in review.accuracy]
        self.heading = _("Who gained from…")
        self.gains = {_("the cards"): _most(review.luck), _("the play"): _most(review.play())}

    def describe(self) -> str:
        names = [naming.player_name(self.setup, seat) for seat in range(len(self.accuracy))]
        accuracy = (f"{name}: {own}" for name, own in zip(names, self.accuracy, strict=True))
        gains = (f"{by}: {names[seat]}, {signed(gain)}" for by, (seat, gain) in self.gains.items())
        return ". ".join([self.label, *accuracy, self.heading, *gains])

    def height(self, pen: Pen, width: int) -> int:
        line = max(pen.px(_FACE + 2), pen.line_height(Type.LABEL))
        return (len(self.accuracy) + 4) * line + pen.px(16)

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        lines = iter(split(pen.inset(self.area, 16, 8), len(self.accuracy) + 4, 0, down=True))
        pen.write(self.label, next(lines), Type.LABEL, theme.GOLD_LIT, "left")
        for seat, accuracy in enumerate(self.accuracy):
            rest = self._draw_figure(pen, next(lines), seat, accuracy)
            if len(self.accuracy) > 2:
                key = line_key(seat, (pen.px(30), pen.px(8)), pen.px(2))
                pen.centred(key, (rest.right - pen.px(15), rest.centery))
                rest.w -= pen.px(36)
            pen.write(naming.player_name(self.setup, seat), rest, Type.BODY, align="left")
        pen.write(self.heading, next(lines), Type.LABEL, theme.GOLD_LIT, "left")
        named = max(pen.measure(by, Type.BODY)[0] for by in self.gains) + pen.px(10)
        for (by, (seat, gain)), line in zip(self.gains.items(), lines, strict=True):
            pen.write(by, line.move_to(w=named), Type.BODY, align="left")
            line.left, line.w = line.left + named, line.w - named
            track = self._draw_figure(pen, line, seat, signed(gain)).move_to(h=pen.px(10))
            pen.progress(track.move_to(centery=line.centery), min(1, gain / _FULL_BAR), theme.GOLD)

    def _draw_figure(self, pen: Pen, line: Rect, seat: int, figure: str) -> Rect:
        """Draw a face at the left and a figure at the right. Return the room between them."""
        side = pen.px(_FACE)
        face = face_of(self.app, self.setup, seat, side)
        pen.centred(face, (line.left + side // 2, line.centery))
        pen.write(figure, line, Type.LABEL, align="right")
        left, taken = side + pen.px(8), pen.measure(signed(0.88), Type.LABEL)[0] + pen.px(8)
        return line.move_to(left=line.left + left, w=line.w - left - taken)


def _most(gains: Chances) -> tuple[int, float]:
    return gains.index(max(gains)), max(0.0, *gains)
