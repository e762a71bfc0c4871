"""Cuts a file or a paste, however it was saved or sent, into tags and actions.

Line breaks mean nothing, but each token knows its line.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from crapette.decoding import decode
from crapette.engine import Action, InvalidInputError, parse_action
from crapette.records.errors import Cause, RecordError
from crapette.records.record import MAX_BYTES
from crapette.records.spelling import DASHES, INVISIBLE, Spelling

# Re-wrapping a quoted mail leaves its ">" anywhere in a line, so a record never uses one.
_TIDY = str.maketrans({">": " "} | dict.fromkeys("“”„«»", '"')) | INVISIBLE
# Every repeat is possessive, so that no text can make a match backtrack for long.
_START = re.compile(r'\[\s*+crapette\s*+"', re.IGNORECASE)
_CARD = r"(?:10|[2-9atjqk])[cdhs♣♦♥♠♧♢♡♤][abc]?"
_MOVE = r"[rwh][0-9]++\s*+[-‐‑‒–—−]\s*+(?:f|[rwh][0-9]++)"
_TOKEN = re.compile(
    rf"""
    (?P<nothing> [\s,;]++ | [0-9]++\.++ | \{{[^{{}}\[\]]*+\}} )
    | \[ \s*+ (?P<tag>\w++) \s*+ (?: "(?P<text>[^"\[\]]*+)" (?P<code>[\w\s]*+) )? \]
    | (?: (?: (?P<moved>{_CARD}) \s++ )? (?P<move>{_MOVE})
        | (?P<turn>turn) (?: \s++ (?P<turned>{_CARD}) (?!\s++{_MOVE}) )?
        | (?P<other> (?:touch|agree|resign) \s++ [0-9] | end | timeout | undo | assist )
      ) (?![\w♣♦♥♠]) \.?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_UNREADABLE = re.compile(r"[^\n,]{1,60}")
_SUITS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")


class Tag(NamedTuple):
    line: int
    source: str
    name: str
    """The tag's name, in lower case."""
    spelling: Spelling

    @property
    def value(self) -> str:
        return self.spelling.text.translate(DASHES).lower()


class ActionToken(NamedTuple):
    line: int
    source: str
    action: Action
    card: str
    """The card named, in the engine's notation, perhaps without its pack. Empty if none is."""


def tokens(data: bytes | str) -> Iterator[Tag | ActionToken]:
    """Yield tokens from the first tag on. The reader stops at [End], so running out is an error."""
    text = _plain_text(data)
    start = _START.search(text)
    if start is None:
        raise RecordError(Cause.NO_RECORD)
    at = start.start()
    line = text.count("\n", 0, at) + 1
    end = len(text.rstrip())
    while at < end:
        found = _TOKEN.match(text, at, end)
        if found is None:
            if "]" not in text[at:]:
                break
            rest = _UNREADABLE.match(text, at)
            raise RecordError(Cause.UNREADABLE, line, rest[0] if rest else "")
        if found["tag"]:
            text_and_code = (" ".join((found[part] or "").split()) for part in ("text", "code"))
            yield Tag(line, found[0], found["tag"].lower(), Spelling(*text_and_code))
        elif not found["nothing"]:
            yield _action(line, found)
        at, line = found.end(), line + found[0].count("\n")
    raise RecordError(Cause.CUT_SHORT, text.count("\n", 0, end) + 1)


def _plain_text(data: bytes | str) -> str:
    # A clipboard can deliver half a surrogate pair, which no later step could encode.
    encoded = data[: MAX_BYTES + 1].encode(errors="replace") if isinstance(data, str) else data
    if len(encoded) > MAX_BYTES:
        raise RecordError(Cause.TOO_LARGE)
    text = encoded.decode() if isinstance(data, str) else decode(data)
    return re.sub(r"\r{0,2}\n|[\r\u2028\u2029]", "\n", text).translate(_TIDY)


def _action(line: int, found: re.Match[str]) -> ActionToken:
    try:
        action = _parsed(found["move"] or found["turn"] or found["other"])
    except InvalidInputError:
        raise RecordError(Cause.UNREADABLE, line, found[0]) from None
    card = found["moved"] or found["turned"]
    card = card.replace("10", "T").translate(_SUITS) if card else ""
    return ActionToken(line, found[0], action, card[:2].upper() + card[2:].lower())


@lru_cache(maxsize=1024)
def _parsed(action: str) -> Action:
    return parse_action(action.translate(DASHES))
