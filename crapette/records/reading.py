"""Reads a record, and checks all of it by playing it through the engine."""

import datetime
import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from crapette.ai import Level
from crapette.engine import Hand, IllegalActionError, InvalidInputError, Match, RuleSet
from crapette.engine.shuffle import check_starter, next_starter
from crapette.play.seeds import seal
from crapette.play.setup import Player, Setup, printable
from crapette.records.errors import Cause, RecordError
from crapette.records.record import (
    MAX_ACTIONS,
    MAX_BYTES,
    VERSION,
    Record,
    RecordedHand,
    card_shown,
    result_text,
)
from crapette.records.spelling import possible_seeds, read_name
from crapette.records.tokens import ActionToken, Tag, tokens

_SEATS = (1, 2, 3)
_NUMBERS = {"target": "target", "hands": "hands", "proofseconds": "proof_seconds"}
_SWITCHES = {
    "strict": "strict",
    "losenextturn": "lose_next_turn",
    "slips": "slips",
    "alternate": "alternate",
    "drawn": "drawn",
}
_TRUTHS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_HEADER_TAGS = {
    *("date", "rules", "rule", *_NUMBERS, *_SWITCHES),
    *(f"{kind}{seat}" for kind in ("player", "computer") for seat in _SEATS),
}
_TAGS = {"crapette", "hand", "seed", "commitment", "starter", "result", "end", *_HEADER_TAGS}


def file_bytes(path: Path) -> bytes:
    """Read no more of a file than shows whether it is too large. May raise `OSError`."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def read_record(data: bytes | str) -> Record:
    """The first record in the text, or a `RecordError`."""
    return _Reader(data).record()


def verify_record(data: bytes | str) -> str:
    """What `crapette verify` prints, or a `RecordError`."""
    reader = _Reader(data)
    setup, match = reader.record().setup, reader.match
    custom = "" if isinstance(setup.rules.to_json(), str) else " (custom)"
    lines = [f"rules: {setup.rules.name}{custom}"]
    for seat, player in enumerate(setup.players, start=1):
        kind = f"computer, {player.level.value}" if player.level else "person"
        lines.append(f"player {seat}: {f'{player.name} ({kind})' if player.name else kind}")
    lines += ["cards: drawn by the players"] * setup.drawn
    lines += (f"hand {number}: {summary}" for number, summary in enumerate(reader.summaries, 1))
    if setup.is_match:
        length = (
            f"to {setup.target}"
            if setup.target
            else f"of {setup.hands} hand{'s' * (setup.hands > 1)}"
        )
        outcome = "drawn" if match.over else "unfinished"
        outcome = outcome if match.winner is None else f"player {match.winner + 1} wins"
        lines.append(f"match {length}: {outcome}, {' - '.join(map(str, match.totals))}")
    return "\n".join(lines)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A hand's states hold no cycles, and looking for some can take a quarter of the time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


class _Reader:
    match: Match

    def __init__(self, data: bytes | str) -> None:
        self._stream = tokens(data)
        self._next = next(self._stream)
        self.summaries: list[str] = []
        self._due_to_start: int | None = None

    @_without_collecting()
    def record(self) -> Record:
        self._version()
        header = _Header()
        while isinstance(self._next, Tag) and self._next.name in _HEADER_TAGS:
            header.add(self._take(self._next.name))
        self._expect("Hand")
        setup, date = header.setup(self._next.line), header.date()
        self.match = setup.match()
        hands: list[RecordedHand] = []
        while not (hands and self._at("end")):
            heading = self._take("Hand")
            if self.match.over or len(hands) > len(self.match.results):
                raise RecordError(Cause.EXTRA_HAND, heading.line)
            if heading.value != str(len(hands) + 1):
                raise RecordError(Cause.MISPLACED, heading.line, heading.source)
            hands.append(self._hand(setup))
        return Record(setup, tuple(hands), date)

    def _version(self) -> None:
        # The version is checked first, since a later version may look quite different.
        tag = self._next
        assert isinstance(tag, Tag)
        with _blaming(tag):
            version = int(tag.value)
        if not 1 <= version <= VERSION:
            cause = Cause.NEWER_VERSION if version > VERSION else Cause.BAD_VALUE
            raise RecordError(cause, tag.line, tag.source)
        self._take("Crapette")

    def _hand(self, setup: Setup) -> RecordedHand:
        tag = self._take("Seed")
        seed, starter = self._seed(tag, setup.drawn), self._starter(setup)
        with _blaming(tag):
            hand = RecordedHand(seed, (), starter).deal(setup)
        self._due_to_start = next_starter(hand.start) if setup.alternate else None
        while isinstance(self._next, ActionToken):
            _play(hand, self._next)
            self._advance()
        self._expect("Result")
        claim, actual = self._next, result_text(hand.result)
        assert isinstance(claim, Tag)
        if _words(claim.value) != _words(actual):
            raise RecordError(Cause.WRONG_RESULT, claim.line, claim.spelling.text, actual)
        self._advance()
        self.match = self.match.after(hand.result) if hand.result else self.match
        self.summaries.append(f"{actual} (actions: {len(hand.log)}{', assisted' * hand.assisted})")
        return RecordedHand(seed, tuple(hand.log), starter)

    def _starter(self, setup: Setup) -> int | None:
        """The seat that starts. Only a first hand, perhaps cut from a match, may name any."""
        if not self._at("Starter"):
            return self._due_to_start
        tag = self._take("Starter")
        with _blaming(tag):
            check_starter(starter := int(tag.value) - 1, len(setup.players))
            if self.summaries and self._due_to_start is None:
                raise InvalidInputError("the first turn does not alternate in this match")
            if self.summaries and starter != self._due_to_start:
                raise InvalidInputError("the first turn goes to the next seat with each hand")
        return starter

    def _seed(self, tag: Tag, drawn: bool) -> str:
        try:
            seeds = possible_seeds(tag.spelling)
        except ValueError:
            raise RecordError(Cause.SEED_CHANGED, tag.line) from None
        promised = self._take("Commitment").value.replace(" ", "")
        for seed in seeds:
            if seal(seed, drawn) == promised:
                return seed
        raise RecordError(Cause.SEED_CHANGED, tag.line)

    def _at(self, name: str) -> bool:
        return isinstance(self._next, Tag) and self._next.name == name.lower()

    def _expect(self, name: str) -> None:
        token = self._next
        if self._at(name):
            return
        if isinstance(token, Tag) and token.name not in _TAGS:
            raise RecordError(Cause.UNKNOWN_TAG, token.line, token.name)
        if isinstance(token, Tag) and token.name in (*_HEADER_TAGS, "crapette", "starter"):
            raise RecordError(Cause.MISPLACED, token.line, token.source)
        raise RecordError(Cause.MISSING_TAG, token.line, expected=name)

    def _take(self, name: str) -> Tag:
        self._expect(name)
        tag = self._next
        assert isinstance(tag, Tag)
        self._advance()
        return tag

    def _advance(self) -> None:
        self._next = next(self._stream)


def _play(hand: Hand, token: ActionToken) -> None:
    if len(hand.log) == MAX_ACTIONS:
        raise RecordError(Cause.TOO_LONG, token.line)
    before = hand.position
    try:
        hand.push(token.action)
    except IllegalActionError as error:
        refusal = error.refusal
        raise RecordError(Cause.ILLEGAL_ACTION, token.line, token.source, detail=refusal) from None
    if token.card and not (card := str(card_shown(before, token.action))).startswith(token.card):
        raise RecordError(Cause.WRONG_CARD, token.line, token.source, card[: len(token.card)])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


class _Header:
    def __init__(self) -> None:
        self._tags: dict[str, Tag] = {}
        self._fields: dict[str, Any] = {}

    def add(self, tag: Tag) -> None:
        field, _, word = tag.value.partition(" ")
        key = f"rule {field}" if tag.name == "rule" else tag.name
        if key in self._tags or key == "rule name":
            raise RecordError(Cause.MISPLACED, tag.line, tag.source)
        self._tags[key] = tag
        if tag.name == "rule":
            with _blaming(tag):
                self._fields[field] = int(word) if word.isdecimal() else _TRUTHS.get(word, word)
                RuleSet.from_json(self._fields)

    def date(self) -> datetime.date | None:
        if not (tag := self._tags.get("date")):
            return None
        with _blaming(tag):
            # Year first, as chess writes it too: any other order would be a guess.
            parts = tag.value.replace(" ", "").replace(".", "-").replace("/", "-")
            return datetime.datetime.strptime(parts, "%Y-%m-%d").date()

    def setup(self, line: int) -> Setup:
        """`line` is where the header ends, for a tag that it lacks."""
        three = self._tags.keys() & {"player3", "computer3"}
        seats = _SEATS if three else _SEATS[:2]
        for name in ("Rules", *(f"Player{seat}" for seat in seats)):
            if name.lower() not in self._tags:
                raise RecordError(Cause.MISSING_TAG, line, expected=name)
        rules, players = self._rules(), tuple(map(self._player, seats))
        with _blaming(self._tags[f"player{seats[-1]}"]):
            setup = Setup(rules=rules, players=players)
        for name, tag in self._tags.items():
            change: dict[str, Any] = {}
            with _blaming(tag):
                if name in _NUMBERS:
                    change[_NUMBERS[name]] = int(tag.value)
                elif name in _SWITCHES:
                    change[_SWITCHES[name]] = _truth(tag.value)
                setup = replace(setup, **change)
        if setup.hands and (target := self._tags.get("target")) and int(target.value):
            why = "a match has a target or a number of hands, not both"
            raise RecordError(Cause.BAD_VALUE, target.line, target.source, detail=why)
        return setup

    def _rules(self) -> RuleSet:
        tag = self._tags["rules"]
        with _blaming(tag):
            if not self._fields:
                return RuleSet.from_json(tag.value)
            name = read_name(tag.spelling)
            if name != printable(name):
                raise InvalidInputError("a name has printable characters only")
            return RuleSet.from_json(self._fields | {"name": name})

    def _player(self, seat: int) -> Player:
        level = None
        if computer := self._tags.get(f"computer{seat}"):
            with _blaming(computer):
                if computer.value not in [level.value for level in Level]:
                    raise InvalidInputError(f"a computer is one of {', '.join(Level)}")
                level = Level(computer.value)
        tag = self._tags[f"player{seat}"]
        with _blaming(tag):
            return Player(printable(read_name(tag.spelling)), level)


def _truth(word: str) -> bool:
    if word not in _TRUTHS:
        raise InvalidInputError("write yes or no")
    return _TRUTHS[word]


@contextmanager
def _blaming(tag: Tag) -> Iterator[None]:
    """Turn a `ValueError` raised inside into a `RecordError` that names this tag."""
    try:
        yield
    except ValueError as error:
        detail = str(error) if isinstance(error, InvalidInputError) else ""
        raise RecordError(Cause.BAD_VALUE, tag.line, tag.source, detail=detail) from None
