"""Lays out a position for any rules from the few cards that matter, to teach or show a rule."""

from collections.abc import Iterable, Iterator
from itertools import islice

from crapette.engine import Building, Card, Position, RuleSet, Suit
from crapette.engine.cards import ALL_CARDS, KING, PACK_SIZE, Cards
from crapette.engine.fits import BUILDS_ON, LOADS_ON

_AS_USUAL = "..."
_BYSTANDERS = "TC 6H 3D TS 5H 7H KH JD 4S 9D 5C 7D 6C JH 9H 8D 4C 5S 7S 8C JC TH 4H KC QD 9C TD"
"""Cards for the other houses. Each is taken only if it plays with no other card that shows."""
_STRIDE = 19
"""The step through a pack, so that the cards of an open reserve do not lie in order."""


def their_house(rules: RuleSet) -> str:
    """The computer's first house, in the engine's notation."""
    return f"H{rules.houses + 1}"


def prepared(
    rules: RuleSet,
    *,
    houses: tuple[str, str] = ("...", "..."),
    reserves: tuple[str, str] = ("... KD", "... KD"),
    hands: tuple[str, str] = ("... KH", "... KH"),
    wastes: tuple[str, str] = ("", ""),
    foundations: str = "",
    mover: int = 0,
    turned: bool = False,
) -> Position:
    """The learner's piles, then the computer's, from bottom to top. Commas part the houses.

    A card is of its seat's pack unless it names one, and the suit `x` is the one that builds on
    spades. `...` stands for as many other cards, or other houses, as a deal would have there.
    A foundation is named by its top card.
    """
    on_spades = "H" if rules.building is Building.ALTERNATE_COLOUR else "S"

    def named(pile: str, seat: int) -> Cards:
        names = pile.replace(_AS_USUAL, "").replace("x", on_spades).split()
        return tuple(Card.parse(name.ljust(3, "ab"[seat])) for name in names)

    built: list[Cards] = [()] * (2 * len(Suit))
    for top in named(foundations, 0):
        built[top // KING] = ALL_CARDS[top - top.rank + 1 : top + 1]
    reserves = reserves if rules.reserve_size else ("", "")
    used = {card for pile in built for card in pile}
    for seat, piles in enumerate(zip(houses, reserves, hands, wastes, strict=True)):
        used.update(named(" ".join(piles).replace(",", " "), seat))
    showing = used - {card for pile in built for card in pile}
    loadable = named(wastes[1], 1) + (named(reserves[1], 1) if rules.load_reserve else ())
    # A card that is loaded in the lesson can be loaded on in its turn.
    loads = {card for top in loadable for card in LOADS_ON[top]}
    loads |= {card for top in loads & showing for card in LOADS_ON[top]}
    builds_on = BUILDS_ON[rules.building]

    def bystanders(seat: int) -> Iterator[Card]:
        for card in named(_BYSTANDERS, seat):
            builds = any(card in builds_on[one] or one in builds_on[card] for one in showing)
            if not (builds or card in loads or card in used):
                showing.add(card)
                yield card

    def filled(pile: str, seat: int, size: int, others: Iterable[Card]) -> Cards:
        wanted = max(0, size) if _AS_USUAL in pile else 0
        taken = tuple(islice((card for card in others if card not in used), wanted))
        used.update(taken)
        return taken

    def row_of(seat: int) -> list[Cards]:
        row = [named(house, seat) for house in houses[seat].split(",") if _AS_USUAL not in house]
        rest = filled(houses[seat], seat, rules.houses - len(row), bystanders(seat))
        return [*row, *((card,) for card in rest), *[()] * rules.houses][: rules.houses]

    def stack(pile: str, seat: int, size: int) -> Cards:
        pack = tuple(Card(seat * PACK_SIZE + n * _STRIDE % PACK_SIZE) for n in range(PACK_SIZE))
        top = named(pile, seat)
        return filled(pile, seat, size - len(top), pack) + top

    rows = (*row_of(0), *row_of(1))
    kept = tuple(stack(pile, seat, rules.reserve_for(2)) for seat, pile in enumerate(reserves))
    return Position(
        rules,
        reserves=kept,
        hands=tuple(stack(pile, seat, rules.hand_for(2)) for seat, pile in enumerate(hands)),
        wastes=tuple(named(pile, seat) for seat, pile in enumerate(wastes)),
        houses=rows,
        foundations=tuple(built),
        face_down=tuple(rules.face_down_in(len(reserve)) for reserve in kept),
        mover=mover,
        turned=turned,
    )
