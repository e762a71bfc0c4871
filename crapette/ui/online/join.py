"""Join: the code or link to a friend's table, typed or pasted."""

from functools import partial

import pygame
from pygame import Event

from crapette.online.client import Client
from crapette.online.codes import read_invitation
from crapette.online.errors import Code, OnlineError
from crapette.online.links import Link
from crapette.online.messages import Stage
from crapette.play.setup import printable
from crapette.ui.art import meetings
from crapette.ui.forms.form import Line
from crapette.ui.online import online_words
from crapette.ui.online.asking import LONGEST, Asking
from crapette.ui.online.panels import Poster
from crapette.ui.online.play import OnlinePlay
from crapette.ui.online.servers import once_told, servers_button
from crapette.ui.online.session import Session
from crapette.ui.online.tunnels import TrialVisit, Visit
from crapette.ui.online.waiting_room import WaitingRoom
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.copying import asks_paste, paste_prompt
from crapette.ui.widgets.field import Field
from crapette.ui.widgets.widgets import Button, Widget


class JoinScreen(Asking):
    width = 860

    def __init__(self, play: OnlinePlay) -> None:
        super().__init__(play.app)
        self.play = play
        self._own_table = empty_table(play)
        self._invitations = self._own_table.invitations if self._own_table else None
        self._fill("")

    def title(self) -> str:
        return _("Join")

    def spoken(self) -> str:
        return f"{self.title()}. {self._how()}"

    def rows(self) -> list[Line]:
        picture = partial(meetings.joining, self.app.profile.picture)
        poster = Poster(_("A friend has invited you"), self._how(), picture, 120)
        return [poster, *self.field_rows(), *self.folded([servers_button(self.app)])]

    def footer(self) -> list[Widget]:
        paste = Button(_("Paste"), lambda: self.paste(clipboard.read()))
        return [paste, Button(_("Join"), self.submit, "primary")]

    def handle(self, event: Event) -> None:
        if asks_paste(event):
            self.paste(clipboard.read())
        else:
            super().handle(event)

    def paste(self, text: str) -> None:
        """A whole message will do, and a good code or link is followed at once."""
        try:
            shown = str(read_invitation(text))
        except OnlineError:
            shown = printable(text[:LONGEST]).strip()
        self.move_focus(None)
        self._fill(shown)
        self.refresh()
        self._join(text)

    def submit(self) -> None:
        if self.field.value.strip():
            self._join(self.field.value)
        else:
            self.paste(clipboard.read())

    def catch_up(self) -> None:
        super().catch_up()
        if not self._invitations or not (trial := self._invitations.trial):
            return
        if error := trial.error:
            self._invitations.stop_trial()
            self.complain(online_words.explain(error))
        elif trial.stays_for_a_guest and self._invitations.friends:
            self.app.close()
        elif trial.ready:
            self._invitations.trial = None
            self._leave_own_table()
            trial.keep_friends(again=True)
            self.play.visit(trial)

    def leave(self) -> None:
        super().leave()
        if self._invitations:
            self._invitations.stop_trial()

    def complain(self, trouble: str) -> None:
        super().complain(trouble)
        # A link takes long to type, so the next key must mend it and not replace it.
        self.field.key(Event(pygame.KEYDOWN, key=pygame.K_END))

    def _fill(self, text: str) -> None:
        self.field = Field(_("Code or link"), text, self.typed, LONGEST, paste_prompt())
        self.field.stacked, self.trouble = True, ""

    def _join(self, text: str) -> None:
        try:
            way = read_invitation(text)
        except OnlineError as error:
            nothing = _("Nothing has been copied yet.")
            self.complain(online_words.trouble(error.code) if text.strip() else nothing)
            return
        if self._invitations:
            self._invitations.stop_trial()
        own_codes = self._invitations.codes if self._invitations else []
        code = way.table if isinstance(way, Link) else ""
        inviting_to = self._own_table.seat if self._own_table else None
        if way in own_codes or (inviting_to and inviting_to.code == code):
            self.complain(online_words.trouble(Code.OWN_CODE))
        elif any(table.code == code for table in self.play.tables):
            self.play.back_to_seat(code)
        elif self.play.clocked_table and not empty_table(self.play):
            self.complain(online_words.trouble(Code.SEATED))
        elif isinstance(way, Link):
            self._leave_own_table()
            self.play.begin(way.server, partial(Client.join, table=way.table), back_to=way.table)
        elif self._invitations and own_codes:
            self._invitations.trial = TrialVisit(self.app.store, way, own_codes[0])
            self.trouble = ""
            self.refresh()
        else:
            once_told(self.app, partial(self._visit, way))

    def _visit(self, code: str) -> None:
        self._leave_own_table()
        self.play.visit(Visit(self.app.store, code=code))

    def _leave_own_table(self) -> None:
        if self._own_table:
            while isinstance(self.app.scene, JoinScreen | WaitingRoom):
                self.app.close()
            self._own_table.leave()

    def _how(self) -> str:
        if self._invitations and self._invitations.trial:
            return _("One moment…")
        return _("Type the code that they tell you, or copy their whole message and paste it here.")


def empty_table(play: OnlinePlay) -> Session | None:
    """The session of a host whom nobody has joined yet, and who may join a friend instead."""
    session = play.session
    if session and not session.closed and session.seat and session.seat.stage is Stage.WAITING:
        return None if session.company else session
    return None
