"""All that a client knows of its table, so that it can go on after a restart."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crapette.online.copies import MAX_BYTES, TableCopy
from crapette.online.messages import Message, Step

_NO_CLOCKS = {"clock": None, "proof_clock": None}


class SavedTable(Struct, frozen=True):
    """The server's latest messages, which a new client follows before it connects."""

    table: Message | None = None
    hand: Message | None = None
    """With every step so far in its log."""
    draw: Message | None = None
    """While it is under way."""
    over: Message | None = None
    copy: TableCopy = TableCopy()
    requests: tuple[Message, ...] = ()
    """The player's moves and lines of chat that have not been answered."""

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()

    @staticmethod
    def parse(text: str) -> "SavedTable":
        """An empty one if the text is damaged: the server has the table too."""
        try:
            return msgspec.json.decode(text, type=SavedTable)
        except msgspec.DecodeError:
            return SavedTable()

    @property
    def messages(self) -> list[Message]:
        return [one for one in (self.table, self.hand, self.draw, self.over) if one]

    def after(self, message: Message) -> "SavedTable":
        """The message has been checked and followed."""
        match message.get("type"):
            case "table" if self.table and self.table["pledge"] == message["pledge"]:
                return replace(self, table=message)
            case "table":
                return SavedTable(table=message, copy=self.copy)
            case "hand":
                same = self.hand and len(self.hand["log"]) == len(message["log"])
                return replace(self, hand=message | _NO_CLOCKS, draw=self.draw if same else None)
            case "action" if self.hand:
                log = [*self.hand["log"], Step.from_json(message).to_json()]
                return replace(self, hand=self.hand | {"log": log}, draw=None)
            case "draw":
                return replace(self, draw=message)
            case "over":
                return replace(self, over=message)
            case "copy":
                return replace(self, copy=self._copy_after(msgspec.convert(message, _CopyChange)))
        return self

    def _copy_after(self, change: "_CopyChange") -> TableCopy:
        lines = (*self.copy.lines[: change.keep], *change.lines)
        if sum(map(len, lines)) > MAX_BYTES:
            raise ValueError("the table's copy is too long")
        return TableCopy(lines, change.signature)


class _CopyChange(Struct):
    keep: int
    lines: list[str]
    signature: str
