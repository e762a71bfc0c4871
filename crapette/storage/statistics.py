"""What each person's finished hands add up to: in all, against each opponent, and in matches."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from crapette.ai import Level
from crapette.play.setup import Player
from crapette.play.verdict import Verdict
from crapette.storage.database import Database
from crapette.storage.hands import time_of
from crapette.storage.people import name_key, tidy
from crapette.storage.scores import Standing

_LEVELS = frozenset(Level)


class Scope(NamedTuple):
    """Which hands to add up. None is any."""

    person: str | None
    standing: Standing | None = None
    rules: str | None = None
    level: str | None = None


IN_SCOPE = " AND ".join(
    f"(?{number} IS NULL OR {field} = ?{number})" for number, field in enumerate(Scope._fields, 1)
)
"""The condition on a row of scores. Its values are a `Scope`."""


class Sums(NamedTuple):
    points: int = 0
    conceded: int = 0
    calls: int = 0
    proved: int = 0
    suffered: int = 0
    """Calls made against the player."""
    caught: int = 0
    """How many of the calls against the player were proved."""


class Score(NamedTuple):
    won: int = 0
    draws: int = 0
    lost: int = 0
    points: int = 0
    conceded: int = 0

    @property
    def hands(self) -> int:
        return self.won + self.draws + self.lost


class PlayedMatch(NamedTuple):
    game_id: str
    hands: int
    outcome: Verdict
    rival: int
    """The other seat with the highest total."""
    totals: tuple[int, int]
    """The person's total and the rival's."""


@dataclass(frozen=True)
class Tally:
    sums: Sums
    outcomes: bytes
    """A `Verdict` for each hand, oldest first."""
    _times: list[int]

    @property
    def hands(self) -> int:
        return len(self.outcomes)

    def count(self, outcome: Verdict) -> int:
        return self.outcomes.count(outcome)

    @property
    def streaks(self) -> tuple[int, int]:
        """Wins in a row: now, and at best."""
        lost, drawn = bytes([Verdict.LOST]), bytes([Verdict.DRAWN])
        runs = self.outcomes.replace(drawn, lost).split(lost)
        return len(runs[-1]), max(map(len, runs))

    def win_rate(self, hand: int, over: int) -> float:
        """The share won of the `over` hands up to and including this one, counted from 0."""
        first = max(0, hand + 1 - over)
        return self.outcomes.count(Verdict.WON, first, hand + 1) / (hand + 1 - first)

    def time(self, hand: int) -> datetime:
        return time_of(self._times[hand])


class Statistics:
    def __init__(self, db: Database) -> None:
        self._db = db

    def players(self) -> list[str]:
        """The ids of the people who have finished a hand."""
        return [person for (person,) in self._db.rows("SELECT DISTINCT person FROM scores")]

    def family_rules(self) -> dict[str, str]:
        """The names of the family rules that have been played, by their value in a `Scope`."""
        keys = self._db.rows(
            """SELECT DISTINCT rules FROM scores WHERE rules GLOB '"*' AND json_valid(rules)"""
        )
        return {key: json.loads(key) for (key,) in sorted(keys)}

    def hands(self, scope: Scope) -> int:
        return int(self._db.value(f"SELECT count(*) FROM scores WHERE {IN_SCOPE}", *scope))

    def tally(self, scope: Scope) -> Tally:
        totals = ", ".join(f"ifnull(sum({field}), 0)" for field in Sums._fields)
        query = f"""SELECT json_group_array(verdict), json_group_array(saved_at), {totals}
            FROM (SELECT * FROM scores WHERE {IN_SCOPE} ORDER BY sequence)"""
        ((verdicts, times, *sums),) = self._db.rows(query, *scope)
        return Tally(Sums(*sums), bytes(json.loads(verdicts)), json.loads(times))

    def head_to_head(self, scope: Scope) -> dict[Player, Score]:
        """The score against each opponent, most hands first. A level is one opponent."""
        source = f"""(SELECT other.level AS level, other.name AS name, other.person AS person,
                sum(verdict = 1) AS won, sum(verdict = 2) AS draws, sum(verdict = 0) AS lost,
                sum(points) AS points, sum(conceded) AS conceded, max(sequence) AS latest
            FROM (SELECT * FROM scores WHERE {IN_SCOPE}) AS own
            JOIN seats AS other ON other.game_id = own.game_id AND other.seat != own.seat
            WHERE NOT EXISTS (SELECT 1 FROM seats AS twin
                WHERE twin.game_id = own.game_id AND twin.seat < other.seat
                AND twin.level = other.level)
            GROUP BY 1, 2, 3) ORDER BY latest"""
        names = dict(self._db.rows("SELECT id, name FROM people"))
        rivals: dict[object, tuple[Player, Score]] = {}
        columns = f"level, name, person, {', '.join(Score._fields)}"
        for level, name, person, *score in self._db.many(columns, source, *scope):
            known = level in _LEVELS
            rival = Player(level=Level(level)) if known else Player(tidy(names.get(person, name)))
            _spelt, before = rivals.get(key := (level, name_key(rival.name)), (rival, Score()))
            rivals[key] = rival, Score(*map(sum, zip(before, score, strict=True)))
        return dict(sorted(rivals.values(), key=lambda pair: -pair[1].hands))

    def matches(self, scope: Scope) -> list[PlayedMatch]:
        """The matches that were played to their end, oldest first."""
        columns = "game_id, hands, verdict, rival, total, rival_total"
        found = self._db.many(columns, f"match_scores WHERE {IN_SCOPE} ORDER BY sequence", *scope)
        return [
            PlayedMatch(game_id, hands, Verdict(verdict), rival, (total, rival_total))
            for game_id, hands, verdict, rival, total, rival_total in found
        ]
