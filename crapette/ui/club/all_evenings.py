"""Every evening of the household, to look back at or to enter."""

from pygame import Rect

from crapette.play.club.evening import DEALS
from crapette.play.club.ranking import EveningScores
from crapette.storage.evenings import entrant_of
from crapette.ui.app import App
from crapette.ui.art import portraits, theme
from crapette.ui.art.theme import Type
from crapette.ui.club import entrants
from crapette.ui.club.evening import EveningScreen, terms
from crapette.ui.forms.form import Form, Line
from crapette.ui.text import dates
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen, split, trimmed
from crapette.ui.widgets.widgets import Button

_FACE, _STANDING = 52, 210


class AllEveningsScreen(Form):
    width, centred = 860, False

    def title(self) -> str:
        return _("All evenings")

    def help(self) -> str:
        return _("Everybody here can enter any evening, whenever they like.")

    def rows(self) -> list[Line]:
        every = self.app.store.evenings.all_scores().values()
        return [_EveningRow(self.app, scores) for scores in reversed(every)]


class _EveningRow(Button):
    def __init__(self, app: App, scores: EveningScores) -> None:
        self.evening = evening = scores.evening
        super().__init__(terms(evening), lambda: app.open(EveningScreen(app, evening)))
        me = entrant_of(app.profile)
        others = [one for one in scores.scores if not one.level and one != me]
        said = [dates.day_of(app.store.evenings.opened_at(evening))]
        said += [_("with {names}").format(names=entrants.names(others))] * bool(others)
        self.hint, played = ", ".join(said), scores.played_by(me.key)
        self.is_open = played < len(DEALS)
        if self.is_open:
            self.standing = _("Unfinished") if me in scores.scores else _("Not played")
        else:
            self.standing = entrants.place_of(me, scores.table())

    def describe(self) -> str:
        return f"{self.label}. {self.standing}"

    def height(self, pen: Pen, width: int) -> int:
        return max(pen.px(_FACE), 2 * pen.line_height(Type.LABEL)) + pen.px(12)

    def place(self, pen: Pen, area: Rect) -> None:
        self.area = area

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.CONTROL if lit else theme.PANEL, (*theme.GOLD, 70), radius=12)
        inside, side = pen.inset(self.area, 12, 6), pen.px(_FACE)
        pen.centred(portraits.character(self.evening.host, side), inside.move_to(w=side).center)
        standing = inside.move_to(w=pen.px(_STANDING)).move_to(right=inside.right)
        ink = theme.MUTED if self.is_open else theme.GOLD_LIT
        pen.write(self.standing, standing, Type.LABEL, ink, "right")
        words = trimmed(inside.move_to(w=inside.w - standing.w), left=side + pen.px(12))
        first, second = split(words, 2, 0, down=True)
        pen.write(self.label, first, Type.LABEL, align="left")
        pen.write(self.hint, second, Type.BODY, theme.MUTED, "left")
