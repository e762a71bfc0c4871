"""What each person's finished hands add up to."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from itertools import chain
from typing import Any, NamedTuple

from crapette.ai import Level
from crapette.engine import RULE_SETS, RuleSet
from crapette.play.seeds import Origin
from crapette.play.setup import Setup
from crapette.play.variants import built_in
from crapette.play.verdict import Verdict
from crapette.storage.hands import StoredHand

PEOPLE = "people"
"""The level of a hand without a computer."""
LEVELS = (*(level.value for level in Level), PEOPLE)


class Standing(StrEnum):
    """Whether a hand was played with help, or with cards that could be known."""

    FAIR = "fair"
    ASSISTED = "assisted"
    PRACTICE = "practice"

    @staticmethod
    def of(origin: Origin, assisted: bool) -> "Standing":
        if assisted:
            return Standing.ASSISTED
        return Standing.PRACTICE if origin is Origin.KNOWN else Standing.FAIR


class Sums(NamedTuple):
    points: int = 0
    conceded: int = 0
    calls: int = 0
    proved: int = 0
    suffered: int = 0
    """Calls made against the player."""
    caught: int = 0
    """Those of them that were proved."""


def seats_of(row: StoredHand) -> list[tuple[str | int, ...]]:
    """The rows of the `seats` table for a hand: none until it is finished."""
    if not row.result:
        return []
    hand, calls = row.finished_hand(), row.touch_calls
    setup, result = hand.setup, hand.result
    kind = (_rules_key(setup.rules), _level(setup), Standing.of(hand.origin, hand.assisted).value)
    rows: list[tuple[str | int, ...]] = []
    for seat in setup.here:
        made = [call.proved for call in calls if call.caller == seat]
        met = [call.proved for call in calls if call.offender == seat]
        scored = result.points if result.winner == seat else 0
        sums = Sums(scored, result.points - scored, len(made), sum(made), len(met), sum(met))
        name = " ".join(setup.players[seat].name.split())
        nameless = "" if len(setup.people) == 1 else f"player {seat + 1}"
        where = (row.saved_at, row.game_id, row.number, seat)
        outcome = Verdict.of(result.winner, seat).value
        rows.append((name.casefold() or nameless, *kind, *where, name, outcome, *sums))
    return rows


def _rules_key(rules: RuleSet) -> str:
    """A family's rules go by their name, in quotes, as it may be a built-in set's too."""
    return rules.name if built_in(rules) else json.dumps(rules.name)


def _level(setup: Setup) -> str:
    """That of the strongest computer at the table."""
    levels = {player.level for player in setup.players}
    return next((level.value for level in reversed(Level) if level in levels), PEOPLE)


class Scope(NamedTuple):
    """Which hands to add up. None is any."""

    players: Collection[str] | None
    standing: Standing | None = None
    rules: str | None = None
    level: str | None = None

    def holds(self, player: str, rules: str, level: str, standing: str) -> bool:
        return (
            (self.players is None or player in self.players)
            and self.standing in (None, standing)
            and self.rules in (None, rules)
            and self.level in (None, level)
        )


class Group(NamedTuple):
    """One player's hands of one standing, under one rule set, against one level."""

    player: str
    rules: str
    family: str | None
    """The name of the rules, unless they are built in."""
    level: str
    standing: Standing
    name: str
    latest: int
    sums: Sums
    hands: list[int]
    """Each as one number, to be quick to fetch and sort: its place in the order saved, then in 18
    digits four times its time plus its outcome."""

    @staticmethod
    def read(row: Sequence[Any]) -> "Group":
        player, rules, level, standing, name, latest, *sums, stamps = row
        family = None if rules in RULE_SETS else str(json.loads(rules))
        hands = list(map(int, stamps.split(",")))
        known = (LEVELS[LEVELS.index(level)], Standing(standing))
        return Group(player, rules, family, *known, name, latest, Sums(*sums), hands)


@dataclass(frozen=True)
class Tally:
    sums: Sums
    outcomes: bytes
    """A `Verdict` for each hand, oldest first."""
    _stamps: list[int]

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
        return datetime.fromtimestamp(self._stamps[hand] % 10**18 // 4 / 1e6, UTC)


class Statistics:
    def __init__(self, groups: Iterable[Group]) -> None:
        self.groups = sorted(groups, key=lambda group: group.latest)

    def players(self) -> dict[str, str]:
        """Each player's name as last spelt, or empty, by key. Those with most hands come first."""
        hands: Counter[str] = Counter()
        for group in self.groups:
            hands[group.player] += len(group.hands)
        names = {group.player: group.name for group in self.groups}
        return {player: names[player] for player, _hands in hands.most_common()}

    def family_rules(self) -> dict[str, str]:
        """The names of those that have been played, by key."""
        return dict(sorted((g.rules, g.family) for g in self.groups if g.family))

    def tally(
        self,
        player: str | Collection[str] | None,
        standing: Standing | None = Standing.FAIR,
        rules: str | None = None,
        level: str | None = None,
    ) -> Tally:
        """Of one key, of all that a person has had, or of everybody."""
        scope = Scope([player] if isinstance(player, str) else player, standing, rules, level)
        groups = [g for g in self.groups if scope.holds(g.player, g.rules, g.level, g.standing)]
        stamps = sorted(chain.from_iterable(group.hands for group in groups))
        sums = Sums(*map(sum, zip(*(group.sums for group in groups), strict=True)))
        return Tally(sums, bytes([stamp & 3 for stamp in stamps]), stamps)
