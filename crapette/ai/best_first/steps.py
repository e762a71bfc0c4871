"""The steps that the best-first search can take from a table.

A step is one play, or a whole run carried from house to house through the free ones.

The search must not value one table twice, so it knows each by a key: an integer with one byte for
each card, which holds the card's support, meaning the card or the bare pile that it lies on. A step
changes the support of one card only, so the new key is the old one plus a number. Tables that
differ only in the order of like houses have the same key. The first table of a search has key 0.
"""

from collections.abc import Iterator
from typing import NamedTuple

from crapette.engine import FOUNDATIONS, TURN, UNSEEN, Kind, Move, Position, Refusal
from crapette.engine.actions import Play
from crapette.engine.cards import Cards
from crapette.engine.fits import FACE
from crapette.engine.moves import survey
from crapette.engine.runs import free_houses, is_run, longest_run, moves_to_carry, plan_run

_MOST_SPACES_USED = 3
"""A run is carried through no more free houses than this."""
# The supports that are not cards. An open house is one that the mover may take from. The closed
# houses of the seat with number n have the support `_CLOSED_HOUSE + n`.
_FOUNDATION, _RESERVE_OR_WASTE, _OPEN_HOUSE, _CLOSED_HOUSE = range(UNSEEN + 1, UNSEEN + 5)


class SearchStep(NamedTuple):
    play: Play
    length: int
    """How many cards it carries."""
    change: int
    """What it adds to the table's key."""
    moves: int = 1
    """How many single moves it takes."""

    def after(self, position: Position) -> Position:
        """The table after this step."""
        play, length, _, _ = self
        if length == 1 or not isinstance(play, Move):
            return position.after(play)
        houses = list(position.houses)
        source, target = play.source.place, play.target.place
        houses[target] += houses[source][-length:]
        houses[source] = houses[source][:-length]
        return position._replace(houses=tuple(houses))

    def plays(self, position: Position) -> list[Play]:
        """The single plays that make this step."""
        if self.length == 1 or not isinstance(self.play, Move):
            return [self.play]
        moves = plan_run(position, self.play, self.length)
        assert not isinstance(moves, Refusal), moves
        return [*moves]


def _key_change(card: int, old_support: int, new_support: int) -> int:
    return (new_support - old_support) << (8 * card)


TURN_STEP = SearchStep(TURN, 1, _key_change(UNSEEN, 0, 1))
"""Turning changes no support, so the key counts the cards turned, in the byte of `UNSEEN`."""


def forced_steps(position: Position, urgent: list[Move]) -> list[SearchStep]:
    """The steps where one of the `urgent` moves must be made at once."""
    steps = []
    for move in _worth_trying_first(position, urgent):
        cards, target = position.cards(move.source), move.target
        old = _support_in_house(cards, 1) if move.source.kind is Kind.HOUSE else _RESERVE_OR_WASTE
        if target == FOUNDATIONS:
            new = _FOUNDATION
        else:
            new = position.top(target) or _bare_house(position, target.place)
        steps.append(SearchStep(move, 1, _key_change(cards[-1], old, new)))
    return steps


def _worth_trying_first(position: Position, urgent: list[Move]) -> list[Move]:
    """The order of foundation plays matters only between twins that want one foundation."""
    if any(move.target != FOUNDATIONS for move in urgent):
        return urgent
    # The reserve's play may turn up an unseen card, where the search stops, so it goes last.
    first = urgent[1] if urgent[0].source.kind is Kind.RESERVE and len(urgent) > 1 else urgent[0]
    if position.rules.foundation_own_pack:
        return [first]
    wanted = FACE[position.cards(first.source)[-1]]
    return [move for move in urgent if FACE[position.cards(move.source)[-1]] == wanted]


def free_steps(position: Position, key: int, found: set[int]) -> list[SearchStep]:
    """The steps where nothing is owed at once, except those to a table whose key is `found`."""
    return [
        SearchStep(move, length, change, moves_to_carry(length, parking))
        for move, length, change, parking in _carries(position)
        if move and change and key + change not in found
    ]


def _carries(position: Position) -> Iterator[tuple[Move | None, int, int, int]]:
    """Each way to put a card or a run where it fits.

    It gives the move, or None if the rules have no such route; the number of cards; the change in
    the key; and how many free houses there are to park cards in on the way.
    """
    # Piles go by number here, and the houses come first.
    piles, sources, takers, empty = survey(position)
    houses, free = len(position.houses), len(free_houses(position))
    longest = longest_run(min(free, _MOST_SPACES_USED))
    # Of the spaces that are alike, only the first is tried.
    spaces: dict[int, int] = {}
    for target in empty:
        if target < houses:
            spaces.setdefault(_bare_house(position, target), target)

    for source, _, move_onto_card, move_to_space in sources:
        cards, from_house = piles[source], source < houses
        if not cards or not (spaces or takers[FACE[cards[-1]]]):
            continue
        most = _movable_run(position, cards, longest) if from_house and longest > 1 else 1
        for length in range(1, most + 1):
            card = cards[-length]
            old = _support_in_house(cards, length) if from_house else _RESERVE_OR_WASTE
            if len(targets := takers[FACE[card]]) > 1:
                # Loads are tried before houses.
                targets = tuple(sorted(targets, key=houses.__gt__))
            for target in targets:
                # A load takes one card only.
                if length == 1 or target < houses:
                    change = _key_change(card, old, piles[target][-1])
                    yield move_onto_card[target], length, change, free
            for new, target in spaces.items():
                change = _key_change(card, old, new)
                if new != _OPEN_HOUSE:
                    yield move_to_space[target], length, change, free
                elif length == 1 or 2 * length <= longest:
                    # A run cannot be parked in the space that it is going to.
                    yield move_to_space[target], length, change, max(free - 1, 0)


def _movable_run(position: Position, house: Cards, longest: int) -> int:
    """How many top cards can move as one: a run, none of which a foundation would claim."""
    length = 1
    while length < min(len(house), longest) and is_run(position.rules, house[-length - 1 :][:2]):
        if position.foundation_for(house[-length - 1]) is not None:
            break
        length += 1
    return length


def _support_in_house(house: Cards, length: int) -> int:
    """What the top `length` cards of an open house lie on."""
    return house[-length - 1] if length < len(house) else _OPEN_HOUSE


def _bare_house(position: Position, house: int) -> int:
    """The support of a card that is put in this house when it is empty."""
    is_open = house in position.open_houses()
    return _OPEN_HOUSE if is_open else _CLOSED_HOUSE + house // position.rules.houses
