"""Online play behind the screens: takes in what the server says, and opens its screens."""

import contextlib
import math
from collections.abc import Callable
from functools import partial

import pygame

from crapette.engine.events import ProofBegan, TurnPassed
from crapette.online.client import Client, updates
from crapette.online.errors import CLOSINGS, Code, OnlineError
from crapette.online.links import Address
from crapette.online.messages import Parting, Stage, one_line
from crapette.play.setup import table_has_room
from crapette.storage.online_tables import OnlineTable
from crapette.ui.app import App
from crapette.ui.app.sound import Cue
from crapette.ui.forms.dialog import Dialog
from crapette.ui.online import chat_words, online_words
from crapette.ui.online.chat import ChatScreen
from crapette.ui.online.hosting import Hosting
from crapette.ui.online.leaderboard import LeaderboardScreen
from crapette.ui.online.live import Live
from crapette.ui.online.pause import OnlinePause
from crapette.ui.online.session import Place, Session, Wish
from crapette.ui.online.sessions import Sessions
from crapette.ui.online.source import OnlineSource
from crapette.ui.online.tunnels import Invitations, Tunnels, Visit
from crapette.ui.online.waiting_room import WaitingRoom
from crapette.ui.table.scene import TableScene
from crapette.ui.text import prompts
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing

_FAREWELL_SECONDS = 2.0
_FINAL = (Code.NO_SUCH_TABLE, Code.TABLE_FULL, Code.VERSION, Code.WRONG_CODE)


class OnlinePlay:
    def __init__(self, app: App) -> None:
        self.app = app
        self.hosting = Hosting(app.store)
        self._sessions = Sessions(app.store, self.hosting)
        self._table: TableScene | None = None
        self._source: OnlineSource | None = None
        self._state_was: object = None
        self._second = 0
        self._mailbox_news: tuple[str, str] | None = None
        self._tunnel_trouble: Code | None = None
        self._question: Dialog | None = None
        self._quoted = ""

    @staticmethod
    def of(app: App) -> "OnlinePlay":
        if not isinstance(app.online, OnlinePlay):
            app.online = OnlinePlay(app)
        return app.online

    @property
    def session(self) -> Session | None:
        return self._sessions.shown

    @property
    def tables(self) -> list[OnlineTable]:
        """Those where whoever is playing has a game going."""
        return self.app.store.online_tables.going(self.app.profile.id)

    @property
    def clocked_table(self) -> OnlineTable | None:
        """One that must be seen to before another game begins, or it is lost on time."""
        return next((table for table in self.tables if table.clocked), None)

    def begin(
        self,
        place: Place,
        wish: Wish,
        back_to: str = "",
        invitations: Invitations | None = None,
        known_as: Address | None = None,
    ) -> None:
        session = Session(self.app.store, place, wish, invitations=invitations, known_as=known_as)
        session.back_to = back_to
        self._open(session)

    def visit(self, visit: Visit) -> None:
        self.begin(visit, partial(Client.join, table=""))

    def back_to_seat(self, code: str) -> None:
        session, table = self.session, self._stored_table(code)
        if session and not session.closed and session.kept and session.kept.code == code:
            self._show(session)
        elif table and (session := self._sessions.resume(table)):
            self._open(session)
        else:
            self.app.go_home()
            self.app.notify(online_words.trouble(Code.NOT_SEATED))

    def leave_table(self, code: str) -> None:
        if table := self._stored_table(code):
            self._sessions.leave(table)

    def poll(self) -> bool:
        self.hosting.poll()
        self._sessions.poll_closed()
        if (host := self.hosting.host) and host.set_aside:
            self.app.notify(online_words.set_aside(host.set_aside))
            host.set_aside = ""
        session, second = self.session, self._second
        heard = bool(session and not session.closed and self._listen(session))
        state = (
            self.hosting.address,
            self.hosting.error,
            session
            and (session.trouble, session.client, session.tunnels and session.tunnels.state),
        )
        changed, self._state_was = heard or state != self._state_was, state
        if changed and isinstance(self.app.scene, Live):
            self.app.scene.catch_up()
        return changed or second != self._second

    def may_quit(self) -> bool:
        def quit_() -> None:
            self.app.running = False

        return not self._warn_host(_("Quit and close the table?"), _("Quit"), quit_)

    def stop_hosting(self) -> None:
        if not self._warn_host(_("Stop hosting?"), _("Stop hosting"), self.hosting.stop):
            self.hosting.stop()

    def close(self) -> None:
        self._sessions.stop(_FAREWELL_SECONDS)
        self.hosting.stop(_FAREWELL_SECONDS)

    def _stored_table(self, code: str) -> OnlineTable | None:
        return next((table for table in self.tables if table.code == code), None)

    def _open(self, session: Session) -> None:
        self._sessions.show(session)
        self._table = self._source = None
        self._show(session)

    @property
    def _at_table(self) -> bool:
        return self._table in self.app.scenes

    @property
    def _waiting_room(self) -> WaitingRoom | None:
        rooms = (scene for scene in self.app.scenes if isinstance(scene, WaitingRoom))
        return next((room for room in rooms if room.session is self.session), None)

    def _warn_host(self, title: str, yes: str, go_ahead: Callable[[], None]) -> bool:
        """If others depend on this computer. Says whether they do."""
        if not (warning := self._warning()):
            return False
        # Closing a window sends two events, and the second is no answer to the first.
        if self._question not in self.app.scenes:
            self._question = Dialog(self.app, title, warning, (yes, go_ahead), _("Stay"))
            self.app.open(self._question)
            self._flash()
        return True

    def _warning(self) -> str:
        session = self.session
        hosted = (
            session and not session.closed and self.hosting.on and session.place is self.hosting
        )
        live = session and hosted and not (session.game_over or session.deserted)
        table = session.seat if session and live else None
        if table and table.stage is Stage.WAITING:
            return _(
                "The table is on this computer, so your invitation works only while Crapette is"
                " open."
            )
        if table and any(one.connected or table.turn_seconds for one in table.company):
            return _(
                "The table is on this computer, so the game stops for everybody. It is kept, and"
                " goes on when you open Crapette and go back to it."
            )
        if self.hosting.players > bool(table):
            return _(
                "Other people are playing on this computer. Their game stops until you host again."
            )
        return ""

    def _listen(self, session: Session) -> bool:
        if not session.game:
            self._table = self._source = None
        if session.game and session.has_ended and not self._at_table:
            # Gone from a finished game to another: nobody should wait for a rematch.
            session.close()
            return False
        if isinstance(session.place, Hosting) and session.place.error and not session.trouble:
            self._fail(session, online_words.trouble(session.place.error.code), may_retry=True)
        if session.tunnels:
            self._watch_tunnels(session, session.tunnels)
        news = session.poll()
        for update in news:
            if not session.closed:
                self._take(session, update)
        if self._table and self._source and not session.closed:
            self._source.keep_up()
            self._table.follow()
            if self.app.scene is not self._table:
                self._table.board.settle()
            self._watch_clock(self._source)
        return bool(news)

    def _watch_tunnels(self, session: Session, tunnels: Tunnels) -> None:
        if (error := tunnels.error) and not session.trouble:
            self._fail(session, online_words.explain(error), error.code not in _FINAL)
        if tunnels.news and tunnels.news != self._mailbox_news:
            self._mailbox_news = tunnels.news
            self.app.notify(online_words.mailbox_news(*tunnels.news))
        trouble = tunnels.trouble
        if trouble and trouble.code is not self._tunnel_trouble and not self._waiting_room:
            self.app.notify(online_words.trouble(trouble.code))
        if tunnels.open and self._tunnel_trouble:
            self.app.notices.withdraw(online_words.trouble(self._tunnel_trouble))
        if trouble or tunnels.open:
            self._tunnel_trouble = trouble.code if trouble else None

    def _take(self, session: Session, update: updates.Update) -> None:
        match update:
            case updates.Connected(seated=False) if (
                session.wish == Client.connect and not session.seat
            ):
                self._lose_seat(session, Parting.EXPIRED)
            case updates.Connected() if self._table and self._waiting_room:
                self.app.go_home(then=self._table)
            case updates.Disconnected(error):
                self._fail(session, online_words.trouble(error.code), error.code not in _FINAL)
            case updates.Refused(error, request):
                self._refused(session, error, request)
            case updates.Seated() if session.seat:
                self._check_room(session, update)
            case updates.Unseated(Parting.LEFT) if session.deserted:
                # We have got up by ourselves, and a result stays on show.
                if not session.finished:
                    self._lose_seat(session, Parting.ABANDONED)
            case updates.Unseated(why) if session.seat:
                self._lose_seat(session, why)
            case updates.Dealt():
                self._go_to_table(session)
            case updates.Finished() if self._table and not self._at_table:
                self.app.notify(_("Your online hand is over."))
            case updates.Unrecorded(awaited):
                position = session.game.hand.position if session.game else None
                self.app.notify(online_words.unrecorded(awaited, position))
            case updates.Said():
                self._hear(session, update)
            case updates.Leaderboard() if not session.seat:
                session.close()
                if self.app.scene is self._waiting_room:
                    self.app.close()
                    self.app.open(LeaderboardScreen(self.app, update))
            case updates.Acted() | updates.Declined() | updates.Reconnecting() if self._source:
                self._source.follow(update)
                if isinstance(update, updates.Reconnecting) and update.error.code in CLOSINGS:
                    self._call_back(online_words.trouble(update.error.code))
                for event in update.events if isinstance(update, updates.Acted) else ():
                    if event == TurnPassed(self._source.seat):
                        self._call_back(_("It is your turn in the online game."))
                    elif isinstance(event, ProofBegan):
                        self._call_back(_("Touch has been called in the online game."))

    def _hear(self, session: Session, said: updates.Said) -> None:
        if said.old or not session.seat or not session.hears(said):
            return
        app, line = self.app, chat_words.line(session.seat, said)
        app.speak(line, interrupt=False)
        if said.seat != session.seat.seat:
            app.sound(Cue.CLICK)
        elif said.words == one_line(session.draft):
            session.draft = ""
        if self._source and app.scene is self._table and not self._source.game.hand.result:
            self._source.quote(line)
        elif not isinstance(app.scene, ChatScreen):
            # Only the latest line waits its turn, so that notices cannot pile up.
            app.notices.waiting[1:] = [n for n in app.notices.waiting[1:] if n != self._quoted]
            app.notices.add(line)
            self._quoted = line

    def _show(self, session: Session) -> None:
        if self._table and not self._at_table:
            self.app.go_home(then=self._table)
        if (session.trouble or not self._table) and not self._waiting_room:
            self.app.open(WaitingRoom(self.app, session))

    def _refused(self, session: Session, error: OnlineError, request: str) -> None:
        if request == "act" and self._source:
            self._source.refused(error)
        elif error.code is Code.SEATED and session.client and session.client.table:
            session.sit(session.client.table)
            self._check_room(session, session.client.table)
            self._go_to_table(session)
            self.app.notify(online_words.trouble(error.code))
        elif session.seat:
            self.app.notify(online_words.explain(error))
        elif not (isinstance(session.place, Visit) and session.place.waits_after(error.code)):
            self._fail(session, online_words.explain(error), error.code not in _FINAL)

    def _check_room(self, session: Session, seat: updates.Seated) -> None:
        if not table_has_room(seat.rules, len(seat.seats)):
            session.leave()
            self._fail(session, prompts.no_room())

    def _go_to_table(self, session: Session) -> None:
        client, game = session.client, session.game
        if (
            client
            and game
            and not (session.closed or (self._source and self._source.online is game))
        ):
            self._source = OnlineSource(self.app, session, client, game)
            self._table, before = TableScene(self.app, self._source), self.app.scene
            self.app.go_home(then=self._table)
            if isinstance(before, ChatScreen):
                # The rest of a sentence must not be taken for the table's keys.
                self.app.open(before)
            self._flash()

    def _lose_seat(self, session: Session, why: Parting) -> None:
        session.get_up()
        if self._at_table:
            self.app.go_home(then=WaitingRoom(self.app, session))
        self._table = self._source = None
        self._fail(session, online_words.parting(why))

    def _fail(self, session: Session, trouble: str, may_retry: bool = False) -> None:
        session.trouble, session.may_retry = trouble, may_retry
        if self._at_table:
            self._show(session)
        elif not self._waiting_room:
            self.app.notify(trouble)

    def _watch_clock(self, source: OnlineSource) -> None:
        proving = source.game.proving
        left = source.client.proof_left if proving else source.client.seconds_left
        before, self._second = self._second, math.ceil(left or 0)
        if not 0 < self._second < before or source.game.actor != source.seat:
            return
        if self._second <= timing.SHORT_OF_TIME < before and not proving:
            self.app.sound(Cue.TICK)
            self.app.speak(prompts.with_clock("", left))
            self._call_back(_("Your time is running out in the online game."))
        elif self._second <= timing.TICKING:
            self.app.sound(Cue.TICK)

    def _call_back(self, notice: str) -> None:
        self._flash()
        told = self.app.scene is self._table or isinstance(self.app.scene, OnlinePause)
        if not told and notice not in self.app.notices.waiting:
            self.app.notices.add(notice)

    def _flash(self) -> None:
        """Draw the player's eye to a window that is behind others."""
        if not self.app.window.focused:
            with contextlib.suppress(pygame.error):
                self.app.window.flash(pygame.FLASH_UNTIL_FOCUSED)
