"""Everything before the cards: connecting, looking for an opponent, and filling the seats."""

from collections.abc import Callable
from functools import partial

from pygame import Event

from crapette.online.client import Status
from crapette.online.client.updates import Queued, Seated, Sitter
from crapette.online.hosting import Host
from crapette.online.messages import Stage, TableKind
from crapette.storage.friends import Friend
from crapette.ui.app import App, routes
from crapette.ui.art import meetings, portraits
from crapette.ui.art.theme import Type
from crapette.ui.forms.dialog import Dialog
from crapette.ui.forms.form import Form, Line
from crapette.ui.online import online_words
from crapette.ui.online.computer_picker import ComputerPicker
from crapette.ui.online.hosting import Hosting
from crapette.ui.online.live import Live
from crapette.ui.online.panels import Alert, CodePlaque, Plaque, Poster
from crapette.ui.online.session import Session
from crapette.ui.online.tunnels import Invitations, Visit
from crapette.ui.text import characters, naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.choices import Choice
from crapette.ui.widgets.copying import CopyButton, asks_paste
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Note, Widget

_FACE, _FACE_UNDER_A_CODE = 140, 84


class WaitingRoom(Live, Form):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self.session = session
        self.through: str | None = None
        """Which of this computer's addresses the link goes by."""

    @property
    def seat(self) -> Seated | None:
        """Once the cards are dealt, this screen is only for getting back to them."""
        return None if self.session.game else self.session.seat

    @property
    def queue(self) -> Queued | None:
        return self.session.client.queue if self.session.client else None

    def title(self) -> str:
        session = self.session
        if session.trouble:
            return _("Play online")
        if self.seat:
            waiting = self.seat.stage is Stage.WAITING
            return _("Waiting for players") if waiting else _("Waiting for the deal")
        if self.queue:
            return online_words.search_name(self.queue.kind)
        return _("Waiting for your friend") if self._friend_awaited else _("Connecting…")

    def help(self) -> str:
        session, seat = self.session, self.seat
        if session.trouble or self._cut_off:
            return ""
        if friend := self._friend_awaited:
            if self.session.kept:
                return online_words.goes_on_when_back(friend.name)
            return _("{name} must choose you in Play online too.").format(name=friend.name)
        if self._between_hands and session.absent_friend:
            return session.meanwhile
        if seat and session.invitations and self._inviting:
            return self._how_to_invite(seat, session.invitations)
        if seat and self._inviting:
            if not isinstance(session.place, Hosting):
                return _("Copy the invitation and send it to a friend.")
            if session.place.host and not session.place.host.addresses:
                return _("This computer is on no network, so the link works only here.")
            return _(
                "Copy the invitation and send it to a friend on your network. If your firewall"
                " asks, let Crapette in."
            )
        if self.queue and self.queue.computer_offered:
            return _("Nobody has come yet. You can go on waiting, or play the computer.")
        return online_words.search_terms(self.queue.kind) if self.queue else ""

    def spoken(self) -> str:
        shown = (row for row in self.widgets if isinstance(row, Note | Poster))
        lines = " ".join(f"{row.describe()}." for row in shown)
        return f"{self.title()}. {lines} {self.help()}"

    def rows(self) -> list[Line]:
        session, client = self.session, self.session.client
        if session.trouble:
            return [Poster(session.trouble, "", meetings.empty_seat, _FACE)]
        rows: list[Line] = []
        if self._cut_off:
            kept = [session.meanwhile] if session.game else []
            rows.append(Alert(" ".join([session.interruption, *kept])))
        if session.tunnels and (trouble := session.tunnels.trouble):
            rows = [Alert(f"{online_words.trouble(trouble.code)} {_('Still trying…')}")]
        if self.seat:
            return [*rows, *self._table_rows(self.seat)]
        me = self.app.profile
        if client and self.queue:
            rated = client.me if self.queue.kind is TableKind.RANKED else None
            rating = _("Your rating: {rating}").format(rating=rated.rating) if rated else ""
            mine = Poster(me.name, rating, partial(portraits.person, me.picture), _FACE)
            return [
                *rows,
                [mine, Poster(_("Looking for an opponent…"), "", meetings.empty_seat, _FACE)],
            ]
        if friend := self._friend_awaited:
            mine = Poster(me.name, "", partial(portraits.person, me.picture), _FACE)
            return [*rows, [mine, _not_here_yet(friend, _FACE)]]
        place = _("This computer") if isinstance(session.place, Hosting) else str(session.place)
        if isinstance(session.place, Visit):
            place = session.place.code
        return [
            *rows,
            Poster(_("One moment…"), place, partial(meetings.joining, me.picture), _FACE),
        ]

    def back_label(self) -> str:
        if self.session.trouble or self._between_hands:
            return _("Back")
        return _("Leave the table") if self.seat else _("Cancel")

    def footer(self) -> list[Widget]:
        session = self.session
        if not session.trouble and not (self._friend_awaited and self.session.kept):
            return self._ways_on()
        buttons: list[Widget] = []
        if self.session.kept:
            buttons.append(Button(_("Give up the seat"), self._ask_to_leave))
        if session.trouble and session.may_retry:
            buttons.append(Button(_("Try again"), self._retry, "primary"))
        return buttons

    def first_focus(self) -> Widget:
        main = (one for one in self.widgets if isinstance(one, Button) and one.tone == "primary")
        return next(main, self.back)

    def arrange(self, pen: Pen) -> None:
        before = [widget.label for widget in self.widgets if widget.enabled]
        super().arrange(pen)
        if before != [widget.label for widget in self.widgets if widget.enabled]:
            self.move_focus(self.first_focus())

    def handle(self, event: Event) -> None:
        if asks_paste(event) and self._may_join_instead:
            self.app.go(routes.Online(clipboard.read()))
        else:
            super().handle(event)

    def escape(self) -> None:
        seat = self.seat
        if self.session.trouble or (self.session.kept and (not seat or self._between_hands)):
            self._go_back(self.session.close)
        elif seat and seat.kind is TableKind.PRIVATE:
            self._ask_to_leave()
        else:
            self._leave()

    @property
    def _between_hands(self) -> bool:
        """A deal can wait for days, for a friend who is away."""
        return bool(self.seat and self.seat.stage is Stage.DEALING and not self.session.clocked)

    @property
    def _cut_off(self) -> bool:
        return bool(self.session.client and self.session.client.status is Status.RECONNECTING)

    @property
    def _inviting(self) -> bool:
        waiting = self.seat and self.seat.stage is Stage.WAITING and self.session.connected
        return bool(waiting) and not isinstance(self.session.place, Visit)

    @property
    def _may_join_instead(self) -> bool:
        """Two friends may each have invited the other."""
        return self._inviting and not self.session.company

    @property
    def _friend_awaited(self) -> Friend | None:
        """The host of the table that we are on the way to."""
        place = self.session.place
        if not isinstance(place, Visit) or self.seat or place.code:
            return None
        return place.host if place.host and place.host.name else None

    @property
    def _host(self) -> Host | None:
        place = self.session.place
        return place.host if isinstance(place, Hosting) and place.address else None

    def _link(self, table: Seated) -> str:
        assert self.session.client
        host = self._host
        return str(host.link(table.code, self.through) if host else self.session.client.link)

    def _ways_on(self) -> list[Widget]:
        table = self.seat
        if table and self._inviting:
            main = self._ways_to_invite(table)
            if self._may_join_instead:
                main.insert(
                    0, Button(_("I was invited too"), partial(self.app.go, routes.Online()))
                )
            if table.seat or None not in table.seats:
                return main
            # The last empty seat, so that the first is left for a friend.
            place = max(place for place, one in enumerate(table.seats) if one is None)
            return [Button(_("Give a seat to the computer"), partial(self._pick, place)), *main]
        if self.queue and self.queue.computer_offered:
            return [Button(_("Play the computer"), partial(self._pick, 1), "primary")]
        return []

    def _ways_to_invite(self, table: Seated) -> list[Widget]:
        invitations = self.session.invitations
        codes = invitations.codes if invitations else [self._link(table)]
        if invitations and (invitations.lost_code or (not codes and invitations.awaited(table))):
            anew = partial(invitations.invite_anew, table)
            return [
                Button(_("Make a new code"), anew, "primary" if invitations.lost_code else "plain")
            ]
        if len(codes) != 1 or not codes[0]:
            return []
        return [CopyButton(_("Copy the invitation"), online_words.invitation(codes[0]), "primary")]

    def _how_to_invite(self, table: Seated, invitations: Invitations) -> str:
        if len(invitations.codes) > 1:
            return _("Give each friend one code, on the phone or in a message.")
        if invitations.codes:
            return _("Tell your friend this code, or send the invitation. It works for an hour.")
        said = _("{name} must choose you in Play online too.")
        return " ".join(
            said.format(name=one.name) for one in invitations.awaited(table) if one.name
        )

    def _code_rows(self, invitations: Invitations) -> list[Line]:
        codes, lost = invitations.codes, invitations.lost_code
        rows: list[Line] = [Alert(online_words.explain(lost))] if lost else []
        if not all(codes):
            return [*rows, Plaque(_("Making a code…"), Type.HEADING)]
        if len(codes) < 2:
            return [*rows, *(CodePlaque(code, Type.DISPLAY) for code in codes)]
        first, second = map(online_words.invitation, codes)
        copies = [
            CopyButton(_("Copy the first invitation"), first, "primary"),
            CopyButton(_("Copy the second invitation"), second),
        ]
        return [[CodePlaque(code, Type.TITLE) for code in codes], copies]

    def _table_rows(self, table: Seated) -> list[Line]:
        terms = [naming.rules_name(table.rules), naming.length_name(table.target, table.hands)]
        terms += online_words.terms(table)
        invitations = self.session.invitations if self._inviting else None
        codes = self._code_rows(invitations) if invitations else []
        coming = [one for one in invitations.awaited(table) if one.name] if invitations else []
        tall = _FACE_UNDER_A_CODE if codes else _FACE
        seats = [
            _not_here_yet(coming.pop(0), tall)
            if coming and one is None
            else self._tile(one, tall, you=place == table.seat)
            for place, one in enumerate(table.seats)
        ]
        rows: list[Line] = [seats, Note("  ·  ".join(terms), Type.BODY)]
        if invitations or not self._inviting:
            return [*codes, *rows]
        rows.insert(0, Plaque(self._link(table), style=Type.HEADING))
        if (host := self._host) and len(host.addresses) > 1:
            ways = [(address, address) for address in host.addresses]
            chosen = self.through if self.through in host.addresses else host.addresses[0]
            hint = _("This computer is on several networks. Choose the one your friend is on.")
            rows.append(Choice(_("Network"), ways, chosen, self._choose_network, hint))
        return rows

    def _tile(self, sitter: Sitter | None, tall: int, *, you: bool) -> Widget:
        if sitter is None:
            return Poster(_("Empty seat"), "", meetings.empty_seat, tall)
        if level := sitter.level:
            face = partial(portraits.character, level)
            return Poster(f"{characters.name(level)} ({naming.level_name(level)})", "", face, tall)
        face = partial(portraits.person, self.app.store.picture_of(sitter.name))
        return Poster(online_words.titled(sitter, you=you), "", face, tall)

    def _choose_network(self, address: str) -> None:
        self.through = address
        self.refresh()

    def _pick(self, place: int) -> None:
        assert self.session.client
        seat = partial(self.session.client.add_computer, seat=place)
        self.app.open(ComputerPicker(self.app, seat))

    def _retry(self) -> None:
        self.session.retry()
        self.catch_up()
        if self.session.game:
            self.app.close()

    def _ask_to_leave(self) -> None:
        body = _("You cannot come back to this seat. A hand in play counts as resigned.")
        if self.seat and self.seat.stage is Stage.WAITING and self.seat.seat == 0:
            body = _("The table closes, and your invitation stops working.")
        leave = (_("Leave"), self._leave)
        self.app.open(Dialog(self.app, _("Leave the table?"), body, leave, _("Stay")))

    def _leave(self) -> None:
        self._go_back(self.session.leave)

    def _go_back(self, end_session: Callable[[], None]) -> None:
        dealt = self.session.game is not None
        end_session()
        if dealt:
            self.app.go_home()
        else:
            self.app.close()


def _not_here_yet(friend: Friend, tall: int) -> Poster:
    return Poster(friend.name, _("Not here yet"), partial(portraits.person, friend.picture), tall)
