"""The menu during a hand. It hides the table, since the proof timer stands still."""

from collections.abc import Callable
from functools import partial

from crapette.engine import Resign
from crapette.engine.scoring import holdings
from crapette.play.game import Game
from crapette.ui.app import App, routes
from crapette.ui.forms.dialog import Dialog
from crapette.ui.forms.form import Form, Line
from crapette.ui.game import result_words
from crapette.ui.game.restart import RestartScreen
from crapette.ui.game.score_sheet import ScoreSheet
from crapette.ui.game.seal import Seal
from crapette.ui.table.source import Request
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.widgets import Button, Widget


class PauseScreen(Form):
    width = 900
    starts_on_main_action = True

    def __init__(self, app: App, game: Game, request: Callable[[Request], None]) -> None:
        super().__init__(app)
        self.game, self.request = game, request

    def title(self) -> str:
        return _("Paused")

    def help(self) -> str:
        return _("The game is saved. Continue, in the main menu, brings you back to it.")

    def spoken(self) -> str:
        return f"{super().spoken()} {result_words.standing(self.game.setup, self.game.match)}"

    def rows(self) -> list[Line]:
        app, game, setup = self.app, self.game, self.game.setup
        left = [sum(held) for held in holdings(game.hand.position)]
        aside = [
            Button(_("Rules"), partial(app.go, routes.Rules(setup))),
            Button(_("Keys"), partial(app.go, routes.Keys(setup))),
            Button(_("Style of play"), partial(app.go, routes.Place.AIDS)),
            Button(_("Settings"), partial(app.go, routes.Place.SETTINGS)),
        ]
        lines = (self.endings(), aside)
        return [ScoreSheet(app, setup, game.match, left), *(line for line in lines if line)]

    def footer(self) -> list[Widget]:
        online = self.game.setup.online
        drawn = online and self.game.setup.drawn
        return [
            Button(_("Main menu"), self.app.go_home),
            Seal(self.app, routes.CheckDeal(self.game.commitment, online=online, drawn=drawn)),
            Button(_("Back to the table"), self.app.close, "primary"),
        ]

    def endings(self) -> list[Widget]:
        app, game = self.app, self.game
        if game.hand.result:
            return []
        restart = Button(_("Restart"), lambda: app.open(RestartScreen(app, game)), sign="again")
        return [*[restart] * bool(game.setup.people), *self.resignations()]

    def resignations(self) -> list[Widget]:
        setup, buttons = self.game.setup, list[Widget]()
        for seat in setup.here:
            named = _("{name} resigns").format(name=naming.player_name(setup, seat))
            label = _("Resign") if naming.is_you(setup, seat) else named
            buttons.append(Button(label, partial(self._ask_to_resign, seat)))
        return buttons

    def _ask_to_resign(self, seat: int) -> None:
        body = _("The hand is scored as if the opponent with the lowest count had gone out.")
        if len(self.game.setup.players) == 2:
            body = _("The hand is scored as if your opponent had played every card.")
        resign = (_("Resign"), partial(self._at_table, Resign(seat)))
        self.app.open(Dialog(self.app, _("Resign this hand?"), body, resign, _("Play on")))

    def _at_table(self, request: Request) -> None:
        self.app.close()
        self.request(request)
