"""The mailbox at which two apps find each other, and the relay that joins them."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from crapette.online.errors import Code, OnlineError
from crapette.online.links import plain

MAILBOX, RELAY = "mailbox", "relay"
"""The names under which the store remembers a player's own servers."""
PUBLIC_MAILBOX = "wss://relay.magic-wormhole.io/v1"
PUBLIC_RELAY = "tcp:transit.magic-wormhole.io:4001"

_HOST = r"(\[[0-9a-f:]{2,45}\]|(?:[a-z0-9][a-z0-9-]{0,62}\.){0,9}[a-z0-9][a-z0-9-]{0,62})"
_PORT = r"(?::([1-9][0-9]{0,4}))?"
_FLAGS = re.IGNORECASE | re.ASCII
_MAILBOX = re.compile(rf"(?:(wss?)://)?{_HOST}{_PORT}(/[\w./~-]{{0,100}})?", _FLAGS)
_RELAY = re.compile(rf"(?:tcp:(?://)?)?{_HOST}{_PORT}/?", _FLAGS)


class Servers(NamedTuple):
    mailbox: str
    relay: str

    @staticmethod
    def chosen(remembered: Callable[[str], str]) -> "Servers":
        """The environment's, or else the player's own, or else the public ones."""
        mailbox = os.environ.get("CRAPETTE_MAILBOX") or remembered(MAILBOX) or PUBLIC_MAILBOX
        relay = os.environ.get("CRAPETTE_RELAY") or remembered(RELAY) or PUBLIC_RELAY
        return Servers(read_mailbox(mailbox), read_relay(relay))

    @property
    def public(self) -> bool:
        """Whether either is the magic-wormhole project's, at whatever port."""
        return any(re.search(r"\.magic-wormhole\.io[:/]", server) for server in self)


def read_mailbox(text: str) -> str:
    found = _MAILBOX.fullmatch(plain(text, Code.BAD_MAILBOX).strip())
    if not found or int(found[3] or 0) >= 2**16:
        raise OnlineError(Code.BAD_MAILBOX, "write the mailbox like ws://example.org:4000/v1")
    scheme, host, port, path = found.groups("")
    port = f":{port}" if port else "" if scheme else ":4000"
    return f"{scheme.lower() or 'ws'}://{host.lower()}{port}{path.rstrip('/') or '/v1'}"


def read_relay(text: str) -> str:
    found = _RELAY.fullmatch(plain(text, Code.BAD_RELAY).strip())
    if not found or int(found[2] or 0) >= 2**16:
        raise OnlineError(Code.BAD_RELAY, "write the relay like tcp:example.org:4001")
    return f"tcp:{found[1].lower()}:{found[2] or 4001}"
