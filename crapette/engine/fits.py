"""Which card goes on which. Each rule is stated once and tabulated for speed."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from crapette.engine.cards import ACE, ALL_CARDS, KING, PACK_SIZE, Card, Cards, Suit
from crapette.engine.rules import Building

Wanted = tuple[tuple[int, ...], tuple[Suit, ...]]
"""The ranks and suits that a pile would take."""
Faces = tuple[tuple[int, int], ...]
"""For each top card, the two faces that its pile would take. `NO_FACE` fills any gap."""
FACE = (*(card % PACK_SIZE for card in ALL_CARDS), PACK_SIZE)
"""A card's rank and suit as one number, whatever its pack. UNSEEN has one of its own."""
NO_FACE = PACK_SIZE + 1


def wanted_on_house(building: Building, top: Card) -> Wanted:
    ranks = () if top.rank == ACE else (top.rank - 1,)
    if building is Building.SAME_SUIT:
        return ranks, (top.suit,)
    return ranks, tuple(suit for suit in Suit if suit.red != top.suit.red)


def wanted_for_loading(top: Card) -> Wanted:
    return tuple(rank for rank in (top.rank - 1, top.rank + 1) if ACE <= rank <= KING), (top.suit,)


def _faces(wanted_on: Callable[[Card], Wanted]) -> Faces:
    def taken_by(top: Card) -> tuple[int, int]:
        ranks, suits = wanted_on(top)
        faces = [suit * KING + rank - 1 for rank in ranks for suit in suits]
        one, other = faces + [NO_FACE] * (2 - len(faces))
        return one, other

    # The last row is for UNSEEN, which takes nothing.
    return (*map(taken_by, ALL_CARDS), (NO_FACE, NO_FACE))


def _cards(table: Faces) -> tuple[frozenset[Card], ...]:
    copies = [*(ALL_CARDS[face::PACK_SIZE] for face in range(PACK_SIZE)), (), ()]
    return tuple(frozenset(copies[one] + copies[other]) for one, other in table)


BUILD_FACES = {building: _faces(partial(wanted_on_house, building)) for building in Building}
LOAD_FACES = _faces(wanted_for_loading)

BUILDS_ON = {building: _cards(table) for building, table in BUILD_FACES.items()}
"""A card builds on `top` if it is in `BUILDS_ON[building][top]`."""
LOADS_ON = _cards(LOAD_FACES)
"""A card loads on `top` if it is in `LOADS_ON[top]`."""

# The same tables as masks, with one bit for each card and none for UNSEEN.
BIT = (*(1 << card for card in ALL_CARDS), 0)


def mask_of(cards: Iterable[int]) -> int:
    return sum(map(BIT.__getitem__, cards))


EVERY_CARD = mask_of(ALL_CARDS)
BUILD_MASKS = {building: tuple(map(mask_of, table)) for building, table in BUILDS_ON.items()}
LOAD_MASKS = tuple(map(mask_of, LOADS_ON))
_latest: tuple[tuple[Cards, ...], bool, int] = ((), False, 0)


def foundation_mask(foundations: tuple[Cards, ...], own_pack: bool) -> int:
    """The cards that fit a foundation."""
    global _latest
    # Few plays change the foundations, so the last answer is nearly always the one wanted.
    asked, for_own_pack, mask = _latest
    if asked is not foundations or for_own_pack != own_pack:
        mask = _next_cards(tuple(map(len, foundations)), own_pack)
        _latest = foundations, own_pack, mask
    return mask


@lru_cache(maxsize=512)
def _next_cards(heights: tuple[int, ...], own_pack: bool) -> int:
    mask = 0
    for place, height in enumerate(heights):
        if height < KING:
            card = place * KING + height
            mask |= BIT[card] if own_pack else mask_of(ALL_CARDS[card % PACK_SIZE :: PACK_SIZE])
    return mask
