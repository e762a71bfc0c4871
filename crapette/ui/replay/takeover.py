"""Playing on from any point of a record, as an assisted single hand."""

from dataclasses import replace
from functools import partial

from crapette.ai import Level
from crapette.engine import ASSIST
from crapette.play.game import Game
from crapette.play.setup import Setup
from crapette.records import RecordedHand
from crapette.ui.app import App, routes
from crapette.ui.forms.form import Form, Line
from crapette.ui.forms.waiting import wait_for
from crapette.ui.table.faces import face_of
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.choices import PictureChoice
from crapette.ui.widgets.widgets import Button, Widget


def take_over(app: App, setup: Setup, hand: RecordedHand, done: int) -> None:
    """Play on from the table as it was after the first `done` actions."""
    setup, so_far = setup.offline(), replace(hand, log=hand.log[:done])
    if len(setup.people) == 1:
        _play_on(app, setup, so_far)
    else:
        app.open(SeatScreen(app, setup, so_far))


def _play_on(app: App, setup: Setup, so_far: RecordedHand) -> None:
    def resumed() -> Game:
        game = Game(so_far.on_its_own(setup), so_far.seed)
        for action in (*so_far.log, ASSIST):
            game.push(action)
        return game

    wait_for(app, resumed, lambda game: app.go(routes.Table(game)))


def _alone_at(setup: Setup, seat: int) -> Setup:
    players = (
        replace(player, level=None if place == seat else player.level or Level.MEDIUM)
        for place, player in enumerate(setup.players)
    )
    return replace(setup, players=tuple(players))


class SeatScreen(Form):
    width = 820

    def __init__(self, app: App, setup: Setup, so_far: RecordedHand) -> None:
        super().__init__(app)
        self.setup, self.so_far, self.seat = setup, so_far, 0

    def title(self) -> str:
        return _("Take over")

    def rows(self) -> list[Line]:
        setup = self.setup
        seats = [(seat, naming.player_title(setup, seat)) for seat in range(len(setup.players))]
        hint = _("The computer plays the other seats. The hand counts as assisted.")
        face = partial(face_of, self.app, setup)
        rows: list[Line] = [
            PictureChoice(_("Play as"), seats, self.seat, self._sit, face, hint, 96)
        ]
        if setup.people:
            together = partial(_play_on, self.app, setup, self.so_far)
            hint = _("Everybody keeps their seat at this screen. The hand counts as assisted.")
            rows.append(Button(_("Play on together"), together, hint=hint))
        return rows

    def footer(self) -> list[Widget]:
        return [Button(_("Play on"), self._play_alone, "primary")]

    def _sit(self, seat: int) -> None:
        self.seat = seat

    def _play_alone(self) -> None:
        _play_on(self.app, _alone_at(self.setup, self.seat), self.so_far)
