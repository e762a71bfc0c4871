"""The text of settings.toml. It is written as TOML, and read as INI, which forgives more."""

import configparser
import json
import re
import unicodedata
from dataclasses import asdict
from typing import NamedTuple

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
_TABLE = re.compile(r"\[(?P<header>.+)\]$")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


class SettingLine(NamedTuple):
    line: int
    """From 0."""
    key: str
    """The setting, or the start of a line that is neither a setting nor a comment."""
    value: Value | None = None
    """None if it cannot be used."""


class SettingsText:
    """Raises `DamagedError` for bytes that are no settings file at all."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_BYTES or _BINARY.search(text := decode(data)):
            raise DamagedError("not a short text")
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._lines = re.split(r"\r?\r?\n|\r", text.rstrip("\r\n\x1a") or _HEADING)
        self._read()
        if sum(entry.key not in _DEFAULTS for entry in self._entries) > MAX_BROKEN_LINES:
            raise DamagedError("too many broken lines")

    @property
    def values(self) -> dict[str, Value]:
        """Of a setting written twice, the last good value counts."""
        return {key: value for _, key, value in self._entries if value is not None}

    @property
    def newer(self) -> bool:
        return int(self.values.get("version", VERSION)) > VERSION

    @property
    def faults(self) -> list[SettingLine]:
        """Each line that has no effect, though it seems meant to."""
        values = self.values
        return [e for e in self._entries if e.value is None or e.value != values[e.key]]

    def update(self, changes: dict[str, Value]) -> None:
        """Also adds each setting that is not there, with its comment."""
        added = []
        for key, value in (_DEFAULTS | changes).items():
            assignment = f"{key} = {json.dumps(value)}"
            places = [entry.line for entry in self._entries if entry.key == key]
            if not places:
                added += ["", _comment(key), assignment]
            elif key in changes:
                *overruled, last = places
                for place in overruled:
                    self._lines[place] = f"# {self._lines[place]}"
                old = self._lines[last]
                self._lines[last] = assignment + old[len(old.partition("#")[0].rstrip()) :]
        self._lines[self._end : self._end] = added
        self._read()

    def to_bytes(self) -> bytes:
        return self._newline.join([*self._lines, ""]).encode()

    def _read(self) -> None:
        # Settings pasted from a chat come inside a Markdown fence.
        parser = configparser.RawConfigParser(default_section="\0", comment_prefixes=("```", ";"))
        parser.SECTCRE = _TABLE
        self._entries: list[SettingLine] = []
        self._end = len(self._lines)
        """Where the first [table] begins, whose keys are not settings."""
        for number, line in enumerate(self._lines):
            try:
                # A line at a time, so that a bad one spoils no other.
                parser["\0"] = {}
                parser.read_file(["[\0]", line.partition("#")[0]])
            except configparser.Error:
                self._entries.append(SettingLine(number, line.strip()[:40]))
            if parser.sections():
                self._end = number
                return
            for name, written in parser.defaults().items():
                if key := _KEYS.get(_letters(name)):
                    self._entries.append(SettingLine(number, key, _value(key, written)))


def _value(key: str, written: str) -> Value | None:
    word, default = _plain(written), _DEFAULTS[key]
    if isinstance(default, bool):
        return configparser.RawConfigParser.BOOLEAN_STATES.get(word)
    number = _NUMBER.fullmatch(word)
    value = int(number[1]) if number else word
    return value if value in CHOICES.get(key, ()) or (number and key == "version") else None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip(_TRIMMED).casefold()


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", _plain(name)).replace("color", "colour")


def _comment(key: str) -> str:
    if key == "version":
        return "# The format of this file; leave it as it is."
    choices = CHOICES[key]
    if isinstance(choices, range):
        return f"# {COMMENTS[key]}: {choices[0]} to {choices[-1]}."
    between = " or " if len(choices) == 2 else ", "
    return f"# {COMMENTS[key]}: {between.join(map(json.dumps, choices))}."


_KEYS = {_letters(key): key for key in _DEFAULTS}
