"""What the player sees after an unexpected error. It draws no picture, which might fail again."""

from pathlib import Path

from crapette.ui.app import App
from crapette.ui.app.report import report_button
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.text.i18n import _
from crapette.ui.widgets.copying import CopyRow
from crapette.ui.widgets.widgets import Button, Note, Widget


class CrashScreen(Form):
    starts_on_main_action = True

    def __init__(self, app: App, log: Path | None) -> None:
        super().__init__(app)
        self.log = log

    def title(self) -> str:
        return _("Sorry, something went wrong")

    def spoken(self) -> str:
        return f"{self.title()}. {_comfort()}"

    def rows(self) -> list[Line]:
        first = [Note(_comfort(), Type.HEADING), report_button(self.app)]
        if self.log is None:
            return [*first, Note(_("No log could be written."), Type.BODY)]
        path = str(self.log)
        return [*first, CopyRow(_("The full log is in this file"), path, path)]

    def footer(self) -> list[Widget]:
        return [
            Button(_("Quit"), self.app.quit),
            Button(_("Main menu"), self.app.go_home, "primary"),
        ]


def _comfort() -> str:
    return _("It was nothing that you did. In the main menu, Continue brings your game back.")
