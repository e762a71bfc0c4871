"""Whether the computer agrees to a stalemate."""

from crapette.ai.breadth_first.search import (
    SearchLimits,
    layers,
    moves_without_skipping,
    only_rearranges,
)
from crapette.engine import UNSEEN, Card, Position, View
from crapette.engine.scoring import holdings
from crapette.engine.stalemate import STALLING_AFTER

_EFFORT = SearchLimits(breadth=60, limit=400)
"""The limits of each search. There is one for every card that the seat could turn."""


def agrees(view: View, seat: int) -> bool:
    """Whether this seat would agree now. It need not be the mover."""
    if view.proving or view.progress.idle_turns < STALLING_AFTER:
        return False
    counts = [holding.points for holding in holdings(view.position)]
    return counts[seat] == min(counts) or not _sees_way_forward(view.position, seat)


def offers(view: View) -> bool:
    """Whether a computer would offer one: every hand card is known, and nobody can get on."""
    position = view.position
    if view.proving or view.progress.idle_turns < STALLING_AFTER:
        return False
    return not any(_sees_way_forward(position, seat) for seat in range(position.players))


def _sees_way_forward(position: Position, seat: int) -> bool:
    """Whether the seat could play a card on the table as it lies, now or after some `turn`."""
    talon = position.hands[seat] + position.wastes[seat]
    if not talon and position.rules.reserve_becomes_hand:
        talon = position.reserves[seat]
    if UNSEEN in talon:
        return True
    position = position.at_turn_of(seat)
    return _can_gain(position) or any(_can_gain(_turned(position, card)) for card in talon)


def _turned(position: Position, card: Card) -> Position:
    wastes = list(position.wastes)
    wastes[position.mover] = (card,)
    return position._replace(wastes=tuple(wastes), turned=True)


def _can_gain(position: Position) -> bool:
    search = layers(position, _EFFORT, only_rearranges, moves_without_skipping)
    return any(not only_rearranges(line) for layer in search for line in layer)
