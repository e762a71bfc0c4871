"""The one secret that makes a player the same guest next time."""

import hmac
import re
import secrets
import sqlite3
from pathlib import Path
from typing import NamedTuple

from crapette.decoding import decode
from crapette.online.errors import Code, OnlineError
from crapette.online.links import Address
from crapette.storage.disk import locked, replacing

FILE = "guest-key.txt"
_FORMAT = re.compile(r"\s*crapette guest key 1\s+([0-9a-f]{64})\s*", re.IGNORECASE)
_HALF = 32


class GuestKey:
    """The key never leaves this machine. Each server gets a token that tells it nothing of it."""

    def __init__(self, key: bytes) -> None:
        self._key = key

    @staticmethod
    def load(home: Path) -> "GuestKey":
        """Makes the key on first use. A file that cannot be read is never replaced."""
        path = home / FILE
        try:
            if not path.exists():
                _create(path)
            with path.open("rb") as file:
                data = file.read(1024)
        except (OSError, sqlite3.Error) as error:
            raise OnlineError(Code.KEY_FILE, f"cannot use {path}: {error}") from None
        found = _FORMAT.fullmatch(decode(data))
        if not found:
            advice = "restore it, or delete it to start as a new guest"
            raise OnlineError(Code.KEY_FILE, f"{path} is not a guest key of format 1: {advice}")
        return GuestKey(bytes.fromhex(found[1]))

    def token(self, server: Address) -> str:
        return self._sign(f"token {server}")

    def contribution(self, pledge: str) -> str:
        """Random digits, signed with the pledge: they are known for ours even after a restart."""
        chance = secrets.token_hex(_HALF // 2)
        return chance + self._seal(pledge, chance)

    def contributed(self, pledge: str, contribution: str) -> bool:
        """Whether we made this contribution, and only after seeing this pledge."""
        return contribution[_HALF:] == self._seal(pledge, contribution[:_HALF])

    def salt(self) -> str:
        return secrets.token_hex(_HALF // 2)

    def last_link(self, pledge: str, salt: str) -> str:
        """Of the chain for a drawn hand."""
        return self._sign(f"chain {pledge} {salt}")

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


def lasting_address(name: str) -> Address:
    return Address(f"{name}.invalid")


def _create(path: Path) -> None:
    with locked(path):
        if not path.exists():
            with replacing(path) as draft:
                draft.touch(mode=0o600)
                draft.write_text(f"crapette guest key 1\n{secrets.token_hex(32)}\n")
