"""A finished hand played again through the engine, to see what each seat really did."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from crapette.ai.yielding import give_way
from crapette.engine import Action, Ending, Hand, Move, Position
from crapette.engine.actions import Play
from crapette.engine.events import TouchProved
from crapette.engine.stalemate import STALLING_AFTER
from crapette.engine.state import State
from crapette.play.setup import Setup


class StandingPlay(NamedTuple):
    """A play that was neither undone nor taken back by a Touch."""

    done: int
    """How many actions of the log come before it."""
    turn: int
    before: Position
    play: Play
    after: Position


class OwnTurn(NamedTuple):
    """The plays that a seat made itself in one turn."""

    plays: list[StandingPlay]

    @property
    def done(self) -> int:
        return self.plays[0].done

    @property
    def start(self) -> Position:
        return self.plays[0].before

    @property
    def end(self) -> Position:
        return self.plays[-1].after

    @property
    def moves(self) -> list[Move]:
        return [one.play for one in self.plays if isinstance(one.play, Move)]


class ReplayedHand:
    """`hand` is the new deal. `aided` and `ran_on` are as `Game` keeps them."""

    def __init__(
        self,
        setup: Setup,
        hand: Hand,
        log: Iterable[Action],
        *,
        aided: bool = False,
        ran_on: Sequence[range] = (),
    ) -> None:
        self.setup, self.hand, self.aided = setup, hand, aided
        self.skipped: set[int] = set()
        """The seats that missed a compulsory play, even if they undid it or nobody called."""
        self.proofs: dict[int, int] = {}
        """For each seat that proved a Touch, how many actions lead to the end of its first."""
        self._plays: list[StandingPlay] = []
        self._taken_back: set[int] = set()
        for action in log:
            give_way()
            self._push(action)
        by_run_on = {place for places in ran_on for place in places}
        self.run_on = [one for place, one in enumerate(self._plays) if place in by_run_on]
        self._own = [
            one
            for place, one in enumerate(self._plays)
            if place not in by_run_on and one.done not in self._taken_back
        ]

    @property
    def length(self) -> int:
        return len(self.hand.log)

    @property
    def played_out(self) -> bool:
        """Whether the cards ended the hand. It was not resigned, or called off while going well."""
        result, idle = self.hand.result, self.hand.state.progress.idle_turns
        if not result or result.ending is Ending.RESIGNED:
            return False
        return result.ending is not Ending.AGREED or idle >= STALLING_AFTER

    def won_by(self, seat: int) -> bool:
        result = self.hand.result
        return self.played_out and result is not None and result.winner == seat

    def went_out(self, seat: int) -> bool:
        return not self.hand.position.cards_left(seat)

    def plays_of(self, seat: int) -> list[StandingPlay]:
        """The seat's plays that stand, without those that Run on made for it."""
        return [one for one in self._own if one.before.mover == seat]

    def turns_of(self, seat: int) -> list[OwnTurn]:
        turns = groupby(self.plays_of(seat), key=lambda one: one.turn)
        return [OwnTurn(list(plays)) for _number, plays in turns]

    def _push(self, action: Action) -> None:
        hand, before, done = self.hand, self.hand.state, self.length
        events = hand.push(action)
        # This list follows the engine's own, which Undo shortens.
        del self._plays[len(hand.played) :]
        if len(hand.played) > len(self._plays):
            play, turn = hand.played[-1].play, before.turn.number
            self._plays.append(StandingPlay(done, turn, before.position, play, hand.position))
        for one in (hand.state.turn, hand.state.ended_turn):
            if one and one.last_missed:
                self.skipped.add(one.seat)
        for event in events:
            if isinstance(event, TouchProved):
                self.proofs.setdefault(event.caller, done + 1)
                self._take_back(before)

    def _take_back(self, proving: State) -> None:
        """A proved Touch takes back the turn's plays from the skip on, where the rules say so."""
        proof = proving.proof
        called = proof and proving.callable_turn(proof.caller)
        assert proof and called
        for one in reversed(self._plays if proving.position.rules.touch_takes_back else ()):
            if one.turn != called.number or one.after == proof.skip.position:
                break
            self._taken_back.add(one.done)
