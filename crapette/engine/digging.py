"""Finds the foundation plays that a few moves from house to house would uncover."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from crapette.engine.actions import FOUNDATIONS, Move
from crapette.engine.cards import Cards
from crapette.engine.fits import BIT, BUILD_MASKS, foundation_mask
from crapette.engine.moves import HOUSES
from crapette.engine.position import Piles, Position
from crapette.engine.routes import Routes

_Steps = tuple[tuple[int, int], ...]
"""Moves, each from one house to another by their places."""


def ways_to_dig(position: Position) -> list[tuple[Move, ...]]:
    """For each card that can be dug out, one shortest way that ends with its play. Shortest first.

    No way passes another foundation play, since going on would skip that one.
    """
    rules, houses, places = position.rules, position.houses, position.open_houses()
    fitting = foundation_mask(position.foundations, rules.foundation_own_pack)
    buried = tuple(
        (place, depth)
        for place in places
        if (depth := _depth(houses[place][-rules.dig - 1 :], fitting))
    )
    if not buried:
        return []
    may_fill = not Routes.at(position).refuse_filling(HOUSES[0])
    search = _Search(BUILD_MASKS[rules.building], fitting, places, may_fill)
    return list(_ways(search, houses, buried, rules.dig))


def _depth(cards: Cards, fitting: int) -> int | None:
    """How many cards cover the highest one that fits a foundation."""
    for depth, card in enumerate(reversed(cards)):
        if BIT[card] & fitting:
            return depth
    return None


class _Search(NamedTuple):
    takes: tuple[int, ...]
    fitting: int
    places: range
    may_fill: bool

    def uncover(self, houses: list[Cards], place: int, depth: int, spare: int) -> _Steps | None:
        """Take `depth` cards off this house, with `spare` moves of other cards to make room."""
        for source in self._sources(houses, place, depth, spare):
            cards, digs = houses[source], source == place
            for target in self._targets(houses, source, place):
                if digs and depth == 1:
                    return ((source, target),)
                after = houses.copy()
                after[source], after[target] = cards[:-1], houses[target] + cards[-1:]
                if rest := self.uncover(after, place, depth - digs, spare - (not digs)):
                    return ((source, target), *rest)
        return None

    def _sources(self, houses: list[Cards], place: int, depth: int, spare: int) -> Iterator[int]:
        yield place
        if not spare:
            return
        takes, covering = self.takes, sum(BIT[card] for card in houses[place][-depth:])
        for source in self.places:
            cards = houses[source]
            if source == place or not cards or (len(cards) > 1 and BIT[cards[-2]] & self.fitting):
                continue
            # The last spare move is of use only if it makes a place for one of the covering cards.
            if spare > 1 or len(cards) == 1 or (takes[cards[-1]] | takes[cards[-2]]) & covering:
                yield source

    def _targets(self, houses: list[Cards], source: int, place: int) -> list[int]:
        takes, card = self.takes, BIT[houses[source][-1]]
        found = [
            target
            for target, cards in enumerate(houses)
            if cards and takes[cards[-1]] & card and target != place
        ]
        # One empty house is as good as another: no shortest way moves a card out of one again.
        return [*found, houses.index(())] if self.may_fill and () in houses else found


@lru_cache(maxsize=256)
def _ways(
    search: _Search, houses: Piles, buried: tuple[tuple[int, int], ...], most: int
) -> list[tuple[Move, ...]]:
    """This is cached, since the referee, the aids and the table all ask about one position."""
    ways = []
    for place, depth in buried:
        for spare in range(most - depth + 1):
            if steps := search.uncover(list(houses), place, depth, spare):
                moves = [Move(HOUSES[source], HOUSES[target]) for source, target in steps]
                ways.append((*moves, Move(HOUSES[place], FOUNDATIONS)))
                break
    return sorted(ways, key=len)
