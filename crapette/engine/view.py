"""What a player at the table can know."""

from typing import NamedTuple

from crapette.engine.actions import Move
from crapette.engine.cards import Cards
from crapette.engine.duties import duty_proved
from crapette.engine.match import MatchScore
from crapette.engine.position import Position
from crapette.engine.repeats import Repeats
from crapette.engine.stalemate import Progress
from crapette.engine.state import State
from crapette.engine.unseen import masked

MOST_REARRANGED = 100


class View(NamedTuple):
    """Nobody holds a private card in this game, so one view serves every seat."""

    position: Position
    """The table on show, with `UNSEEN` for each card that has never been face up."""
    progress: Progress
    proving: bool = False
    """A Touch is being proved: the choice is a card move for the offender, or `timeout`."""
    proof_cards: Cards = ()
    """If not empty, only this card proves the call."""
    rearranged: tuple[Move, ...] = ()
    """The mover's last moves from house to house in a row, which may be a plan under way."""
    proof_duties: tuple[str, ...] = ()
    """In a proof, the kinds of play that prove it: names in `DUTIES`."""
    taking_back: Move | None = None
    """The move between houses that would reverse the mover's last, from however many turns ago."""
    moved_this_turn: bool = False
    """Whether that last move was made in this turn."""
    frozen: Position | None = None
    """In a proof, the table just before the skip, without the proof's moves."""
    repeats: Repeats = Repeats()
    match: MatchScore | None = None
    """The match that the hand is part of, if any."""

    @staticmethod
    def of(state: State, rearranged: tuple[Move, ...] = ()) -> "View":
        position = masked(state.table, state.seen)
        if state.proof is None:
            return View(position, state.progress, rearranged=rearranged)
        skip = state.proof.skip
        frozen = masked(skip.position, state.seen)
        return View(
            position, skip.progress, True, skip.proof_cards, proof_duties=skip.duties, frozen=frozen
        )

    def is_proved_by(self, table: Position, move: Move) -> bool:
        """Whether this move would prove the call, on a table that the proof has led to."""
        frozen = self.frozen or self.position
        return bool(duty_proved(frozen, self.proof_duties, self.proof_cards, table, move))
