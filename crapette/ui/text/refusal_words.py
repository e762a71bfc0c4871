"""Why a move is refused, in a player's words."""

from crapette.engine import Move, Position, Reason, Refusal
from crapette.engine.actions import Kind
from crapette.engine.cards import ACE
from crapette.ui.text import naming
from crapette.ui.text.duties import duty_words
from crapette.ui.text.i18n import _


def why_not(refusal: Refusal, players: int = 2) -> str:
    if refusal.duty:
        return duty_words(refusal.duty).refused
    wanted = [naming.face_name(rank, suit) for rank in refusal.ranks for suit in refusal.suits]
    match refusal.reason:
        case Reason.HOUSE_NEEDS:
            if len(refusal.suits) > 1:
                wanted = [naming.colour_name(refusal.ranks[0], refusal.suits[0].red)]
            return _("A house needs {card} here.").format(card=wanted[0])
        case Reason.FOUNDATION_NEEDS if wanted:
            return _("This foundation needs {card}.").format(card=wanted[0])
        case Reason.LOAD_NEEDS if len(wanted) == 1:
            return _("To load this pile you need {card}.").format(card=wanted[0])
        case Reason.LOAD_NEEDS:
            both = _("To load this pile you need {card} or {other}.")
            return both.format(card=wanted[0], other=wanted[1])
        case Reason.OTHER_PACK if refusal.card and refusal.card.rank == ACE and players == 2:
            return _("That Ace is from the other pack.")
        case Reason.OTHER_PACK if refusal.card:
            only = _("This foundation takes only the {pack}.")
            return only.format(pack=naming.pack_name(refusal.card.pack))
    return _plain_reasons().get(refusal.reason) or _("That is not possible now.")


def _plain_reasons() -> dict[Reason, str]:
    return {
        Reason.HAND_OVER: _("The hand is over."),
        Reason.NO_CARD: _("There is no card to pick up here."),
        Reason.NOT_YOUR_PILE: _("That pile is your opponent’s."),
        Reason.NOT_YOUR_HOUSE: _("You may build on this house, but take only from your own."),
        Reason.FOUNDATION_IS_FINAL: _("A card never leaves a foundation."),
        Reason.OLD_WASTE_CARD: _("Only the card you have just turned can leave your waste."),
        Reason.WASTE_TO_FOUNDATION_ONLY: _("An old waste card may go only to a foundation."),
        Reason.WASTE_AFTER_RESERVE: _(
            "An old waste card can be played only once your reserve is empty."
        ),
        Reason.HOUSE_ENDS_AT_ACE: _("Nothing goes on an Ace in a house."),
        Reason.EMPTY_HOUSE_NEEDS_RESERVE: _("An empty house takes only your reserve’s card."),
        Reason.FOUNDATION_NEEDS: _("No foundation takes this card yet."),
        Reason.FOUNDATION_COMPLETE: _("This foundation is complete."),
        Reason.OWN_PILE: _("You cannot put cards on your own reserve or waste."),
        Reason.ONTO_HAND: _("No card goes on a hand."),
        Reason.LOAD_WASTE_ONLY: _("Under these rules you may load only a waste."),
        Reason.LOAD_ON_EMPTY: _("An empty pile cannot be loaded."),
        Reason.ALREADY_TURNED: _("Play the turned card or end your turn first."),
        Reason.NOTHING_TO_TURN: _("You have no card left to turn."),
        Reason.FILL_EMPTY_HOUSE: _("Fill your empty house first."),
        Reason.TURN_FIRST: _("Turn a card from your hand before you end your turn."),
        Reason.NOT_IN_PROOF: _("During a proof you can only move cards."),
        Reason.OWN_TURN: _("You cannot call Touch on your own turn."),
        Reason.NOTHING_TO_UNDO: _("There is nothing to undo."),
        Reason.UNDO_PAST_REVEAL: _("Undo stops at the last revealed card of your turn."),
        Reason.RUN_BROKEN: _("One card moves at a time. Only a run between houses moves together."),
        Reason.RUN_NEEDS_HOUSES: _("There are not enough free houses to move this run."),
    }


def why_not_here(refusal: Refusal, position: Position, proving: bool, action: object = None) -> str:
    """Like `why_not`, for a table. In a proof, "your" piles are those of the player caught."""
    if proving and refusal.reason in (Reason.NOT_YOUR_PILE, Reason.NOT_YOUR_HOUSE):
        return _("A proof is made with the cards of the player you caught.")
    if proving and refusal.reason is Reason.OWN_PILE:
        return _("The player you caught could not have loaded their own pile.")
    if refusal.reason is Reason.OWN_PILE and not position.rules.reserve_size:
        return _("You cannot put cards on your own waste.")
    if refusal.duty and isinstance(action, Move) and action.target.kind is Kind.FOUNDATION:
        return _("Under these rules the reserve goes to a foundation before any other card.")
    return why_not(refusal, position.players)
