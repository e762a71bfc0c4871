"""The text of settings.toml. It is written as TOML, and read as INI, which forgives more."""

import json
import re
import unicodedata
from configparser import RawConfigParser
from dataclasses import asdict

from configupdater import ConfigUpdater, Option

from crapette.decoding import decode
from crapette.storage.disk import DamagedError
from crapette.storage.settings import CHOICES, COMMENTS, Settings, Value

VERSION = 1
MAX_BYTES = 64 * 1024
MAX_BROKEN_LINES = 20

_DEFAULTS: dict[str, Value] = {"version": VERSION, **asdict(Settings())}
_HEADING = "# Crapette's settings. Changes made here apply at the next start."
_TRIMMED = "\"'`‘’‚“”„«» \t\u200b.,;"
_NUMBER = re.compile(r"\+?([0-9]{1,9})(?:[.,]0)? ?%?")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
# Settings pasted from a chat come inside a Markdown fence, and people rule lines with "=".
_COMMENT_SIGNS = ("#", ";", "```", "=", ":")


class SettingsText:
    """Raises `DamagedError` for bytes that are no settings file at all."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_BYTES or _BINARY.search(text := decode(data)):
            raise DamagedError("not a short text")
        # INI wants a header, and would join an indented line to the one before.
        lines = [f"{line.strip()}\n" for line in (text.rstrip("\n\x1a") or _HEADING).splitlines()]
        self._document = ConfigUpdater(
            allow_no_value=True,
            strict=False,
            comment_prefixes=_COMMENT_SIGNS,
            inline_comment_prefixes=("#",),
        ).read_string("".join(["[settings]\n", *lines]))
        self._section = self._document.section_blocks()[0]
        options = self._section.option_blocks()
        if sum(option.value is None for option in options) > MAX_BROKEN_LINES:
            raise DamagedError("too many broken lines")
        values = self.values
        self.faults = [
            (_key(option) or option.raw_key[:40], lines.index(option.lines[0]) + 1)
            for option in options
            if option.value is None
            or (_key(option) and (_value(option) is None or _value(option) != values[_key(option)]))
        ]
        """The name and number of each line that has no effect, though it seems meant to."""
        self._replace_hurry()

    @property
    def values(self) -> dict[str, Value]:
        """The settings in the text. If one is written twice, its last good value counts."""
        options = filter(_key, self._section.option_blocks())
        return {_key(one): value for one in options if (value := _value(one)) is not None}

    @property
    def newer(self) -> bool:
        return int(self.values.get("version", VERSION)) > VERSION

    def update(self, changes: dict[str, Value]) -> None:
        """Set these values, and add each setting that is not there, with its comment."""
        for key, value in (_DEFAULTS | changes).items():
            written = [option for option in self._section.option_blocks() if _key(option) == key]
            if not written:
                end = self._section.insert_at(len(self._section))
                end.space().comment(_comment(key)).option(key, json.dumps(value))
            elif key in changes:
                written.pop().value = json.dumps(value)
                for overruled in written:
                    overruled.add_before.comment(overruled.lines[0])
                    overruled.detach()

    def __str__(self) -> str:
        return str(self._document).partition("\n")[2]

    def _replace_hurry(self) -> None:
        """Earlier releases had a switch that hurried the computer. The speed does that now."""
        hurried = False
        for option in self._section.option_blocks():
            if _letters(option.raw_key) == "hurry":
                hurried = RawConfigParser.BOOLEAN_STATES.get(_word(option), hurried)
                if str(comment := option.previous_block).startswith("# Always hurry") and comment:
                    comment.detach()
                option.detach()
        if hurried and self.values.get("speed", "normal") in ("slow", "normal"):
            self.update({"speed": "fast"})


def _key(option: Option) -> str:
    """The setting that a line names, if any."""
    return _KEYS.get(_letters(option.raw_key), "")


def _value(option: Option) -> Value | None:
    """The value on a line, or None if its setting cannot take it."""
    key, word = _key(option), _word(option)
    if isinstance(_DEFAULTS[key], bool):
        return RawConfigParser.BOOLEAN_STATES.get(word)
    number = _NUMBER.fullmatch(word)
    value = int(number[1]) if number else word
    return value if value in CHOICES.get(key, ()) or (number and key == "version") else None


def _word(option: Option) -> str:
    return _plain((option.value or "").partition("#")[0])


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip(_TRIMMED).casefold()


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", _plain(name)).replace("color", "colour")


def _comment(key: str) -> str:
    if key == "version":
        return "The format of this file; leave it as it is."
    choices = CHOICES[key]
    if isinstance(choices, range):
        return f"{COMMENTS[key]}: {choices[0]} to {choices[-1]}."
    between = " or " if len(choices) == 2 else ", "
    return f"{COMMENTS[key]}: {between.join(map(json.dumps, choices))}."


_KEYS = {_letters(key): key for key in _DEFAULTS}
