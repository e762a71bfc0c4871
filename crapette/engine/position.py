"""Where every card lies and who moves. A position never changes: a play makes a new one."""

from collections.abc import Iterator
from typing import NamedTuple

from crapette.engine.actions import (
    END,
    HAND,
    HOUSE,
    RESERVE,
    WASTE,
    Kind,
    Move,
    Pile,
    Play,
)
from crapette.engine.cards import KING, PACK_SIZE, UNSEEN, Card, Cards, Suit
from crapette.engine.rules import RuleSet

Piles = tuple[Cards, ...]

# Quicker than a named tuple's constructor, since searches live in `after`.
_new = tuple.__new__


class Position(NamedTuple):
    """Every pile runs bottom to top."""

    rules: RuleSet
    reserves: Piles
    hands: Piles
    wastes: Piles
    houses: Piles
    """All houses on the table, in seat order."""
    foundations: Piles
    """The foundations, four to a pack in suit order: see `foundation_suit`."""
    face_down: tuple[int, ...]
    """How many cards at the bottom of each reserve lie face down."""
    mover: int
    turned: bool = False
    """Whether the top of the mover's waste is the card just turned."""

    @property
    def players(self) -> int:
        return len(self.reserves)

    def cards(self, pile: Pile) -> Cards:
        cards: Cards = self[_FIELD[pile.kind]][pile.place]  # type: ignore[index, assignment]
        return cards

    def has(self, pile: Pile) -> bool:
        return 0 <= pile.place < len(self._piles_of(pile.kind))

    def piles(self) -> Iterator[Pile]:
        for kind in Kind:
            for place in range(len(self._piles_of(kind))):
                yield Pile(kind, place)

    def hidden(self, pile: Pile) -> int:
        """How many cards of this pile, from the bottom, lie face down."""
        if pile.kind is HAND:
            return len(self.hands[pile.place])
        return self.face_down[pile.place] if pile.kind is RESERVE else 0

    def top(self, pile: Pile) -> Card | None:
        """The pile's top card, if it is face up."""
        cards = self.cards(pile)
        return cards[-1] if len(cards) > self.hidden(pile) else None

    def houses_of(self, seat: int) -> range:
        return range(seat * self.rules.houses, (seat + 1) * self.rules.houses)

    def open_houses(self) -> range:
        """The houses that the mover may take from."""
        return self.rules.open_houses(self.mover, len(self.reserves))

    def opponents(self, seat: int) -> list[int]:
        """The other seats, in the order they play after this one."""
        return [(seat + step) % self.players for step in range(1, self.players)]

    def cards_left(self, seat: int) -> int:
        return len(self.reserves[seat]) + len(self.hands[seat]) + len(self.wastes[seat])

    def foundation_for(self, card: Card) -> int | None:
        """The place of the foundation that takes this card now, if any does."""
        if card == UNSEEN:
            return None
        suit, below = divmod(card % PACK_SIZE, KING)
        if self.rules.foundation_own_pack:
            place = card // PACK_SIZE * len(Suit) + suit
            return place if len(self.foundations[place]) == below else None
        for place in range(suit, len(self.foundations), len(Suit)):
            if len(self.foundations[place]) == below:
                return place
        return None

    def has_card_to_turn(self) -> bool:
        seat = self.mover
        if self.hands[seat] or self.wastes[seat]:
            return True
        return bool(self.rules.reserve_becomes_hand and self.reserves[seat])

    def next_card(self) -> Card:
        """The card that `turn` would show."""
        seat = self.mover
        return (self.hands[seat][-1:] or self.wastes[seat] or self.reserves[seat][-1:])[0]

    def at_turn_of(self, seat: int) -> "Position":
        return _new(Position, (*self[:-2], seat, False))

    def after(self, play: Play, *, reveal: bool = True) -> "Position":
        """The position after a legal play. Without `reveal`, no reserve card turns up."""
        if play is END:
            return self.at_turn_of((self.mover + 1) % len(self.reserves))
        if not isinstance(play, Move):
            return self._after_turn()
        rules, reserves, hands, wastes, houses, foundations, face_down, mover, turned = self
        (source, origin), (target, place) = play
        if source is target is HOUSE:
            changed = [*houses]
            changed[place] += houses[origin][-1:]
            changed[origin] = houses[origin][:-1]
            houses = tuple(changed)
            fields = rules, reserves, hands, wastes, houses, foundations, face_down, mover, turned
            return _new(Position, fields)
        if source is HOUSE:
            card, houses = houses[origin][-1], _put(houses, origin, houses[origin][:-1])
        elif source is WASTE:
            card, wastes = wastes[origin][-1], _put(wastes, origin, wastes[origin][:-1])
            turned = False
        else:
            card, reserves = reserves[origin][-1], _put(reserves, origin, reserves[origin][:-1])
            if reveal and 0 < len(reserves[origin]) == face_down[origin]:
                face_down = (*face_down[:origin], face_down[origin] - 1, *face_down[origin + 1 :])
        if target is HOUSE:
            houses = _put(houses, place, (*houses[place], card))
        elif target is WASTE:
            wastes = _put(wastes, place, (*wastes[place], card))
        elif target is RESERVE:
            reserves = _put(reserves, place, (*reserves[place], card))
        else:
            fitting = self.foundation_for(card)
            assert fitting is not None, f"{card} fits no foundation"
            foundations = _put(foundations, fitting, (*foundations[fitting], card))
        return _new(
            Position,
            (rules, reserves, hands, wastes, houses, foundations, face_down, mover, turned),
        )

    def _piles_of(self, kind: Kind) -> Piles:
        piles: Piles = self[_FIELD[kind]]  # type: ignore[assignment]
        return piles

    def _after_turn(self) -> "Position":
        rules, reserves, hands, wastes, houses, foundations, face_down, seat, _ = self
        hand, waste = hands[seat], wastes[seat]
        if not hand and waste:
            hand, waste = waste[::-1], ()
        elif not hand:
            hand, reserves = reserves[seat], _put(reserves, seat, ())
            face_down = (*face_down[:seat], 0, *face_down[seat + 1 :])
        hands, wastes = _put(hands, seat, hand[:-1]), _put(wastes, seat, (*waste, hand[-1]))
        return _new(
            Position, (rules, reserves, hands, wastes, houses, foundations, face_down, seat, True)
        )


_FIELD = {kind: Position._fields.index(f"{kind.name.lower()}s") for kind in Kind}


def foundation_suit(place: int) -> Suit:
    return Suit(place % len(Suit))


def foundation_pack(place: int) -> int:
    """The pack that this foundation is kept for, where the rules keep packs apart."""
    return place // len(Suit)


def _put(piles: Piles, place: int, cards: Cards) -> Piles:
    changed = [*piles]
    changed[place] = cards
    return tuple(changed)
