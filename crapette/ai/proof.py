"""Finds the missed play that proves a Touch."""

from itertools import chain

from crapette.ai.breadth_first.search import SearchLimits, layers
from crapette.engine import TIMEOUT, Action, Move, Position, View
from crapette.engine.duties import DUTIES
from crapette.engine.moves import card_moves

_EFFORT = SearchLimits(breadth=500, limit=2000)


def next_proof_step(view: View) -> Action:
    """The first move of the way that was missed, or else of any proof in reach, or `timeout`."""
    start, duties = view.position, view.proof_duties

    def proofs(position: Position) -> list[Move]:
        return [move for move in card_moves(position) if view.is_proved_by(position, move)]

    if at_once := proofs(start):
        return at_once[0]
    if not view.proof_cards and (ways := [w for name in duties for w in DUTIES[name].ways(start)]):
        return min(ways, key=len)[0]
    lines = chain.from_iterable(layers(start, _EFFORT, lambda _: True, card_moves))
    return next((line.moves[0] for line in lines if proofs(line.position)), TIMEOUT)
