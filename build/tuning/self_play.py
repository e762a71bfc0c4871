"""Plays a network against itself with the game's own search, and makes examples of the hand."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from crapette.ai.best_first.search import Effort, Search, Stop
from crapette.ai.network.evaluator import Evaluator
from crapette.ai.network.facts import FactReader, TableFacts
from crapette.ai.network.features import SUBJECTS
from crapette.ai.network.network import UNIT, Network, Standings
from crapette.ai.network.stage import TurnStage, stage_of
from crapette.ai.network.weights import StoredNetwork
from crapette.coach.chances import shares
from crapette.engine import END, Hand, Position, View
from crapette.engine.actions import rearranges
from crapette.engine.duties import urgent_moves
from crapette.engine.stalemate import Progress

from .learner import NO_ROW, Examples

_LAMBDA = 0.55
"""The λ of TD(λ): how much of a target comes from beyond the next choice."""
_DULL_AFTER, _DULL_SHARE = 8, 0.25
"""After so many turns without progress, only this share of the choices gives examples."""
_REJECTED_TABLES = 2
"""How many tables of rejected lines a teacher shows for each choice."""


class _SeenTable(NamedTuple):
    facts: TableFacts
    choice: int
    """The number of the choice at which the search valued it."""
    role: str
    """Whether the chosen line "ended" at it, "passed" through it, or "rejected" it."""


def choices(
    hand: Hand, network: Network, effort: int
) -> Iterator[tuple[Position, Progress, list[Stop], Stop]]:
    """Plays the hand out. Before each line, it gives the table, the search's stops and the best."""
    while not hand.result:
        start, progress, *_ = View.of(hand.state)
        stops = Search(Evaluator(start, network), start, progress, Effort(effort, effort)).stops
        best = max(stops, key=Stop.score)
        yield start, progress, stops, best
        _play_line(hand, best)


def play_for_examples(
    hand: Hand, network: Network, effort: int, shape: StoredNetwork, teaching: bool
) -> Examples:
    """Plays the hand out, and gives some of its tables as examples for a network of this shape.

    In teaching, a table's target is what the playing network makes of it. Otherwise it is what the
    later choices, and in the end the result, made of the hand.
    """
    dice, players = random.Random(hand.seed), hand.position.players
    tables: list[_SeenTable] = []
    chances: list[list[float]] = []
    for start, progress, stops, best in choices(hand, network, effort):
        if progress.idle_turns <= _DULL_AFTER or dice.random() < _DULL_SHARE:
            rejected = dice.choices(stops, k=_REJECTED_TABLES) if teaching else []
            seen = _tables_of(FactReader(start), best, rejected, dice)
            tables += [_SeenTable(facts, len(chances), role) for facts, role in seen]
        chances.append(_by_seat(best.standings, start.mover))

    assert hand.result
    outcomes = outcomes_of(np.array(chances), np.array(shares(hand.result)))
    targets = np.zeros((len(tables), shape.seats), np.float32)
    for number, (facts, choice, role) in enumerate(tables):
        mover = facts.position.mover
        if teaching:
            by_seat = np.array(_by_seat(network.standings(facts), mover))
        elif role == "passed":
            # Such a table's worth guides the search, so it should also foretell what that found.
            by_seat = (outcomes[choice] + chances[choice]) / 2
        else:
            by_seat = outcomes[choice]
        targets[number, :players] = np.roll(by_seat, -mover)
    rows = rows_of([table.facts for table in tables], shape)
    return Examples(rows, np.full(len(tables), players, np.int8), targets)


def outcomes_of(chances: np.ndarray, result: np.ndarray) -> np.ndarray:
    """For each choice, a blend of the chances at all later ones, which ends in the result."""
    outcomes = np.tile(result, (len(chances), 1))
    for choice in reversed(range(len(chances) - 1)):
        outcomes[choice] = (1 - _LAMBDA) * chances[choice + 1] + _LAMBDA * outcomes[choice + 1]
    return outcomes


def rows_of(tables: list[TableFacts], shape: StoredNetwork) -> np.ndarray:
    """For each table, the numbers of the rows that a network of this shape adds up."""
    used = [(subject, firsts) for subject in SUBJECTS if (firsts := shape.first_rows_of(subject))]
    found = [
        [
            first[place] + feature.row(feature.ask(facts))
            for subject, firsts in used
            for place, facts in subject.find(table)
            for feature, first in firsts.items()
        ]
        for table in tables
    ]
    rows = np.full((len(found), max(map(len, found), default=0)), NO_ROW, np.uint16)
    for padded, numbers in zip(rows, found, strict=True):
        padded[: len(numbers)] = numbers
    return rows


def _tables_of(
    reader: FactReader, best: Stop, rejected: list[Stop], dice: random.Random
) -> Iterator[tuple[TableFacts, str]]:
    """The tables to learn from one search. A search values no table on which a play is owed."""
    candidates = [] if best.goes_out() else [(*_valued_at(best), "ended")]
    way, node = [], best.node if best.then is END else best.node.parent
    while node:
        way.append((node.position, node.progress, stage_of(node.position), "passed"))
        node = node.parent
    if way and dice.random() < 0.5:
        candidates.append(dice.choice(way))
    candidates += [(*_valued_at(stop), "rejected") for stop in rejected if not stop.goes_out()]
    for position, progress, stage, role in candidates:
        unsearched = stage in (TurnStage.AWAITING, TurnStage.STARTING)
        if progress.turns_left(position) and (unsearched or not urgent_moves(position)):
            yield reader.read(position, stage, progress.idle_turns), role


def _valued_at(stop: Stop) -> tuple[Position, Progress, TurnStage]:
    position, progress = stop.node.position, stop.node.progress
    if stop.then is END:
        return position.after(END), progress.after_turn(), TurnStage.STARTING
    return position, progress, stage_of(position)


def _play_line(hand: Hand, stop: Stop) -> None:
    """Moves between houses that lead to no play yet are left to the next search."""
    plays = stop.plays()
    while rearranges(plays[-1]):
        plays.pop()
    for play in plays:
        # Carrying a run can uncover a required play, and an ended turn can be a stalemate.
        if hand.result or hand.refusal(play):
            return
        hand.push(play)


def _by_seat(standings: Standings, mover: int) -> list[float]:
    odds = [math.exp((standing - max(standings)) / UNIT) for standing in standings]
    return [odds[seat - mover] / sum(odds) for seat in range(len(odds))]
