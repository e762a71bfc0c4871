"""What a row of moves comes to, for somebody who looks at the table afterwards."""

from collections.abc import Sequence
from typing import NamedTuple

from crapette.engine import Card, Kind, Pile, Position
from crapette.engine.cards import Cards
from crapette.engine.events import CardMoved


class Arrival(NamedTuple):
    """A card, or a run, that lies in sight on another pile than before."""

    cards: Cards
    source: Pile
    target: Pile

    @property
    def loaded_on(self) -> int | None:
        """The seat whose reserve or waste it was put on."""
        return self.target.place if self.target.kind in (Kind.RESERVE, Kind.WASTE) else None


def arrivals(moves: Sequence[CardMoved], position: Position) -> list[Arrival]:
    """Where the cards have ended up, earliest first. Stops on the way are left out."""
    sources: dict[Card, Pile] = {}
    latest: dict[Card, CardMoved] = {}
    for move in moves:
        sources.setdefault(move.card, move.source)
        latest.pop(move.card, None)
        latest[move.card] = move
    found: list[Arrival] = []
    for card, move in latest.items():
        source, target, there = sources[card], move.target, position.cards(move.target)
        if source == target or card not in (there if target.kind is Kind.HOUSE else there[-1:]):
            continue
        cards: Cards = (card,)
        below = there[: there.index(card)][-1:]
        for earlier in found if source.kind is Kind.HOUSE else ():
            if earlier.source == source and earlier.cards[-1:] == below:
                found.remove(earlier)
                cards = (*earlier.cards, card)
                break
        found.append(Arrival(cards, source, target))
    return found


def in_order(found: Sequence[Arrival], most: int) -> list[tuple[int, Arrival]]:
    """Number the arrivals from 1. Those that follow each other on one house count as one.

    If that leaves more than `most`, the earliest all take the number 1.
    """
    joined: list[Arrival] = []
    for arrival in found:
        earlier = joined.pop().cards if joined and joined[-1].target == arrival.target else ()
        joined.append(arrival._replace(cards=(*earlier, *arrival.cards)))
    too_many = max(0, len(joined) - most)
    return [(max(1, number - too_many), each) for number, each in enumerate(joined, start=1)]
