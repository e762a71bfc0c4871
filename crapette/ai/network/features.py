"""The small numbers by which Hard sees a table, seat by seat in the order of play.

build/tuning/features.h is the twin of this file. After changing the two, run build/tune.py.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from crapette.ai.network.masks import (
    FAR_FROM_FOUNDATION,
    NO_CARD,
    HouseMasks,
    HouseReader,
    SeatMasks,
    foundation_gaps,
    seat_masks,
)
from crapette.engine import END, UNSEEN, Position
from crapette.engine.cards import PACK_SIZE
from crapette.engine.fits import BIT, foundation_mask, mask_of
from crapette.engine.moves import turn_or_end
from crapette.engine.rules import HOME
from crapette.engine.stalemate import STALLING_AFTER

# How many values each feature has, by the function that finds it. Higher ones count as the last.
_LEAD_SIZE = 81
_TABLE_SIZES = (20, 26, 49)
_PILE_SIZES = (28, 56, 16, 8, 14, 14)
_PROSPECT_SIZES = (10, 10, 10, 10, 10, 20)
_RESERVE_TOP_SIZES = (8, 4)
_WAITING_SIZES = (3, 3, 3, 3, 3, 3, 3, 12, 10)
_ODDS_SIZES = (58, 20, 20, 20, 20, 20, 20, 20)
_NEXT_SEAT_SIZES = (3, 3, 3, 20)
_HOUSE_SIZES = (5, 30, 4, 3, 3, 3, 3, 3, 4, 4, 4, 4, 6, 4)

_EVEN_LEAD = _LEAD_SIZE // 2
_STALLS = (0, 1, 2, *[3] * 3, *[4] * 6, *[5] * 12, 6)
"""By turns without progress, in ever wider bands."""
_ODDS_STEPS = 28
# A coming card's best prospect.
_STUCK, _UNDER_TOP, _BUILDS, _JOINS, _FREES, _ON_WASTE, _ON_RESERVE, _FOUNDS, _UNKNOWN, _NONE = (
    range(10)
)
_house_reader = cache(HouseReader)


class TurnStage(IntEnum):
    """What the mover does when there is nothing more to move."""

    AWAITING = 0
    """An unseen card is turning up on the reserve."""
    TO_TURN = 1
    TO_END = 2
    TO_FILL = 3
    STARTING = 4
    """The turn is about to begin, and has not been searched."""


_AWAITING, _TO_TURN, _TO_END, _TO_FILL, _ = TurnStage


class Features(NamedTuple):
    values: list[int]
    shapes: list[list[int]]
    """For each group of houses: all of them where they are shared, or else each seat's."""
    piles: Sequence[int] = ()
    """For a wide network alone: what each foundation and house is like."""


class Survey(NamedTuple):
    """The groups of houses and the seats are in the order of play, from the mover."""

    groups: list[tuple[HouseMasks, list[int], int]]
    seats: list[SeatMasks]
    built: int
    """The cards that a house would take; then those that a foundation would."""
    fitting: int
    heights: bytes
    """Of the foundations; then, by card, how many must go there before it."""
    gaps: bytes


_Outlets = tuple[int, int, int, int, int, int]
"""The cards that a seat could play now: to a foundation, on a reserve, on a waste, on a house,
away (to any of the first three), and anywhere."""


def sizes(shared_houses: bool, players: int) -> tuple[int, ...]:
    seat: tuple[int, ...] = _PILE_SIZES + _PROSPECT_SIZES + _RESERVE_TOP_SIZES + _WAITING_SIZES
    seat += _ODDS_SIZES + _NEXT_SEAT_SIZES * (players > 2)
    houses = _HOUSE_SIZES * (1 if shared_houses else players)
    return (_LEAD_SIZE,) * (players - 1) + _TABLE_SIZES + seat * players + houses


def stage_of(position: Position) -> TurnStage:
    reserve = position.reserves[position.mover]
    if reserve and reserve[-1] == UNSEEN:
        return _AWAITING
    last = turn_or_end(position)
    return _TO_FILL if last is None else _TO_END if last is END else _TO_TURN


class FeatureReader:
    """Describes the tables of one search, during which the unseen cards stay the same."""

    def __init__(self, start: Position) -> None:
        rules, players = start.rules, start.players
        self._houses = _house_reader(rules.building, rules.foundation_own_pack)
        shown = sum(mask_of(start.cards(pile)) for pile in start.piles())
        self.unseen = unseen = (1 << players * PACK_SIZE) - 1 & ~shown
        packs = [((1 << PACK_SIZE) - 1) << seat * PACK_SIZE for seat in range(players)]
        self._pools = [unseen if rules.packs_shuffled_together else unseen & pack for pack in packs]
        self._orders = [(seat, *start.opponents(seat)) for seat in range(players)]

    def features(self, position: Position, stage: int, idle_turns: int) -> Features:
        return self._describe(position, self._survey(position), stage, idle_turns)

    def _survey(self, position: Position) -> Survey:
        rules, reserves, hands, wastes, houses, foundations, _, mover, _ = position
        order, read, each = self._orders[mover], self._houses.read, rules.houses
        if rules.take_from_every_house:
            groups = [read(houses)]
        else:
            groups = [read(houses[seat * each : (seat + 1) * each]) for seat in order]
        built = 0
        for masks, _, _ in groups:
            built |= masks.takes
        fitting = foundation_mask(foundations, rules.foundation_own_pack)
        seats = [seat_masks(reserves[s], hands[s], wastes[s], rules.load_reserve) for s in order]
        heights = bytes(map(len, foundations))
        gaps = foundation_gaps(heights, rules.foundation_own_pack)
        return Survey(groups, seats, built, fitting, heights, gaps)

    def _describe(
        self, position: Position, survey: Survey, stage: int, idle_turns: int
    ) -> Features:
        groups, seats, built, fitting, _, gaps = survey
        order, turned = self._orders[position.mover], position.turned
        each = len(position.houses) // len(groups)
        values = _table(position, seats, stage, each - len(groups[0][1]), idle_turns)
        for place, piles in enumerate(seats):
            own = groups[place % len(groups)][0]
            # The odds are of the unseen cards while there are any to come, then of the known ones.
            pool = self._pools[order[place]] if piles.blind else piles.known
            following, last = seats[place + 1 - len(order)], seats[place - 1]
            on_reserve = following.on_reserve | last.on_reserve
            on_waste = following.on_waste | last.on_waste
            away = fitting | on_reserve | on_waste
            outlets = fitting, on_reserve, on_waste, built, away, away | built
            values += piles.sizes
            values += _prospects(piles, own, outlets, turned and place == 0)
            values += self._reserve_top(gaps, piles.reserve_top, own, away | built)
            values += _waiting(piles, own, outlets)
            values += _odds(pool, piles.blind, own, outlets)
            if len(order) > 2:
                values += _next_seat(piles, pool, following, own)
        for masks, shapes, cards in groups:
            values += _houses(masks, each - len(shapes), cards, built, fitting)
        return Features(values, [shapes for _, shapes, _ in groups])

    def _reserve_top(
        self, gaps: bytes, top: int, houses: HouseMasks, playable: int
    ) -> tuple[int, int]:
        """How far the reserve's card is from a foundation, and how near to a house."""
        if top == UNSEEN:
            return FAR_FROM_FOUNDATION + 1, 0
        under_a_house = BIT[top] & (houses.takes_second | houses.takes_deep) > 0
        one_card_away = self._houses.goes_on(top) & playable > 0
        return gaps[top], under_a_house + 2 * one_card_away


def _table(
    position: Position, seats: list[SeatMasks], stage: int, spaces: int, idle_turns: int
) -> list[int]:
    """The mover's lead over each rival; the stage and spaces; the foundations; any stall."""
    values, nearest = [], 3
    # Going out is the same race whatever the points, but a stalemate goes by the rules' own count.
    extra = (position.rules.reserve_points - HOME.reserve_points) * (idle_turns >= STALLING_AFTER)
    for rival in seats[1:]:
        lead = rival.points - seats[0].points + extra * (rival.sizes[0] - seats[0].sizes[0])
        values.append(min(max(0, lead + _EVEN_LEAD), _LEAD_SIZE))
        nearest = lead if lead < nearest else nearest
    stall = _STALLS[idle_turns if idle_turns < len(_STALLS) else -1]
    values += (
        stage * 4 + (spaces if spaces < 3 else 3),
        sum(map(len, position.foundations)) // (2 * len(seats)),
        stall * 7 + (0 if nearest < -3 else nearest + 3),
    )
    return values


def _prospects(piles: SeatMasks, houses: HouseMasks, outlets: _Outlets, turned: bool) -> list[int]:
    """The best prospect of each coming card. The last is the waste's, and says if it is new."""
    foundation, reserve, _, _, away, anywhere = outlets
    values = []
    for bit in piles.coming:
        if bit <= 0:
            values.append(_NONE if bit == NO_CARD else _UNKNOWN)
        elif not bit & anywhere:
            values.append(_UNDER_TOP if bit & houses.takes_second else _STUCK)
        elif bit & away:
            values.append(
                _FOUNDS if bit & foundation else _ON_RESERVE if bit & reserve else _ON_WASTE
            )
        else:
            values.append(
                _FREES if bit & houses.frees else _JOINS if bit & houses.joins else _BUILDS
            )
    values[-1] += (_NONE + 1) * turned
    return values


def _waiting(piles: SeatMasks, houses: HouseMasks, outlets: _Outlets) -> tuple[int, ...]:
    """How many house cards could be loaded, by depth, and how many known cards could be played."""
    foundation, reserve, waste, _, away, anywhere = outlets
    buried, nearly_home = houses.thirds | houses.deep, foundation << 1 | foundation << 2
    return (
        (houses.tops & reserve).bit_count(),
        (houses.tops & waste).bit_count(),
        (houses.seconds & reserve).bit_count(),
        (houses.seconds & waste).bit_count(),
        (buried & reserve).bit_count(),
        (buried & waste).bit_count(),
        (houses.singles & away).bit_count(),
        (piles.known & anywhere).bit_count(),
        (piles.known & nearly_home).bit_count(),
    )


def _odds(pool: int, blind: bool, houses: HouseMasks, outlets: _Outlets) -> list[int]:
    """The odds that a card from the pool does each thing, rounded up, and which pool it is."""
    foundation, reserve, waste, house, _, anywhere = outlets
    size, building, founding, values = pool.bit_count(), pool & house, pool & foundation, []
    for outs in (
        pool & anywhere,
        founding,
        pool & reserve,
        pool & waste,
        building & houses.frees,
        building & houses.joins,
        founding & houses.releases,
        founding & houses.digs,
    ):
        values.append(-(-_ODDS_STEPS * outs.bit_count() // size) * 2 + blind if outs else blind)
    return values


def _next_seat(
    piles: SeatMasks, pool: int, following: SeatMasks, houses: HouseMasks
) -> tuple[int, ...]:
    """With two opponents, which of a seat's loads are aimed at the one that plays after it."""
    near, loads = houses.tops | houses.seconds, following.on_reserve | following.on_waste
    soon = max(piles.coming[0], 0) | max(piles.coming[2], 0)
    return (
        (near & following.on_reserve).bit_count(),
        (near & following.on_waste).bit_count(),
        (soon & loads).bit_count(),
        -(-_ODDS_STEPS * (pool & loads).bit_count() // (pool.bit_count() or 1)) * 2 + piles.blind,
    )


def _houses(
    houses: HouseMasks, spaces: int, cards: int, built: int, fitting: int
) -> tuple[int, ...]:
    """Which houses could be cleared, and which cards dug out."""
    tops, seconds, thirds, deep, singles, pairs, shorts, longs = houses[:8]
    buried = houses.takes_second | houses.takes_deep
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
