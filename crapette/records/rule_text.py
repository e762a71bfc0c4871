"""A rule set as a few lines to send in a chat or a mail, and back. See docs/records.md.

Chat apps take underscores for italics and mail wraps anywhere, so a rule is read by its letters
and digits alone, and only a semicolon ends it.
"""

import re
from dataclasses import replace
from enum import Enum
from itertools import chain
from typing import Any

from crapette.decoding import decode
from crapette.engine import RULE_SETS, InvalidInputError, RuleSet
from crapette.engine.rules import MAX_RULES_NAME, RULE_OPTIONS
from crapette.play.setup import printable
from crapette.play.variants import nearest
from crapette.records.errors import quotable
from crapette.records.spelling import DASHES, INVISIBLE

VERSION = 1
MAX_LENGTH = 100_000
"""The most characters or bytes that are read, with whatever surrounds the rules."""

_HEADING = "Crapette rules"
_MARKS = r"[\s>*_]{0,40}+"
_QUOTE = "[\"'“”„«»‘’]"
_START = re.compile(rf"(crapette{_MARKS}rules){_MARKS}([0-9]{{1,6}}){_MARKS}:", re.IGNORECASE)
_NAME = re.compile(
    rf"{_MARKS}{_QUOTE}(.{{1,200}}?){_QUOTE}{_MARKS};(?=[\W_]{{0,40}}+like)",
    re.IGNORECASE | re.DOTALL,
)
_END = re.compile(rf"end{_MARKS}of{_MARKS}rules", re.IGNORECASE)
_LINE_BREAK = re.compile(r"[\r\n][\s>]*+")
# Signs and points beside a digit are kept, so that -5 and 1.5 are refused, not read as 5 and 15.
_MEANINGFUL = re.compile(r"[^\W_]|[-.,](?=[0-9])|(?<=[0-9]) (?=[0-9])")
_SYNONYMS = {"true": "yes", "on": "yes", "false": "no", "off": "no"}


class RulesFault(Enum):
    TOO_LONG = "the text is too long to be a set of rules"
    NO_RULES = f"there are no rules here: they begin with '{_HEADING} {VERSION}:'"
    NEWER_VERSION = "these rules need a newer version of Crapette"
    CUT_SHORT = "the text stops before 'end of rules'"
    BAD_NAME = f"the rules need a name of 1 to {MAX_RULES_NAME} characters, in quotes, then 'like'"
    UNKNOWN_RULE = "'{found}' is not a rule that this version knows"
    BAD_VALUE = "'{found}' is not a possible choice"
    REPEATED = "'{found}' repeats an earlier rule"


class RuleTextError(InvalidInputError):
    def __init__(self, fault: RulesFault, found: str = "") -> None:
        self.fault, self.found = fault, quotable(found)
        super().__init__(fault.value.format(found=self.found))


def write_rules(rules: RuleSet) -> str:
    known = nearest(rules).rules
    lines = [f'{_HEADING} {VERSION}: "{rules.name}"', f"like {known.name}"]
    for field in RULE_OPTIONS:
        if (value := getattr(rules, field)) != getattr(known, field):
            lines.append(f"{field}: {_word(value)}".replace("_", " "))
    return ";\n".join([*lines, "end of rules\n"])


def holds_rules(data: bytes | str) -> bool:
    """Whether the text is meant as a set of rules, readable or not."""
    return bool(_heading(_plain(data[:MAX_LENGTH])))


def read_rules(data: bytes | str) -> RuleSet:
    """The first rules in the text, or a `RuleTextError`."""
    if len(data) > MAX_LENGTH:
        raise RuleTextError(RulesFault.TOO_LONG)
    text = _plain(data)
    if not (start := _heading(text)):
        raise RuleTextError(RulesFault.NO_RULES)
    if (version := int(start[2])) != VERSION:
        raise RuleTextError(RulesFault.NEWER_VERSION if version > VERSION else RulesFault.NO_RULES)
    named = _NAME.match(text, start.end())
    if not (end := _END.search(text, (named or start).end())):
        raise RuleTextError(RulesFault.CUT_SHORT)
    if not named:
        raise RuleTextError(RulesFault.BAD_NAME)
    like, *lines = text[named.end() : end.start()].split(";")
    known = RULE_SETS.get(_letters(like).removeprefix("like"))
    if known is None:
        raise RuleTextError(RulesFault.UNKNOWN_RULE, like)
    changes: dict[str, Any] = {}
    for line in filter(_letters, lines):
        field, value = _rule(line)
        if field in changes:
            raise RuleTextError(RulesFault.REPEATED, line)
        changes[field] = value
    # Re-wrapping a quoted mail leaves its ">" anywhere in a line.
    is_quoted = ">" in text[start.start() : named.start(1)] + text[named.end(1) : end.end()]
    written = named[1].replace(">", " ") if is_quoted else named[1]
    name = _name(written, recased=re.sub(r"[\W_]", "", start[1]) != _HEADING.replace(" ", ""))
    if name.casefold() == known.name and replace(known, **changes) == known:
        return known
    return replace(known, name=name, **changes)


def _heading(text: str) -> re.Match[str] | None:
    """Where the rules begin. The message around them may say "Crapette rules 2027:" too."""
    starts = list(_START.finditer(text))
    ours = [start for start in starts if int(start[2]) == VERSION]
    last_end = max((end.start() for end in _END.finditer(text)), default=0)
    named = (start for start in (*ours, *starts) if _NAME.match(text, start.end()))
    # Another version may name its rules in another way, so its last line must vouch for it.
    ended = (start for start in starts if start.end() <= last_end)
    return next(chain(named, ours, ended), None)


def _plain(data: bytes | str) -> str:
    text = decode(data) if isinstance(data, bytes) else data
    return _LINE_BREAK.sub(" ", text.translate(INVISIBLE))


def _name(written: str, *, recased: bool) -> str:
    name = " ".join(printable(written).split())
    name = name.title() if recased else name
    if not 0 < len(name) <= MAX_RULES_NAME:
        raise RuleTextError(RulesFault.BAD_NAME)
    return name


def _rule(line: str) -> tuple[str, Any]:
    letters, fault = _letters(line), RulesFault.UNKNOWN_RULE
    for field, option in RULE_OPTIONS.items():
        if letters.startswith(key := _letters(field)):
            word, fault = letters.removeprefix(key), RulesFault.BAD_VALUE
            for value in option.values:
                if _word(value).replace("_", "") == _SYNONYMS.get(word, word):
                    return field, value
    raise RuleTextError(fault, line)


def _word(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _letters(text: str) -> str:
    return "".join(_MEANINGFUL.findall(text.translate(DASHES).lower()))
