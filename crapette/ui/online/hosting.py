"""The window's own server: starting it, stopping it, and starting it again."""

import os
from collections.abc import Callable
from functools import partial

from crapette.online.client.guest_key import GuestKey
from crapette.online.errors import OnlineError
from crapette.online.hosting import EVERY_NETWORK, Host
from crapette.online.links import LOOPBACK, Address, read_address
from crapette.storage.online_tables import OnlineTable
from crapette.storage.store import Store


class Hosting:
    def __init__(self, store: Store) -> None:
        self.host: Host | None = None
        self.for_club = False
        """Whether Find a match looks here, and not at the address that was typed."""
        self.private = False
        """Whether only this computer and its tunnels can reach it, so that no firewall asks."""
        self._store = store
        self._due: Callable[[], Host] | None = None
        self._stopping: Host | None = None

    @property
    def on(self) -> bool:
        return bool(self._due or (self.host and not self.host.error))

    @property
    def address(self) -> Address | None:
        return self.host.address if self.host and self.on else None

    @property
    def tunnel_port(self) -> int:
        return self.host.tunnel_port if self.host and self.address else 0

    @property
    def players(self) -> int:
        return self.host.players if self.host and self.on else 0

    @property
    def error(self) -> OnlineError | None:
        return self.host.error if self.host else None

    def start_for(self, table: OnlineTable | None, *, private: bool) -> None:
        """A table with a link needs the port in that link. Any port will do for a code."""
        port = None if private or not table else table.port or read_address(table.server).port
        self.start(port, private=private)

    def start(self, port: int | None = None, *, private: bool = False) -> None:
        right_port = port in (None, self.address and self.address.port)
        if self.on and right_port and (private or not self.private):
            return
        self._stop(0)
        self.private = private
        bind = os.environ.get("CRAPETTE_HOST") or (LOOPBACK if private else EVERY_NETWORK)
        people = [self._store.profile, *self._store.people.everybody()]
        keys = [GuestKey.of(person.key).copy_key() for person in people]
        host = partial(Host, self._store.home, bind=bind, keys=keys)
        self._due = partial(host, ports=[port or 0]) if port or private else host

    def stop(self, wait: float = 0.0) -> None:
        self.for_club = self.private = False
        self._stop(wait)

    def _stop(self, wait: float) -> None:
        self._stopping, self.host, self._due = self.host or self._stopping, None, None
        if self._stopping:
            self._stopping.stop(wait)

    def poll(self) -> None:
        # The server before must first let go of the port and the database.
        if self._due and (not self._stopping or self._stopping.stopped):
            self.host, self._due = self._due(), None
