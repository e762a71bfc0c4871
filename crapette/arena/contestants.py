"""Who can play in the arena: a level, a yardstick, or a program that speaks the line protocol."""

import json
import os
import shlex
import shutil
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from crapette.ai import Level, choose
from crapette.arena.yardsticks import YARDSTICKS
from crapette.engine import Action, Hand, InvalidInputError, MatchScore, View, parse_action
from crapette.engine.errors import excerpt

_LONGEST_REPLY = 1024 * 1024
BUILT_IN: dict[str, Callable[[View], Action]] = {
    **{level.value: partial(choose, level=level) for level in Level},
    **YARDSTICKS,
}


class ForfeitError(Exception):
    """A program broke off or broke the protocol, which loses it the hand."""


def command_of(name: str) -> list[str]:
    try:
        words = [word.strip('"') for word in shlex.split(name, posix=os.name != "nt")]
    except ValueError as error:
        raise InvalidInputError(f"cannot read the command {excerpt(name)}: {error}") from None
    if not words or not shutil.which(words[0]):
        known = ", ".join(BUILT_IN)
        raise InvalidInputError(f"{excerpt(name)} is neither a player ({known}) nor a program")
    return words


class Contestant:
    """A player built into the game. It keeps nothing, since each choice starts from the view."""

    def __init__(self, player: Callable[[View], Action]) -> None:
        self._player = player

    def sit_down(self, hand: Hand) -> None:
        """A new hand begins."""

    def choose(self, hand: Hand, match: MatchScore | None) -> Action:
        return self._player(hand.view(match))

    def watch(self, action: Action) -> None:
        """Either side has taken this action."""

    def leave(self) -> None:
        """The contestant has forfeited the hand."""


class _Program(Contestant):
    def __init__(self, command: list[str], patience: float) -> None:
        self._command, self._patience = command, patience
        self._process: subprocess.Popen[bytes] | None = None

    def sit_down(self, hand: Hand) -> None:
        position = hand.position
        rules, options = position.rules.to_json(), {"strict": True}
        self._ask(op="deal", rules=rules, players=position.players, seed=hand.seed, options=options)

    def choose(self, hand: Hand, match: MatchScore | None) -> Action:
        request = {"op": "choose", "level": Level.HARD.value, "seed": len(hand.log)}
        if match:
            request["match"] = {"totals": match.totals, "target": match.target}
        answer = self._ask(**request).get("action")
        try:
            return parse_action(answer)
        except InvalidInputError:
            raise ForfeitError(f"it chose {excerpt(answer)}, which is not an action") from None

    def watch(self, action: Action) -> None:
        self._ask(op="act", action=str(action))

    def leave(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _ask(self, **request: Any) -> dict[str, Any]:
        line = self._exchange(json.dumps(request).encode() + b"\n")
        try:
            reply = json.loads(line)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict) or reply.get("ok") is not True:
            said = line.decode(errors="replace").strip()
            raise ForfeitError(f"it answered {request['op']} with {excerpt(said)}")
        return reply

    def _exchange(self, request: bytes) -> bytes:
        lines: list[bytes] = []
        try:
            pipe = subprocess.PIPE
            self._process = self._process or subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe
            )
        except OSError as error:
            raise ForfeitError(f"it could not be started: {error.strerror}") from None
        process = self._process

        def talk() -> None:
            assert process.stdin and process.stdout
            with suppress(OSError, ValueError):
                process.stdin.write(request)
                process.stdin.flush()
                lines.append(process.stdout.readline(_LONGEST_REPLY))

        # A pipe cannot be read with a time limit on every system, but a thread can be waited for.
        talker = threading.Thread(target=talk, daemon=True)
        talker.start()
        talker.join(self._patience)
        if talker.is_alive():
            # Closing the pipe would wait for the thread, and so for any child that holds it open.
            self._process = None
            process.kill()
            process.wait()
            raise ForfeitError(f"it gave no answer within {self._patience:g} s")
        if not any(lines):
            raise ForfeitError("it stopped without an answer")
        return lines[0]


def contestant(name: str, patience: float) -> Contestant:
    player = BUILT_IN.get(name.strip().lower())
    return Contestant(player) if player else _Program(command_of(name), patience)
