"""What each request does, and the reply to it."""

from collections.abc import Callable
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from crapette import ai
from crapette.ai.ratings import rating
from crapette.engine import (
    Hand,
    IllegalActionError,
    InvalidInputError,
    MatchScore,
    Options,
    Reason,
    Refusal,
    RuleSet,
    parse_action,
    position_from_json,
    position_to_json,
)
from crapette.engine.errors import excerpt
from crapette.protocol.reading import Json, parse_request


class Responder:
    """Keeps the one hand. A request that fails leaves it as it was."""

    def __init__(self) -> None:
        self._hand: Hand | None = None
        self._operations: dict[str, tuple[Callable[[Json], Json], tuple[str, ...]]] = {
            "deal": (self._deal, ("rules", "players", "seed", "options")),
            "load": (self._load, ("position", "options")),
            "act": (self._act, ("action",)),
            "choose": (self._choose, ("level", "seed", "match")),
            "levels": (_levels, ()),
        }

    def answer(self, line: bytes) -> Json:
        try:
            return {"ok": True, **self._perform(parse_request(line))}
        except IllegalActionError as error:
            return {"ok": False, "error": str(error), "reason": error.refusal.reason.name.lower()}
        except InvalidInputError as error:
            return {"ok": False, "error": str(error), "reason": "invalid_input"}

    def _perform(self, request: Json) -> Json:
        op = _needed(request, "op")
        if not isinstance(op, str) or op not in self._operations:
            known = ", ".join(self._operations)
            raise InvalidInputError(f"unknown op {excerpt(op)}: choose from {known}")
        operation, keys = self._operations[op]
        _check_for_slips(request, keys)
        return operation(request)

    def _deal(self, request: Json) -> Json:
        rules = RuleSet.from_json(request.get("rules", "modern"))
        seed, players = _needed(request, "seed"), request.get("players", 2)
        self._hand = Hand.deal(rules, seed, players, _options(request))
        return _report(self._hand)

    def _load(self, request: Json) -> Json:
        self._hand = Hand(position_from_json(_needed(request, "position")), _options(request))
        return _report(self._hand)

    def _act(self, request: Json) -> Json:
        hand = self._current()
        hand.push(parse_action(_needed(request, "action")))
        return _report(hand)

    def _choose(self, request: Json) -> Json:
        hand = self._current()
        level, seed = _needed(request, "level"), request.get("seed", 0)
        if level not in list(ai.Level):
            known = ", ".join(ai.Level)
            raise InvalidInputError(f"unknown level {excerpt(level)}: choose from {known}")
        if type(seed) is not int:
            raise InvalidInputError(f"choose takes a whole number as its seed, not {excerpt(seed)}")
        if hand.result:
            raise IllegalActionError(Refusal(Reason.HAND_OVER))
        match = request.get("match")
        score = None if match is None else MatchScore.from_json(match, hand.position.players)
        return {"action": str(ai.choose(hand.view(score), ai.Level(level), seed))}

    def _current(self) -> Hand:
        if self._hand is None:
            raise InvalidInputError("there is no hand yet: send deal or load first")
        return self._hand


def _levels(request: Json) -> Json:
    return {"levels": [{"level": str(level), "rating": rating(level)} for level in ai.Level]}


def _report(hand: Hand) -> Json:
    result = hand.result
    return {
        "position": position_to_json(hand.position),
        "phase": str(hand.phase),
        "legal": [str(play) for play in hand.legal],
        "required": [str(move) for move in hand.required],
        "result": result
        and {
            "winner": None if result.winner is None else result.winner + 1,
            "points": result.points,
            "stalemate": result.stalemate,
        },
        "ending": result and str(result.ending),
        "assisted": hand.assisted,
        "turns_left": hand.state.progress.turns_left(hand.state.position),
    }


def _needed(request: Json, key: str) -> Any:
    if key not in request:
        raise InvalidInputError(f'the request needs "{key}"')
    return request[key]


def _options(request: Json) -> Options:
    options = request.get("options")
    return Options() if options is None else Options.from_json(options)


def _check_for_slips(request: Json, keys: tuple[str, ...]) -> None:
    """Unknown fields are ignored, unless one looks like a mistyped or misplaced known one."""
    for key in request:
        if key in keys:
            continue
        if "options" in keys and key in {field.name for field in fields(Options)}:
            raise InvalidInputError(f'"{key}" belongs inside "options"')
        for meant in get_close_matches(key.lower(), keys, n=1, cutoff=0.8):
            if meant not in request:
                raise InvalidInputError(f'unknown field {excerpt(key)}: did you mean "{meant}"?')
