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
    """A lasting random id. With the name, it identifies a friend who comes by a new code."""


class Pairing(NamedTuple):
    """The long secret that a code is exchanged for. Released apps depend on these derivations."""

    secret: str

    @property
    def guest(self) -> str:
        """Who the guest is to the host's server, whatever port the tunnel has."""
        return self._derived("guest")[:32]

    def code(self, attempt: int) -> str:
        """A wormhole code for meeting again. The mailbox sees only its number, the nameplate."""
        number = int(self._derived(f"nameplate {attempt}")[:16], 16)
        return f"{number}-{self._derived('password')}"

    def _derived(self, purpose: str) -> str:
        return hmac.new(bytes.fromhex(self.secret), purpose.encode(), "sha256").hexdigest()


class Way(NamedTuple):
    """Where a host's tunnel leads."""

    port: int
    """The port at which the host's server takes guests from tunnels."""
    table: str = ""
    """The table that the guest may sit at. If empty, it is the first that they join."""


class TunnelPlan(NamedTuple):
    """A host has a `way`. Without a `pairing`, a host gives out a code and a guest needs one."""

    servers: Servers
    greeting: Greeting = Greeting()
    way: Way | None = None
    pairing: Pairing | None = None
    code: str = ""
