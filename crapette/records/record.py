"""What a record holds."""

import datetime
from dataclasses import dataclass, replace

from crapette.engine import TURN, Action, Card, Hand, Move, Position, Result
from crapette.play.setup import Setup

VERSION = 2
"""Version 2 adds the tag `Drawn`. A record without that tag is written as version 1."""
MAX_BYTES = 1_000_000
MAX_ACTIONS = 10_000
"""The most actions in one hand."""


@dataclass(frozen=True, slots=True)
class RecordedHand:
    seed: str
    log: tuple[Action, ...]
    starter: int | None = None
    """The seat that starts, where the first turn alternates and the rules do not choose."""

    def on_its_own(self, setup: Setup) -> Setup:
        """The set-up that deals this hand outside its match."""
        return replace(setup.single_hand(), starter=self.starter)

    def deal(self, setup: Setup) -> Hand:
        return replace(setup, starter=self.starter).deal(self.seed)

    def replay(self, setup: Setup) -> Hand:
        hand = self.deal(setup)
        for action in self.log:
            hand.push(action)
        return hand


@dataclass(frozen=True, slots=True)
class Record:
    """One hand or the hands of one match, of which the last may be unfinished."""

    setup: Setup
    hands: tuple[RecordedHand, ...]
    date: datetime.date | None = None


def card_shown(position: Position, action: Action) -> Card | None:
    """The card that this legal action is about to move or turn."""
    if isinstance(action, Move):
        return position.top(action.source)
    return position.after(TURN).wastes[position.mover][-1] if action is TURN else None


def result_text(result: Result | None) -> str:
    if result is None:
        return "unfinished"
    ending = result.ending.replace("_", " ")
    if result.winner is None:
        return f"nobody scores, {ending}"
    return f"player {result.winner + 1} scores {result.points}, {ending}"
