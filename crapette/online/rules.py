"""What both ends agree on: how an online hand is refereed, and how its seed is made."""

from crapette.engine import (
    ASSIST,
    Action,
    Agree,
    Card,
    Hand,
    InvalidInputError,
    Options,
    Resign,
    Touch,
)
from crapette.engine.drawing import Draws, card_drawn
from crapette.engine.events import CardRevealed, Event
from crapette.online.errors import Code, OnlineError
from crapette.online.messages import Step

STRICT = Options(strict=True)
"""Unless a private table allows skips. No table has take-backs, even against a computer. A free
undo stays: it shows nobody anything."""
COMPUTER_CONTRIBUTION = "0"
"""Fixed, or the server could choose it after seeing the others, and so choose the deal."""


def awaited(hand: Hand) -> int:
    """The seat that moves the cards now."""
    return hand.state.proof.caller if hand.state.proof else hand.position.mover


def actor(hand: Hand, action: Action) -> int:
    return action.seat if isinstance(action, Touch | Agree | Resign) else awaited(hand)


def objection(hand: Hand, seat: int, action: Action) -> OnlineError | None:
    """Why this seat may not take the action online, whatever the engine would say."""
    if action is ASSIST:
        return OnlineError(Code.NOT_ALLOWED, "there is no help in an online hand")
    if hand.result or actor(hand, action) == seat:
        return None
    if isinstance(action, Touch | Agree | Resign):
        return OnlineError(Code.NOT_ALLOWED, f"you sit in seat {seat + 1}, and act for no other")
    return OnlineError(Code.NOT_YOUR_TURN, "it is not your turn")


def draw_card(
    hand: Hand, action: Action, draws: Draws | None, links: tuple[str, ...]
) -> tuple[Draws | None, Card | None]:
    """The draws after a legal action of a drawn hand, and the card that it draws, if it does."""
    if draws and (pile := hand.needs_card(action)):
        return draws.then(pile, links), card_drawn(links, hand.possible_cards())
    if links:
        raise InvalidInputError(f"{action} draws no card")
    return draws, None


def step_of(seat: int, hand: Hand, events: list[Event], links: tuple[str, ...] = ()) -> Step:
    """The action that has just been pushed, as the seats are told of it."""
    card = next((event.card for event in events if isinstance(event, CardRevealed)), None)
    return Step(seat, hand.log[-1], card, hand.result.ending if hand.result else None, links)
