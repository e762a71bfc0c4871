"""Which of the computer's characters takes a seat that nobody has come for."""

from collections.abc import Callable
from functools import partial

from crapette.ai import Level
from crapette.online.features import LEVELS
from crapette.ui.app import App
from crapette.ui.art import portraits
from crapette.ui.forms.form import Form, Line
from crapette.ui.online.panels import Poster
from crapette.ui.text import characters, naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.widgets import Widget


class ComputerPicker(Form):
    def __init__(self, app: App, seat: Callable[[Level], None]) -> None:
        super().__init__(app)
        self._seat = seat

    def title(self) -> str:
        return _("Who takes the seat?")

    def rows(self) -> list[Line]:
        return [[self._tile(level) for level in LEVELS]]

    def first_focus(self) -> Widget:
        return self.widgets[LEVELS.index(Level.MEDIUM)]

    def _tile(self, level: Level) -> Widget:
        def press() -> None:
            self.app.close()
            self._seat(level)

        face = partial(portraits.character, level)
        return Poster(characters.name(level), naming.level_name(level), face, 170, press)
