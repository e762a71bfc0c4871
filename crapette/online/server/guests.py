"""A player, as the server knows and rates one."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from crapette.online.errors import OnlineError
from crapette.online.messages import Message

_ELO_START, _ELO_K = 1200, 32


class Admission(NamedTuple):
    """The host's word on a connection that comes through a tunnel."""

    guest: str
    table: str


class Peer(Protocol):
    """One connection."""

    address: str
    admission: Admission | None
    copy_brought: str
    """The parts of a table's copy that came before `hello`, joined."""
    copy_sent: list[str]
    """The lines of the copy that it was last sent."""

    def tell(self, message: Message) -> None: ...
    def hang_up(self, error: OnlineError) -> None: ...


@dataclass(eq=False)
class Guest:
    key: str
    """The hash of the guest's token. The token itself is never kept."""
    name: str
    rating: int = _ELO_START
    hands: int = 0
    """Rated hands, like `wins`."""
    wins: int = 0
    peer: Peer | None = None
    table: str | None = None
    features: tuple[str, ...] = ()
    """Those of the client that connected last."""

    def tell(self, message: Message) -> None:
        if self.peer:
            self.peer.tell(message)

    def standing(self) -> Message:
        return {"name": self.name, "rating": self.rating, "hands": self.hands, "wins": self.wins}


def key_of(token: str) -> str:
    # A token is random and long, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()


def rated(first: int, second: int, winner: int | None) -> tuple[int, int]:
    """Both ratings after a hand won by seat 0, seat 1 or nobody. One gains what the other loses."""
    score = 0.5 if winner is None else float(winner == 0)
    change = round(_ELO_K * (score - 1 / (1 + 10 ** ((second - first) / 400))))
    return first + change, second - change
