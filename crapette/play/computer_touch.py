"""What a computer notices and what it overlooks. Only this module reads the hand's seed."""

from itertools import takewhile
from typing import NamedTuple

from crapette.ai import Level
from crapette.engine import FOUNDATIONS, Card, Hand
from crapette.engine.duties import card_owed, owed
from crapette.engine.shuffle import chance
from crapette.play.setup import Setup

CATCH_RATES = dict(zip(Level, (0.10, 0.20, 0.30, 0.50, 0.75, 0.90, 1.0, 1.0), strict=True))
SLIP_RATES = dict(zip(Level, (0.80, 0.50, 0.50, 0.25, 0.12, 0.06, 0.02, 0.01), strict=True))
"""The chance of overlooking a card that is owed to a foundation. Most are played anyway, as a
computer needs something else to do before it slips."""


class Oversight(NamedTuple):
    card: Card
    plays: int = 0
    """How many plays the computer has made since it first went on without the card."""


def catcher(hand: Hand, setup: Setup) -> int | None:
    """The computer that calls Touch now, if one has noticed a skip."""
    state = hand.state
    if state.result or state.proof:
        return None
    turn = state.ended_turn or state.turn
    missed = turn.missed
    for seat in state.position.opponents(turn.seat):
        level = setup.players[seat].level
        if level and any(
            _draw(hand, "notice", turn.number, seat, card) < CATCH_RATES[level] for card in missed
        ):
            return seat
    return None


def oversight(hand: Hand, setup: Setup) -> Oversight | None:
    """The one card that the computer on turn has overlooked in this turn, or may overlook now."""
    position, turn = hand.position, hand.state.turn
    level = setup.players[turn.seat].level
    if not (setup.slips and level) or hand.options.strict or hand.state.proof or hand.result:
        return None
    if turn.last_missed:
        later = takewhile(lambda one: one.before.turn.last_missed, reversed(hand.played))
        return Oversight(turn.last_missed[0][0], 1 + len(list(later)))
    debt = owed(position)
    for way in debt.ways if debt else ():
        card = card_owed(position, way)
        unlucky = _draw(hand, "slip", turn.number, turn.seat, card) < SLIP_RATES[level]
        if unlucky and way[-1].target == FOUNDATIONS:
            return Oversight(card)
    return None


def _draw(hand: Hand, purpose: str, turn: int, seat: int, card: Card) -> float:
    # One draw per card and turn, so that going on without the card does not raise the odds.
    return chance(hand.seed or "", f"{purpose}:{turn}:{seat}:{card}")
