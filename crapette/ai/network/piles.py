"""Facts about a few piles at a time. A move changes few piles, so these facts are cached.

A set of cards is a mask: an integer with one bit for each card, so that `&` gives the cards that
two sets share. An unseen card has no bit.
"""

from dataclasses import dataclass
from functools import lru_cache

from crapette.engine import UNSEEN, Building
from crapette.engine.cards import ALL_CARDS, KING, PACK_SIZE, Cards
from crapette.engine.fits import BIT, BUILD_MASKS, EVERY_CARD, LOAD_MASKS, mask_of
from crapette.engine.position import Piles

NO_RANK = KING
RANK = (*(card % KING for card in ALL_CARDS), NO_RANK)
"""Each card's rank, from 0 for an Ace. `UNSEEN` has `NO_RANK`."""
LONGEST_WAIT, UNKNOWN_WAIT = 6, 7
NO_CARD = -1


@dataclass(slots=True, eq=False)
class HouseFacts:
    """One house that is not empty. Like the other facts, it is a quick key for a cache."""

    cards: Cards
    bottom: int
    top: int
    masks: int
    """The masks of a `GroupFacts` for this house alone, side by side in one integer."""


@dataclass(slots=True, eq=False)
class GroupFacts:
    """The houses that one seat may take from: its own, or all of them where they are shared."""

    houses: list[HouseFacts]
    """The houses that are not empty."""
    spaces: int
    size: int
    """How many cards the houses hold."""
    tops: int
    seconds: int
    """The cards directly under the top cards."""
    thirds: int
    deeper: int
    """The cards below the third from the top."""
    singles: int
    """The cards that lie alone in a house."""
    pair_bottoms: int
    """The bottom cards of the houses of two cards."""
    short_bottoms: int
    """The bottom cards of the houses of three or four cards."""
    long_bottoms: int
    """The bottom cards of the houses of five or more cards."""
    build_on_top: int
    """The cards that could be built on a top card."""
    build_on_second: int
    """The cards that could be built on a second card, once it is uncovered."""
    build_on_buried: int
    """The cards that could be built on any covered card, once it is uncovered."""
    take_single: int
    """The cards on which a lone card could be built, which would leave a space."""
    take_house: int
    """The cards on which a whole house of several cards could be built."""
    before_top: int
    """The cards that a top card would follow to a foundation."""
    before_buried: int
    """The cards that a covered card would follow to a foundation."""


_MASK_NAMES = GroupFacts.__match_args__[3:]
_MASK_SHIFTS = [place * len(ALL_CARDS) for place in range(len(_MASK_NAMES))]


class HouseRules:
    """How cards follow each other under one building rule, and the facts of houses under it."""

    def __init__(self, building: Building, own_pack: bool) -> None:
        self.build_on = builds = BUILD_MASKS[building]
        """For each card, the cards that may be built on it."""
        self.take = [mask_of(top for top in ALL_CARDS if builds[top] & bit) for bit in BIT]
        """For each card, the cards on which it may be built."""
        self.before = [_before(card, own_pack) for card in range(len(BIT))]
        """For each card, the cards that it follows on a foundation."""
        self.group = lru_cache(maxsize=128)(self._group)
        self._house = lru_cache(maxsize=1024)(self._measure)

    def _group(self, piles: Piles) -> GroupFacts:
        houses, merged, size = [*map(self._house, filter(None, piles))], 0, 0
        for house in houses:
            merged |= house.masks
            size += len(house.cards)
        masks = [merged >> shift & EVERY_CARD for shift in _MASK_SHIFTS]
        return GroupFacts(houses, len(piles) - len(houses), size, *masks)

    def _measure(self, cards: Cards) -> HouseFacts:
        bottom, top, size = cards[0], cards[-1], len(cards)
        build_on_buried = before_buried = 0
        for card in cards[:-1]:
            build_on_buried |= self.build_on[card]
            before_buried |= self.before[card]
        masks = {
            "tops": BIT[top],
            "seconds": mask_of(cards[-2:-1]),
            "thirds": mask_of(cards[-3:-2]),
            "deeper": mask_of(cards[:-3]),
            "singles": BIT[bottom] * (size == 1),
            "pair_bottoms": BIT[bottom] * (size == 2),
            "short_bottoms": BIT[bottom] * (size in (3, 4)),
            "long_bottoms": BIT[bottom] * (size > 4),
            "build_on_top": self.build_on[top],
            "build_on_second": self.build_on[cards[-2]] if size > 1 else 0,
            "build_on_buried": build_on_buried,
            "take_single": self.take[bottom] * (size == 1),
            "take_house": self.take[bottom] * (size > 1),
            "before_top": self.before[top],
            "before_buried": before_buried,
        }
        shifts = zip(_MASK_NAMES, _MASK_SHIFTS, strict=True)
        return HouseFacts(cards, bottom, top, sum(masks[name] << shift for name, shift in shifts))


def _before(card: int, own_pack: bool) -> int:
    if RANK[card] in (0, NO_RANK):
        return 0
    return BIT[card - 1] if own_pack else mask_of(ALL_CARDS[(card - 1) % PACK_SIZE :: PACK_SIZE])


@lru_cache(maxsize=256)
def foundation_waits(heights: bytes, own_pack: bool) -> bytes:
    """Each card's wait: how many cards must reach a foundation before it can.

    A longer wait counts as `LONGEST_WAIT`, and `UNSEEN` has `UNKNOWN_WAIT`.
    """
    waits = bytes(
        min(rank - height, LONGEST_WAIT) if rank >= height else LONGEST_WAIT
        for height in heights
        for rank in range(KING)
    )
    if not own_pack:
        packs = len(waits) // PACK_SIZE
        waits = bytes(min(waits[face::PACK_SIZE]) for face in range(PACK_SIZE)) * packs
    return waits.ljust(len(BIT), bytes([UNKNOWN_WAIT]))


class PileFacts:
    """One seat's reserve, hand and waste, as far as they are remembered."""

    def __init__(self, reserve: Cards, hand: Cards, waste: Cards, load_reserve: bool) -> None:
        self.reserve, self.hand = reserve, hand
        self.talon = talon = hand[::-1] + waste
        """The hand and waste, in the order in which their cards will be turned."""
        self.count = 2 * len(reserve) + len(talon)
        # `UNSEEN` stands in for each of these four cards that is missing.
        self.reserve_top, self.reserve_second, *_ = *reserve[:-3:-1], UNSEEN, UNSEEN
        self.next_card = talon[0] if talon else UNSEEN
        self.waste_top = waste[-1] if waste else UNSEEN
        self.coming = *_bits(reserve[::-1], 2), *_bits(talon, 3), *_bits(waste[-1:], 1)
        """The bits of the reserve's top two cards, the next three to turn and the waste's top."""
        self.known = mask_of(talon)
        """The cards of the talon that have been face up."""
        self.next_three, self.next_eight = mask_of(talon[:3]), mask_of(talon[:8])
        self.blind = UNSEEN in hand[-1:] + reserve[-1:]
        """Whether the next card to turn up may be one that has never been seen."""
        self.load_reserve = LOAD_MASKS[self.reserve_top] if load_reserve else 0
        """The cards that an opponent could load on this reserve."""
        self.load_waste = LOAD_MASKS[self.waste_top]


pile_facts = lru_cache(maxsize=256)(PileFacts)


def _bits(cards: Cards, length: int) -> list[int]:
    return [BIT[card] for card in cards[:length]] + [NO_CARD] * (length - len(cards))
