"""A match in progress: its finished hands and the hand on the table."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from crapette.ai import Level
from crapette.engine import END, UNDO, Action, Hand, Match, Move, Phase, Position, Result
from crapette.engine.actions import Play, is_play, rearranges
from crapette.engine.cards import Card, Cards
from crapette.engine.duties import card_owed, owed
from crapette.engine.events import CardMoved, Event, ProofBegan, TouchFailed, TouchProved
from crapette.engine.runs import LONGEST_CARRY, first_gesture, last_gesture
from crapette.engine.shuffle import next_starter
from crapette.engine.state import State
from crapette.engine.turns import moved_event
from crapette.play.journal import Entry, PastTurn, note
from crapette.play.seeds import Origin, seal
from crapette.play.setup import Setup


def fresh_seed() -> str:
    return secrets.token_hex(16)


class Call(NamedTuple):
    """One call of Touch."""

    caller: int
    offender: int
    proved: bool = False


class Game:
    """To restore one, pass its id, earlier results, seed and origin, then `push` the hand's log.

    A seed that is given without an origin is taken to be known to the player. A `hand` that is
    given is played in place of a deal.
    """

    def __init__(
        self,
        setup: Setup,
        seed: str | None = None,
        *,
        game_id: str | None = None,
        earlier: tuple[Result, ...] = (),
        origin: Origin | None = None,
        hand: Hand | None = None,
    ) -> None:
        self.id = game_id or secrets.token_hex(16)
        is_new = seed is None and hand is None
        # A new match opens by the rules, whoever started the hand that its set-up is taken from.
        self.setup = replace(setup, starter=None, drawn=False) if is_new else setup
        self.earlier = earlier
        """The results of the hands before this one."""
        self.ran_on: list[range] = []
        """What each Run on has played, as places in the hand's list of plays."""
        self._deal(seed, origin, hand)
        self.proof_left = float(setup.proof_seconds)
        self.on_change: Callable[[Game], None] = lambda game: None
        """Called after each action and each new deal."""
        self.journal: list[PastTurn] = []
        self.aided = False
        """Whether an aid has made or pointed out a required play in this hand."""
        self._redo: list[tuple[Position, Play]] = []
        self._watched: tuple[object, list[CardMoved]] = None, []
        self._gesture: tuple[object, int] = None, 0

    @property
    def hand_number(self) -> int:
        return len(self.earlier) + 1

    @property
    def match(self) -> Match:
        match = self.setup.match(self.earlier)
        return match.after(self.hand.result) if self.hand.result else match

    @property
    def over(self) -> bool:
        return self.hand.result is not None and self.match.over

    @property
    def actor(self) -> int:
        """The seat whose action the table waits for."""
        proof = self.hand.state.proof
        return proof.caller if proof else self.hand.position.mover

    @property
    def just_dealt(self) -> bool:
        return not self.hand.log and (self.hand.seed is not None or self.setup.online)

    @property
    def proving(self) -> bool:
        return self.hand.phase is Phase.PROOF

    @property
    def between_turns(self) -> bool:
        """Whether a turn has ended and the next player has not begun."""
        return self.hand.state.ended_turn is not None

    def could_succeed(self, caller: int) -> bool:
        """Whether this seat's Touch could be proved now, going by what everybody knows."""
        turn = self.hand.state.callable_turn(caller)
        if not turn or self.hand.phase is not Phase.PLAY:
            return False
        return turn.number in self._unjudged and self.may_skip(turn.seat)

    def may_skip(self, seat: int) -> bool:
        return not self.setup.strict and (self.setup.slips or self.level(seat) is None)

    @property
    def person_could_call(self) -> bool:
        """Whether a person could still prove a Touch on the turn just ended."""
        ended = self.hand.state.ended_turn
        return bool(
            ended and any(s != ended.seat and self.could_succeed(s) for s in self.setup.here)
        )

    @property
    def penalised(self) -> frozenset[int]:
        """The seats that will lose their next turn."""
        return self.hand.state.penalised

    @property
    def agreed(self) -> frozenset[int]:
        """The seats that are ready for a stalemate."""
        return frozenset() if self.hand.result else self.hand.state.agreed

    @property
    def required_cards(self) -> Cards:
        """The cards that are owed, even those that must first be dug out."""
        position = self.hand.position
        debt = None if self.hand.result else owed(position)
        return tuple(dict.fromkeys(card_owed(position, way) for way in debt.ways)) if debt else ()

    @property
    def missed_cards(self) -> Cards:
        """The cards that the Touch being proved is about."""
        proof = self.hand.state.proof
        return proof.skip.missed if proof else ()

    @property
    def watcher(self) -> int:
        """The person at this screen who is to play, or will be next."""
        mover = self.hand.position.mover
        order = [mover, *self.hand.position.opponents(mover)]
        return next((seat for seat in order if seat in self.setup.here), mover)

    @property
    def watched_moves(self) -> list[CardMoved]:
        """The moves that the person to play next has watched others make, earliest first."""
        hand = self.hand
        if self._watched[0] is not hand.state:
            watcher = self.watcher
            theirs = takewhile(
                lambda one: one.before.position.mover != watcher, reversed(hand.played)
            )
            moves = [
                moved_event(before.position, play)
                for before, play, _ in theirs
                if isinstance(play, Move)
            ]
            self._watched = hand.state, moves[::-1] if hand.phase is Phase.PLAY else []
        return self._watched[1]

    def level(self, seat: int) -> Level | None:
        return self.setup.players[seat].level

    def push(self, action: Action, card: Card | None = None, *, stuck: bool = False) -> list[Event]:
        before = self.hand.state
        last = self.hand.played[-1] if self.hand.played else None
        events = self.hand.push(action, card, stuck=stuck)
        if not before.proof:
            if action is UNDO and last and self.level(last.before.position.mover) is None:
                self._redo.append((last.before.position, last.play))
            elif is_play(action) and self.level(before.position.mover) is None:
                redone = self._redo[-1:] == [(before.position, action)]
                self._redo = self._redo[:-1] if redone else []
        if any(isinstance(event, ProofBegan) for event in events):
            self.proof_left = float(self.setup.proof_seconds)
        if action is UNDO:
            self.ran_on = [plays for plays in self.ran_on if plays.start < len(self.hand.played)]
        elif is_play(action) and not before.proof:
            self._unjudged.add(before.turn.number)
        self._note_calls(before, events)
        note(self.journal, Entry(before, action, tuple(events), self.hand.state))
        self.on_change(self)
        return events

    def allow_slips(self) -> None:
        """With Lose Next Turn, unless a call has failed: the log would replay differently."""
        failed = any(not call.proved for call in self.calls)
        self.setup = replace(self.setup, slips=True) if failed else self.setup.with_slips(True)
        self.hand.options = self.setup.options
        self.on_change(self)

    def note_aid(self) -> None:
        if not self.aided:
            self.aided = True
            self.on_change(self)

    def next_hand(self, seed: str | None = None, origin: Origin | None = None) -> None:
        assert self.hand.result and not self.over, "the next hand follows a finished one"
        self.earlier = (*self.earlier, self.hand.result)
        starter = next_starter(self.hand.start) if self.setup.alternate else None
        self.setup = replace(self.setup, starter=starter)
        self._deal(seed, origin)
        self._redo, self.journal = [], []
        self.on_change(self)

    def undo_steps(self) -> int:
        """How many `undo` actions take back a person's last gesture; 0 if none may be.

        A run counts as one gesture, and so does all that Run on has played.
        """
        hand = self.hand
        if hand.refusal(UNDO) or (hand.state.proof and self.level(self.actor)):
            return 0
        if hand.state.proof:
            return self._last_gesture()
        ran_on = self.ran_on[-1] if self.ran_on else range(0)
        for place in reversed(range(len(hand.played))):
            if place in ran_on:
                return len(hand.played) - ran_on.start
            before, play, _ = hand.played[place]
            if self.level(before.position.mover) is None:
                steps = len(hand.played) - place
                if steps == 1 and hand.undo_is_free():
                    return self._last_gesture()
                # Between people, taking back a revealed card would be cheating somebody.
                return steps if len(self.setup.people) == 1 or (steps == 1 and play is END) else 0
        return 0

    def undo_is_free(self) -> bool:
        """Whether Undo stays within the turn, and passes no revealed card."""
        hand, steps = self.hand, self.undo_steps()
        taken_back = () if hand.state.proof else hand.played[-steps:]
        within = all(isinstance(one.play, Move) and not one.revealed for one in taken_back)
        return bool(steps) and hand.undo_is_free() and within

    def undo_would_assist(self) -> bool:
        """Whether Undo would mark the hand as assisted."""
        if self.hand.assisted or self.undo_is_free():
            return False
        return not all(
            one.before.progress.blocked for one in self.hand.played[-self.undo_steps() :]
        )

    def redo_plays(self) -> list[Play]:
        """The play that was undone here, or all those of a run.

        Only people's plays are kept: a computer's choice depends on nothing but its view, so it
        makes the same one again by itself.
        """
        hand = self.hand
        if not self._redo or hand.result or hand.state.proof or self._redo[-1][0] != hand.position:
            return []
        plays = [play for _, play in reversed(self._redo[-LONGEST_CARRY:])]
        return plays[: first_gesture(hand.position, plays)]

    def note_run_on(self, start: int) -> None:
        """The plays from this place in the hand's list, up to now, were made by Run on."""
        earlier = [plays for plays in self.ran_on if plays.start < start]
        self.ran_on = [*earlier, range(start, len(self.hand.played))]
        self.on_change(self)

    def _last_gesture(self) -> int:
        if self._gesture[0] is not self.hand.state:
            entries = reversed(self.journal[-1].entries if self.journal else ())
            moves = [*takewhile(lambda entry: rearranges(entry.action), entries)][::-1]
            actions = [entry.action for entry in moves]
            steps = last_gesture(moves[0].before.table, actions) if moves else 1
            self._gesture = self.hand.state, steps
        return self._gesture[1]

    def _deal(self, seed: str | None, origin: Origin | None, hand: Hand | None = None) -> None:
        self.origin = origin or (Origin.FRESH if seed is None else Origin.KNOWN)
        seed = fresh_seed() if seed is None else seed
        self.hand = hand or self.setup.deal(seed)
        self.commitment = seal(seed, self.setup.drawn)
        """The seal, which is made at the deal so that the seed can be checked against it."""
        self.calls: list[Call] = []
        self.ran_on = []
        self._unjudged: set[int] = set()
        """The turns with a play that no Touch has been ruled on, by their numbers."""
        self.aided = False

    def _note_calls(self, before: State, events: list[Event]) -> None:
        for event in events:
            match event:
                case ProofBegan():
                    self.calls.append(Call(event.caller, event.offender))
                case TouchFailed(unproved=False) if turn := before.callable_turn(event.caller):
                    self.calls.append(Call(event.caller, event.offender))
                    self._unjudged.discard(turn.number)
                case TouchProved():
                    self.calls[-1:] = [Call(event.caller, event.offender, proved=True)]
                    self._unjudged.discard(before.turn.number)
