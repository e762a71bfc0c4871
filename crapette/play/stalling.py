"""A hand that makes no progress, and what the computers say to ending it."""

from crapette.ai.stalemate import agrees, offers
from crapette.engine import Hand, Phase, View
from crapette.engine.stalemate import STALLING_AFTER


def is_stalling(hand: Hand) -> bool:
    """Whether a stalemate is worth asking for."""
    return hand.phase is Phase.PLAY and hand.state.progress.idle_turns >= STALLING_AFTER


def is_blocked(hand: Hand) -> bool:
    """Whether the table offers ways out."""
    return hand.phase is Phase.PLAY and hand.state.progress.blocked


def objectors(view: View, computers: list[int]) -> list[int]:
    """The computers that would rather play on than agree to a stalemate."""
    return [seat for seat in computers if not agrees(view, seat)]


def against_offering(view: View, computers: list[int]) -> list[int]:
    """The computers that would not offer a stalemate unasked, as they still have hope."""
    return [] if offers(view) else computers
