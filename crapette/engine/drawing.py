"""Cards that the players draw together, each at the moment that it turns up.

Every person has a chain of hashes, and gives its links away one by one. A draw depends on a new
link of each, so nobody knows it sooner. The method is fixed for ever: see docs/formats.md.
"""

import hashlib
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from crapette.engine.actions import HAND, RESERVE, Pile
from crapette.engine.cards import MAX_PACKS, UNSEEN, Card, Cards
from crapette.engine.errors import InvalidInputError
from crapette.engine.position import Position
from crapette.engine.rules import RuleSet
from crapette.engine.shuffle import draw, shuffled
from crapette.engine.unseen import face_up_at_first, opening, unseen_cards, with_card

LAST_LINK = 256

_PILES = [Pile(kind, seat) for seat in range(MAX_PACKS) for kind in (RESERVE, HAND)]
"""In a deal code, each is its place in this list, counted from 1."""
_CODE = re.compile(r"drawn:([0-9]{1,3}):([1-6]*)((?::[0-9a-f]{64}){1,3})")


def earlier_link(link: str, steps: int = 1) -> str:
    for _ in range(steps):
        link = _hashed(link)
    return link


def seal_of(contributions: Sequence[str]) -> str:
    """The one hash that binds every person to their chain, from each chain's link 0."""
    return _hashed(":".join(contributions))


def opening_draws(rules: RuleSet, players: int) -> int:
    return players * face_up_at_first(rules, players) + rules.is_cut


def card_drawn(links: Sequence[str], possible: Cards) -> Card:
    return possible[_number(links) % len(possible)]


class Draws(NamedTuple):
    """All the draws of a hand so far. As text, it is the hand's deal code."""

    number: int
    """The number of the last draw."""
    links: tuple[str, ...]
    """Each person's link for that draw, which gives all their earlier ones."""
    piles: tuple[Pile, ...] = ()
    """The hand or reserve that each draw after the opening was for."""

    def __str__(self) -> str:
        piles = "".join(str(_PILES.index(pile) + 1) for pile in self.piles)
        return ":".join(["drawn", str(self.number), piles, *self.links])

    @staticmethod
    def parse(code: str) -> "Draws | None":
        if not (found := _CODE.fullmatch(code)):
            return None
        piles = tuple(_PILES[int(digit) - 1] for digit in found[2])
        return Draws(int(found[1]), tuple(found[3][1:].split(":")), piles)

    @property
    def seal(self) -> str:
        return seal_of(self.links_of(0))

    def links_of(self, number: int) -> list[str]:
        return [_chain_below(link, self.number)[number] for link in self.links]

    def then(self, pile: Pile, links: Sequence[str]) -> "Draws":
        """Add one draw. Raises `InvalidInputError` unless each link continues its chain."""
        if tuple(map(earlier_link, links)) != self.links:
            raise InvalidInputError("a link does not continue its chain")
        return Draws(self.number + 1, tuple(links), (*self.piles, pile))

    def opening(self, rules: RuleSet, players: int, starter: int | None = None) -> Position:
        """The table after the deal, with only its face-up cards."""
        seen: set[Card] = set()
        numbers, each = count(1), face_up_at_first(rules, players)
        shown = [
            tuple(self._take(next(numbers), rules, players, seat, seen) for _ in range(each))
            for seat in range(players)
        ]
        if starter is None and rules.is_cut:
            starter = _number(self.links_of(next(numbers))) % players
        return opening(rules, shown, starter)

    def deal(self, rules: RuleSet, players: int, starter: int | None = None) -> Position:
        """The whole deal. The cards that were never drawn are shuffled into the places left."""
        rules.check_players(players)
        first = opening_draws(rules, players) + 1
        absent = any(pile.place >= players for pile in self.piles)
        if absent or self.number + 1 != first + len(self.piles):
            raise InvalidInputError("those cards were drawn for other rules or players")
        position = self.opening(rules, players, starter)
        seen = {card for pile in position.reserves + position.houses for card in pile}
        for number, pile in enumerate(self.piles, start=first):
            card = self._take(number, rules, players, pile.place, seen)
            position = with_card(position, pile, card)
        draws = (draw(str(self), number) for number in count())
        for seat in range(players):
            places = (position.hands[seat] + position.reserves[seat]).count(UNSEEN)
            for card in shuffled(unseen_cards(rules, players, seat, seen), draws)[:places]:
                position = with_card(position, Pile(HAND, seat), card)
                seen.add(card)
        return position

    def _take(self, number: int, rules: RuleSet, players: int, seat: int, seen: set[Card]) -> Card:
        if not (possible := unseen_cards(rules, players, seat, seen)):
            raise InvalidInputError("more cards were drawn than there are")
        card = card_drawn(self.links_of(number), possible)
        seen.add(card)
        return card


@lru_cache(maxsize=2 * MAX_PACKS)
def _chain_below(link: str, number: int) -> list[str]:
    """Links 0 to `number` of the chain that has this link there."""
    chain = [link]
    for _ in range(number):
        chain.append(_hashed(chain[-1]))
    return chain[::-1]


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _number(links: Sequence[str]) -> int:
    return int(_hashed(":".join(links)), 16)
