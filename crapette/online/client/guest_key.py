"""The one secret that makes a person the same guest next time."""

import hmac
import secrets
from typing import NamedTuple

from crapette.online.client.memory import Memory
from crapette.online.links import Address

_HALF = 32


class GuestKey:
    """The key never leaves this machine. Each server gets a token that tells it nothing of it."""

    def __init__(self, key: bytes) -> None:
        self._key = key

    @staticmethod
    def of(digits: str) -> "GuestKey":
        return GuestKey(bytes.fromhex(digits))

    def token(self, server: Address) -> str:
        return self._sign(f"token {server}")

    def contribution(self, pledge: str) -> str:
        """Random digits, signed with the pledge: they are known for ours even after a restart."""
        chance = secrets.token_hex(_HALF // 2)
        return chance + self._seal(pledge, chance)

    def contributed(self, pledge: str, contribution: str) -> bool:
        """Whether we made this contribution, and only after seeing this pledge."""
        return contribution[_HALF:] == self._seal(pledge, contribution[:_HALF])

    def salt(self, table: str, pledge: str) -> str:
        """Signed in the same way, so that a chain cannot be brought to another table."""
        return self.contribution(f"salt {table} {pledge}")

    def salted(self, table: str, pledge: str, salt: str) -> bool:
        return self.contributed(f"salt {table} {pledge}", salt)

    def last_link(self, pledge: str, salt: str) -> str:
        """Of the chain for a drawn hand."""
        return self._sign(f"chain {pledge} {salt}")

    def public_id(self) -> str:
        """By which a friend knows this person again, when they meet by a new code."""
        return self._sign("person")[:_HALF]

    def copy_key(self) -> str:
        """With which the player's own server signs the copies of its tables."""
        return self._sign("copies")

    def _seal(self, pledge: str, chance: str) -> str:
        return self._sign(f"contribution {pledge} {chance}")[:_HALF]

    def _sign(self, text: str) -> str:
        return hmac.new(self._key, text.encode(), "sha256").hexdigest()


class Identity(NamedTuple):
    """Who a client is to one server."""

    key: GuestKey
    name: str
    known_as: Address
    """The server's address or, if its port changes, a made-up one that lasts."""
    memory: Memory | None = None
    """Where the client notes its drawn hands. Without one, the notes end with the client."""


def lasting_address(name: str) -> Address:
    return Address(f"{name}.invalid")
