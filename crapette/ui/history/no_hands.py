"""What a screen shows before there is a hand to show."""

from crapette.ai import Level
from crapette.ui.app import App
from crapette.ui.app.routes import Place
from crapette.ui.art import portraits, theme
from crapette.ui.art.theme import Type
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen, trimmed
from crapette.ui.widgets.widgets import Button, Widget

_FACE = 104


def play_button(app: App) -> Button:
    return Button(_("Play"), lambda: app.go(Place.QUICK_PLAY), "primary")


class NoHands(Widget):
    """The computer's characters, waiting for a game."""

    def __init__(self, heading: str, sentence: str) -> None:
        super().__init__(heading, sentence)
        self._paragraphs = (
            (heading, Type.HEADING, theme.GOLD_LIT),
            (sentence, Type.BODY, theme.IVORY),
        )
        self.enabled = False

    def height(self, pen: Pen, width: int) -> int:
        return pen.px(_FACE + 72) + pen.stack_height(self._paragraphs, width - 2 * pen.px(60))

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        top = self.area.top + pen.px(26)
        step = min(pen.px(_FACE + 14), (self.area.w - pen.px(_FACE + 40)) // (len(Level) - 1))
        for place, level in enumerate(Level):
            aside = step * (2 * place + 1 - len(Level)) // 2
            at = self.area.centerx + aside, top + pen.px(_FACE / 2)
            pen.centred(portraits.character(level, pen.px(_FACE)), at)
        below = trimmed(pen.inset(self.area, 60), top=pen.px(_FACE + 14))
        pen.write_stack(self._paragraphs, below, "centre")
