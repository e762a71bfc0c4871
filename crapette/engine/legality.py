"""Why the table refuses a play. Each function returns None when it has no objection."""

from crapette.engine.actions import END, FOUNDATION, HOUSE, Move, Pile, Play
from crapette.engine.cards import KING, Card
from crapette.engine.fits import BUILDS_ON, LOADS_ON, wanted_for_loading, wanted_on_house
from crapette.engine.moves import allowed_turn_or_end
from crapette.engine.position import Position, foundation_suit
from crapette.engine.refusals import Reason, Refusal
from crapette.engine.routes import Routes

_WHATEVER_IT_HOLDS = (Reason.FOUNDATION_IS_FINAL, Reason.NOT_YOUR_PILE)


def refuse_play(position: Position, play: Play) -> Refusal | None:
    if isinstance(play, Move):
        return refuse_source(position, play.source) or refuse_target(position, play)
    allowed = allowed_turn_or_end(position)
    if play is allowed:
        return None
    if play is END:
        return Refusal(Reason.TURN_FIRST)
    if allowed is END:
        return Refusal(Reason.ALREADY_TURNED if position.turned else Reason.NOTHING_TO_TURN)
    return Refusal(Reason.FILL_EMPTY_HOUSE)


def refuse_source(position: Position, pile: Pile) -> Refusal | None:
    """Why the mover may not pick up this pile's top card."""
    if pile.kind is not FOUNDATION and not position.has(pile):
        return Refusal(Reason.NO_SUCH_PILE)
    reason = Routes.at(position).refuse_taking(pile)
    if reason not in _WHATEVER_IT_HOLDS and position.top(pile) is None:
        reason = Reason.NO_CARD
    return Refusal(reason) if reason else None


def refuse_target(position: Position, move: Move, length: int = 1) -> Refusal | None:
    """Why the card that lies `length` from the top of the source does not go on the target."""
    source, target = move
    card, routes = position.cards(source)[-length], Routes.at(position)
    if target.kind is not FOUNDATION and not position.has(target):
        return Refusal(Reason.NO_SUCH_PILE)
    if reason := routes.refuse_laying(move):
        return Refusal(reason)
    if target.kind is FOUNDATION:
        return _refuse_foundation(position, card, target)
    top = position.top(target)
    if top is None:
        reason = routes.refuse_filling(source) if target.kind is HOUSE else Reason.LOAD_ON_EMPTY
        return Refusal(reason) if reason else None
    if target.kind is HOUSE:
        return _refuse_building(position, card, top)
    if card in LOADS_ON[top]:
        return None
    return Refusal(Reason.LOAD_NEEDS, *wanted_for_loading(top), top)


def _refuse_building(position: Position, card: Card, top: Card) -> Refusal | None:
    if card in BUILDS_ON[position.rules.building][top]:
        return None
    ranks, suits = wanted_on_house(position.rules.building, top)
    if not ranks:
        return Refusal(Reason.HOUSE_ENDS_AT_ACE, card=top)
    return Refusal(Reason.HOUSE_NEEDS, ranks, suits, top)


def _refuse_foundation(position: Position, card: Card, target: Pile) -> Refusal | None:
    """Any foundation that fits will do; naming one only sharpens the reason."""
    if position.foundation_for(card) is not None:
        return None
    if not position.has(target):
        return Refusal(Reason.FOUNDATION_NEEDS)
    built, suit = position.foundations[target.place], foundation_suit(target.place)
    if len(built) == KING:
        return Refusal(Reason.FOUNDATION_COMPLETE)
    if built and (card.rank, card.suit) == (len(built) + 1, suit):
        return Refusal(Reason.OTHER_PACK, card=built[-1])
    return Refusal(Reason.FOUNDATION_NEEDS, (len(built) + 1,), (suit,))
