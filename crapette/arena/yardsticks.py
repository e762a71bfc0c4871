"""Two plain players that never change, to measure the levels by."""

from collections.abc import Callable
from functools import partial

from crapette.ai.breadth_first.planner import fallback
from crapette.ai.breadth_first.search import (
    SearchLimits,
    layers,
    moves_without_skipping,
    only_rearranges,
)
from crapette.engine import Action, Kind, Move, View

_SOURCES = {Kind.RESERVE: 2, Kind.WASTE: 1, Kind.HOUSE: 0}
_TARGETS = {Kind.FOUNDATION: 3, Kind.RESERVE: 2, Kind.WASTE: 1, Kind.HOUSE: 0}


def _first_gain(arrangements: int, view: View) -> Action:
    """The shortest way to get rid of a card: the reserve's first, and a foundation first."""
    for layer in layers(
        view.position, SearchLimits(arrangements, 2000), only_rearranges, moves_without_skipping
    ):
        if gains := [line.moves for line in layer if not only_rearranges(line)]:
            return max(gains, key=lambda moves: _priority(moves[-1]))[0]
    return fallback(view.position)


def _priority(move: Move) -> tuple[int, int]:
    return _SOURCES[move.source.kind], _TARGETS[move.target.kind]


YARDSTICKS: dict[str, Callable[[View], Action]] = {
    "greedy": partial(_first_gain, 1),
    "planner": partial(_first_gain, 60),
}
