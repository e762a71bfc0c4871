"""Invite: the host's choices for a private table."""

import secrets

from crapette.online.client import Client
from crapette.online.client.guest_key import lasting_address
from crapette.online.errors import OnlineError
from crapette.online.links import read_address
from crapette.play.setup import Player, Setup
from crapette.storage.friends import Friend
from crapette.storage.store import Store
from crapette.ui.forms.form import Line
from crapette.ui.forms.setup_form import SetupForm
from crapette.ui.online.asking import AskingForClub
from crapette.ui.online.play import OnlinePlay
from crapette.ui.online.servers import once_told, servers_button
from crapette.ui.online.session import SERVER
from crapette.ui.online.tunnels import Invitations
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.choices import Switch, number_choice
from crapette.ui.widgets.widgets import Button, Widget

_REMEMBERED, _CLOCK, _HERE = "online", "clock", "invite here"
_CLOCKS = (0, 30, 60, 120, 180, 300, 600, 1800)
BY_LINK = "invite by link"


class InviteScreen(AskingForClub, SetupForm):
    def __init__(self, play: OnlinePlay, friend: Friend | None = None) -> None:
        store, usual = play.app.store, play.app.store.setups.usual()
        first = Setup(
            rules=usual.rules, target=usual.target, hands=usual.hands, alternate=usual.alternate
        )
        super().__init__(play.app, store.setups.last(_REMEMBERED) or first)
        self.play, self.field = play, self.club_field()
        self.clock = next((s for s in _CLOCKS if str(s) == store.online.get(_CLOCK)), 0)
        self.friend = friend
        self.at_club = invites_at_club(store) and not friend
        self.by_link = invites_by_link(store) and not friend
        if friend:
            self._seat_at(self._rule_set, self.setup.players[:2])

    def title(self) -> str:
        if self.friend:
            return _("Play with {name}").format(name=self.friend.name)
        return _("Invite")

    def help(self) -> str:
        if self.at_club:
            return _("The table will be on your club’s server.")
        if self.by_link:
            return _("The table will be on this computer, for friends on the same network.")
        return "" if self.friend else _("You will get a code for each friend, wherever they are.")

    def rows(self) -> list[Line]:
        clock = number_choice(_("Turn clock"), _CLOCKS, self.clock, _clock_name, self._set_clock)
        clock.hint = _(
            "Whoever runs out of time resigns the hand. The clock starts again with each turn, and"
            " each card that you get rid of."
        )
        if not self.clock:
            clock.hint = _("Take your time. You can close Crapette and go on another day.")
        rare: list[Line] = [clock, *self._alternation_rows(), *self._touch_rows()]
        rare += self._place_rows()
        terms = [*self._length_rows(), *self._players_rows(Player())]
        return [self._rules_row(), *terms, *self.folded(rare)]

    def footer(self) -> list[Widget]:
        return [
            Button(_("Find my rules"), self._find_rules),
            Button(_("Open the table"), self.submit, "primary"),
        ]

    def complain(self, trouble: str) -> None:
        self.unfolded = True
        super().complain(trouble)

    def submit(self) -> None:
        def go_ahead() -> None:
            self.app.close()
            self.open_table()

        if not (self.at_club or self.by_link):
            once_told(self.app, go_ahead)
        elif not self.at_club or self.club():
            go_ahead()

    def open_table(self) -> None:
        app, setup = self.app, self.setup

        def create(client: Client) -> None:
            client.create(
                setup.rules,
                len(setup.players),
                setup.target,
                self.clock,
                hands=setup.hands,
                alternate=setup.alternate,
                strict=setup.strict,
                lose_next_turn=setup.lose_next_turn,
                proof_seconds=setup.proof_seconds,
                drawn=True,
            )

        if not (place := self.club() if self.at_club else self.play.hosting):
            return
        invitations = None
        if not (self.at_club or self.by_link):
            invitations = Invitations(app.store, [self.friend] if self.friend else [])
        if not self.at_club:
            self.play.hosting.start(private=not self.by_link)
        app.store.setups.remember(_REMEMBERED, setup)
        app.store.online.set(_CLOCK, str(self.clock))
        # A server gives a guest one seat, so a host is another guest at each of their tables.
        known_as = None if self.at_club else lasting_address(secrets.token_hex(16))
        self.play.begin(place, create, invitations=invitations, known_as=known_as)

    def _place_rows(self) -> list[Line]:
        if self.friend:
            return []
        why = _("The table is kept there, and you invite with a link.")
        club = Switch(_("Use a club’s server"), self.at_club, self._use_club, why)
        if self.at_club:
            return [club, *self.field_rows()]
        why = _("For friends on your own network. It needs no internet.")
        link = Switch(_("Invite with a link"), self.by_link, self._use_link, why)
        return [club, link] if self.by_link else [club, link, servers_button(self.app)]

    def _use_link(self, on: bool) -> None:
        self.by_link = on
        self.app.store.online.set(BY_LINK, "yes" if on else "")
        self.refresh()

    def _set_clock(self, seconds: int) -> None:
        self.clock = seconds
        self.refresh()

    def _use_club(self, on: bool) -> None:
        self.at_club, self.trouble = on, ""
        self.app.store.online.set(_HERE, "" if on else "yes")
        self.refresh()
        if on:
            self.move_focus(self.field)


def _clock_name(seconds: int) -> str:
    return naming.clock(seconds) if seconds else _("No clock")


def invites_by_link(store: Store) -> bool:
    return bool(store.online.get(BY_LINK))


def invites_at_club(store: Store) -> bool:
    """Whoever has given a club's address does, until they say otherwise."""
    try:
        read_address(store.online.get(SERVER))
    except OnlineError:
        return False
    return not store.online.get(_HERE)
