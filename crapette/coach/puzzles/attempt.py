"""A try at a puzzle, judged by the engine. It never changes: an action makes a new one."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from crapette.coach.puzzles.puzzle import MOST_STARS, Goal, Moves, Puzzle
from crapette.coach.puzzles.solving import Unsolved, prove, solve
from crapette.engine import Action, Card, Hand, Move, Options, Position, Refusal, Touch
from crapette.engine.actions import Play
from crapette.engine.events import Event, TouchFailed, TouchProved
from crapette.engine.turns import moved_event


@dataclass(frozen=True)
class Attempt:
    """The moves made at a puzzle so far. Skips are refused, and no face-down card turns up."""

    puzzle: Puzzle
    actions: tuple[Action, ...] = ()

    def after(self, *actions: Action) -> Self:
        return replace(self, actions=(*self.actions, *actions))

    @property
    def position(self) -> Position:
        return self._outcome[0]

    @property
    def events(self) -> list[Event]:
        """The events of the last action."""
        return self._outcome[1]

    @property
    def solved(self) -> bool:
        return not self.puzzle.still_to_play(self.position)

    @property
    def moves_made(self) -> int:
        return len(self.actions)

    def stars(self, *, hinted: bool) -> int:
        """One for solving it, two for doing so without a hint, and three for a shortest way too."""
        if hinted:
            return 1
        return MOST_STARS if self.moves_made <= len(self.puzzle.answer) else 2

    @cached_property
    def hand(self) -> Hand:
        return Hand(self.position, Options(strict=True))

    def refusal(self, play: Play) -> Refusal | None:
        return self.hand.refusal(play)

    def way_on(self) -> Moves | Unsolved:
        """How to solve it from here. The search is too slow for the window's thread."""
        answer, done = self.puzzle.answer, len(self.actions)
        return answer[done:] if self.actions == answer[:done] else solve(self.puzzle, self.position)

    def before_answer(self) -> Self:
        """The attempt as it stands where the puzzle's answer begins."""
        return replace(self, actions=())

    @cached_property
    def _outcome(self) -> tuple[Position, list[Event]]:
        position, events = self.puzzle.position, list[Event]()
        for move in self.actions:
            assert isinstance(move, Move)
            position, events = position.after(move, reveal=False), [moved_event(position, move)]
        return position, events


class TouchAttempt(Attempt):
    """Its actions are the opponent's plays so far, then the call, then the proof."""

    @property
    def called(self) -> bool:
        return Touch(self.puzzle.seat) in self.actions

    @property
    def moves_made(self) -> int:
        """Only the moves of the proof are the player's."""
        return self.actions[::-1].index(Touch(self.puzzle.seat)) if self.called else 0

    @property
    def too_soon(self) -> bool:
        return any(isinstance(event, TouchFailed) for event in self.events)

    @cached_property
    def missed(self) -> Card:
        *preparing, last = self.puzzle.answer
        return self.before_answer().after(*preparing).position.cards(last.source)[-1]

    @property
    def next_shown(self) -> Play | None:
        """The opponent's next play."""
        left = self.puzzle.turn[len(self.actions) :]
        return left[0] if left and not self.called else None

    @property
    def solved(self) -> bool:
        return any(isinstance(event, TouchProved) for event in self.events)

    @cached_property
    def hand(self) -> Hand:
        return self._replayed[0]

    def way_on(self) -> Moves | Unsolved:
        return prove(self.hand.view())

    def before_answer(self) -> Self:
        return replace(self, actions=(*self.puzzle.turn, Touch(self.puzzle.seat)))

    @cached_property
    def _replayed(self) -> tuple[Hand, Position, list[Event]]:
        hand = Hand(self.puzzle.position)
        before, events = hand.position, list[Event]()
        for action in self.actions:
            before, events = hand.position, hand.push(action)
        return hand, before, events

    @cached_property
    def _outcome(self) -> tuple[Position, list[Event]]:
        hand, before, events = self._replayed
        if self.called and not hand.state.proof and isinstance(last := self.actions[-1], Move):
            # The engine has put the proof's cards back, but the player should see them lie.
            return before.after(last, reveal=False), events
        return hand.position, events


def begin(puzzle: Puzzle) -> Attempt:
    return TouchAttempt(puzzle) if puzzle.goal is Goal.TOUCH else Attempt(puzzle)
