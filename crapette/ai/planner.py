"""Picks the best line of card moves for Easy or Medium."""

from collections.abc import Callable
from functools import partial

from crapette.ai.breather import breathe
from crapette.ai.features import Stage, stage_of
from crapette.ai.judge import Judge
from crapette.ai.levels import Style
from crapette.ai.network import UNIT, worth_of
from crapette.ai.search import Line, layers, moves_without_skipping, only_rearranges
from crapette.ai.valuation import WON, Weights, value
from crapette.engine import UNSEEN, Position
from crapette.engine.moves import required_moves
from crapette.engine.stalemate import Progress

_NO_HISTORY = Progress(0)


def best_line(position: Position, style: Style, seed: int = 0) -> Line:
    """The line of the highest value less the cost of its moves; empty if none is worth making.

    One move along it, the same end is found again one move nearer. So the best score rises with
    every move from house to house, and no position can come round twice.
    """
    position = _as_it_lies(position)
    goes_on = _outcome_is_known if style.looks_past_gains else only_rearranges
    weights = style.shared_houses if position.rules.take_from_every_house else style.own_houses
    worth: Callable[[Position], int] = partial(value, weights=weights)
    if weights.learnt:
        worth = partial(_value_with_network, Judge(position), weights)
    best, top = [Line((), position)], worth(position)
    for layer in layers(position, style.effort, goes_on, moves_without_skipping):
        for line in layer:
            breathe()
            score = worth(line.position) - weights.move * len(line.moves)
            if score > top:
                best, top = [line], score
            elif score == top and len(line.moves) == len(best[0].moves):
                best.append(line)
    return best[seed % len(best)]


def _as_it_lies(position: Position) -> Position:
    """Only Hard remembers a card that has been turned face down again."""
    reserves = zip(position.reserves, position.face_down, strict=True)
    return position._replace(
        reserves=tuple((UNSEEN,) * hidden + cards[hidden:] for cards, hidden in reserves),
        hands=tuple((UNSEEN,) * len(cards) for cards in position.hands),
    )


def _outcome_is_known(line: Line) -> bool:
    """A card that turns up may bring a required play, so no plan reaches beyond it."""
    position = line.position
    return position.cards_left(position.mover) > 0 and stage_of(position) is not Stage.AWAITING


def _value_with_network(judge: Judge, weights: Weights, position: Position) -> int:
    if not position.cards_left(position.mover):
        return WON
    stage = stage_of(position)
    # No line can stop short of a required play, so the network has not learnt such tables.
    if stage is not Stage.AWAITING and required_moves(position):
        return -WON
    if stage is Stage.TO_END:
        standings = judge.after_ending(position, _NO_HISTORY)
    else:
        standings = judge.standings(position, _NO_HISTORY, stage)
    return value(position, weights) + weights.learnt * worth_of(standings) // UNIT
