"""An evening's deals at the table, and keeping their cards from those who have yet to play them."""

from collections.abc import Collection

from crapette.play.club.evening import Evening, deal_of
from crapette.play.game import Game
from crapette.ui.app import App
from crapette.ui.club.evening import EveningScreen
from crapette.ui.club.screen import ClubScreen
from crapette.ui.forms.dialog import Dialog
from crapette.ui.game.result import ResultScreen
from crapette.ui.text.i18n import _


class EveningResultScreen(ResultScreen):
    """The result of an evening's deal, which leads on to the evening's table."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app, game)
        self.onward.label = _("How did the others do?")

    def go_on(self) -> None:
        app, deal = self.app, deal_of(self.game.id)
        app.go_home(then=ClubScreen(app))
        if evening := deal and app.store.evenings.get(deal.code):
            app.open(EveningScreen(app, evening, just_played=True))


def withholds(app: App, seeds: Collection[str | None]) -> bool:
    """If one of these deals is an evening's that the player has yet to play, say so."""
    if evening := app.store.evenings.spoiled_by(seeds):
        app.open(_play_it_first(app, evening))
    return evening is not None


def _play_it_first(app: App, evening: Evening) -> Dialog:
    body = _("These cards are from a club evening. You can look at them once you have played them.")
    go = _("Go to the evening"), lambda: app.open(EveningScreen(app, evening))
    return Dialog(app, _("No peeking"), body, go, _("Back"))
