"""The one small sign of a fair deal, which opens the details."""

from functools import partial

from crapette.ui.app import App, routes
from crapette.ui.art import honours, theme
from crapette.ui.art.theme import Type
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen, trimmed
from crapette.ui.widgets.widgets import Button


class Seal(Button):
    def __init__(self, app: App, deal: routes.CheckDeal) -> None:
        label = _("Sealed deal") if deal.seed is None and not deal.verdict else _("Fair deal")
        label = _("Drawn together") if deal.is_drawn else label
        super().__init__(_("Check failed") if deal.failed else label, partial(app.go, deal))
        self.failed, self.style = deal.failed, Type.CAPTION

    def width(self, pen: Pen, least: float = 0) -> int:
        return pen.measure(self.label, self.style)[0] + pen.px(58)

    def draw(self, pen: Pen, lit: bool) -> None:
        if self.failed:
            pen.plate(self.area, theme.CRIMSON_LIT if lit else theme.CRIMSON, theme.IVORY)
        else:
            pen.plate(self.area, theme.CONTROL if lit else theme.PANEL, theme.CONTROL_LIT)
        inside = pen.inset(self.area, 8, 1)
        picture = honours.seal(pen.px(30), whole=not self.failed)
        pen.centred(picture, (inside.left + pen.px(15), inside.centery))
        room = trimmed(inside, left=pen.px(34))
        pen.write(self.label, room, self.style, theme.IVORY if self.failed else theme.MUTED)
