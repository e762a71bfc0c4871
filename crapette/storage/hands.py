"""A hand as it is stored, and back."""

import json
import time
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, lru_cache
from sqlite3 import Connection
from typing import Any, NamedTuple

from crapette.engine import Action, Ending, Match, Result, parse_action
from crapette.play.game import Call, Game
from crapette.play.seeds import Origin
from crapette.play.setup import Setup
from crapette.storage.disk import DamagedError

UNREADABLE = (ValueError, TypeError, KeyError)
"""What decoding raises for a row that this release cannot make sense of."""
_CHECKED = ("game_id", "setup", "earlier", "result", "origin", "calls", "seed", "log")


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: str
    setup: Setup
    hand_number: int
    totals: list[int]
    saved_at: datetime


@dataclass(frozen=True, slots=True)
class FinishedHand:
    game_id: str
    hand_number: int
    setup: Setup
    seed: str
    log: str
    """The actions in their notation, one a line."""
    result: Result
    assisted: bool
    finished_at: datetime
    origin: Origin
    commitment: str
    """The deal's seal, as it was shown before play."""
    earlier: tuple[Result, ...]

    @staticmethod
    def of(game: Game) -> "FinishedHand":
        """The hand that has just ended on the table."""
        return StoredHand.of(game).finished_hand()

    @property
    def match(self) -> Match:
        """The match as it stood after this hand."""
        return self.setup.match((*self.earlier, self.result))

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(map(parse_action, self.log.splitlines()))


class StoredHand(NamedTuple):
    """One hand of one game, with all it takes to go on from there."""

    game_id: str
    number: int
    sequence: int
    """The order of saving. It follows `saved_at`, but grows even when the clock is set back."""
    saved_at: int
    """Microseconds since 1970."""
    offered: int
    """Whether Continue goes on from here."""
    counts: int
    """Whether it counts in statistics. It does not if it was copied from another game."""
    setup: str
    earlier: str
    """The results of the hands before, one a line."""
    result: str
    """The result, which is empty while the hand is being played."""
    assisted: int
    aided: int
    proof_left: float
    origin: str
    calls: str
    """Each Touch as its caller, its offender and whether it was proved."""
    ran_on: str
    """The start and stop of each stretch of plays that Run on made."""
    commitment: str
    seed: str
    log: str

    @staticmethod
    def of(game: Game) -> "StoredHand":
        hand = game.hand
        assert hand.seed is not None, "a game deals its hands from a seed"
        now = time.time_ns() // 1000
        return StoredHand(
            game_id=game.id,
            number=game.hand_number,
            sequence=now,
            saved_at=now,
            # Only its server can go on with an online match.
            offered=not game.over and not game.setup.online,
            counts=True,
            setup=setup_text(game.setup),
            earlier="".join(map(result_line, game.earlier)),
            result=result_line(hand.result) if hand.result else "",
            assisted=hand.assisted,
            aided=game.aided,
            proof_left=game.proof_left,
            origin=game.origin.value,
            calls=json.dumps(game.calls, separators=(",", ":")),
            ran_on=json.dumps([(plays.start, plays.stop) for plays in game.ran_on]),
            commitment=game.commitment,
            seed=hand.seed,
            log="".join(map(_action_line, hand.log)),
        )

    @property
    def touch_calls(self) -> list[Call]:
        return [Call(*call) for call in json.loads(self.calls)]

    def saved_game(self) -> SavedGame:
        setup = read_setup(self.setup)
        match = setup.match(read_results(self.earlier + self.result))
        return SavedGame(self.game_id, setup, self.number, match.totals, time_of(self.saved_at))

    def finished_hand(self) -> FinishedHand:
        return FinishedHand(
            self.game_id,
            self.number,
            read_setup(self.setup),
            self.seed,
            self.log,
            read_results(self.result)[0],
            bool(self.assisted),
            time_of(self.saved_at),
            Origin(self.origin),
            self.commitment,
            read_results(self.earlier),
        )

    def replay(self) -> Game:
        setup, earlier = read_setup(self.setup), read_results(self.earlier)
        origin = Origin(self.origin)
        game = Game(setup, self.seed, game_id=self.game_id, earlier=earlier, origin=origin)
        for action in self.log.splitlines():
            game.push(parse_action(action))
        if read_results(self.result) != ((game.hand.result,) if game.hand.result else ()):
            raise ValueError("the log does not lead to the stored result")
        game.proof_left, game.commitment = self.proof_left, self.commitment
        game.aided = bool(self.aided)
        game.ran_on = [range(*plays) for plays in json.loads(self.ran_on)]
        return game


COLUMNS = ", ".join(StoredHand._fields)


def checksum(row: Mapping[str, Any]) -> int:
    return zlib.crc32("\0".join([row[column] for column in _CHECKED]).encode())


def check_hands(db: Connection) -> None:
    joined = " || char(0) || ".join(_CHECKED)
    for data, stored in db.execute(f"SELECT CAST({joined} AS BLOB), checksum FROM hands"):
        if zlib.crc32(data) != stored:
            raise DamagedError("a hand does not match its checksum")


def time_of(saved_at: int) -> datetime:
    return datetime.fromtimestamp(max(0, saved_at) / 1e6, UTC)


def setup_text(setup: Setup) -> str:
    return json.dumps(setup.to_json(), separators=(",", ":"))


@lru_cache(maxsize=256)
def read_setup(text: str) -> Setup:
    return Setup.from_json(json.loads(text))


@cache
def _action_line(action: Action) -> str:
    return f"{action}\n"


@lru_cache(maxsize=1024)
def result_line(result: Result) -> str:
    parts = {
        "ending": result.ending,
        "winner": result.winner,
        "points": result.points,
        "holdings": result.holdings,
        **result.unusual_points,
    }
    return json.dumps(parts, separators=(",", ":")) + "\n"


@lru_cache(maxsize=1024)
def _result(line: str) -> Result:
    parts = json.loads(line)
    ending, unusual = Ending(parts["ending"]), parts.keys() & {"bonus", "reserve_points"}
    points = {key: parts[key] for key in unusual}
    return Result.of(ending, parts["winner"], parts["points"], parts["holdings"], **points)


def read_results(lines: str) -> tuple[Result, ...]:
    return tuple(map(_result, lines.splitlines()))
