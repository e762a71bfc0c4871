"""A hand as it is stored, and back."""

import hashlib
import itertools
import json
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from typing import NamedTuple

from crapette.engine import Action, Ending, Match, Result, RuleSet, parse_action
from crapette.play import daily
from crapette.play.game import Call, Game
from crapette.play.seeds import Origin
from crapette.play.setup import Setup

UNREADABLE = (ValueError, TypeError, KeyError)
"""What decoding raises for a row that this release cannot make sense of."""
_FORK = "/"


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
    """As it was shown before play."""
    earlier: tuple[Result, ...]

    @staticmethod
    def of(game: Game) -> "FinishedHand":
        """The hand that has just ended on the table."""
        return StoredHand.of(game).finished_hand()

    @property
    def match(self) -> Match:
        """As it stood after this hand."""
        return self.setup.match((*self.earlier, self.result))

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(map(parse_action, self.log.splitlines()))


@dataclass(frozen=True, slots=True)
class DailyAttempt:
    """The attempt that counts at one daily challenge."""

    day: date
    origin: Origin
    assisted: bool
    hand: FinishedHand | None
    """None while it is unfinished."""
    aided: bool = False
    """Whether an aid made or pointed out a required play."""
    rules: RuleSet = daily.STANDARD

    @property
    def breaks_streak(self) -> bool:
        resigned = self.hand is not None and self.hand.result.ending is Ending.RESIGNED
        return resigned or self.origin is not Origin.DAILY


class StoredHand(NamedTuple):
    """One hand of one game, with all it takes to go on from there."""

    game_id: str
    number: int
    saved_at: int
    """Microseconds since 1970. Only to be shown: a clock can be set back, so it gives no order."""
    setup: str
    earlier: str
    """The results of the hands before, one a line."""
    result: str
    """Empty while the hand is being played."""
    assisted: int
    proof_left: float
    origin: str
    calls: str
    """Each Touch as its caller, its offender and whether it was proved."""
    commitment: str
    seed: str
    log: str

    @staticmethod
    def of(game: Game) -> "StoredHand":
        hand = game.hand
        assert hand.seed is not None, "a game deals its hands from a seed"
        return StoredHand(
            game.id,
            game.hand_number,
            time.time_ns() // 1000,
            setup_text(game.setup),
            "".join(map(result_line, game.earlier)),
            result_line(hand.result) if hand.result else "",
            int(hand.assisted),
            # Adding zero turns -0.0, which SQLite does not give back, into 0.0.
            game.proof_left + 0.0,
            game.origin.value,
            json.dumps(game.calls, separators=(",", ":")),
            game.commitment,
            hand.seed,
            "".join(map(_action_line, hand.log)),
        )

    def leads_to(self, other: "StoredHand") -> bool:
        """Whether `other` is this same hand, now or some actions later."""
        return (
            self.seed == other.seed
            and other.log.startswith(self.log)
            and _same(_terms, self.setup, other.setup)
            and _same(read_results, self.earlier, other.earlier)
        )

    def forked_from(self, other: "StoredHand") -> "StoredHand":
        """This hand under a new game id, the same one for anybody who parts at the same action.

        If the deal is the same, the other window may have shown its cards.
        """
        pairs = itertools.zip_longest(self.log.splitlines(), other.log.splitlines())
        parting = next(((n, ours) for n, (ours, theirs) in enumerate(pairs) if ours != theirs), ())
        where = [self.game_id, self.number, self.seed, parting if self.seed == other.seed else ()]
        branch = hashlib.sha256(json.dumps(where).encode()).hexdigest()[:16]
        origin = Origin.KNOWN.value if self.seed == other.seed else self.origin
        return self._replace(game_id=f"{self.game_id}{_FORK}{branch}", origin=origin)

    @property
    def touch_calls(self) -> list[Call]:
        return [Call(*call) for call in json.loads(self.calls)]

    def saved_game(self) -> SavedGame:
        setup = read_setup(self.setup)
        match = setup.match(read_results(self.earlier + self.result))
        return SavedGame(self.game_id, setup, self.number, match.totals, self._time())

    def finished_hand(self) -> FinishedHand:
        return FinishedHand(
            self.game_id,
            self.number,
            read_setup(self.setup),
            self.seed,
            self.log,
            read_results(self.result)[0],
            bool(self.assisted),
            self._time(),
            Origin(self.origin),
            self.commitment,
            read_results(self.earlier),
        )

    def attempt(self) -> DailyAttempt:
        if (day := daily.day_of(self.game_id)) is None:
            raise ValueError("not a daily challenge")
        hand = self.finished_hand() if self.result else None
        rules = read_setup(self.setup).rules
        return DailyAttempt(day, Origin(self.origin), bool(self.assisted), hand, rules=rules)

    def replay(self) -> Game:
        setup, earlier = read_setup(self.setup), read_results(self.earlier)
        origin = Origin(self.origin)
        game = Game(setup, self.seed, game_id=self.game_id, earlier=earlier, origin=origin)
        for action in self.log.splitlines():
            game.push(parse_action(action))
        if read_results(self.result) != ((game.hand.result,) if game.hand.result else ()):
            raise ValueError("the log does not lead to the stored result")
        game.proof_left, game.commitment = self.proof_left, self.commitment
        return game

    def _time(self) -> datetime:
        return datetime.fromtimestamp(self.saved_at / 1e6, UTC)


class Forks:
    """The ids that one window's game is stored under. It forks when another's play differs."""

    def __init__(self, game: Game) -> None:
        self._ids = [(0, game.id)]
        self._origins: dict[int, str] = {}
        self._game = weakref.ref(game)

    def placed(self, row: StoredHand) -> StoredHand:
        """Hands from before a fork keep their id, or saving them again would count them twice."""
        game_id = next(game_id for first, game_id in reversed(self._ids) if first <= row.number)
        return row._replace(game_id=game_id, origin=self._origins.get(row.number, row.origin))

    def add(self, stored: StoredHand) -> None:
        self._origins[stored.number] = stored.origin
        self._ids.append((stored.number, stored.game_id))
        if game := self._game():
            game.id = stored.game_id
            if game.hand_number == stored.number:
                game.origin = Origin(stored.origin)


def lineage(game_id: str) -> list[str]:
    """The games that this one forked from, which hold its earlier hands, and last itself."""
    parts = game_id.split(_FORK)
    return [_FORK.join(parts[:length]) for length in range(1, len(parts) + 1)]


@lru_cache(maxsize=64)
def _terms(setup: str) -> Setup:
    """Slips can be switched on in the middle of a hand, which stays the same hand."""
    return replace(read_setup(setup), slips=False)


def setup_text(setup: Setup) -> str:
    return json.dumps(setup.to_json(), separators=(",", ":"))


@lru_cache(maxsize=256)
def read_setup(text: str) -> Setup:
    return Setup.from_json(json.loads(text))


def _same(read: Callable[[str], object], ours: str, theirs: str) -> bool:
    """By value, since another version may write the same thing with more fields or fewer."""
    try:
        return ours == theirs or read(ours) == read(theirs)
    except UNREADABLE:
        return False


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
