"""What the main menu leaves out of sight."""

from collections.abc import Callable
from functools import partial

from crapette.ui.app import App, routes
from crapette.ui.app.routes import Place
from crapette.ui.forms.form import Form, Line
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.widgets import Button


def paste(app: App) -> None:
    app.go(routes.Pasted(clipboard.read()))


class MoreScreen(Form):
    width = 760

    def title(self) -> str:
        return _("More")

    def rows(self) -> list[Line]:
        app = self.app
        kept = _("Every game you have not finished is kept.")
        added_up = _("Your wins, your opponents and what the coach has noticed.")
        given = _("Type or paste a deal code, and play its very cards.")
        sent = _("Open a hand that someone sent you: Ctrl+V, or drop its file on the window.")
        by_keys = _("The whole game can be played by keyboard.")
        unfinished = self._way(_("Unfinished games"), partial(app.go, Place.SAVED_GAMES), kept)
        return [
            *([unfinished] if app.store.games.unfinished() else []),
            self._way(_("Statistics"), partial(app.go, Place.STATISTICS), added_up),
            self._way(_("Play a given deal"), partial(app.go, Place.SEED), given),
            self._way(_("Paste a record"), partial(paste, app), sent),
            self._way(_("Keys"), partial(app.go, routes.Keys(app.store.setups.usual())), by_keys),
        ]

    def _way(self, label: str, go: Callable[[], object], hint: str) -> Button:
        def leave() -> None:
            self.app.close()
            go()

        return Button(label, leave, hint=hint)
