"""The moves to a house that the mover has made before, to no avail, since the last progress."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from crapette.engine.actions import HOUSE, Move, Play
from crapette.engine.cards import Card
from crapette.engine.position import Position
from crapette.engine.state import State

_TRIES = 2
"""How often a card of one's own is played to a house, and loaded back, before that is a repeat."""


class Repeats(NamedTuple):
    carried: frozenset[tuple[Card, Card | None]] = frozenset()
    """Each card moved between houses, with a card that it left or went on. None is a bare house."""
    sent_back: frozenset[Card] = frozenset()
    """Cards that went from the mover's reserve or waste to a house again and again."""

    @staticmethod
    def before(state: State, latest_first: Iterable[tuple[State, Play, bool]]) -> "Repeats":
        """Gather the repeats from the mover's earlier turns since the last progress."""
        turn, carried, played = state.turn, set(), Counter[Card]()
        for earlier, move, _ in latest_first:
            if earlier.turn.number < turn.number - state.progress.idle_turns:
                break
            table = earlier.position
            if not isinstance(move, Move) or move.target.kind is not HOUSE:
                continue
            if table.mover != turn.seat or earlier.turn.number == turn.number:
                continue
            *under, card = table.cards(move.source)
            if move.source.kind is HOUSE:
                carried |= {(card, under[-1] if under else None), (card, table.top(move.target))}
            else:
                played[card] += 1
        often = (card for card, times in played.items() if times >= _TRIES)
        return Repeats(frozenset(carried), frozenset(often))

    def include(self, position: Position, move: Move) -> bool:
        if move.target.kind is not HOUSE:
            return False
        card = position.top(move.source)
        if move.source.kind is HOUSE:
            return (card, position.top(move.target)) in self.carried
        return card in self.sent_back
