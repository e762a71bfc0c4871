"""Examples that the engine judges, so that no tick or cross can disagree with the table."""

from crapette.engine import (
    FOUNDATIONS,
    TURN,
    Building,
    Hand,
    Kind,
    Move,
    Options,
    Pile,
    Position,
    Suit,
)
from crapette.engine.cards import KING, Card, Cards
from crapette.engine.position import Piles
from crapette.play.setup import Setup
from crapette.ui.rulebook.page import Heap, Illustration, Lay, Mark, Trial, cards, face_down

MY_RESERVE, THEIR_RESERVE = Pile(Kind.RESERVE, 0), Pile(Kind.RESERVE, 1)
MY_WASTE, THEIR_WASTE = Pile(Kind.WASTE, 0), Pile(Kind.WASTE, 1)
MY_HOUSE, MY_OTHER_HOUSE, MY_THIRD_HOUSE = (Pile(Kind.HOUSE, place) for place in range(3))
MY_CARD = Pile(Kind.HAND, 0)
"""Stands for the reserve's card, or where there is no reserve for a card just turned."""

Laid = tuple[Pile, str]
"""A pile and its cards. A foundation is named by its top card."""

_SHOWN = 3


def their_house(setup: Setup) -> Pile:
    return Pile(Kind.HOUSE, setup.rules.houses)


def on_a_spade(setup: Setup, rank: str) -> str:
    """The card of this rank that a house topped by a spade would take."""
    return rank + ("H" if setup.rules.building is Building.ALTERNATE_COLOUR else "S")


def trial(
    setup: Setup, caption: str, source: Laid, target: Laid, *others: Laid, strict: bool = False
) -> Illustration:
    """A move between two piles. With `strict`, a skip gets a cross too."""
    turned = source[0] == MY_CARD and not setup.rules.reserve_size
    if source[0] == MY_CARD:
        source = (MY_WASTE if turned else MY_RESERVE), source[1]
    position = table(setup, *others, source, target)._replace(turned=turned)
    asked = Trial(position, Move(source[0], target[0]))
    items = (_shown(source), _verdict(asked, strict), _shown(target))
    return Illustration(caption, items, asked)


def move_on(caption: str, position: Position, move: Move) -> Illustration:
    """A move on a table that is laid out already, with a cross if it is a skip."""
    source, target = move
    if target == FOUNDATIONS:
        target = Pile(Kind.FOUNDATION, position.foundation_for(position.cards(source)[-1]) or 0)
    first, second = (
        Heap(position.cards(pile), Lay.ROW)
        if pile.kind is Kind.HOUSE
        else Heap(position.cards(pile)[-1:])
        for pile in (source, target)
    )
    asked = Trial(position, move)
    return Illustration(caption, (first, _verdict(asked, True), second), asked)


def turning(caption: str, position: Position) -> Illustration:
    """Turning a card in this position, with a cross if that is a skip."""
    asked = Trial(position, TURN)
    return Illustration(caption, (face_down(6), _verdict(asked, True), Heap()), asked)


def table(setup: Setup, *piles: Laid) -> Position:
    """A position with these piles. Kings fill the rest, as they fit only an empty house."""
    rules, players = setup.rules, len(setup.players)
    laid = {MY_RESERVE: cards("KC")} | dict(map(_laid, piles))

    def of(kind: Kind, each: int, otherwise: str) -> Piles:
        return tuple(laid.get(Pile(kind, n), cards(otherwise)) for n in range(players * each))

    return Position(
        rules,
        reserves=of(Kind.RESERVE, 1, "KCb") if rules.reserve_size else ((),) * players,
        hands=of(Kind.HAND, 1, "KD"),
        wastes=of(Kind.WASTE, 1, ""),
        houses=of(Kind.HOUSE, rules.houses, "KS"),
        foundations=of(Kind.FOUNDATION, len(Suit), ""),
        face_down=(0,) * players,
        mover=0,
    )


def _laid(laid: Laid) -> tuple[Pile, Cards]:
    pile, named = laid[0], cards(laid[1])
    if pile != FOUNDATIONS or not named:
        return pile, named
    top = named[-1]
    run = tuple(Card(number) for number in range(top - top.rank + 1, top + 1))
    return Pile(Kind.FOUNDATION, top // KING), run


def _shown(laid: Laid) -> Heap:
    return Heap(cards(laid[1])[-_SHOWN:], Lay.ROW if laid[0].kind is Kind.HOUSE else Lay.PILE)


def _verdict(asked: Trial, strict: bool) -> Mark:
    refusal = Hand(asked.position, Options(strict=strict)).refusal(asked.play)
    return Mark.REFUSED if refusal else Mark.ALLOWED
