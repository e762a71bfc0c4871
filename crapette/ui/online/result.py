"""The end of an online hand: the check of the deal, the rating, and who is ready for more."""

import pygame
from pygame import Event

from crapette.online.client import Client, OnlineGame
from crapette.online.messages import Stage, TableKind
from crapette.storage.hands import FinishedHand
from crapette.ui.app import App, routes
from crapette.ui.game.result import HandScreen
from crapette.ui.online import online_words
from crapette.ui.online.chat import open_chat
from crapette.ui.online.leaving import leave, leave_button
from crapette.ui.online.live import Live
from crapette.ui.online.session import Session
from crapette.ui.online.waiting_room import WaitingRoom
from crapette.ui.table import keys
from crapette.ui.text import rivalry_words
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button

_BLANK = "\xa0"


class OnlineResult(Live, HandScreen):
    def __init__(self, app: App, session: Session, client: Client, online: OnlineGame) -> None:
        game, finished = online.known, session.finished
        assert finished
        hand = FinishedHand.of(finished.verdict.game) if finished.verdict.game else None
        flaw = finished.verdict.flaw
        deal = routes.CheckDeal(
            game.commitment,
            hand.seed if hand else None,
            online=True,
            verdict="" if online.draws else online_words.fairness(flaw),
            flawed=flaw is not None,
        )
        super().__init__(app, game, hand, deal)
        self.session, self.client, session.saw_the_end = session, client, True
        self.finished, self.seat = finished, online.seat
        if not game.over:
            self.on_sheet.append(leave_button(app, session))
        if session.company:
            self._bar.insert(-1, Button(_("Chat"), lambda: open_chat(app, session)))

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and keys.meant(event) == keys.CHAT and self.session.company:
            open_chat(self.app, self.session)
        else:
            super().handle(event)

    def notes(self) -> str:
        forfeit, flaw = self.finished.forfeit, self.finished.verdict.flaw
        said = [online_words.forfeit(forfeit)] if forfeit else []
        said += [_("This deal failed its check.")] if flaw else []
        # The news has a line of its own even when there is none, so that no button moves.
        return f"{' '.join(said)}\n{self.news() or _BLANK}"

    def news(self) -> str:
        table = self.session.seat
        if len(self.finished.ratings) > self.seat:
            return rivalry_words.new_rating(*self.finished.ratings[self.seat])
        # A host who leaves the table may well quit next, and has still left.
        if not table or not (self.session.connected or self.session.deserted):
            return self.session.interruption
        people = self.session.company
        if gone := [one.name for one in people if one.left]:
            return _("{name} has left the table.").format(name=gone[0])
        if self._ready:
            awaited = [online_words.titled(one, you=False) for one in people if not one.ready]
            return online_words.waiting_for(awaited[0]) if awaited else _("One moment…")
        if keen := [one.name for one in people if one.ready]:
            said = _("{name} wants a rematch.") if self.game.over else _("{name} is ready.")
            return said.format(name=keen[0])
        return ""

    def arrange(self, pen: Pen) -> None:
        self.onward.label = _("Rematch") if self.game.over else _("Next hand")
        self.onward.enabled = not self._ready and not self.session.deserted
        if self._seeks:
            self.onward.label, self.onward.enabled = _("Find another opponent"), True
        super().arrange(pen)

    def escape(self) -> None:
        if self.game.over or self.session.deserted:
            leave(self.app, self.session)
        else:
            self.app.go_home()
            self.app.notify(_("Your seat is kept, and the others are waiting for the next hand."))

    @property
    def _ready(self) -> bool:
        table = self.session.seat
        me = table.seats[table.seat] if table else None
        return bool(table and me and (me.ready or table.stage is not Stage.ENDED))

    @property
    def _seeks(self) -> TableKind | None:
        """The search that takes the place of a rematch."""
        kind = self.session.seat.kind if self.session.seat else None
        parted = kind is TableKind.QUICK and self.session.deserted
        return kind if parted or kind is TableKind.RANKED else None

    def go_on(self) -> None:
        if kind := self._seeks:
            self.session.seek_again(kind)
            self.app.go_home(then=WaitingRoom(self.app, self.session))
        elif self.session.connected:
            self.client.ready()
        else:
            self.app.notify(self.session.meanwhile)
