"""One hand: its rules, seed and log, and the state they lead to."""

from itertools import islice
from typing import NamedTuple, TypeVar

from crapette.engine import scoring, touch, turns
from crapette.engine.actions import (
    ASSIST,
    FOUNDATION,
    FOUNDATIONS,
    TIMEOUT,
    UNDO,
    Action,
    Agree,
    BySeat,
    Move,
    Pile,
    Play,
    Resign,
    Touch,
    parse_action,
    rearranges,
)
from crapette.engine.cards import Card, Cards
from crapette.engine.duties import required_moves, skipped_by
from crapette.engine.errors import InvalidInputError
from crapette.engine.events import CardRevealed, Event, TurnPassed, Undone
from crapette.engine.legality import refuse_play
from crapette.engine.match import MatchScore
from crapette.engine.moves import card_moves, plays
from crapette.engine.position import Position
from crapette.engine.refusals import IllegalActionError, Reason, Refusal
from crapette.engine.repeats import Repeats
from crapette.engine.rules import Options, RuleSet
from crapette.engine.scoring import Ending, Result
from crapette.engine.shuffle import deal
from crapette.engine.state import NOBODY, Phase, Skip, State
from crapette.engine.turns import Outcome
from crapette.engine.unseen import pile_turned_up, unseen_cards, with_card
from crapette.engine.view import MOST_REARRANGED, View

_Some = TypeVar("_Some", bound=Action)


class Played(NamedTuple):
    """A play that stands, with what undo needs to take it back."""

    before: State
    play: Play
    revealed: bool


class Hand:
    """The referee. Every change goes through `push`, so the log alone reproduces the hand."""

    def __init__(
        self,
        position: Position,
        options: Options | None = None,
        seed: str | None = None,
        *,
        drawn: bool = False,
    ) -> None:
        """In a `drawn` hand, a stalemate is judged on every card that could still turn up."""
        self.start = position
        self.options = options or Options()
        self.seed = seed
        self.log: list[Action] = []
        self.assisted = False
        self.state = State.at(position, drawn)
        self.played: list[Played] = []
        self._skips: list[Skip] = []
        self._proof_undo: list[State] = []
        """The state before each preparatory move of the proof under way."""

    @classmethod
    def deal(
        cls,
        rules: RuleSet | str,
        seed: str,
        players: int = 2,
        options: Options | None = None,
        *,
        starter: int | None = None,
    ) -> "Hand":
        """`starter` has the first turn, in place of the seat that the rules would choose."""
        rule_set = rules if isinstance(rules, RuleSet) else RuleSet.from_json(rules)
        return cls(deal(rule_set, players, seed, starter), options, seed)

    @property
    def position(self) -> Position:
        """The table on show: during a proof, the proof's."""
        return self.state.table

    @property
    def phase(self) -> Phase:
        return self.state.phase

    @property
    def result(self) -> Result | None:
        return self.state.result

    @property
    def required(self) -> list[Move]:
        """The plays that are no skip while a compulsory play is waiting; otherwise empty."""
        return [] if self.result else required_moves(self.position)

    @property
    def legal(self) -> list[Play]:
        """Every card move, `turn` and `end` that `push` would accept."""
        if self.result:
            return []
        if self.state.proof:
            return list(card_moves(self.position))
        if self.options.strict and (required := self.required):
            return list(required)
        return plays(self.position)

    def view(self, match: MatchScore | None = None) -> View:
        rearranged = []
        for before, play, _ in reversed(self.played[-MOST_REARRANGED:]):
            if before.turn.number != self.state.turn.number or not rearranges(play):
                break
            rearranged.append(play)
        view = View.of(self.state, tuple(reversed(rearranged)))
        view = view._replace(repeats=Repeats.before(self.state, reversed(self.played)), match=match)
        return view if view.proving else self._with_last_move(view)

    def _with_last_move(self, view: View) -> View:
        now = self.state.position
        for before, play, _ in islice(reversed(self.played), MOST_REARRANGED):
            if isinstance(play, Move) and before.position.mover == now.mover:
                if rearranges(play) and now.top(play.target) == before.position.top(play.source):
                    return view._replace(
                        taking_back=Move(play.target, play.source),
                        moved_this_turn=before.turn.number == self.state.turn.number,
                    )
                break
        return view

    def refusal(self, action: Action | str) -> Refusal | None:
        """Why `push` would refuse this action, or None if it would not."""
        action = _parsed(action)
        state = self.state
        if state.result:
            return Refusal(Reason.HAND_OVER)
        if isinstance(action, BySeat):
            return self._refuse_seat(action)
        if action is ASSIST:
            return None
        if action is TIMEOUT:
            return None if state.proof else Refusal(Reason.NO_PROOF)
        if action is UNDO:
            return self._refuse_undo()
        if state.proof and not isinstance(action, Move):
            return Refusal(Reason.NOT_IN_PROOF)
        if refusal := refuse_play(self.position, action):
            return refusal
        if not (self.options.strict and (debt := skipped_by(self.position, _plain(action)))):
            return None
        duty = debt.duties[0]
        reason = Reason.FOUNDATION_FIRST if duty == "foundation" else Reason.PLAY_OWED
        return Refusal(reason, duty=duty)

    def needs_card(self, action: Action) -> Pile | None:
        """The pile of which this legal action turns up an `UNSEEN` card, if it does."""
        return None if self.state.proof else pile_turned_up(self.position, action)

    def possible_cards(self) -> Cards:
        """What the mover's next `UNSEEN` card can be, in the order of a new pack."""
        table = self.position
        return unseen_cards(table.rules, table.players, table.mover, self.state.seen)

    def push(
        self, action: Action | str, card: Card | None = None, *, stuck: bool = False
    ) -> list[Event]:
        """Apply an action and say what happened, or raise `IllegalActionError`.

        A hand with `UNSEEN` cards is told what it cannot know: the `card` that the action turns
        up, and whether a dealer finds it `stuck`, so that nobody can move.
        """
        action = _parsed(action)
        if refusal := self.refusal(action):
            raise IllegalActionError(refusal)
        action = _plain(action)
        if card and (pile := self.needs_card(action)):
            self._learn(pile, card)
        self.state, events = self._outcome(action)
        if stuck and self._has_just_been_judged(events):
            ruling = scoring.stalemate(self.position, Ending.NOBODY_CAN_MOVE)
            self.state, events[-1:] = turns.finish(self.state, ruling)
        self.log.append(action)
        return events

    def undo_is_free(self) -> bool:
        """Whether the last play belongs to this turn and revealed no card."""
        if self.state.proof:
            return bool(self._proof_undo)
        last = self.played[-1] if self.played else None
        if last is None or last.revealed:
            return False
        return last.before.turn.number == self.state.turn.number

    def _learn(self, pile: Pile, card: Card) -> None:
        if card not in self.possible_cards():
            raise InvalidInputError(f"{card} cannot turn up there")
        self.state = self.state._replace(position=with_card(self.position, pile, card))
        # A proved Touch goes back to one of these tables, where the card lies face down.
        for place in self.state.turn.skips:
            skip = self._skips[place]
            self._skips[place] = skip._replace(position=with_card(skip.position, pile, card))

    def _has_just_been_judged(self, events: list[Event]) -> bool:
        """A stalemate is looked for only as a turn passes."""
        if self.result:
            return self.result.ending is Ending.NO_PROGRESS
        return TurnPassed in map(type, events)

    def _refuse_seat(self, action: BySeat) -> Refusal | None:
        if not 0 <= action.seat < self.position.players:
            return Refusal(Reason.NO_SUCH_SEAT)
        if self.state.proof and not isinstance(action, Resign):
            return Refusal(Reason.NOT_IN_PROOF)
        if isinstance(action, Touch) and not self.state.callable_turn(action.seat):
            return Refusal(Reason.OWN_TURN)
        return None

    def _refuse_undo(self) -> Refusal | None:
        if self.undo_is_free():
            return None
        if self.state.proof or not self.played:
            return Refusal(Reason.NOTHING_TO_UNDO)
        return None if self.options.take_backs else Refusal(Reason.UNDO_PAST_REVEAL)

    def _outcome(self, action: Action) -> Outcome:
        state = self.state
        if isinstance(action, Touch):
            self._proof_undo = []
            return touch.call(state, action.seat, self._skips, self.options)
        if isinstance(action, Agree):
            return turns.agree(state, action.seat)
        if isinstance(action, Resign):
            return turns.finish(state, scoring.resignation(state.position, action.seat))
        if action is UNDO:
            return self._undo(), [Undone()]
        if action is ASSIST:
            self.assisted = True
            return state, []
        if state.proof and isinstance(action, Move):
            self._proof_undo.append(state)
            return touch.proof_move(state, state.proof, action)
        if state.proof:
            return touch.time_out(state, state.proof, self.options)
        if skip := turns.skip_by(action, state):
            # Any skips beyond this turn's have been taken back.
            self._skips[state.turn.skips.stop :] = [skip]
        after, events = turns.make_play(state, action, skip)
        self.played.append(Played(state, action, CardRevealed in map(type, events)))
        return after, events

    def _undo(self) -> State:
        state = self.state
        if state.proof:
            return self._proof_undo.pop()
        free = self.undo_is_free()
        before = self.played.pop().before
        if free:
            # Only the cards go back: a skip stays a skip, and a penalty stays due.
            return state._replace(position=before.position, progress=before.progress, agreed=NOBODY)
        # The table may play a blocked hand on, and going back on that is no help to anybody.
        self.assisted |= not before.progress.blocked
        return before


def _parsed(action: Action | str) -> Action:
    return parse_action(action) if isinstance(action, str) else action


def _plain(action: _Some) -> _Some | Move:
    """A move to one named foundation is logged as a move to whichever fits."""
    if isinstance(action, Move) and action.target.kind is FOUNDATION:
        return Move(action.source, FOUNDATIONS)
    return action
