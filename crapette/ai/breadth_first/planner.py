"""Picks the next play for Easy or Medium. They differ in how far they look and what they value."""

import math
import zlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from crapette.ai.breadth_first.search import (
    MoveLine,
    SearchLimits,
    layers,
    moves_without_skipping,
    only_rearranges,
)
from crapette.ai.breadth_first.valuation import WON, Weights, value
from crapette.ai.forgetting import face_up
from crapette.ai.network.evaluator import Evaluator
from crapette.ai.network.network import UNIT
from crapette.ai.network.stage import TurnStage, stage_of
from crapette.ai.short_race import is_short_race
from crapette.ai.yielding import give_way
from crapette.engine import TURN, Move, Position, RuleSet
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import owed, owed_before_turning, urgent_moves
from crapette.engine.moves import HOUSES, RESERVES, WASTES, card_moves, turn_or_end
from crapette.engine.stalemate import Progress

_NO_HISTORY = Progress(0)


class Style(NamedTuple):
    """The record of a level that searches breadth first."""

    effort: SearchLimits
    usual: Weights
    own_houses: Weights
    """The weights where seats take from their own houses only, which is a different game."""
    looks_past_gains: bool
    """Whether a line goes on after a card has left the houses or the mover's piles."""
    overlooks: int = 0
    """How often in a hundred it does not see a move of its turned card that is not required."""


def next_play(position: Position, style: Style, seed: int = 0) -> Play:
    if len(urgent := urgent_moves(position)) == 1:
        return urgent[0]
    moves = _best_line(position, style, seed)
    return moves[0] if moves else fallback(position)


def fallback(position: Position) -> Play:
    """What the rules ask for when no move gains anything."""
    if debt := owed(position):
        return debt.ways[0][0]
    if last := turn_or_end(position):
        return last
    empty = next(house for house in position.open_houses() if not position.houses[house])
    return Move(RESERVES[position.mover], HOUSES[empty])


def _best_line(position: Position, style: Style, seed: int) -> tuple[Move, ...]:
    """The line of the highest value less the cost of its moves; empty if none is worth making.

    One move along it, the same end is found again one move nearer. So the best score rises with
    every move from house to house, and no position can come round twice.
    """
    position = face_up(position)
    goes_on = _outcome_is_known if style.looks_past_gains else only_rearranges
    weights = style.own_houses if _needs_own_weights(position.rules) else style.usual
    worth: Callable[[Position], int] = partial(value, weights=weights)
    if weights.learnt:
        worth = partial(_value_with_network, Evaluator(position), weights)
    best: list[tuple[Move, ...]] = [()]
    in_debt = owed_before_turning(position) and not urgent_moves(position)
    # Easy sees one move, so in debt it could only bury the card. It takes the duty's way instead.
    may_stop = _is_worth_arranging if style.looks_past_gains else lambda _: not in_debt
    top = -math.inf if in_debt else worth(position)
    moves = partial(_moves_seen, style.overlooks) if style.overlooks else moves_without_skipping
    for layer in layers(position, style.effort, goes_on, moves):
        for line in layer:
            give_way()
            if all(map(rearranges, line.moves)) and not may_stop(line.position):
                continue
            score = worth(line.position) - weights.move * len(line.moves)
            if score < top:
                continue
            if score > top:
                best, top = [line.moves], score
            elif len(line.moves) == len(best[0]):
                best.append(line.moves)
    return best[seed % len(best)]


def _moves_seen(overlooks: int, position: Position) -> list[Move]:
    """The draw goes by the counts of the piles, so moves between houses do not change it."""
    if urgent := urgent_moves(position):
        return urgent
    counts = bytes(map(len, (*position.reserves, *position.hands, *position.wastes)))
    blind = position.turned and zlib.crc32(counts) % 100 < overlooks
    waste = WASTES[position.mover]
    return [move for move in card_moves(position) if not (blind and move.source == waste)]


def _needs_own_weights(rules: RuleSet) -> bool:
    """Whether to use `own_houses`. In a short race they would bring Medium too close to Hard."""
    return not rules.take_from_every_house and not is_short_race(rules)


def _is_worth_arranging(position: Position) -> bool:
    """Whether a line that only rearranges may end here.

    It may not end before a `turn`: the moves can wait until the card is seen, which might call
    for taking them back. Nor may it end where `turn` and `end` are skips: the way to the play
    that is owed could undo the line, and the two would go in circles.
    """
    if urgent_moves(position):
        return True
    return turn_or_end(position) is not TURN and not owed_before_turning(position)


def _outcome_is_known(line: MoveLine) -> bool:
    """A card that turns up may bring a required play, so no plan reaches beyond it."""
    position = line.position
    return position.cards_left(position.mover) > 0 and stage_of(position) is not TurnStage.AWAITING


def _value_with_network(evaluator: Evaluator, weights: Weights, position: Position) -> int:
    if not position.cards_left(position.mover):
        return WON
    if (worth := network_worth(evaluator, position)) is None:
        return -WON
    return value(position, weights) + weights.learnt * worth // UNIT


def network_worth(evaluator: Evaluator, position: Position) -> int | None:
    """The table's worth to the mover, or None if a play is owed: no network learns such tables."""
    stage = stage_of(position)
    if stage is not TurnStage.AWAITING and urgent_moves(position):
        return None
    return evaluator.worth_of_stopping(position, _NO_HISTORY, stage)
