"""The copy of a drawn table that each of its players keeps, if it is on a player's own computer.

A drawn table has no secret, so a copy is all of it. The server signs each copy, and takes back
only what it has signed: nobody can add a move to a log while the others are away.
"""

import hmac
from collections.abc import Callable, Sequence

from crapette.online.copies import TableCopy
from crapette.online.features import COPIES
from crapette.online.messages import Stage, decode, encode
from crapette.online.server.guests import Guest
from crapette.online.server.table import ServerTable

_CHANGING = ("drawing", "visited")
"""Kept out of a copy's first line, so that an action adds lines and changes none."""


class CopyKeeper:
    def __init__(self, keys: Sequence[str]) -> None:
        """The first key signs. Any of them is accepted, as another person may have hosted then."""
        self._keys = keys

    def hand_out(self, table: ServerTable) -> None:
        """Sends each player the lines that they lack."""
        if not table.drawn or table.stage is Stage.WAITING:
            return
        lines = _lines(table)
        message = {"type": "copy", "signature": _signature(self._keys[0], lines)}
        for guest in table.guests:
            if guest.peer and COPIES in guest.features and guest.peer.copy_sent != lines:
                pairs = enumerate(zip(guest.peer.copy_sent, lines, strict=False))
                shared = min(len(guest.peer.copy_sent), len(lines))
                keep = next((place for place, (old, new) in pairs if old != new), shared)
                guest.peer.copy_sent = lines
                guest.tell(message | {"keep": keep, "lines": lines[keep:]})

    def read(self, packed: str, guest: Callable[[str, str], Guest]) -> ServerTable | None:
        """The table in a copy that a player has brought, unless it is not one of ours."""
        copy = TableCopy.unpacked(packed)
        ours = (_signature(key, copy.lines) for key in self._keys) if copy else ()
        if not copy or not any(hmac.compare_digest(one, copy.signature) for one in ours):
            return None
        head, *rest, drawing = copy.lines
        state = decode(head)
        state["drawing"] = drawing
        earlier, log = rest[: state["results"]], rest[state["results"] :]
        return ServerTable.restore(state["code"], state, log, guest, earlier)


def _lines(table: ServerTable) -> list[str]:
    state = {key: value for key, value in table.to_json().items() if key not in _CHANGING}
    earlier = table.earlier_lines()
    head = encode(state | {"code": table.code, "results": len(earlier)})
    return [head, *earlier, *(table.referee.log if table.referee else ()), table.drawing]


def _signature(key: str, lines: Sequence[str]) -> str:
    return hmac.new(key.encode(), "\n".join(lines).encode(), "sha256").hexdigest()
