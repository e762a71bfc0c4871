"""Which card to suppose where an unseen one turns up. It goes by the view alone."""

from typing import NamedTuple

from crapette.ai.network.features import TurnStage, stage_of
from crapette.engine import UNSEEN, Card, Position
from crapette.engine.cards import ALL_CARDS, PACK_SIZE, Cards


class Guess(NamedTuple):
    position: Position
    certain: bool
    """Whether it was the only card left that it could be."""


def unseen_cards(position: Position, seat: int) -> Cards:
    """What an `UNSEEN` card of this seat's could be."""
    shown = {card for pile in position.piles() for card in position.cards(pile)}
    cards = ALL_CARDS[: position.players * PACK_SIZE]
    if not position.rules.packs_shuffled_together:
        cards = cards[seat * PACK_SIZE :][:PACK_SIZE]
    return tuple(card for card in cards if card not in shown)


def showing(position: Position, card: Card) -> Position:
    """With this card for the unseen one on top of the mover's reserve, or else of the waste."""
    seat, on_reserve = position.mover, stage_of(position) is TurnStage.AWAITING
    piles = list(position.reserves if on_reserve else position.wastes)
    piles[seat] = (*piles[seat][:-1], card)
    if on_reserve:
        return position._replace(reserves=tuple(piles))
    return position._replace(wastes=tuple(piles))


def with_card_guessed(position: Position, among: int) -> Guess | None:
    """None if the card could be more than `among` cards."""
    seat = position.mover
    if (position.reserves[seat] + position.hands[seat]).count(UNSEEN) > among:
        return None
    if not 0 < len(cards := unseen_cards(position, seat)) <= among:
        return None
    # Every line gets the same cards, so that none is preferred for a luckier guess.
    pick = min if stage_of(position) is TurnStage.AWAITING else max
    return Guess(showing(position, pick(cards, key=_scrambled)), len(cards) == 1)


def _scrambled(card: Card) -> int:
    """An order in which neither ranks nor suits lie together."""
    return (card + 1) * 63 % 163
