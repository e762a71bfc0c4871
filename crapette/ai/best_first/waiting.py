"""In a short race every play that can wait does, until the next card has been seen.

It can still be made then, and the card that it would have moved may be the one to build on.
"""

from collections.abc import Sequence

from crapette.ai.short_race import is_short_race
from crapette.engine import TURN, UNSEEN, Kind, Move, Position, RuleSet, WasteTop
from crapette.engine.actions import Play
from crapette.engine.duties import owed
from crapette.engine.moves import RESERVES, turn_or_end


def turns_at_once(position: Position) -> bool:
    return (
        plays_wait(position.rules)
        and turn_or_end(position) is TURN
        and position.next_card() == UNSEEN
        and not owed(position)
    )


def turned_card_first(start: Position, line: Sequence[Play]) -> Sequence[Play]:
    """Cuts a line that plays the turned card down to that play and the moves that it needs."""
    if not (start.turned and plays_wait(start.rules)):
        return line
    moves = [play for play in line if isinstance(play, Move)]
    last = next((n for n, move in enumerate(moves) if move.source.kind is Kind.WASTE), None)
    if last is None:
        return line
    # An empty house may take no other card until the reserve's last is gone.
    needed, piles = [moves[last]], {*moves[last], RESERVES[start.mover]}
    for move in reversed(moves[:last]):
        if not piles.isdisjoint(move):
            needed.insert(0, move)
            piles.update(move)
    return needed


def plays_wait(rules: RuleSet) -> bool:
    """Whether plays can wait. They cannot if `turn` would cover a playable waste card."""
    return is_short_race(rules) and rules.waste_top is WasteTop.NOWHERE
