"""One session with a server: the client, the seat, and what has come of the hand."""

import time
from collections.abc import Callable
from dataclasses import replace

from crapette.online.client import Client, OnlineGame, Status, updates
from crapette.online.client.guest_key import GuestKey, Identity, lasting_address
from crapette.online.errors import Code
from crapette.online.links import Address
from crapette.online.messages import Stage, TableKind
from crapette.storage.store import Store
from crapette.ui.app.app import ONLINE_SEAT
from crapette.ui.online import online_words
from crapette.ui.online.hosting import Hosting
from crapette.ui.online.names import name_online
from crapette.ui.online.tunnels import Invitations, Tunnels, Visit
from crapette.ui.text.naming import person_name

SERVER, SEAT_HOSTED, SEAT_FRIENDS = "server", "seat hosted", "seat friends"
"""What the store remembers, beside the seat. The last is empty unless the table is by code."""
_ASK_AGAIN_SECONDS = 2.0
_MUTED = "chat muted"

Wish = Callable[[Client], None]
Place = Address | Hosting | Visit


class Session:
    def __init__(
        self,
        store: Store,
        place: Place,
        wish: Wish,
        back_to: str = "",
        invitations: Invitations | None = None,
    ) -> None:
        """`back_to` is the code of a table that is wanted even if its game is over."""
        self.store, self.place, self.wish, self.back_to = store, place, wish, back_to
        self.invitations = invitations
        self.client: Client | None = None
        self.seat: updates.Seated | None = None
        """Never a finished game that the server has merely kept from an earlier session."""
        self.game: OnlineGame | None = None
        self.finished: updates.Finished | None = None
        self.trouble = ""
        """Why the session cannot go on."""
        self.draft = ""
        """A line of chat that is being typed."""
        self.may_retry = self.closed = False
        self._due, self._asked = True, 0.0
        self._friends: list[str] = []

    @property
    def tunnels(self) -> Tunnels | None:
        return self.place if isinstance(self.place, Visit) else self.invitations

    @property
    def connected(self) -> bool:
        return bool(self.client and self.client.status is Status.ONLINE)

    @property
    def closing(self) -> Code | None:
        return self.client.closing if self.client else None

    @property
    def clocked(self) -> bool:
        return bool(self.seat and self.seat.turn_seconds)

    @property
    def meanwhile(self) -> str:
        return online_words.meanwhile(self.closing, self.clocked)

    @property
    def company(self) -> list[updates.Sitter]:
        """The other people at the table."""
        seats, mine = (self.seat.seats, self.seat.seat) if self.seat else ((), 0)
        return [one for n, one in enumerate(seats) if one and not one.level and n != mine]

    @property
    def muted(self) -> bool:
        return bool(self.store.online.get(_MUTED))

    def mute(self, on: bool) -> None:
        self.store.online.set(_MUTED, "yes" if on else "")

    def hears(self, said: updates.Said) -> bool:
        return not self.muted or bool(self.seat and said.seat == self.seat.seat)

    @property
    def deserted(self) -> bool:
        return bool(self.seat and any(one and one.left for one in self.seat.seats))

    @property
    def game_over(self) -> bool:
        return bool(self.game and self.game.known.over)

    def poll(self) -> list[updates.Update]:
        place = self.place
        self._follow_tunnels()
        address = place if isinstance(place, Address) else place.address
        if self._due and address:
            self._due, self._asked, store = False, time.monotonic(), self.store
            host = place.host if isinstance(place, Visit) else None
            name = name_online(store.profile.name) or "?"
            known_as = lasting_address(host.id) if host else address
            identity = Identity(GuestKey.load(store.home), name, known_as)
            self.client = self.client or Client(identity, address)
            (Client.connect if self.seat else self.wish)(self.client)
        return self.client.poll() if self.client else []

    def retry(self) -> None:
        self.trouble, self._due = "", True
        if isinstance(self.place, Hosting):
            port = self.client.server.port if self.client and self.client.server else None
            self.place.start(port, private=bool(self.invitations))
        elif isinstance(self.place, Visit) and self.place.error and self.client:
            # The next tunnel will have another port.
            self.client.close()
            self.client = None
        if self.tunnels:
            self.tunnels.retry()

    def seek_again(self, kind: TableKind) -> None:
        self.wish, self._due = lambda client: client.seek(kind), True
        self.get_up()

    def sit(self, seat: updates.Seated) -> None:
        assert self.client
        named = (
            one if one is None or one.level else replace(one, name=person_name(one.name, number))
            for number, one in enumerate(seat.seats, start=1)
        )
        self.seat = replace(seat, seats=tuple(named))
        if seat.stage is not Stage.ENDED or not self.game_over:
            self.store.online.set(SEAT_HOSTED, "yes" if isinstance(self.place, Hosting) else "")
            self._remember_friends()
            self.store.online.set(ONLINE_SEAT, str(self.client.link))

    def get_up(self) -> None:
        self.seat, self.game, self.back_to = None, None, ""
        self.store.online.set(ONLINE_SEAT, "")
        for friend in self.tunnels.friends.values() if self.tunnels else ():
            if not friend.name:
                self.store.friends.forget(friend)

    def leave(self) -> None:
        """Give up the seat, if there is one, and end the session."""
        if self.client:
            self.client.leave()
        self.get_up()
        self.close()

    def close(self, wait: float = 0.0) -> None:
        """A seat is kept for as long as there is a game to come back to."""
        if self.client and not self.closed:
            if self.game_over:
                self.client.leave()
                self.get_up()
            self.client.close(wait)
        if self.tunnels:
            self.tunnels.stop()
        self.closed = True

    def _follow_tunnels(self) -> None:
        place = self.place
        if isinstance(place, Visit):
            place.follow()
            # The friend may still be at the last table, and open the next at any moment.
            waiting = self.connected and not self.seat and not self.trouble
            self._due |= waiting and time.monotonic() > self._asked + _ASK_AGAIN_SECONDS
        elif isinstance(place, Hosting) and self.invitations:
            table = self.client.table if self.client and self.seat else None
            self.invitations.follow(place.tunnel_port, table)
        if self.seat and self.tunnels and self._friends != [*self.tunnels.friends]:
            self._remember_friends()

    def _remember_friends(self) -> None:
        self._friends = [*self.tunnels.friends] if self.tunnels else []
        ids = (" ".join(self._friends) or "nobody") if self.tunnels else ""
        self.store.online.set(SEAT_FRIENDS, ids)
