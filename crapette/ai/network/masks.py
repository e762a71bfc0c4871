"""What a group of houses offers, and what is remembered of a seat's piles, as masks of cards."""

from functools import lru_cache
from typing import NamedTuple

from crapette.engine import UNSEEN, Building
from crapette.engine.cards import ALL_CARDS, KING, PACK_SIZE, Cards
from crapette.engine.fits import BIT, BUILD_MASKS, BUILDS_ON, EVERY_CARD, LOAD_MASKS, mask_of
from crapette.engine.position import Piles

SHAPES = KING * KING
"""A house's shape is the ranks of its base and its top."""
NO_CARD = -1
FAR_FROM_FOUNDATION = 6
_NEXT_CARDS = 3


class HouseMasks(NamedTuple):
    tops: int
    """The top cards; then the second, the third and the deeper ones."""
    seconds: int
    thirds: int
    deep: int
    singles: int
    """The bases of the houses of one card; then of two, of three or four, and of more."""
    pairs: int
    shorts: int
    longs: int
    takes: int
    """What builds on a top card; then on a second card, and on a deeper one."""
    takes_second: int
    takes_deep: int
    frees: int
    """What a lone card could move to, leaving a space; then what a longer house could."""
    joins: int
    releases: int
    """What a top card follows to a foundation; then what a buried card follows."""
    digs: int


_WIDTH = len(ALL_CARDS)
_SHIFTS = [field * _WIDTH for field in range(len(HouseMasks._fields))]


class HouseReader:
    """A house changes seldom, so its masks are kept side by side in one integer, ready to merge."""

    def __init__(self, building: Building, own_pack: bool) -> None:
        builds_on = BUILDS_ON[building]
        self._builds = BUILD_MASKS[building]
        self._goes_on = [
            mask_of(c for c in ALL_CARDS if card in builds_on[c]) for card in ALL_CARDS
        ]
        self._precedes = [_preceding(card, own_pack) for card in ALL_CARDS]
        self._house = lru_cache(maxsize=1024)(self._measure)

    def goes_on(self, card: int) -> int:
        return self._goes_on[card]

    def precedes(self, card: int) -> int:
        return self._precedes[card]

    def read(self, houses: Piles) -> tuple[HouseMasks, list[int], int]:
        """The masks, the shape of each house that has cards, and how many cards there are."""
        merged, shapes, cards = 0, [], 0
        for house in houses:
            if house:
                masks, shape = self._house(house)
                merged |= masks
                shapes.append(shape)
                cards += len(house)
        return HouseMasks._make([merged >> shift & EVERY_CARD for shift in _SHIFTS]), shapes, cards

    def _measure(self, house: Cards) -> tuple[int, int]:
        base, top, size = house[0], house[-1], len(house)
        takes_deep = digs = 0
        for card in house[:-2]:
            takes_deep |= self._builds[card]
        for card in house[:-1]:
            digs |= self._precedes[card]
        masks = HouseMasks(
            tops=BIT[top],
            seconds=mask_of(house[-2:-1]),
            thirds=mask_of(house[-3:-2]),
            deep=mask_of(house[:-3]),
            singles=BIT[base] * (size == 1),
            pairs=BIT[base] * (size == 2),
            shorts=BIT[base] * (size in (3, 4)),
            longs=BIT[base] * (size > 4),
            takes=self._builds[top],
            takes_second=self._builds[house[-2]] if size > 1 else 0,
            takes_deep=takes_deep,
            frees=self._goes_on[base] * (size == 1),
            joins=self._goes_on[base] * (size > 1),
            releases=self._precedes[top],
            digs=digs,
        )
        packed = sum(mask << shift for mask, shift in zip(masks, _SHIFTS, strict=True))
        return packed, base % KING * KING + top % KING


def _preceding(card: int, own_pack: bool) -> int:
    if card % KING == 0:
        return 0
    return BIT[card - 1] if own_pack else mask_of(ALL_CARDS[(card - 1) % PACK_SIZE :: PACK_SIZE])


@lru_cache(maxsize=256)
def foundation_gaps(heights: bytes, own_pack: bool) -> bytes:
    """By card, how many must go to a foundation before it can, up to `FAR_FROM_FOUNDATION`."""
    gaps = bytes(
        min(rank - height, FAR_FROM_FOUNDATION) if rank >= height else FAR_FROM_FOUNDATION
        for height in heights
        for rank in range(KING)
    )
    if own_pack:
        return gaps
    return bytes(min(gaps[face::PACK_SIZE]) for face in range(PACK_SIZE)) * (len(gaps) // PACK_SIZE)


class SeatMasks(NamedTuple):
    sizes: tuple[int, ...]
    """Reserve, talon, hand, known cards under the reserve's top, and the two top ranks."""
    coming: tuple[int, ...]
    """The bits of the reserve's top two cards, the next to be turned, and the waste's top."""
    reserve_top: int
    known: int
    """The cards of the hand and waste that have been face up."""
    blind: bool
    """Whether the next card to turn up may be one that has never been seen."""
    points: int
    on_reserve: int
    """What may be loaded on the reserve; then on the waste."""
    on_waste: int


@lru_cache(maxsize=256)
def seat_masks(reserve: Cards, hand: Cards, waste: Cards, load_reserve: bool) -> SeatMasks:
    top = reserve[-1] if reserve else UNSEEN
    under = reserve[-2::-1]
    sizes = (
        len(reserve),
        len(hand) + len(waste),
        len(hand) if len(hand) < 8 else 6 + len(hand) // 4,
        under.index(UNSEEN) if UNSEEN in under else len(under),
        KING if top == UNSEEN else top % KING,
        waste[-1] % KING if waste else KING,
    )
    coming = (
        *_bits(reserve[::-1], 2),
        *_bits(hand[::-1] + waste, _NEXT_CARDS),
        *_bits(waste[-1:], 1),
    )
    return SeatMasks(
        sizes,
        coming,
        top,
        mask_of(hand + waste),
        UNSEEN in hand[-1:] + reserve[-1:],
        2 * len(reserve) + len(hand) + len(waste),
        LOAD_MASKS[top] if load_reserve else 0,
        LOAD_MASKS[waste[-1]] if waste else 0,
    )


def _bits(cards: Cards, length: int) -> list[int]:
    return [BIT[card] for card in cards[:length]] + [NO_CARD] * (length - len(cards))
