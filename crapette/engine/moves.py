"""Lists what the table allows: each move that has a route, and whose card fits."""

from functools import lru_cache

from crapette.engine.actions import END, FOUNDATIONS, TURN, Kind, Move, Pile, Play
from crapette.engine.cards import MAX_PACKS
from crapette.engine.fits import BIT, BUILD_FACES, FACE, LOAD_FACES, NO_FACE, Faces, foundation_mask
from crapette.engine.position import Piles, Position
from crapette.engine.routes import Routes
from crapette.engine.rules import HOUSE_COUNTS, RuleSet

RESERVES = tuple(Pile(Kind.RESERVE, seat) for seat in range(MAX_PACKS))
WASTES = tuple(Pile(Kind.WASTE, seat) for seat in range(MAX_PACKS))
HOUSES = tuple(Pile(Kind.HOUSE, place) for place in range(MAX_PACKS * HOUSE_COUNTS[-1]))


# Here piles go by number: the houses, then the reserves, then the wastes.
Source = tuple[int, Move, list[Move | None], list[Move | None]]
"""A pile that the mover may take from, and its moves: to a foundation, and by target onto a card
and to an empty pile. None stands where there is no route."""
Target = tuple[int, tuple[int], Faces]
"""A pile that may take cards: its number, that number as a tuple, and the faces that it takes."""


def survey(position: Position) -> tuple[Piles, list[Source], list[tuple[int, ...]], list[int]]:
    """Return all piles, the sources, the piles that take each face, and the empty piles."""
    rules, reserves, _, wastes, houses, _, face_down, mover, turned = position
    piles, left = houses + reserves + wastes, len(reserves[mover])
    shows = left > face_down[mover]
    sources, targets = _tabulate(rules, len(reserves), mover, turned, left > 0, shows)
    takers: list[tuple[int, ...]] = [()] * (NO_FACE + 1)
    empty = []
    for target, alone, takes in targets:
        if cards := piles[target]:
            one, other = takes[cards[-1]]
            takers[one] += alone
            takers[other] += alone
        else:
            empty.append(target)
    return piles, sources, takers, empty


def card_moves(position: Position) -> list[Move]:
    """Every card move, skips included, with each empty house listed on its own."""
    piles, sources, takers, empty = survey(position)
    fitting = foundation_mask(position.foundations, position.rules.foundation_own_pack)
    moves = []
    for source, to_foundation, onto_card, to_empty in sources:
        if cards := piles[source]:
            if BIT[card := cards[-1]] & fitting:
                moves.append(to_foundation)
            if targets := takers[FACE[card]]:
                for target in targets:
                    if move := onto_card[target]:
                        moves.append(move)
            if empty:
                for target in empty:
                    if move := to_empty[target]:
                        moves.append(move)
    return moves


def foundation_moves(position: Position) -> list[Move]:
    """The foundation plays among `card_moves`, found far faster, since every play asks."""
    rules, reserves, _, wastes, houses, foundations, face_down, mover, turned = position
    piles, left = houses + reserves + wastes, len(reserves[mover])
    sources, _ = _tabulate(rules, len(reserves), mover, turned, left > 0, left > face_down[mover])
    fitting = foundation_mask(foundations, rules.foundation_own_pack)
    return [move for pile, move, _, _ in sources if piles[pile] and BIT[piles[pile][-1]] & fitting]


def must_fill_house(position: Position) -> bool:
    """Whether the mover has a reserve, and a house that they may take from is empty."""
    if not position.reserves[position.mover]:
        return False
    places = position.open_houses()
    return not all(position.houses[places.start : places.stop])


def turn_or_end(position: Position) -> Play | None:
    """Whichever of `turn` and `end` comes next, or None while an empty house must be filled."""
    if position.turned or not position.has_card_to_turn():
        return END
    return TURN if all(position.houses) or not must_fill_house(position) else None


def allowed_turn_or_end(position: Position) -> Play | None:
    """Under `must_fill`, the table allows the `turn` that skips an empty house."""
    return turn_or_end(position) or (TURN if position.rules.must_fill else None)


def plays(position: Position) -> list[Play]:
    """Every card move, then `turn` or `end` where allowed."""
    found: list[Play] = [*card_moves(position)]
    if last := allowed_turn_or_end(position):
        found.append(last)
    return found


@lru_cache(maxsize=256)
def _tabulate(
    rules: RuleSet, players: int, mover: int, turned: bool, has_reserve: bool, reserve_shows: bool
) -> tuple[list[Source], list[Target]]:
    routes = Routes(rules, players, mover, turned, has_reserve)
    houses = HOUSES[: players * rules.houses]
    piles = (*houses, *RESERVES[:players], *WASTES[:players])
    seats = [(mover + step) % players for step in range(players)]
    seated = [pile for seat in seats for pile in (RESERVES[seat], WASTES[seat])]
    sources = []
    for source in (*seated, *houses):
        if routes.refuse_taking(source) or (source.kind is Kind.RESERVE and not reserve_shows):
            continue
        moves = [Move(source, target) for target in piles]
        onto_card = [None if routes.refuse_laying(move) else move for move in moves]
        fills = () if routes.refuse_filling(source) else houses
        to_empty = [move if move and move.target in fills else None for move in onto_card]
        sources.append((piles.index(source), Move(source, FOUNDATIONS), onto_card, to_empty))
    targets = [
        (number, (number,), BUILD_FACES[rules.building] if number < len(houses) else LOAD_FACES)
        for number in map(piles.index, (*houses, *seated))
        if any(onto_card[number] for _, _, onto_card, _ in sources)
    ]
    return sources, targets
