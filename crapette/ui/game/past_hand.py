"""A finished hand from the history."""

from functools import partial

from crapette.storage.hands import FinishedHand
from crapette.ui.app import App, routes
from crapette.ui.forms.form import Form, Line
from crapette.ui.game import result_actions
from crapette.ui.game.outcome import OutcomePanel
from crapette.ui.game.seal import Seal
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.widgets import Button, Widget


class PastHandScreen(Form):
    width = 900
    starts_on_main_action = True

    def __init__(self, app: App, hand: FinishedHand) -> None:
        super().__init__(app)
        self.hand, self.outcome = hand, OutcomePanel(app, hand.setup, hand.match)
        self.outcome.notes = result_actions.notes(app, hand)
        self.outcome.counting.finish()

    def title(self) -> str:
        return naming.rules_name(self.hand.setup.rules)

    def spoken(self) -> str:
        return self.outcome.describe()

    def rows(self) -> list[Line]:
        return [self.outcome]

    def footer(self) -> list[Widget]:
        app, hand, record = self.app, self.hand, result_actions.single(self.hand)
        return [
            Seal(app, routes.CheckDeal(hand.commitment, hand.seed)),
            Button(_("More"), lambda: app.open(result_actions.ResultActionsScreen(app, hand))),
            *result_actions.sharing(app, hand),
            Button(_("Review"), partial(app.go, routes.Watch(record, review=True))),
            Button(_("Replay"), partial(app.go, routes.Watch(record)), "primary"),
        ]
