"""The small numbers by which Hard sees a table, seat by seat in the order of play.

build/tuning/features.h is the twin of this file. After changing the two, run build/tune.py.
"""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from crapette.ai.ground import Ground, Surveyor
from crapette.ai.piles import NO_CARD, SeatPiles, seat_piles
from crapette.engine import UNSEEN, Position, Suit
from crapette.engine.cards import KING, PACK_SIZE
from crapette.engine.fits import BIT, foundation_mask, mask_of
from crapette.engine.moves import must_fill_house

# How many values each feature has, in order. Anything higher counts as the last.
_LEAD_SIZE, _TABLE_SIZES = 81, (20, 26, 49)
_SEAT_SIZES = (
    *(28, 56, 16, 8, 14, 14),
    *(10, 10, 10, 10, 10, 20),
    *(8, 4, 3, 3, 3, 3, 3, 3, 3, 12, 10),
    *(58, 20, 20, 20, 20, 20, 20, 20),
)
_NEXT_SEAT_SIZES = (3, 3, 3, 20)
_GROUND_SIZES = (5, 30, 4, 3, 3, 3, 3, 3, 4, 4, 4, 4, 6, 4)

_STALLS = (0, 1, 2, *[3] * 3, *[4] * 6, *[5] * 12, 6)
_ODDS_STEPS = 28
_FAR_FROM_FOUNDATION = 6
_surveyor_for = cache(Surveyor)


class Stage(IntEnum):
    """What the mover does when there is nothing more to move."""

    AWAITING = 0
    """An unseen card is turning up on the reserve."""
    TO_TURN = 1
    TO_END = 2
    TO_FILL = 3
    STARTING = 4
    """The turn is about to begin, and has not been searched."""


_AWAITING, _TO_TURN, _TO_END, _TO_FILL, _ = Stage


class Features(NamedTuple):
    values: list[int]
    shapes: list[list[int]]
    """For each group of houses: all of them where they are shared, or else each seat's."""


def sizes(shared_houses: bool, players: int) -> tuple[int, ...]:
    seat = _SEAT_SIZES + _NEXT_SEAT_SIZES * (players > 2)
    grounds = _GROUND_SIZES * (1 if shared_houses else players)
    return (_LEAD_SIZE,) * (players - 1) + _TABLE_SIZES + seat * players + grounds


def stage_of(position: Position) -> Stage:
    reserve = position.reserves[position.mover]
    if reserve and reserve[-1] == UNSEEN:
        return _AWAITING
    if position.turned or not position.has_card_to_turn():
        return _TO_END
    return _TO_FILL if must_fill_house(position) else _TO_TURN


class Observer:
    """Describes the tables of one search, during which the unseen cards stay the same."""

    def __init__(self, start: Position) -> None:
        rules, players = start.rules, start.players
        self._surveyor = _surveyor_for(rules.building, rules.foundation_own_pack)
        shown = sum(mask_of(start.cards(pile)) for pile in start.piles())
        unseen = (1 << players * PACK_SIZE) - 1 & ~shown
        packs = [((1 << PACK_SIZE) - 1) << seat * PACK_SIZE for seat in range(players)]
        self._pools = [unseen if rules.packs_shuffled_together else unseen & pack for pack in packs]
        self._orders = [(seat, *start.opponents(seat)) for seat in range(players)]

    def features(self, position: Position, stage: int, idle_turns: int) -> Features:
        rules, reserves, hands, wastes, houses, foundations, _, mover, turned = position
        order, survey, each = self._orders[mover], self._surveyor.survey, rules.houses
        if rules.take_from_every_house:
            groups, each = [survey(houses)], len(houses)
        else:
            groups = [survey(houses[seat * each : (seat + 1) * each]) for seat in order]
        built = 0
        for ground, _, _ in groups:
            built |= ground.takes
        fitting = foundation_mask(foundations, rules.foundation_own_pack)
        seats = [seat_piles(reserves[s], hands[s], wastes[s], rules.load_reserve) for s in order]

        values, nearest, spaces = [], 3, each - len(groups[0][1])
        for rival in seats[1:]:
            lead = rival.points - seats[0].points
            values.append(0 if lead < -40 else lead + 40)
            nearest = lead if lead < nearest else nearest
        stall = _STALLS[idle_turns if idle_turns < len(_STALLS) else -1]
        values += (
            stage * 4 + (spaces if spaces < 3 else 3),
            sum(map(len, foundations)) // (2 * len(order)),
            stall * 7 + (0 if nearest < -3 else nearest + 3),
        )
        for place, seat in enumerate(order):
            piles, ground = seats[place], groups[place % len(groups)][0]
            # The odds are of the unseen cards while there are any to come, then of the known ones.
            pool = self._pools[seat] if piles.blind else piles.known
            following, last = seats[place + 1 - len(order)], seats[place - 1]
            loads = following.on_reserve | last.on_reserve, following.on_waste | last.on_waste
            values += self._seat(position, piles, pool, loads, ground, built, fitting, turned)
            if len(order) > 2:
                values += _on_next_seat(piles, pool, following, ground)
            turned = False
        for ground, shapes, cards in groups:
            values += _ground(ground, each - len(shapes), cards, built, fitting)
        return Features(values, [shapes for _, shapes, _ in groups])

    def _seat(
        self,
        position: Position,
        piles: SeatPiles,
        pool: int,
        loads: tuple[int, int],
        ground: Ground,
        built: int,
        fitting: int,
        turned: bool,
    ) -> list[int]:
        pile_sizes, coming, top, known, blind, _, _, _ = piles
        tops, seconds, thirds, deep, singles = ground[:5]
        takes_second, takes_deep, frees, joins, releases, digs = ground[9:]
        on_reserve, on_waste = loads
        leaving = fitting | on_reserve | on_waste
        playable = built | leaving

        values = [*pile_sizes]
        # Each coming card's best prospect, from none up to a foundation.
        for bit in coming:
            if bit <= 0:
                values.append(9 if bit == NO_CARD else 8)
            elif not bit & playable:
                values.append(1 if bit & takes_second else 0)
            elif bit & leaving:
                values.append(7 if bit & fitting else 6 if bit & on_reserve else 5)
            else:
                values.append(4 if bit & frees else 3 if bit & joins else 2)
        values[-1] += 10 * turned

        if top == UNSEEN:
            values += (_FAR_FROM_FOUNDATION + 1, 0)
        else:
            under_a_house = BIT[top] & (takes_second | takes_deep) > 0
            one_card_away = self._surveyor.goes_on(top) & playable > 0
            values += (_foundation_gap(position, top), under_a_house + 2 * one_card_away)

        size = pool.bit_count() or 1
        deep |= thirds
        values += (
            (tops & on_reserve).bit_count(),
            (tops & on_waste).bit_count(),
            (seconds & on_reserve).bit_count(),
            (seconds & on_waste).bit_count(),
            (deep & on_reserve).bit_count(),
            (deep & on_waste).bit_count(),
            (singles & leaving).bit_count(),
            (known & playable).bit_count(),
            (known & (fitting << 1 | fitting << 2)).bit_count(),
        )
        building, founding = pool & built, pool & fitting
        for outs in (
            pool & playable,
            founding,
            pool & on_reserve,
            pool & on_waste,
            building & frees,
            building & joins,
            founding & releases,
            founding & digs,
        ):
            values.append(-(-_ODDS_STEPS * outs.bit_count() // size) * 2 + blind if outs else blind)
        return values


def _on_next_seat(
    piles: SeatPiles, pool: int, following: SeatPiles, ground: Ground
) -> tuple[int, ...]:
    """With two opponents, which of a seat's loads are aimed at the one that plays after it."""
    near, loads = ground.tops | ground.seconds, following.on_reserve | following.on_waste
    soon = max(piles.coming[0], 0) | max(piles.coming[2], 0)
    return (
        (near & following.on_reserve).bit_count(),
        (near & following.on_waste).bit_count(),
        (soon & loads).bit_count(),
        -(-_ODDS_STEPS * (pool & loads).bit_count() // (pool.bit_count() or 1)) * 2 + piles.blind,
    )


def _ground(ground: Ground, spaces: int, cards: int, built: int, fitting: int) -> tuple[int, ...]:
    """Which houses could be cleared, and which cards dug out."""
    tops, seconds, thirds, deep, singles, pairs, shorts, longs = ground[:8]
    buried = ground.takes_second | ground.takes_deep
    return (
        spaces,
        cards // 2,
        (singles & built).bit_count(),
        (pairs & built).bit_count(),
        (shorts & built).bit_count(),
        (longs & built).bit_count(),
        (singles & buried).bit_count(),
        ((pairs | shorts | longs) & buried).bit_count(),
        (tops & fitting).bit_count(),
        (seconds & fitting).bit_count(),
        (thirds & fitting).bit_count(),
        (deep & fitting).bit_count(),
        (tops & built).bit_count(),
        (seconds & built).bit_count(),
    )


def _foundation_gap(position: Position, card: int) -> int:
    """How many cards must go to a foundation before this one can."""
    place, below = divmod(card, KING)
    suits, foundations = len(Suit), position.foundations
    own_pack = position.rules.foundation_own_pack
    gap = _FAR_FROM_FOUNDATION
    for cards in (foundations[place],) if own_pack else foundations[place % suits :: suits]:
        if 0 <= below - len(cards) < gap:
            gap = below - len(cards)
    return gap
