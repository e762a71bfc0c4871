"""What a tunnel is to do, and what two people keep from their first meeting."""

import hmac
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from crapette.online.messages import Count
from crapette.online.tunnel.servers import Servers


class Greeting(Struct, frozen=True):
    """What each end says of itself, encrypted. A command has no name and keeps no friends."""

    name: Annotated[str, Meta(max_length=200)] = ""
    picture: Count = 0
    computer: Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,32}\Z")] = ""
    """Random, and the same each time: with the name, it tells a friend who has a new code."""


class Pairing(NamedTuple):
    """The long secret that a code is exchanged for. Released apps depend on these derivations."""

    secret: str

    @property
    def guest(self) -> str:
        """Who the guest is to the host's server, whatever port the tunnel has."""
        return self._derived("guest")[:32]

    def code(self, attempt: int) -> str:
        """For meeting again. The mailbox sees only the number, which tells nothing of the rest."""
        number = int(self._derived(f"nameplate {attempt}")[:16], 16)
        return f"{number}-{self._derived('password')}"

    def _derived(self, purpose: str) -> str:
        return hmac.new(bytes.fromhex(self.secret), purpose.encode(), "sha256").hexdigest()


class Way(NamedTuple):
    """Where a host's tunnel leads."""

    port: int
    """The server's, for tunnels."""
    table: str = ""
    """If empty, the first that the guest joins."""


class TunnelPlan(NamedTuple):
    """A host has a `way`. Without a `pairing`, a host gives out a code and a guest needs one."""

    servers: Servers
    greeting: Greeting = Greeting()
    way: Way | None = None
    pairing: Pairing | None = None
    code: str = ""
