"""Guesses the card where an unseen one turns up in a search, from the view alone."""

from typing import NamedTuple

from crapette.ai.network.facts import unseen_by_seat
from crapette.ai.network.stage import TurnStage, stage_of
from crapette.engine import UNSEEN, Card, Position
from crapette.engine.cards import ALL_CARDS, Cards
from crapette.engine.fits import BIT


class Guess(NamedTuple):
    position: Position
    certain: bool
    """Whether only one card was possible."""


def unseen_cards(position: Position, seat: int) -> Cards:
    """The cards that an `UNSEEN` card of this seat's could be."""
    unseen = unseen_by_seat(position)[seat]
    return tuple(card for card in ALL_CARDS if BIT[card] & unseen)


def showing(position: Position, card: Card) -> Position:
    """The table with this card in place of the unseen top of the mover's reserve, or else waste."""
    seat, on_reserve = position.mover, stage_of(position) is TurnStage.AWAITING
    piles = list(position.reserves if on_reserve else position.wastes)
    piles[seat] = (*piles[seat][:-1], card)
    if on_reserve:
        return position._replace(reserves=tuple(piles))
    return position._replace(wastes=tuple(piles))


def with_card_guessed(position: Position, among: int) -> Guess | None:
    """A guess at the card that is turning up, or None if over `among` cards are possible."""
    seat = position.mover
    if (position.reserves[seat] + position.hands[seat]).count(UNSEEN) > among:
        return None
    if not 0 < len(cards := unseen_cards(position, seat)) <= among:
        return None
    # Every line gets the same cards, so that none is preferred for a luckier guess.
    pick = min if stage_of(position) is TurnStage.AWAITING else max
    return Guess(showing(position, pick(cards, key=_scrambled)), len(cards) == 1)


def _scrambled(card: Card) -> int:
    """A sort key under which neither ranks nor suits lie together."""
    return (card + 1) * 63 % 163
