"""Plays two lines on over the same cards, to see which does better."""

from random import Random

from crapette.ai.best_first.search import Effort, Search, Stop
from crapette.ai.forgetting import face_up
from crapette.ai.network.evaluator import Evaluator
from crapette.coach.chances import chances_at_start
from crapette.coach.lines import Line
from crapette.engine import Hand, Position, View

TURNS = 4
"""How many turns are played, the line's own included, before the network judges the table."""
_EFFORT = Effort(most=60, patience=30)


def gain(position: Position, one: Line, other: Line, seed: str, turns: int = TURNS) -> float:
    """How much more chance to win the one line leaves, with the face-down cards shuffled."""
    table = shuffled(position, Random(seed))
    return _chance_after(table, one, turns) - _chance_after(table, other, turns)


def shuffled(position: Position, chance: Random) -> Position:
    """The table with each seat's face-down cards in another order."""
    reserves, hands = [], []
    for reserve, hand, down in zip(
        position.reserves, position.hands, position.face_down, strict=True
    ):
        cards = sorted(reserve[:down] + hand, key=lambda _: chance.random())
        reserves.append((*cards[:down], *reserve[down:]))
        hands.append(tuple(cards[down:]))
    return position._replace(reserves=tuple(reserves), hands=tuple(hands))


def _chance_after(table: Position, line: Line, turns: int) -> float:
    hand, plays = Hand(table), list(line)
    while not hand.result and hand.state.turn.number < turns:
        if not plays:
            seen = face_up(hand.position)
            stops = Search(Evaluator(seen), seen, hand.state.progress, _EFFORT).stops
            plays = max(stops, key=Stop.score).plays()
        hand.push(plays.pop(0))
    if not hand.result:
        return chances_at_start(View(face_up(hand.position), hand.state.progress))[table.mover]
    return 0.5 if hand.result.winner is None else float(hand.result.winner == table.mover)
