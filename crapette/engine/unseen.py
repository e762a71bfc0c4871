"""Cards that nobody has seen yet.

An online hand holds `UNSEEN` in their places, and learns each card as an action turns it up.
"""

from collections.abc import Collection, Sequence

from crapette.engine.actions import HAND, RESERVE, TURN, Action, Move, Pile
from crapette.engine.cards import ALL_CARDS, PACK_SIZE, UNSEEN, Card, Cards
from crapette.engine.errors import InvalidInputError
from crapette.engine.fits import LOADS_ON
from crapette.engine.position import Piles, Position
from crapette.engine.rules import RuleSet
from crapette.engine.shuffle import laid_out
from crapette.engine.stalemate import nobody_can_move


def face_up_at_first(rules: RuleSet, players: int) -> int:
    """How many of a seat's cards the deal shows: those of its reserve, and then its houses."""
    reserve = rules.reserve_for(players)
    return reserve - rules.face_down_in(reserve) + rules.houses


def opening(rules: RuleSet, shown: Sequence[Cards], starter: int | None) -> Position:
    """The table after a deal of which only each seat's face-up cards are known."""
    players = len(shown)
    seen: set[Card] = set()
    for seat, cards in enumerate(shown):
        possible = unseen_cards(rules, players, seat, seen)
        if not len(cards) == len({*cards} & {*possible}) == face_up_at_first(rules, players):
            raise InvalidInputError("the opening does not fit the rules")
        seen.update(cards)
    buried = (UNSEEN,) * rules.face_down_in(rules.reserve_for(players))
    hand = (UNSEEN,) * rules.hand_for(players)
    return laid_out(rules, [buried + cards + hand for cards in shown], starter)


def unseen_cards(rules: RuleSet, players: int, seat: int, seen: Collection[Card]) -> Cards:
    """The cards that this seat could still turn up, in the order of a new pack."""
    first, packs = (0, players) if rules.packs_shuffled_together else (seat, 1)
    cards = ALL_CARDS[first * PACK_SIZE : (first + packs) * PACK_SIZE]
    return tuple(card for card in cards if card not in seen)


def pile_turned_up(position: Position, action: Action) -> Pile | None:
    """The hand or reserve of which this legal action turns up an `UNSEEN` card, if it does."""
    seat = position.mover
    if action is TURN:
        return Pile(HAND, seat) if position.next_card() == UNSEEN else None
    if isinstance(action, Move) and action.source.kind is RESERVE:
        return action.source if position.reserves[seat][-2:-1] == (UNSEEN,) else None
    return None


def with_card(position: Position, pile: Pile, card: Card) -> Position:
    """The position with this card in the place of the pile's topmost `UNSEEN` one."""
    # Under some rules the reserve becomes the hand, once the hand has no card left.
    in_hand = pile.kind is HAND and UNSEEN in position.hands[pile.place]
    piles = list(position.hands if in_hand else position.reserves)
    cards = piles[pile.place]
    if not (unseen := cards.count(UNSEEN)):
        raise InvalidInputError("that pile has no card left to turn up")
    piles[pile.place] = (*cards[: unseen - 1], card, *cards[unseen:])
    if in_hand:
        return position._replace(hands=tuple(piles))
    return position._replace(reserves=tuple(piles))


def masked(position: Position, seen: Collection[Card]) -> Position:
    """The position with `UNSEEN` for each card that has never been face up."""

    def mask(piles: Piles) -> Piles:
        return tuple(tuple([card if card in seen else UNSEEN for card in pile]) for pile in piles)

    return position._replace(reserves=mask(position.reserves), hands=mask(position.hands))


def nobody_could_move(
    position: Position, seen: Collection[Card], sitting_out: frozenset[int]
) -> bool:
    """Whether nobody can move, whichever cards the unseen ones turn out to be.

    A move involves at most one turned card of each of two seats. So it is enough to try each
    possible card in all of a seat's unseen places at once, and then each pair that loads.
    """
    table = masked(position, seen)
    possible = [
        unseen_cards(table.rules, table.players, seat, seen) for seat in range(table.players)
    ]
    tries = [{seat: card} for seat, cards in enumerate(possible) for card in cards]
    if not all(nobody_can_move(_filled(table, one), sitting_out) for one in tries or [{}]):
        return False
    pairs = (
        {seat: card, other: onto}
        for seat, cards in enumerate(possible)
        for other in range(seat)
        for card in cards
        for onto in LOADS_ON[card].intersection(possible[other])
    )
    return all(nobody_can_move(_filled(table, pair), sitting_out) for pair in pairs)


def _filled(position: Position, by_seat: dict[int, Card]) -> Position:
    def fill(piles: Piles) -> Piles:
        return tuple(
            tuple([by_seat.get(seat, card) if card == UNSEEN else card for card in pile])
            for seat, pile in enumerate(piles)
        )

    return position._replace(reserves=fill(position.reserves), hands=fill(position.hands))
