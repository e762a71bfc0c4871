"""The menu during an online hand, which pauses nothing."""

from collections.abc import Callable

from crapette.play.game import Game
from crapette.ui.app import App
from crapette.ui.game.pause import PauseScreen
from crapette.ui.online.hosting import Hosting
from crapette.ui.online.leaving import leave_button
from crapette.ui.online.live import Live
from crapette.ui.online.session import Session
from crapette.ui.table.source import Request
from crapette.ui.text import prompts
from crapette.ui.text.i18n import _
from crapette.ui.widgets.widgets import Widget


class OnlinePause(Live, PauseScreen):
    def __init__(
        self, app: App, session: Session, game: Game, request: Callable[[Request], None]
    ) -> None:
        super().__init__(app, game, request)
        self.session = session
        self._shape = self._state()

    def title(self) -> str:
        return _("The game must wait") if self._must_wait else _("The game goes on")

    def news(self) -> str:
        if not self.session.can_play:
            return self.session.interruption
        if self.game.hand.result:
            return _("The hand is over.")
        return prompts.whose_turn(self.game.setup, self.game.actor) + "."

    def help(self) -> str:
        client = self.session.client
        if self._must_wait and not self.game.hand.result:
            return f"{self.news()}\n{self.session.meanwhile}"
        left = client.seconds_left if client and not self.game.hand.result else None
        away = _("In the main menu your seat is kept, and it brings you back.")
        if self.session.clocked and isinstance(self.session.place, Hosting):
            away = _("You are the host, so keep Crapette open.")
        stops = _("The turn clock does not stop.")
        if self.game.proving:
            stops = _("The time for the proof does not stop.")
            left = client.proof_left if client else None
        elif not self.session.clocked:
            stops = _("There is no clock, so you can quit and go on another day.")
        return f"{prompts.with_clock(self.news(), left)}\n{stops} {away}"

    def catch_up(self) -> None:
        # New buttons at each of the opponent's moves would lose a click that is under way.
        if self._shape != self._state():
            self._shape = self._state()
            super().catch_up()

    def endings(self) -> list[Widget]:
        # A resignation would have to reach the server.
        playing = self.session.can_play and not self.game.hand.result
        return [*(self.resignations() if playing else ()), leave_button(self.app, self.session)]

    @property
    def _must_wait(self) -> bool:
        session = self.session
        return not session.can_play and bool(session.closing or session.absent_friend)

    def _state(self) -> tuple[bool, bool]:
        return self.session.can_play, self.game.hand.result is None
