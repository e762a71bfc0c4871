"""Breadth-first search over the card moves of one turn.

The search hands out whole layers only. Everything within n - 1 moves of a line's next position
lies within n moves of this one, so the same effort finds the rest of the line again.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from crapette.ai.yielding import give_way
from crapette.engine import Kind, Move, Position
from crapette.engine.actions import rearranges
from crapette.engine.duties import urgent_moves
from crapette.engine.moves import card_moves


class MoveLine(NamedTuple):
    moves: tuple[Move, ...]
    position: Position
    """Where the moves lead, with no face-down card turned up."""


class SearchLimits(NamedTuple):
    breadth: int
    """No new layer is begun once this many positions have been searched from."""
    limit: int
    """A layer that brings the moves tried above this many is dropped. This bounds the time."""


def layers(
    start: Position,
    effort: SearchLimits,
    goes_on: Callable[[MoveLine], bool],
    moves: Callable[[Position], list[Move]],
) -> Iterator[list[MoveLine]]:
    """A shortest line to each position one move away, then two moves away, and so on."""
    found = {likeness(start)}
    frontier = [MoveLine((), start)]
    searched = tried = 0
    while frontier and searched < effort.breadth:
        searched += len(frontier)
        layer = []
        for so_far, position in frontier:
            give_way()
            choices = _distinct(position, moves(position))
            tried += len(choices)
            if tried > effort.limit:
                return
            for move in choices:
                after = position.after(move, reveal=False)
                if (like := likeness(after)) not in found:
                    found.add(like)
                    layer.append(MoveLine((*so_far, move), after))
        yield layer
        frontier = [line for line in layer if goes_on(line)]


def moves_without_skipping(position: Position) -> list[Move]:
    return urgent_moves(position) or card_moves(position)


def only_rearranges(line: MoveLine) -> bool:
    """Whether the line's last move went from house to house."""
    return rearranges(line.moves[-1])


def _distinct(position: Position, moves: list[Move]) -> list[Move]:
    """Drop the moves to an empty house that is no different from an earlier one."""
    houses = position.houses
    if houses.count(()) < 2:
        return moves
    size = _interchangeable(position)
    spare = {h for h, cards in enumerate(houses) if not cards and () in houses[h - h % size : h]}
    return [m for m in moves if m.target.kind is not Kind.HOUSE or m.target.place not in spare]


def likeness(position: Position) -> Hashable:
    """A key shared by the positions of one turn that differ only in the order of like houses."""
    houses, size = position.houses, _interchangeable(position)
    groups = [tuple(sorted(houses[first : first + size])) for first in range(0, len(houses), size)]
    return (position.reserves, position.wastes, *groups)


def _interchangeable(position: Position) -> int:
    """How many houses in a row are alike under the rules: all of them, or one seat's."""
    rules = position.rules
    return len(position.houses) if rules.take_from_every_house else rules.houses
