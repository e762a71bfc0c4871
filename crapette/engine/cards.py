"""Cards, as small integers so that the rules can be table look-ups."""

from enum import IntEnum

from crapette.engine.errors import InvalidInputError, excerpt

ACE, KING = 1, 13
PACK_SIZE = 52
MAX_PACKS = 3
RANK_LETTERS, SUIT_LETTERS, PACK_LETTERS = "A23456789TJQK", "CDHS", "abc"


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


_SUITS = tuple(Suit)


class Card(int):
    """One physical card. `str(card)` is its notation, such as `THa`."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        return self % KING + 1

    @property
    def suit(self) -> Suit:
        return _SUITS[self % PACK_SIZE // KING]

    @property
    def pack(self) -> int:
        return self // PACK_SIZE

    @staticmethod
    def parse(text: object) -> "Card":
        card = _BY_NAME.get(text) if isinstance(text, str) else None
        if card is None:
            raise InvalidInputError(f"{excerpt(text)} is not a card: write rank, suit, pack (THa)")
        return card

    def __bool__(self) -> bool:
        # The first Ace is number 0, and must not pass for "no card".
        return True

    def __str__(self) -> str:
        if self == UNSEEN:
            return "???"
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit] + PACK_LETTERS[self.pack]

    __repr__ = __str__


Cards = tuple[Card, ...]

ALL_CARDS: Cards = tuple(Card(number) for number in range(MAX_PACKS * PACK_SIZE))
UNSEEN = Card(len(ALL_CARDS))
"""A card that has not been face up yet, in a view or in a hand that is played online."""

_BY_NAME = {str(card): card for card in ALL_CARDS}
