"""Everything the referee remembers about a hand at one moment."""

from enum import StrEnum
from typing import NamedTuple

from crapette.engine.cards import Card, Cards
from crapette.engine.position import Position
from crapette.engine.scoring import Result, win
from crapette.engine.stalemate import Progress, nobody_can_move
from crapette.engine.unseen import nobody_could_move

NOBODY: frozenset[int] = frozenset()
"""This one empty set is shared, since every state is kept for undo."""


class Phase(StrEnum):
    PLAY = "play"
    PROOF = "proof"
    OVER = "over"


class Skip(NamedTuple):
    position: Position
    """The table just before the skip."""
    progress: Progress
    duties: tuple[str, ...]
    missed: Cards
    ahead_of_reserve: bool
    """The skip was itself a play of the kind owed, but another card had to go first."""

    @property
    def proof_cards(self) -> Cards:
        """The only cards that prove this skip, or none if any play of the right kind does."""
        return self.missed if self.ahead_of_reserve else ()


class Turn(NamedTuple):
    """A turn that can still be called."""

    seat: int
    number: int
    skips: range = range(0)
    """The skips not yet called, as places in the hand's list, so that no state holds a copy."""
    last_missed: tuple[tuple[Card, int], ...] = ()
    """Each card missed in this turn, with the place of the last skip that missed it."""

    @property
    def missed(self) -> list[Card]:
        """The cards of the skips not yet called."""
        return [card for card, place in self.last_missed if place in self.skips]

    def after_skip(self, skip: Skip) -> "Turn":
        seat, number, skips, last_missed = self
        places = dict(last_missed)
        for card in skip.missed:
            places[card] = skips.stop
        return Turn(seat, number, range(skips.start, skips.stop + 1), tuple(places.items()))

    def followed_by(self, seat: int) -> "Turn":
        return Turn(seat, self.number + 1, range(self.skips.stop, self.skips.stop))


class Proof(NamedTuple):
    caller: int
    skip: Skip
    table: Position
    """The frozen table, after the preparatory moves so far."""


class State(NamedTuple):
    position: Position
    """The real position, which a proof leaves alone."""
    progress: Progress
    seen: frozenset[Card]
    """Every card that has been face up."""
    turn: Turn
    ended_turn: Turn | None = None
    """The turn before, until the mover's first play closes it to calls."""
    penalised: frozenset[int] = NOBODY
    """Seats that will lose their next turn."""
    sat_out: frozenset[int] = NOBODY
    """Seats that have lost a turn since `ended_turn`."""
    agreed: frozenset[int] = NOBODY
    proof: Proof | None = None
    result: Result | None = None
    drawn: bool = False
    """Whether a card counts as undecided until it is seen, as at a drawn table."""

    @staticmethod
    def at(position: Position, drawn: bool = False) -> "State":
        seen = frozenset(
            card
            for pile in position.piles()
            for card in position.cards(pile)[position.hidden(pile) :]
        )
        out = [seat for seat in range(position.players) if not position.cards_left(seat)]
        result = win(position, out[0]) if out else None
        turn = Turn(position.mover, 0)
        return State(position, Progress.at(position), seen, turn, result=result, drawn=drawn)

    @property
    def phase(self) -> Phase:
        if self.result:
            return Phase.OVER
        return Phase.PROOF if self.proof else Phase.PLAY

    @property
    def table(self) -> Position:
        """The position on show: the proof's during a proof."""
        return self.proof.table if self.proof else self.position

    def nobody_can_move(self) -> bool:
        """Whether the hand is a stalemate. It is asked at the start of a turn."""
        if self.drawn:
            return nobody_could_move(self.position, self.seen, self.penalised)
        return nobody_can_move(self.position, self.penalised)

    def callable_turn(self, caller: int) -> Turn | None:
        """The turn that this seat's Touch would be judged on."""
        for turn in (self.ended_turn, self.turn):
            if turn and turn.seat != caller:
                return turn
        return None
