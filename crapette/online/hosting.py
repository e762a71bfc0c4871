"""A player's own server, in a process of its own."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from crapette.online.child import Child, Parent
from crapette.online.errors import Code
from crapette.online.links import DEFAULT_PORT, EVERY_NETWORK, LOOPBACK, Address, Link
from crapette.online.messages import Message
from crapette.online.networks import local_addresses

__all__ = ["DATABASE", "EVERY_NETWORK", "Host"]

DATABASE = "hosted.sqlite"


class Host(Child):
    """The server stops with `stop`, or when this process ends in any way. Its tables are kept."""

    def __init__(
        self,
        home: Path,
        *,
        bind: str = EVERY_NETWORK,
        ports: Sequence[int] = range(DEFAULT_PORT, DEFAULT_PORT + 10),
        keys: Sequence[str] = (),
    ) -> None:
        """The first of the `keys` signs the players' copies of a table, and any is accepted."""
        self.address: Address | None = None
        """Where the host's own client connects, once the server listens."""
        self.addresses: list[str] = []
        """Where a friend may reach it, likeliest first. Empty if there is no network."""
        self.tunnel_port = 0
        """Where tunnels bring their guests. It is known before `address`."""
        self.players = 0
        """The people who are connected to a table whose game can go on, the host included."""
        self.set_aside = ""
        """The name that a damaged database was given, before a new one took its place."""
        self._bind = bind
        work = partial(_serve, str(home / DATABASE), bind, list(ports), list(keys))
        super().__init__("server", Code.SERVER_STOPPED, work)

    def link(self, table: str, through: str | None = None) -> Link:
        """The link for a friend, through one of `addresses`."""
        assert self.address, "the server is not listening yet"
        host = through or next(iter(self.addresses), LOOPBACK)
        return Link(Address(host, self.address.port), table)

    def _heard(self, report: Message) -> None:
        bind = self._bind
        if "port" in report:
            if bind != LOOPBACK:
                self.addresses = local_addresses() if bind == EVERY_NETWORK else [bind]
            self.address = Address(LOOPBACK if bind == EVERY_NETWORK else bind, report["port"])
        self.tunnel_port = report.get("tunnel_port", self.tunnel_port)
        self.set_aside = report.get("set_aside", self.set_aside)
        self.players = report.get("players", 0)

    def _ended(self) -> None:
        self.address = None


def _serve(database: str, bind: str, ports: list[int], keys: list[str], window: Parent) -> None:
    from crapette.online.server.database import set_aside_if_damaged
    from crapette.online.server.limits import Limits
    from crapette.online.server.main import run

    if aside := set_aside_if_damaged(Path(database)):
        window.report(set_aside=aside.name)
    run(
        Path(database),
        bind,
        ports,
        Limits(workers=1),
        lambda port: window.report(port=port),
        window.has_gone,
        tell_host=lambda players: window.report(players=players),
        for_tunnels=lambda port: window.report(tunnel_port=port),
        copy_keys=keys,
    )
