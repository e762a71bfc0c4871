"""Lists what the table allows. `legality` says why not; a property test holds the two equal."""

from crapette.engine.actions import END, FOUNDATIONS, TURN, Kind, Move, Pile, Play
from crapette.engine.cards import MAX_PACKS, Card
from crapette.engine.fits import BIT, LOAD_MASKS, SORT_COUNT, SORTS, foundation_mask
from crapette.engine.position import Position
from crapette.engine.rules import HOUSE_COUNTS, WasteTop

RESERVES = tuple(Pile(Kind.RESERVE, seat) for seat in range(MAX_PACKS))
WASTES = tuple(Pile(Kind.WASTE, seat) for seat in range(MAX_PACKS))
HOUSES = tuple(Pile(Kind.HOUSE, place) for place in range(MAX_PACKS * HOUSE_COUNTS[-1]))

_PILES = (*RESERVES, *WASTES, *HOUSES, FOUNDATIONS)
_MOVES = [[Move(source, target) for target in _PILES] for source in _PILES]
_WASTE, _HOUSE = _PILES.index(WASTES[0]), _PILES.index(HOUSES[0])
_OPPONENTS = {2: ((1,), (0,)), 3: ((1, 2), (2, 0), (0, 1))}
_NOWHERE, _ANYWHERE = WasteTop.NOWHERE, WasteTop.ANYWHERE


def available(position: Position) -> list[tuple[Pile, Card]]:
    """The mover's available cards: reserve, waste, then houses."""
    seat, houses = position.mover, position.houses
    reserve, waste = position.reserves[seat], position.wastes[seat]
    cards = []
    if len(reserve) > position.face_down[seat]:
        cards.append((RESERVES[seat], reserve[-1]))
    if waste and (position.turned or position.rules.waste_top is not WasteTop.NOWHERE):
        cards.append((WASTES[seat], waste[-1]))
    cards += [(HOUSES[h], houses[h][-1]) for h in position.open_houses() if houses[h]]
    return cards


def waste_is_limited(position: Position) -> bool:
    """Whether the mover's top waste card may go no further than a foundation."""
    return not position.turned and position.rules.waste_top is not WasteTop.ANYWHERE


def empty_house_is_kept_for_reserve(position: Position) -> bool:
    return position.rules.empty_house_needs_reserve and bool(position.reserves[position.mover])


def must_fill_house(position: Position) -> bool:
    places = position.open_houses()
    houses = position.houses[places.start : places.stop]
    return not all(houses) and bool(position.reserves[position.mover])


def card_moves(position: Position) -> list[Move]:
    """Every card move, skips included, with each empty house listed on its own.

    Bots spend their time here, so `available` and the rules above are written out in place.
    """
    rules, reserves, _, wastes, houses, foundations, face_down, seat, turned = position
    sorts, reserve, waste = SORTS[rules.building], reserves[seat], wastes[seat]
    fitting = foundation_mask(foundations, rules.foundation_own_pack)
    sources, loads, spaces, moves, limited = [], [], [], [], None
    if len(reserve) > face_down[seat]:
        sources.append((seat, sorts[reserve[-1]]))
    if waste and (turned or rules.waste_top is _ANYWHERE):
        sources.append((_WASTE + seat, sorts[waste[-1]]))
    elif waste and rules.waste_top is not _NOWHERE and BIT[waste[-1]] & fitting:
        sources.append((limited := _WASTE + seat, sorts[waste[-1]]))
    takers: list[tuple[int, ...]] = [()] * SORT_COUNT
    pile, shared = _HOUSE, rules.take_from_every_house
    for house in houses:
        if house:
            top = sorts[house[-1]]
            takers[top[2]] += (pile,)
            if shared or (pile - _HOUSE) // rules.houses == seat:
                sources.append((pile, top))
        else:
            spaces.append(pile)
        pile += 1
    leaving = fitting
    for other in _OPPONENTS[len(reserves)][seat]:
        if reserves[other] and rules.load_reserve:
            loads.append((other, takes := LOAD_MASKS[reserves[other][-1]]))
            leaving |= takes
        if wastes[other]:
            loads.append((_WASTE + other, takes := LOAD_MASKS[wastes[other][-1]]))
            leaving |= takes

    kept = reserve and rules.empty_house_needs_reserve
    for source, (bit, sort, _) in sources:
        if (leaves := bit & leaving) and bit & fitting:
            moves.append(_MOVES[source][-1])
            if source == limited:
                continue
        if takers[sort]:
            for target in takers[sort]:
                moves.append(_MOVES[source][target])
        if leaves:
            for target, takes in loads:
                if bit & takes:
                    moves.append(_MOVES[source][target])
        if spaces and (not kept or source == seat):
            for target in spaces:
                moves.append(_MOVES[source][target])
    return moves


def plays(position: Position) -> list[Play]:
    """Every card move, then `turn` or `end` where allowed."""
    found: list[Play] = [*card_moves(position)]
    if position.turned or not position.has_card_to_turn():
        found.append(END)
    elif all(position.houses) or not must_fill_house(position):
        found.append(TURN)
    return found


def required_moves(position: Position) -> list[Move]:
    """The plays that are no skip while a foundation play is waiting; otherwise empty."""
    fitting = foundation_mask(position.foundations, position.rules.foundation_own_pack)
    shown = 0
    for cards in (
        *position.houses,
        position.reserves[position.mover],
        position.wastes[position.mover],
    ):
        if cards:
            shown |= BIT[cards[-1]]
    if not shown & fitting:
        return []
    waiting = [Move(pile, FOUNDATIONS) for pile, card in available(position) if BIT[card] & fitting]
    if waiting and position.rules.reserve_first and waiting[0].source.kind is Kind.RESERVE:
        return waiting[:1]
    return waiting
