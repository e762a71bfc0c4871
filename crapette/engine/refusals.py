"""Why an action is not allowed, as data that a front end can put in its own words."""

from dataclasses import dataclass
from enum import Enum

from crapette.engine.cards import RANK_LETTERS, SUIT_LETTERS, Card, Suit


class Reason(Enum):
    HAND_OVER = "the hand is over"
    NO_SUCH_PILE = "this table has no such pile"
    NO_SUCH_SEAT = "this table has no such seat"
    NO_CARD = "that pile has no face-up card"
    NOT_YOUR_PILE = "that is an opponent's pile"
    NOT_YOUR_HOUSE = "under these rules you take cards from your own houses only"
    FOUNDATION_IS_FINAL = "a card never leaves a foundation"
    OLD_WASTE_CARD = "only the card just turned may leave the waste"
    WASTE_TO_FOUNDATION_ONLY = "an old waste card may go to a foundation only"
    WASTE_AFTER_RESERVE = "an old waste card may be played only once your reserve is empty"
    SAME_PILE = "the card is there already"
    HOUSE_NEEDS = "the card does not build on that house"
    HOUSE_ENDS_AT_ACE = "nothing builds on an Ace"
    EMPTY_HOUSE_NEEDS_RESERVE = "an empty house takes only your reserve's card"
    FOUNDATION_NEEDS = "the card fits no foundation"
    FOUNDATION_COMPLETE = "that foundation is complete"
    OTHER_PACK = "that foundation belongs to another pack"
    OWN_PILE = "you cannot load your own reserve or waste"
    ONTO_HAND = "no card goes on a hand"
    LOAD_WASTE_ONLY = "under these rules you may load a waste only"
    LOAD_ON_EMPTY = "an empty pile cannot be loaded"
    LOAD_NEEDS = "loading takes the same suit, one rank up or down"
    ALREADY_TURNED = "play the turned card or end the turn first"
    NOTHING_TO_TURN = "there is no card to turn"
    FILL_EMPTY_HOUSE = "fill the empty house before turning"
    TURN_FIRST = "turn a card before ending"
    FOUNDATION_FIRST = "a foundation play is required first"
    PLAY_OWED = "a compulsory play is required first"
    NOT_IN_PROOF = "a proof allows only card moves, undo and timeout"
    NO_PROOF = "no Touch is being proved"
    OWN_TURN = "you cannot call Touch on your own turn"
    NOTHING_TO_UNDO = "there is nothing to undo"
    UNDO_PAST_REVEAL = "undo stops at the last revealed card of the turn"
    RUN_BROKEN = "those cards are not a run"
    RUN_NEEDS_HOUSES = "there are too few free houses to move that run"


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: Reason
    ranks: tuple[int, ...] = ()
    """The ranks that the pile would take, in any of `suits`."""
    suits: tuple[Suit, ...] = ()
    card: Card | None = None
    """The face-up card in the way, if one is. Never the card of a required play."""
    duty: str | None = None
    """For a skip that strict play refuses, the kind of play that is owed."""

    def __str__(self) -> str:
        wanted = [RANK_LETTERS[r - 1] + SUIT_LETTERS[s] for r in self.ranks for s in self.suits]
        return self.reason.value + (f" (wanted: {' or '.join(wanted)})" if wanted else "")


class IllegalActionError(ValueError):
    """A well-formed action that the rules refuse. Nothing has changed."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
