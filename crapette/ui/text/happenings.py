"""What has just happened at the table, in a player's words."""

from collections.abc import Sequence

from crapette.engine import Position
from crapette.engine.actions import Kind
from crapette.engine.events import (
    CardMoved,
    Event,
    HandRenewed,
    ProofBegan,
    TouchFailed,
    TouchProved,
    TurnLost,
)
from crapette.engine.rules import FirstTurn
from crapette.play.game import Game
from crapette.play.setup import Setup
from crapette.ui.text import naming
from crapette.ui.text.duties import duty_words
from crapette.ui.text.i18n import _


def move_words(moved: CardMoved) -> str:
    card = naming.card_name(moved.card)
    if moved.target.kind is Kind.FOUNDATION:
        return _("{card} to a foundation").format(card=card)
    if moved.target.kind is Kind.HOUSE:
        return _("{card} to a house").format(card=card)
    if moved.target.kind is Kind.RESERVE:
        return _("{card} loaded on a reserve").format(card=card)
    return _("{card} loaded on a waste").format(card=card)


def news(events: Sequence[Event], setup: Setup, proving: bool = False) -> str:
    if proving or any(isinstance(event, TouchProved) for event in events):
        # A card that is loaded in a proof is only shown.
        events = [event for event in events if not isinstance(event, CardMoved)]
    return " ".join(filter(None, (_news(event, setup) for event in events)))


def _news(event: Event, setup: Setup) -> str:
    match event:
        case ProofBegan(caller, offender):
            said = _("{caller} calls Touch! The table goes back to just before the skip.")
            if naming.is_you(setup, caller):
                said = _("Touch! The table goes back to just before the skip.")
            return _filled(said, setup, caller, offender)
        case TouchProved(caller, offender, card, ahead_of_reserve=True):
            said = _("The reserve goes to a foundation first, so {card} had to be played.")
            turn = (
                _("The turn is yours.")
                if naming.is_you(setup, caller)
                else _("The turn goes to {caller}.")
            )
            return _filled(f"{said} {turn}", setup, caller, offender, card=naming.card_name(card))
        case TouchProved(caller, offender, card, duty):
            told = duty_words(duty)
            said = told.you_missed if naming.is_you(setup, offender) else told.missed
            said += " " + _("The turn goes to {caller}.")
            if naming.is_you(setup, caller):
                said = _("Well spotted! {offender} missed {card}. The turn is yours.")
            return _filled(said, setup, caller, offender, card=naming.card_name(card))
        case TouchFailed(caller, offender, unproved):
            said = _("The Touch fails: {offender} skipped nothing.")
            if unproved:
                said = _("The Touch was not proved, so play goes on where it was.")
            if setup.lose_next_turn and naming.is_you(setup, caller):
                said += " " + _("A failed call costs you a turn.")
            elif setup.lose_next_turn:
                said += " " + _("A failed call costs {caller} a turn.")
            return _filled(said, setup, caller, offender)
        case TurnLost(seat) if naming.is_you(setup, seat):
            return _("You lose this turn for your failed Touch.")
        case TurnLost(seat):
            lost = _("{name} loses this turn for a failed Touch.")
            return lost.format(name=naming.player_name(setup, seat))
        case CardMoved(seat, card, target=target) if (
            event.loads in setup.here and seat not in setup.here
        ):
            said = _("{caller} loads {card} on your waste.")
            if target.kind is Kind.RESERVE:
                said = _("{caller} loads {card} on your reserve.")
            if not naming.is_you(setup, target.place):
                said = _("{caller} loads {card} on {offender}.")
            return _filled(said, setup, seat, target.place, card=naming.card_name(card))
        case HandRenewed(source=source) if source.kind is Kind.RESERVE:
            return _("With hand and waste gone, the reserve becomes the hand.")
    return ""


def _filled(said: str, setup: Setup, caller: int, offender: int, card: str = "") -> str:
    names = [naming.player_name(setup, seat) for seat in (caller, offender)]
    return said.format(caller=names[0], offender=names[1], card=card)


def who_starts(game: Game) -> str:
    """Say who has the first turn, and why."""
    setup, seat = game.setup, game.hand.position.mover
    who = _("You start.") if naming.is_you(setup, seat) else _("{name} starts.")
    return f"{_why_first(game)} {who.format(name=naming.player_name(setup, seat))}"


def _why_first(game: Game) -> str:
    position, rules = game.hand.position, game.setup.rules
    if game.setup.alternate and game.hand_number > 1:
        return _("The first turn passes round from hand to hand.")
    if rules.is_cut:
        return _("The cards were cut for the first turn.")
    ranks = [reserve[-1].rank for reserve in position.reserves]
    tied = [seat for seat, rank in enumerate(ranks) if rank == ranks[position.mover]]
    if len(tied) == 1 and rules.first_turn is FirstTurn.HIGHER:
        return _("The highest reserve card goes first.")
    if len(tied) == 1:
        return _("The lowest reserve card goes first.")
    if rules.houses_break_tie and len({_house_ranks(position, seat) for seat in tied}) > 1:
        return _("The reserve cards tie, so the houses decide.")
    if len({position.reserves[seat][-1].suit for seat in tied}) > 1:
        return _("The reserve cards tie, so the suit decides.")
    return _("The reserve cards tie, so the first seat goes first.")


def _house_ranks(position: Position, seat: int) -> tuple[int, ...]:
    return tuple(position.houses[house][0].rank for house in position.houses_of(seat))
