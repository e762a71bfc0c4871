"""A player's copy of a table on another player's computer, as it travels back to its server."""

import base64
import zlib

from msgspec import Struct

MAX_BYTES = 2**20
_PART = 3900
"""Characters in one message, which leaves room for the message's own."""


class TableCopy(Struct, frozen=True):
    """Only the server that signed it reads its lines."""

    lines: tuple[str, ...] = ()
    signature: str = ""

    def parts(self) -> list[str]:
        text = "\n".join([self.signature, *self.lines])
        packed = base64.b64encode(zlib.compress(text.encode())).decode()
        return [packed[start : start + _PART] for start in range(0, len(packed), _PART)]

    @staticmethod
    def unpacked(parts: str) -> "TableCopy | None":
        """From its parts, joined. None if they are not those of a copy."""
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(parts), MAX_BYTES).decode()
        except (ValueError, zlib.error):
            return None
        signature, *lines = text.split("\n")
        return TableCopy(tuple(lines), signature) if signature.isascii() else None
