"""What a screen shows before there is a hand to show."""

from crapette.ai import Level
from crapette.ui.app import App
from crapette.ui.app.routes import Place
from crapette.ui.art import portraits, theme
from crapette.ui.art.theme import Type
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget

_FACE = 104


def play_button(app: App) -> Button:
    return Button(_("Play"), lambda: app.go(Place.QUICK_PLAY), "primary")


class NoHands(Widget):
    """The computer's characters, waiting for a game."""

    def __init__(self, heading: str, sentence: str) -> None:
        super().__init__(heading, sentence)
        self.enabled = False

    def height(self, pen: Pen, width: int) -> int:
        return pen.px(_FACE + 72) + sum(self._heights(pen, width))

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        top = self.area.top + pen.px(26)
        for place, level in enumerate(Level):
            aside = pen.px(_FACE + 14) * (2 * place + 1 - len(Level)) // 2
            at = self.area.centerx + aside, top + pen.px(_FACE / 2)
            pen.centred(portraits.character(level, pen.px(_FACE)), at)
        heading, sentence = self._heights(pen, self.area.w)
        line = pen.inset(self.area, 60).move_to(top=top + pen.px(_FACE + 14), h=heading)
        pen.write(self.label, line, Type.HEADING, theme.GOLD_LIT)
        pen.write(self.hint, line.move_to(top=line.bottom + pen.px(6), h=sentence))

    def _heights(self, pen: Pen, width: int) -> tuple[int, int]:
        room = width - pen.px(122)
        heading = pen.measure(self.label, Type.HEADING, room)[1]
        return heading, pen.measure(self.hint, Type.BODY, room)[1]
