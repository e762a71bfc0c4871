"""Facts about a whole table, and about what each seat could play on it.

Seats and groups of houses are listed by place: the mover is at place 0, and the others follow in
the order of play. Sets of cards are masks, as in `piles`.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

from crapette.ai.network.piles import (
    NO_CARD,
    GroupFacts,
    HouseRules,
    PileFacts,
    foundation_waits,
    pile_facts,
)
from crapette.ai.network.stage import TurnStage
from crapette.engine import Position
from crapette.engine.cards import PACK_SIZE
from crapette.engine.fits import BIT, foundation_mask, mask_of
from crapette.engine.rules import HOME
from crapette.engine.stalemate import STALLING_AFTER

PROSPECTS = 10
(
    STUCK,
    FITS_UNDER_A_TOP_CARD,
    BUILDS,
    BUILDS_AND_TAKES_A_HOUSE,
    BUILDS_AND_FREES_A_HOUSE,
    LOADS_A_WASTE,
    LOADS_A_RESERVE,
    FITS_A_FOUNDATION,
    NOT_YET_SEEN,
    NOT_THERE,
) = range(PROSPECTS)

# How soon a seat will turn a card of some kind.
ARRIVALS = 6
NEVER, PERHAPS_UNSEEN, AFTER_EIGHT, WITHIN_EIGHT, WITHIN_THREE, NEXT = range(ARRIVALS)


@dataclass(slots=True, eq=False)
class OutletFacts:
    """Where one seat could be rid of cards for good. No move between houses changes this."""

    piles: PileFacts
    following: PileFacts
    """The piles of the seat that plays after this one."""
    unseen: int
    """The cards that this seat's unseen ones could be."""
    pool: int
    """What it may turn up: the unseen cards while any are to come, and then its known talon."""
    waits: bytes
    rules: HouseRules
    foundation: int
    """The cards that would fit a foundation."""
    reserve: int
    """The cards that it could load on an opponent's reserve."""
    waste: int
    """The cards that it could load on an opponent's waste."""
    any: int
    """The cards of all three kinds."""

    def odds(self, wanted: int) -> tuple[int, bool]:
        """The share of the pool that is wanted, in 28ths rounded up, and which pool it is."""
        if found := self.pool & wanted:
            return -(-28 * found.bit_count() // self.pool.bit_count()), self.piles.blind
        return 0, self.piles.blind

    def arrival(self, wanted: int) -> int:
        """How soon this seat will turn one of the wanted cards."""
        piles = self.piles
        if not wanted & piles.known:
            return PERHAPS_UNSEEN if wanted & self.unseen else NEVER
        if not wanted & piles.next_three:
            return WITHIN_EIGHT if wanted & piles.next_eight else AFTER_EIGHT
        return NEXT if wanted & BIT[piles.next_card] else WITHIN_THREE


@dataclass(slots=True)
class SeatFacts:
    """What one seat could play if it were to move now."""

    piles: PileFacts
    outlets: OutletFacts
    houses: GroupFacts
    turned: bool
    """Whether the top of its waste is the card just turned."""
    to_house: int
    """The cards that could be built on any house."""
    anywhere: int
    """The cards that could be built, loaded or played to a foundation."""

    def prospect(self, coming: int) -> int:
        """The best that could be done with one of `piles.coming`, on the table as it lies."""
        if (card := self.piles.coming[coming]) <= 0:
            return NOT_THERE if card == NO_CARD else NOT_YET_SEEN
        if not card & self.anywhere:
            return FITS_UNDER_A_TOP_CARD if card & self.houses.build_on_second else STUCK
        if card & self.outlets.foundation:
            return FITS_A_FOUNDATION
        if card & self.outlets.any:
            return LOADS_A_RESERVE if card & self.outlets.reserve else LOADS_A_WASTE
        if card & self.houses.take_single:
            return BUILDS_AND_FREES_A_HOUSE
        return BUILDS_AND_TAKES_A_HOUSE if card & self.houses.take_house else BUILDS


@dataclass(slots=True, eq=False)
class TableFacts:
    position: Position
    stage: TurnStage
    idle_turns: int
    """How many turns have ended without progress."""
    seats: list[SeatFacts]
    groups: list[GroupFacts]
    """Each seat's houses, or one group where the houses are shared."""
    heights: bytes
    """How many cards each foundation has."""

    def lead(self, place: int) -> int:
        """By how much the mover's count is lower than that of the opponent at this place."""
        own, other = self.seats[0].piles, self.seats[place].piles
        if self.idle_turns < STALLING_AFTER:
            return other.count - own.count
        # Going out is the same race whatever the points, but a stalemate goes by the rules' count.
        extra = self.position.rules.reserve_points - HOME.reserve_points
        return other.count - own.count + extra * (len(other.reserve) - len(own.reserve))


def unseen_by_seat(position: Position) -> tuple[int, ...]:
    """For each seat, the cards that one of its `UNSEEN` cards could be."""
    shown = sum(mask_of(position.cards(pile)) for pile in position.piles())
    packs = [((1 << PACK_SIZE) - 1) << seat * PACK_SIZE for seat in range(position.players)]
    if position.rules.packs_shuffled_together:
        packs = [sum(packs)] * position.players
    return tuple(pack & ~shown for pack in packs)


_house_rules = cache(HouseRules)
_outlet_facts = lru_cache(maxsize=512)(OutletFacts)


class FactReader:
    """Reads the tables of one search, during which the unseen cards stay the same."""

    def __init__(self, start: Position) -> None:
        self.unseen = unseen_by_seat(start)
        self._rules = _house_rules(start.rules.building, start.rules.foundation_own_pack)
        self._orders = [(seat, *start.opponents(seat)) for seat in range(start.players)]
        self._known: dict[tuple[int, ...], tuple[list[OutletFacts], bytes, Position]] = {}

    def read(self, position: Position, stage: TurnStage, idle_turns: int) -> TableFacts:
        rules, reserves, hands, wastes, houses, foundations, _, mover, turned = position
        # A move between houses hands the other piles on as the very same objects, so their ids are
        # a quick key. The entry holds the position, so that those ids cannot be used again.
        key = id(reserves), id(hands), id(wastes), id(foundations), mover
        if not (known := self._known.get(key)):
            heights = bytes(map(len, foundations))
            known = self._known[key] = self._outlets(position, heights), heights, position
        outlets, heights, _ = known

        group, each = self._rules.group, rules.houses
        if rules.take_from_every_house:
            groups = [group(houses)]
        else:
            groups = [group(houses[n * each : (n + 1) * each]) for n in self._orders[mover]]
        to_house, seats = 0, []
        for one in groups:
            to_house |= one.build_on_top
        for place, own in enumerate(outlets):
            its_houses, anywhere = groups[place % len(groups)], own.any | to_house
            seats.append(SeatFacts(own.piles, own, its_houses, turned, to_house, anywhere))
            turned = False
        return TableFacts(position, stage, idle_turns, seats, groups, heights)

    def _outlets(self, position: Position, heights: bytes) -> list[OutletFacts]:
        rules, reserves, hands, wastes, _, foundations, _, mover, _ = position
        order, outlets = self._orders[mover], []
        piles = [pile_facts(reserves[n], hands[n], wastes[n], rules.load_reserve) for n in order]
        foundation = foundation_mask(foundations, rules.foundation_own_pack)
        waits = foundation_waits(heights, rules.foundation_own_pack)
        for place, own in enumerate(piles):
            following, last = piles[place + 1 - len(piles)], piles[place - 1]
            reserve = following.load_reserve | last.load_reserve
            waste = following.load_waste | last.load_waste
            unseen = self.unseen[order[place]]
            pool = unseen if own.blind else own.known
            masks = foundation, reserve, waste, foundation | reserve | waste
            outlets.append(_outlet_facts(own, following, unseen, pool, waits, self._rules, *masks))
        return outlets
