"""The version, the credits and the licences."""

from pygame import Rect

from crapette import __version__
from crapette.resources import ASSETS
from crapette.ui import art
from crapette.ui.app import desktop
from crapette.ui.app.report import report_button
from crapette.ui.app.window import TITLE
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Note, Widget

LICENCES = ASSETS / "THIRD-PARTY-LICENCES.txt"
"""Only the packaged apps have this file, as only they carry other people's code."""


class _Masthead(Note):
    """The game's icon, beside its name and version."""

    def height(self, pen: Pen, width: int) -> int:
        return pen.px(112)

    def place(self, pen: Pen, area: Rect) -> None:
        self.area, self._icon = area, art.icon(area.h - pen.px(12))

    def draw(self, pen: Pen, lit: bool) -> None:
        name, version = pen.measure(TITLE, Type.DISPLAY), pen.measure(self.label, Type.LABEL)
        area = Rect(0, 0, max(name[0], version[0]) + 1, name[1] + version[1])
        area.center = (self.area.centerx + self.area.h // 2, self.area.centery)
        pen.centred(self._icon, (area.left - self.area.h * 0.6, area.centery))
        pen.write(TITLE, area.move_to(h=name[1]), Type.DISPLAY, theme.GOLD, "left")
        below = area.move_to(top=area.top + name[1], h=version[1])
        pen.write(self.label, below, Type.LABEL, align="left")


class AboutScreen(Form):
    width = 860

    def title(self) -> str:
        return _("About")

    def spoken(self) -> str:
        return " ".join([f"{TITLE}. {_version()}.", *_credits()])

    def rows(self) -> list[Line]:
        buttons: list[Widget] = [report_button(self.app)]
        if LICENCES.exists():
            hint = _("The terms of the free software that Crapette is made with.")
            buttons.append(Button(_("Licences"), self._show_licences, hint=hint))
        return [_Masthead(_version()), Note("\n".join(_credits()), Type.BODY), Note(""), buttons]

    def _show_licences(self) -> None:
        if not desktop.open_file(LICENCES):
            self.app.notify(_("The licences are in {path}").format(path=LICENCES))


def _version() -> str:
    return _("Version {number}").format(number=__version__)


def _credits() -> list[str]:
    return [
        _("Made with Python, pygame-ce, SDL, SQLite and Magic Wormhole."),
        _("The typeface is Adobe’s Source Sans Pro, under the SIL Open Font License."),
        _("French, German and Portuguese are machine-made translations."),
    ]
