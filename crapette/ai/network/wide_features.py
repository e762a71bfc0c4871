"""What a wide network sees of a table for two, besides all that a narrow one sees.

That is where each foundation's next cards are, how each house could be cleared, how long a chain
of loads could run, and how soon a talon brings the cards that it needs.
build/tuning/wide_features.h is the twin of this file. After changing the two, run build/tune.py.
"""

from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from crapette.ai.network.features import FeatureReader, Features, Survey
from crapette.ai.network.masks import FAR_FROM_FOUNDATION
from crapette.engine import UNSEEN, Building, Position
from crapette.engine.cards import ALL_CARDS, KING, PACK_SIZE, Cards
from crapette.engine.fits import BIT, BUILD_MASKS, BUILDS_ON, LOAD_MASKS, mask_of

_CARDS, _NO_FACE = 2 * PACK_SIZE, PACK_SIZE
# Where a card is, the handiest first. The last four of a seat's are the mover's, then the rival's.
_TOP, _SECOND, _DEEP, _RIVAL_TOP, _RIVAL_DEEP = range(5)
_ON_RESERVE, _SOON, _LATER, _IN_RESERVE, _NEVER_SEEN = range(5, 15, 2)
_NO_SUCH_CARD, _WHERES = 14, 15
# How a card could get on a house.
_BUILDS_NOW, _AFTER_ONE, _AFTER_TWO, _ON_BURIED, _NO_WAY, _IS_KING, _WAYS = range(7)
_GAPS, _HOUSE_KINDS = FAR_FROM_FOUNDATION + 1, 10

_, _NEXT_FIVE, _BASE, _TOP_CARD, _SPREAD, PILE_ROWS = accumulate(
    (
        _WHERES * _WHERES,
        _WHERES * 16,
        _HOUSE_KINDS * _WAYS * 5,
        _HOUSE_KINDS * _WHERES,
        _HOUSE_KINDS * _GAPS * 4,
    ),
    initial=0,
)
"""Where the rows begin for each of a foundation's two features and a house's three."""
_UNKNOWN_CHAINS, _UNKNOWN_WAY, _UNKNOWN_GAP = 25, KING * _WAYS, _GAPS * _WHERES
SEAT_SIZES = (
    *(100, 52),
    *[_UNKNOWN_CHAINS + 1] * 3,
    *[6] * 9,
    *(6, 10, 8, 8, 8),
    *(_UNKNOWN_WAY + 1, _UNKNOWN_GAP + 1) * 3,
    _WAYS * _WHERES + 1,
)

_ALL_UNSEEN = int.from_bytes(bytes([_NEVER_SEEN] * _CARDS), "little")
_PACK, _SUIT = (1 << PACK_SIZE) - 1, (1 << KING) - 1
_LOW, _COURTS, _KINGS = (
    mask_of(card for card in ALL_CARDS if card.rank in ranks)
    for ranks in ((1, 2, 3), (11, 12), (KING,))
)


class _House(NamedTuple):
    wheres: int
    after_one: int
    """What would build here after one more card; then after two."""
    after_two: int
    base: int
    base_row: int
    """Short of the base's way, as the next is short of where a card to build on the top is."""
    top_row: int
    below_top: tuple[int, int]
    spread_row: int


class _Seat(NamedTuple):
    wheres: int
    sizes: tuple[int, int]
    top: int
    """Of the reserve; then its second card, the waste's top, and the next to be turned."""
    second: int
    waste_top: int
    next: int
    above_top: tuple[int, int]
    three: int
    """The next three cards to be turned; then the next eight."""
    eight: int
    bands: tuple[int, ...]
    """How many known cards of the talon are low, are Jacks or Queens, and are Kings."""


class _Outlook(NamedTuple):
    """What the features of the piles and of the seats both ask."""

    for_foundation: bytes
    """By card, where it is, or where either pack will do, where the handier twin is."""
    nearest: bytes
    """By face, where the handier twin is."""
    gaps: bytes
    ways: tuple[int, int, int, int]


class WideReader(FeatureReader):
    def __init__(self, start: Position) -> None:
        super().__init__(start)
        self._own_pack = start.rules.foundation_own_pack
        self._builds = BUILD_MASKS[start.rules.building]

    def features(self, position: Position, stage: int, idle_turns: int) -> Features:
        survey = self._survey(position)
        values, shapes, _ = self._describe(position, survey, stage, idle_turns)
        rules, reserves, hands, wastes, _, _, _, mover, _ = position
        own, building = position.open_houses(), rules.building
        houses = [
            _house(cards, place not in own, survey.gaps, building)
            for place, cards in enumerate(position.houses)
            if cards
        ]
        seats = [
            _seat(reserves[seat], hands[seat], wastes[seat], place, building)
            for place, seat in enumerate(self._orders[mover])
        ]
        outlook = self._outlook(survey, houses, seats)
        for place in (0, 1):
            values += seats[place].sizes
            values += _load_chains(survey, seats, place)
            values += self._talon(survey, seats, place, outlook, self._pools[mover ^ place])
            values += _coming(seats[place], outlook)
        return Features(values, shapes, _pile_rows(survey.heights, houses, outlook))

    def _outlook(self, survey: Survey, houses: list[_House], seats: list[_Seat]) -> _Outlook:
        packed, after_one, after_two, buried = _ALL_UNSEEN, 0, 0, 0
        for house in houses:
            packed += house.wheres
            after_one |= house.after_one
            after_two |= house.after_two
        for masks, _, _ in survey.groups:
            buried |= masks.takes_second | masks.takes_deep
        wheres = (packed + seats[0].wheres + seats[1].wheres).to_bytes(_CARDS, "little")
        nearest = bytes([a if a < b else b for a, b in zip(wheres, wheres[PACK_SIZE:])])  # noqa: B905
        return _Outlook(
            wheres if self._own_pack else nearest * 2,
            nearest + bytes([_NO_SUCH_CARD]),
            survey.gaps,
            (survey.built, after_one, after_two, buried),
        )

    def _talon(
        self, survey: Survey, seats: list[_Seat], place: int, outlook: _Outlook, pool: int
    ) -> list[int]:
        """How soon a card comes that does each thing, and what else the known cards are like."""
        groups, piles, built, fitting, _, _ = survey
        own, rival, seat = groups[place % len(groups)][0], piles[1 - place], seats[place]
        known, top, after_one, values = piles[place].known, seat.top, outlook.ways[1], []
        unknown = top == UNSEEN
        for outs in (
            fitting,
            built,
            rival.on_reserve,
            0 if unknown else self._houses.goes_on(top) & (built | after_one),
            0 if unknown else self._houses.precedes(top),
            self._builds[top],
            built & own.frees,
            fitting & own.releases,
            LOAD_MASKS[seats[1 - place].next],
        ):
            if not outs & known:
                values.append(1 if outs & pool else 0)
            elif not outs & seat.three:
                values.append(3 if outs & seat.eight else 2)
            else:
                values.append(5 if outs & BIT[seat.next] else 4)
        playable = built | fitting | rival.on_reserve | rival.on_waste
        values += (seat.eight & playable).bit_count(), (known & after_one).bit_count(), *seat.bands
        return values


def _way(card: int, ways: tuple[int, int, int, int]) -> int:
    bit = BIT[card]
    built, after_one, after_two, buried = ways
    if bit & built:
        return _BUILDS_NOW
    if bit & after_one:
        return _AFTER_ONE
    if bit & after_two:
        return _AFTER_TWO
    return _ON_BURIED if bit & buried else _IS_KING if bit & _KINGS else _NO_WAY


def _pile_rows(heights: bytes, houses: list[_House], outlook: _Outlook) -> list[int]:
    wheres, nearest, _, ways = outlook
    rows: list[int] = []
    for place, height in enumerate(heights):
        ace = place * KING
        rows += _foundation_rows(wheres[ace + height : ace + KING][:5])
    for _, _, _, base, base_row, top_row, (one, other), spread_row in houses:
        to_build = min(nearest[one], nearest[other])
        rows += base_row + 5 * _way(base, ways), top_row + to_build, spread_row
    return rows


@lru_cache(maxsize=8192)
def _foundation_rows(next_five: bytes) -> tuple[int, int]:
    """By where its next two cards are, and by how many of the next five each seat could reach."""
    first, second, *_ = (*next_five, _NO_SUCH_CARD, _NO_SUCH_CARD)
    mine = sum(where <= _DEEP or where == _ON_RESERVE for where in next_five)
    theirs = sum(where in (_RIVAL_TOP, _RIVAL_DEEP, _ON_RESERVE + 1) for where in next_five)
    return first * _WHERES + second, _NEXT_FIVE + (first * 4 + min(mine, 3)) * 4 + min(theirs, 3)


def _load_chains(survey: Survey, seats: list[_Seat], place: int) -> list[int]:
    """How far the rival's cards could load on the reserve, the waste and the next card turned."""
    tops, seconds, thirds, deep = survey.groups[(1 - place) % len(survey.groups)][0][:4]
    cards, seat = tops | seconds | thirds | deep | BIT[seats[1 - place].top], seats[place]
    faces = cards & _PACK | cards >> PACK_SIZE
    return [
        _UNKNOWN_CHAINS
        if card == UNSEEN
        else _chains(card % KING, faces >> card % PACK_SIZE // KING * KING & _SUIT)
        for card in (seat.top, seat.waste_top, seat.next)
    ]


@lru_cache(maxsize=8192)
def _chains(rank: int, suit: int) -> int:
    """How many ranks in a row, downwards and then upwards, are among the bits of `suit`."""
    down = up = 0
    while down < min(4, rank) and suit >> rank - down - 1 & 1:
        down += 1
    while up < 4 and suit >> rank + up + 1 & 1:
        up += 1
    return down * 5 + up


def _coming(seat: _Seat, outlook: _Outlook) -> list[int]:
    """The way to a house and to a foundation of the reserve's top two cards and the next turned."""
    wheres, nearest, gaps, ways = outlook
    values: list[int] = []
    for card in (seat.top, seat.second, seat.next):
        if card == UNSEEN:
            values += _UNKNOWN_WAY, _UNKNOWN_GAP
        else:
            below = wheres[card - 1] if card % KING else _NO_SUCH_CARD
            values += card % KING * _WAYS + _way(card, ways), gaps[card] * _WHERES + below
    if seat.top == UNSEEN:
        return [*values, _WAYS * _WHERES]
    one, other = seat.above_top
    return [*values, values[0] % _WAYS * _WHERES + min(nearest[one], nearest[other])]


def _packed(wheres: dict[int, int]) -> int:
    """A byte for each card, such that the piles can be added to `_ALL_UNSEEN`."""
    return sum(where - _NEVER_SEEN << 8 * card for card, where in wheres.items() if card != UNSEEN)


@cache
def _faces_near(card: int, step: int, building: Building) -> tuple[int, int]:
    """The faces that build on this card, for a step of -1, or that it builds on, for 1."""
    builds = BUILDS_ON[building]
    near = builds[card] if step < 0 else [top for top in ALL_CARDS if card in builds[top]]
    faces = sorted({other % PACK_SIZE for other in near}) or [_NO_FACE]
    return faces[0], faces[-1]


@cache
def _ladders(building: Building) -> tuple[list[int], list[int]]:
    """By card, what would build on it after one more card, and after two."""
    builds = BUILDS_ON[building]
    after_one = [{card for step in steps for card in builds[step]} for steps in builds]
    after_two = [{card for step in steps for card in builds[step]} for steps in after_one]
    return [*map(mask_of, after_one)], [*map(mask_of, after_two)]


@lru_cache(maxsize=2048)
def _house(cards: Cards, rivals: bool, gaps: bytes, building: Building) -> _House:
    base, top = cards[0], cards[-1]
    wheres: dict[int, int] = dict.fromkeys(cards, _RIVAL_DEEP if rivals else _DEEP)
    if not rivals:
        wheres |= dict.fromkeys(cards[-2:], _SECOND)
    after_one, after_two = _ladders(building)
    kind, spread = rivals * 5 + min(len(cards), 5) - 1, [gaps[card] for card in cards]
    return _House(
        _packed({**wheres, top: _RIVAL_TOP if rivals else _TOP}),
        after_one[top],
        after_two[top],
        base,
        _BASE + kind * _WAYS * 5 + min(gaps[base], 4),
        _TOP_CARD + (rivals * 5 + min(gaps[top], 4)) * _WHERES,
        _faces_near(top, -1, building),
        _SPREAD + (kind * _GAPS + max(spread)) * 4 + min(3, *spread),
    )


@lru_cache(maxsize=256)
def _seat(reserve: Cards, hand: Cards, waste: Cards, place: int, building: Building) -> _Seat:
    talon = hand[::-1] + waste
    top, second = (*reserve[:-3:-1], UNSEEN, UNSEEN)[:2]
    wheres: dict[int, int] = {}
    for cards, where in (
        (reserve, _IN_RESERVE),
        (reserve[-1:], _ON_RESERVE),
        (talon, _LATER),
        (talon[:3] + waste[-1:], _SOON),
    ):
        wheres |= dict.fromkeys(cards, where + place)
    size, known = len(reserve), mask_of(talon)
    return _Seat(
        _packed(wheres),
        (min(size, 9) * 10 + min(len(talon) // 4, 9), min(size, 3) * 13 + min(len(talon), 12)),
        top,
        second,
        waste[-1] if waste else UNSEEN,
        talon[0] if talon else UNSEEN,
        _faces_near(top, 1, building),
        mask_of(talon[:3]),
        mask_of(talon[:8]),
        tuple((known & band).bit_count() for band in (_LOW, _COURTS, _KINGS)),
    )
