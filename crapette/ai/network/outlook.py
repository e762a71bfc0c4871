"""Facts that look a few moves ahead: where each card is, and how a card could get on a house.

They take longer than the other facts, and are worked out only for a network that asks for them.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from crapette.ai.network.facts import OutletFacts, SeatFacts, TableFacts
from crapette.ai.network.piles import NO_RANK, RANK, GroupFacts, HouseFacts, HouseRules, PileFacts
from crapette.engine import UNSEEN
from crapette.engine.cards import ALL_CARDS, KING, PACK_SIZE
from crapette.engine.fits import BIT, FACE, mask_of

# Where a card is, as the mover sees it. The places that are easiest to reach come first.
LOCATIONS = 15
(
    HOUSE_TOP,
    HOUSE_SECOND,
    HOUSE_DEEP,
    OPPONENTS_HOUSE_TOP,
    OPPONENTS_HOUSE_DEEP,
    RESERVE_TOP,
    OPPONENTS_RESERVE_TOP,
    TURNED_SOON,
    OPPONENTS_TURNED_SOON,
    TURNED_LATER,
    OPPONENTS_TURNED_LATER,
    IN_RESERVE,
    IN_OPPONENTS_RESERVE,
    UNSEEN_OR_GONE,
    NO_SUCH_CARD,
) = range(LOCATIONS)
# How a card could get on a house.
WAYS = 7
BUILDS_NOW, AFTER_ONE_CARD, AFTER_TWO_CARDS, ON_A_BURIED_CARD, NO_WAY, KINGS_WAY, UNKNOWN_WAY = (
    range(WAYS)
)
LONGEST_CHAIN = 4

# The locations of all cards are one integer with a byte for each card. Each pile adds its part.
_ALL_UNSEEN = int.from_bytes(bytes([UNSEEN_OR_GONE] * len(ALL_CARDS)), "little")
_SUIT = (1 << KING) - 1


class HouseOutlook(NamedTuple):
    facts: HouseFacts
    waits: bytes
    bottoms_way: int
    """How the bottom card could get on another house, which would leave a space."""
    next_card_at: int
    """The location of the handiest card that could be built on the top card."""


class Outlook:
    def __init__(self, table: TableFacts) -> None:
        self._table, mover = table, table.seats[0]
        self._rules, self._to_house = mover.outlets.rules, mover.to_house
        located, self.after_one, self._after_two, self._on_buried = _ALL_UNSEEN, 0, 0, 0
        for place, group in enumerate(table.groups):
            part, after_one, after_two = _group_outlook(group, place > 0, self._rules)
            located += part
            self.after_one |= after_one
            self._after_two |= after_two
            self._on_buried |= group.build_on_buried
        for place, seat in enumerate(table.seats):
            located += _pile_locations(seat.piles, place > 0)
        by_card = located.to_bytes(len(ALL_CARDS), "little")
        by_face = by_card[:PACK_SIZE]
        for pack in range(1, len(table.seats)):
            twins = zip(by_face, by_card[pack * PACK_SIZE :])  # noqa: B905
            by_face = bytes([one if one < other else other for one, other in twins])
        self._by_face = by_face + bytes([NO_SUCH_CARD])
        """The location of the handiest card of each rank and suit."""
        own_pack = table.position.rules.foundation_own_pack
        self._for_foundation = by_card if own_pack else by_face * len(table.seats)

    def way(self, card: int) -> int:
        """How this card could get on a house."""
        bit = BIT[card]
        if bit & self._to_house:
            return BUILDS_NOW
        if bit & self.after_one:
            return AFTER_ONE_CARD
        if bit & self._after_two:
            return AFTER_TWO_CARDS
        if bit & self._on_buried:
            return ON_A_BURIED_CARD
        return UNKNOWN_WAY if not bit else KINGS_WAY if RANK[card] == KING - 1 else NO_WAY

    def handiest(self, twins: int) -> int:
        """The location of the handiest among the cards that fit one card on a house."""
        one, other = _two_faces(twins)
        one, other = self._by_face[one], self._by_face[other]
        return one if one < other else other

    def card_before(self, card: int) -> int:
        """The location of the card that this one must follow to a foundation."""
        return self._for_foundation[card - 1] if 0 < RANK[card] < NO_RANK else NO_SUCH_CARD

    def foundations(self) -> list[tuple[int, bytes]]:
        """For each foundation, the locations of the next five cards that it needs."""
        located = self._for_foundation
        return [(0, located[cards]) for cards in _next_five(self._table.heights)]

    def houses(self) -> list[tuple[int, HouseOutlook]]:
        waits, build_on = self._table.seats[0].outlets.waits, self._rules.build_on
        way, handiest = self.way, self.handiest
        return [
            (place, HouseOutlook(house, waits, way(house.bottom), handiest(build_on[house.top])))
            for place, group in enumerate(self._table.groups)
            for house in group.houses
        ]

    def seats(self) -> list[tuple[int, "SeatOutlook"]]:
        table, found = self._table, []
        for place, seat in enumerate(table.seats):
            following = table.seats[place + 1 - len(table.seats)]
            houses = following.houses
            theirs = houses.tops | houses.seconds | houses.thirds | houses.deeper
            theirs |= BIT[following.piles.reserve_top]
            faces = theirs | theirs >> PACK_SIZE | theirs >> 2 * PACK_SIZE
            found.append((place, SeatOutlook(self, seat, seat.piles, seat.outlets, faces)))
        return found


outlook_on = lru_cache(maxsize=1)(Outlook)


@dataclass(slots=True)
class SeatOutlook:
    table: Outlook
    now: SeatFacts
    piles: PileFacts
    outlets: OutletFacts
    threats: int
    """The faces in the following seat's houses and on its reserve, as cards of the first pack."""

    def chains(self, card: int) -> tuple[int, int]:
        """How many cards in a row the following seat has to load on this one: down, and up."""
        if card == UNSEEN:
            return LONGEST_CHAIN + 1, 0
        return _chains(RANK[card], self.threats >> FACE[card] - RANK[card] & _SUIT)


@lru_cache(maxsize=8192)
def _chains(rank: int, suit: int) -> tuple[int, int]:
    down = up = 0
    while down < min(LONGEST_CHAIN, rank) and suit >> rank - down - 1 & 1:
        down += 1
    while up < LONGEST_CHAIN and suit >> rank + up + 1 & 1:
        up += 1
    return down, up


@lru_cache(maxsize=256)
def _next_five(heights: bytes) -> list[slice]:
    """For each foundation, the numbers of the next five cards that it needs."""
    aces = range(0, len(heights) * KING, KING)
    return [
        slice(a + height, a + min(height + 5, KING))
        for a, height in zip(aces, heights, strict=True)
    ]


@cache
def _two_faces(cards: int) -> tuple[int, int]:
    faces = [face for face in range(PACK_SIZE) if BIT[face] & cards] or [PACK_SIZE]
    return faces[0], faces[-1]


def _packed(locations: dict[int, int]) -> int:
    """What must be added to `_ALL_UNSEEN` to give these cards their locations."""
    return sum(at - UNSEEN_OR_GONE << 8 * card for card, at in locations.items() if card != UNSEEN)


@lru_cache(maxsize=256)
def _pile_locations(piles: PileFacts, opponents: bool) -> int:
    locations: dict[int, int] = {}
    for cards, own, other in (
        (piles.reserve, IN_RESERVE, IN_OPPONENTS_RESERVE),
        ([piles.reserve_top], RESERVE_TOP, OPPONENTS_RESERVE_TOP),
        (piles.talon, TURNED_LATER, OPPONENTS_TURNED_LATER),
        ([*piles.talon[:3], piles.waste_top], TURNED_SOON, OPPONENTS_TURNED_SOON),
    ):
        locations |= dict.fromkeys(cards, other if opponents else own)
    return _packed(locations)


@lru_cache(maxsize=256)
def _group_outlook(group: GroupFacts, opponents: bool, rules: HouseRules) -> tuple[int, int, int]:
    """The cards' locations, and what could be built here after one more card, and after two."""
    located = after_one = after_two = 0
    for house in group.houses:
        part, one, two = _house_outlook(house, opponents, rules)
        located, after_one, after_two = located + part, after_one | one, after_two | two
    return located, after_one, after_two


@lru_cache(maxsize=2048)
def _house_outlook(house: HouseFacts, opponents: bool, rules: HouseRules) -> tuple[int, int, int]:
    cards = house.cards
    locations: dict[int, int]
    if opponents:
        locations = dict.fromkeys(cards, OPPONENTS_HOUSE_DEEP) | {cards[-1]: OPPONENTS_HOUSE_TOP}
    else:
        locations = dict.fromkeys(cards, HOUSE_DEEP) | dict.fromkeys(cards[-2:], HOUSE_SECOND)
        locations[cards[-1]] = HOUSE_TOP
    after_one = _built_on_any(rules.build_on[cards[-1]], rules)
    return _packed(locations), after_one, _built_on_any(after_one, rules)


@cache
def _built_on_any(cards: int, rules: HouseRules) -> int:
    return mask_of(card for card in ALL_CARDS if rules.take[card] & cards)
