"""A club evening and its sender's scores as a few lines to send, and back. See docs/club.md.

Between its first and last line the text is Base32, of which only the letters and digits are read.
So it survives any wrapping, quoting and change of case, and a checksum notices whatever else.
"""

import base64
import json
import re
import textwrap
import zlib
from dataclasses import asdict
from enum import Enum
from typing import Any, NamedTuple

from crapette.ai import Level
from crapette.decoding import decode
from crapette.engine import RULE_SETS, InvalidInputError, RuleSet
from crapette.play.club.evening import CODE, DEALS, Evening
from crapette.play.club.ranking import DealScore, Entrant
from crapette.play.setup import Player, Setup
from crapette.play.variants import nearest
from crapette.records.spelling import INVISIBLE

VERSION = 1
MAX_LENGTH = 100_000
"""The most characters or bytes that are read, with whatever surrounds the evening."""

_MARKS = r"[\s>*_]{0,40}+"
_START = re.compile(rf"crapette{_MARKS}evening{_MARKS}([0-9]{{1,3}}){_MARKS}:", re.IGNORECASE)
_END = re.compile(rf"end{_MARKS}of{_MARKS}evening", re.IGNORECASE)
# The source of a mail, and text copied from a web page, spell some spaces and signs with letters.
_NOT_CODE = re.compile(r"=(?:09|0[AD]|20|[A-C][0-9A-F])|&\w{2,6};|</?(?:BR|P|DIV) ?/?>|[\W_]")
_SENDER = re.compile(r"[0-9a-f]{8}")
_OPTIONS = ("strict", "lose_next_turn", "slips")
_MOST_POINTS, _MOST_PICTURES = 999, 100
_GROUP, _LINE = 10, 60


class EveningFault(Enum):
    TOO_LONG = "the text is too long to be an evening"
    NO_EVENING = f"there is no evening here: one begins with 'Crapette evening {VERSION}:'"
    NEWER_VERSION = "this evening needs a newer version of Crapette"
    CUT_SHORT = "the text stops before 'end of evening'"
    DAMAGED = "the letters of this evening have been changed on the way"


class EveningTextError(InvalidInputError):
    def __init__(self, fault: EveningFault) -> None:
        super().__init__(fault.value)
        self.fault = fault


class SentEvening(NamedTuple):
    evening: Evening
    sender: Entrant
    scores: tuple[DealScore, ...]
    """All three scores, or none if the sender had not finished."""


def write_evening(sent: SentEvening) -> str:
    evening, sender, rules = sent.evening, sent.sender, sent.evening.setup.rules
    known = nearest(rules).rules
    parts = [
        evening.code,
        evening.host,
        known.name,
        {key: value for key, value in asdict(rules).items() if value != getattr(known, key)},
        [int(getattr(evening.setup, option)) for option in _OPTIONS],
        [sender.key, sender.name, sender.picture],
        [[points, int(helped)] for points, helped in sent.scores],
    ]
    # Half a surrogate pair in the name of some rules becomes the escape that JSON has for it.
    data = json.dumps(parts, ensure_ascii=False, separators=(",", ":"))
    checked = _with_checksum(data.encode(errors="backslashreplace"))
    letters = base64.b32encode(checked).decode().rstrip("=").lower()
    lines = textwrap.wrap(" ".join(textwrap.wrap(letters, _GROUP)), _LINE)
    return "\n".join([f"Crapette evening {VERSION}:", *lines, "end of evening\n"])


def holds_evening(data: bytes | str) -> bool:
    """Whether the text is meant as an evening, readable or not."""
    text = _plain(data[:MAX_LENGTH])
    return bool(_START.search(text) or _END.search(text))


def read_evenings(data: bytes | str) -> list[SentEvening]:
    """Every sound evening in the text, as a reply may quote another. Raises if there is none."""
    if len(data) > MAX_LENGTH:
        raise EveningTextError(EveningFault.TOO_LONG)
    _before, *parts = _START.split(_plain(data))
    found, faults = [], []
    for version, text in zip(parts[::2], parts[1::2], strict=True):
        try:
            found.append(_read_one(int(version), text))
        except EveningTextError as error:
            faults.append(error.fault)
    if not found:
        raise EveningTextError(next(iter(faults), EveningFault.NO_EVENING))
    return found


def _plain(data: bytes | str) -> str:
    return (decode(data) if isinstance(data, bytes) else data).translate(INVISIBLE)


def _with_checksum(data: bytes) -> bytes:
    return data + zlib.crc32(data).to_bytes(4)


def _read_one(version: int, text: str) -> SentEvening:
    if version > VERSION:
        raise EveningTextError(EveningFault.NEWER_VERSION)
    if not (end := _END.search(text)):
        raise EveningTextError(EveningFault.CUT_SHORT)
    letters = _NOT_CODE.sub("", text[: end.start()].upper())
    try:
        checked = base64.b32decode(letters + "=" * (-len(letters) % 8))
    except ValueError as error:
        raise EveningTextError(EveningFault.DAMAGED) from error
    if version != VERSION or checked != _with_checksum(checked[:-4]):
        raise EveningTextError(EveningFault.DAMAGED)
    try:
        return _from_json(json.loads(checked[:-4]))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        # It came whole, so it has a regular, a rule or a value that a later release added.
        raise EveningTextError(EveningFault.NEWER_VERSION) from error


def _from_json(parts: Any) -> SentEvening:
    code, host, known, changes, options, (key, name, picture), scores = parts
    setup = Setup(
        rules=RuleSet.from_json(asdict(RULE_SETS[known]) | changes),
        players=(Player(), Player(level=Level(host))),
        **dict[str, Any](zip(_OPTIONS, map(bool, options), strict=True)),
    )
    if not (CODE.fullmatch(code) and _SENDER.fullmatch(key) and len(scores) in (0, len(DEALS))):
        raise ValueError("not an evening")
    picture = _whole(picture, range(_MOST_PICTURES))
    sender = Entrant(key, name=Player(name).name, picture=picture, is_guest=True)
    possible = range(-_MOST_POINTS, _MOST_POINTS + 1)
    sent = (DealScore(_whole(points, possible), bool(helped)) for points, helped in scores)
    return SentEvening(Evening(code, setup), sender, tuple(sent))


def _whole(value: object, possible: range) -> int:
    if type(value) is not int or value not in possible:
        raise ValueError("not a possible number")
    return value
