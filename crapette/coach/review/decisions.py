"""A hand's log, cut into the lines that the coach judges, with the skips set apart."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from crapette.ai.forgetting import face_up
from crapette.coach.lines import Line
from crapette.coach.reasons import Aim, Explanation, reason
from crapette.coach.review.consequence import Consequence
from crapette.engine import END, TURN, Action, Card, Hand, Move, Position, View
from crapette.engine.duties import card_owed, required_moves, skipped_by
from crapette.engine.events import TouchProved
from crapette.engine.hand import Played
from crapette.engine.moves import HOUSES, WASTES
from crapette.engine.routes import Routes
from crapette.engine.state import State
from crapette.play.aids import only_play


class Decision(NamedTuple):
    """What a player did from one table, up to the next card revealed or the end of the turn."""

    done: int
    """How many actions of the log came before it."""
    turn: int
    position: Position
    """The table with its hidden cards, for showing. The coach gets only `view`."""
    view: View
    played: Line
    state: State

    @staticmethod
    def at(state: State, done: int, played: Line) -> "Decision":
        view = View(face_up(state.position), state.progress)
        return Decision(done, state.turn.number, state.position, view, played, state)

    @property
    def seat(self) -> int:
        return self.position.mover

    @property
    def was_a_choice(self) -> bool:
        """Whether there was a choice to judge. Forced lines have none, and skips count apart."""
        position, chosen = self.view.position, False
        if self.played == (TURN,) and not _waste_builds(position):
            return False  # Every play is still there to be made afterwards.
        for play in self.played:
            if skipped_by(position, play):
                return False
            if not chosen:
                only = only_play(position)
                chosen = only is None or play not in (only, *required_moves(position))
            position = position.after(play)
        return chosen


class Mistake(NamedTuple):
    decision: Decision
    better: Line
    """The coach's line. For a skip it is the owed play, after any moves that prepare it."""
    reason: Explanation
    cost: float = 0.0
    """The chance to win that was lost, from 0 to 1. A skip costs only if a Touch proved it."""
    consequence: Consequence | None = None
    """What each line leads to, once both have been played on. A skip has none."""

    @staticmethod
    def of(decision: Decision, better: Line, cost: float = 0.0) -> "Mistake":
        return Mistake(decision, better, reason(decision.position, better, decision.played), cost)

    @property
    def is_skip(self) -> bool:
        return self.reason.aim is Aim.SKIPPED

    @property
    def card(self) -> Card | None:
        """The card that the reason names, or else the first that was moved or should have been."""
        firsts = self.decision.played[0], self.better[0]
        moved = (self.decision.position.top(one.source) for one in firsts if isinstance(one, Move))
        return self.reason.card or next(moved, None)


class Stretch(NamedTuple):
    """The plays of one decision, of which the last may have turned a card up."""

    steps: Sequence[Played]
    starts: Sequence[int]
    """How many actions of the log came before each play."""

    @property
    def decision(self) -> Decision:
        played = tuple(step.play for step in self.steps)
        return Decision.at(self.steps[0].before, self.starts[0], played)

    def mistake(self, better: Line, cost: float) -> Mistake:
        """The mistake of not playing the better line. It begins where the two lines part."""
        same = len([*takewhile(bool, map(eq, better[:-1], self.decision.played[:-1]))])
        return Mistake.of(
            Stretch(self.steps[same:], self.starts[same:]).decision, better[same:], cost
        )

    @property
    def card(self) -> Card | None:
        before, play, revealed = self.steps[-1]
        after = before.position.after(play)
        piles = after.reserves if isinstance(play, Move) else after.wastes
        return piles[after.mover][-1] if revealed else None


class Course(NamedTuple):
    stretches: list[Stretch]
    """The plays that were not taken back, one stretch for each decision."""
    skips: list[Mistake]
    """The skips, once for each card and turn, even if undone. They have no cost yet."""
    caught: set[int]
    """The places in `skips` of those that a Touch proved."""
    state: State
    """Where the log ends."""
    last: Action | None


def look_back(hand: Hand, log: Iterable[Action]) -> Course:
    """Play the log on a new deal."""
    skips: list[Mistake] = []
    caught: set[int] = set()
    listed: set[tuple[int, Card]] = set()
    last_missed: dict[Card, int] = {}
    starts: list[int] = []
    for done, action in enumerate(log):
        state = hand.state
        for event in hand.push(action):
            if isinstance(event, TouchProved) and state.proof:
                caught.add(last_missed[state.proof.skip.missed[0]])
        del starts[len(hand.played) :]
        if len(hand.played) == len(starts):
            continue
        starts.append(done)
        play, turn = hand.played[-1].play, state.turn.number
        if not (debt := skipped_by(state.position, play)):
            continue
        # Going on without a card is one oversight, however many plays follow.
        waiting = {way: card_owed(state.position, way) for way in debt.ways}
        if fresh := {way: card for way, card in waiting.items() if (turn, card) not in listed}:
            listed |= {(turn, card) for card in fresh.values()}
            last_missed |= dict.fromkeys(fresh.values(), len(skips))
            skips.append(Mistake.of(Decision.at(state, done, (play,)), next(iter(fresh))))
    last = hand.log[-1] if hand.log else None
    return Course(list(_stretches(hand, starts)), skips, caught, hand.state, last)


def _stretches(hand: Hand, starts: Sequence[int]) -> Iterable[Stretch]:
    first = 0
    for index, last in enumerate(hand.played):
        before, play, revealed = last
        if before.turn.number != hand.played[first].before.turn.number:
            first = index
        went_out = last is hand.played[-1] and not hand.position.cards_left(before.position.mover)
        if revealed or play is END or went_out:
            yield Stretch(hand.played[first : index + 1], starts[first : index + 1])
            first = index + 1


def _waste_builds(position: Position) -> bool:
    routes, move = Routes.at(position), Move(WASTES[position.mover], HOUSES[0])
    refused = routes.refuse_taking(move.source) or routes.refuse_laying(move)
    return bool(position.cards(move.source)) and not refused
