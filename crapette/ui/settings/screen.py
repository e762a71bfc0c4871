"""Settings. Each takes effect at once."""

from collections.abc import Callable
from functools import partial

from crapette.ui import art
from crapette.ui.app import App
from crapette.ui.app.routes import Place
from crapette.ui.app.sound import Cue
from crapette.ui.art import theme, vignettes
from crapette.ui.forms.form import Form, Line
from crapette.ui.forms.name_form import text_sizes
from crapette.ui.forms.waiting import wait_for
from crapette.ui.settings.about import AboutScreen
from crapette.ui.settings.settings_form import SettingsForm
from crapette.ui.table.speed_control import speed_names
from crapette.ui.text.i18n import LANGUAGES, _
from crapette.ui.widgets.choices import PictureChoice, number_choice
from crapette.ui.widgets.widgets import Button, Widget


class SettingsScreen(SettingsForm):
    def title(self) -> str:
        return _("Settings")

    def rows(self) -> list[Line]:
        settings = self.app.settings
        languages = [("system", _("As the system")), *LANGUAGES.items()]
        machine = _("French, German and Portuguese are machine-made translations.")
        speeds = list(speed_names().items())
        speech = _("Speaks the moves, the focus and the table.")
        if settings.speech and not self.app.speech.available:
            speech = _(
                "No voice was found. Speech needs the “speech” extra and a screen reader or"
                " system voice."
            )
        volume = number_choice(
            _("Volume"), range(10, 101, 10), settings.volume, "{}\xa0%".format, self._set_volume
        )
        return [
            self.choice("text_size", _("Text size"), text_sizes(settings.text_size)),
            self.choice("language", _("Language"), languages, machine),
            self._faces_row(),
            self.choice(
                "speed", _("Speed"), speeds, _("How fast the cards and the computer move.")
            ),
            [volume, self.switch("mute", _("Mute"), _("No sound at all."))],
            *self._look_rows(),
            [
                self.switch("full_screen", _("Full screen"), _("The table fills the screen.")),
                self.switch(
                    "reduced_motion", _("Reduced motion"), _("Cards change place without flying.")
                ),
            ],
            self.switch("speech", _("Speech"), speech),
        ]

    def footer(self) -> list[Widget]:
        app = self.app
        return [
            Button(_("Style of play"), partial(app.go, Place.AIDS)),
            Button(_("A copy of everything"), partial(wait_for, app, _copies, self._open)),
            Button(_("About"), lambda: app.open(AboutScreen(app))),
        ]

    def _open(self, screen: Callable[[App], Form]) -> None:
        self.app.open(screen(self.app))

    def _faces_row(self) -> Widget:
        settings, style = self.app.settings, self.app.deck.look.style
        decks = [
            ((False, False), _("Classic cards")),
            ((False, True), _("Four colours")),
            ((True, False), _("Large index")),
            ((True, True), _("Large, in four colours")),
        ]
        return PictureChoice(
            _("Cards"),
            decks,
            (settings.large_index, settings.four_colour),
            lambda deck: self.app.change_settings(large_index=deck[0], four_colour=deck[1]),
            lambda deck, height: vignettes.faces(art.DeckStyle(*deck, style.court_letters), height),
        )

    def _look_rows(self) -> list[Line]:
        settings = self.app.settings
        tables = zip(theme.FELTS, (_("Green"), _("Blue"), _("Burgundy"), _("Slate")), strict=True)
        backs = enumerate((_("Sunburst"), _("Rosette"), _("Scales")), start=1)
        return [
            PictureChoice(
                _("Table"),
                list(tables),
                settings.table,
                partial(self.set, "table"),
                lambda name, height: vignettes.cloth(theme.FELTS[name], height),
                tall=44,
            ),
            PictureChoice(
                _("Card back"),
                list(backs),
                settings.card_back,
                partial(self.set, "card_back"),
                lambda number, height: vignettes.card_back(art.BACKS[number - 1], height),
            ),
        ]

    def _set_volume(self, volume: int) -> None:
        self.set("volume", volume)
        self.app.sound(Cue.FOUNDATION)


def _copies() -> Callable[[App], Form]:
    """The screen for copies is imported late, since it needs the server's code, which is slow."""
    from crapette.ui.settings.copies import CopiesScreen

    return CopiesScreen
