"""Turns the features of a table into a standing for each seat.

The rows of weights for all the answers are added up. That gives each seat one plain sum and some
hidden ones. Its standing is the plain sum and an eighth of the hidden sums' absolute values, and
its chance to win goes as the exponential of its standing.
"""

import struct
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from crapette.ai.network.facts import TableFacts
from crapette.ai.network.features import SUBJECTS, Answer, Feature
from crapette.ai.network.score import score_inputs
from crapette.ai.network.weights import SCALE, StoredNetwork, shipped_path
from crapette.engine import RuleSet

PLAIN_SHARE = 8
"""How many times more a plain sum counts than a hidden one."""
UNIT = SCALE * PLAIN_SHARE
"""A worth is the log-odds of winning, times this. Whole numbers are the same on every platform."""
_LOG_2, _OUT_OF_THE_RACE = UNIT * 69 // 100, UNIT * 55 // 10

Standings = list[int]
"""One for each seat, in the order of play from the mover."""


class Network:
    """For speed a row is packed into one integer, so that one addition adds all of its weights."""

    def __init__(self, stored: StoredNetwork, players: int) -> None:
        self.score = stored.score
        self._weights, self._row = stored.weights, stored.row_format(players)
        self._row_size = stored.row_format(stored.seats).size
        self._each = 1 + stored.hidden
        self._plain_sums = range(0, players * self._each, self._each)
        self._sums = struct.Struct(f"<{players * self._each}i")
        # With its sign bit added, no sum is negative, so none borrows from its neighbour.
        self._signs = int.from_bytes(b"\0\0\0\x80" * players * self._each, "little")
        self._subjects = []
        for subject in SUBJECTS:
            if used := stored.first_rows_of(subject):
                places = range(players if subject.by_place else 1)
                adders = [self._adder({f: rows[p] for f, rows in used.items()}) for p in places]
                if subject.recurs:
                    adders = [lru_cache(maxsize=1024)(adder) for adder in adders]
                self._subjects.append((subject.find, adders))

    def standings(self, table: TableFacts) -> Standings:
        return self._standings(self._add_up(table))

    def standings_and_score_inputs(self, table: TableFacts) -> tuple[Standings, list[list[int]]]:
        sums = self._add_up(table)
        standings, hidden = self._standings(sums), [*map(abs, sums)]
        del hidden[:: self._each]
        leads = [64 * worth_of(standings, place) // UNIT for place in range(len(standings))]
        return standings, score_inputs(table, leads, hidden)

    def _add_up(self, table: TableFacts) -> tuple[int, ...]:
        total = self._signs
        for find, adders in self._subjects:
            for place, facts in find(table):
                total += adders[place](facts)
        return self._sums.unpack((total ^ self._signs).to_bytes(self._sums.size, "little"))

    def _standings(self, sums: tuple[int, ...]) -> Standings:
        each = self._each
        return [
            PLAIN_SHARE * sums[n] + sum(map(abs, sums[n + 1 : n + each])) for n in self._plain_sums
        ]

    def _adder(self, first_rows: dict[Feature[Any], int]) -> Callable[[Any], int]:
        """A function that adds up the rows for these features' answers about one thing.

        Most counts are 0. So it starts from the sum of the first rows, and adds only what differs.
        """
        start = sum(map(self._packed, first_rows.values()))
        parts: list[tuple[Callable[[Any], Answer], dict[Answer, int], Feature[Any]]]
        parts = [(feature.ask, {}, feature) for feature in first_rows]

        def add_up(facts: Any) -> int:
            total = start
            for ask, differences, feature in parts:
                try:
                    difference = differences[ask(facts)]
                except KeyError:
                    answer, first = ask(facts), first_rows[feature]
                    difference = self._packed(first + feature.row(answer)) - self._packed(first)
                    differences[answer] = difference
                if difference:
                    total += difference
            return total

        return add_up

    def _packed(self, row: int) -> int:
        sums = self._sums.pack(*self._row.unpack_from(self._weights, row * self._row_size))
        return (int.from_bytes(sums, "little") ^ self._signs) - self._signs


def worth_of(standings: Standings, place: int = 0) -> int:
    """The log-odds that the seat at this place wins, in `UNIT`s."""
    if len(standings) == 2:
        return standings[place] - standings[place - 1]
    # The weaker opponent takes off log(1 + exp(-gap)). This curve is close, and needs no fractions.
    one, other = standings[place - 1], standings[place - 2]
    near = max(0, _OUT_OF_THE_RACE - abs(one - other))
    return standings[place] - max(one, other) - _LOG_2 * near**4 // _OUT_OF_THE_RACE**4


@lru_cache(maxsize=64)
def network_for(rules: RuleSet, players: int, level: str = "hard") -> Network:
    """The network that the game ships for this level at this table."""
    return load_network(shipped_path(level, rules, players), players)


@lru_cache(maxsize=16)
def load_network(path: Path, players: int) -> Network:
    return Network(StoredNetwork.read(path), players)
