"""Who supplies a game's actions when no click does: a computer, or a person's aids."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Concatenate, Generic, ParamSpec, Protocol, TypeVar

from crapette.ai import Level
from crapette.engine import ASSIST, UNDO, Action, View
from crapette.engine.actions import Play
from crapette.play import computer_touch
from crapette.play.aids import Aids
from crapette.play.computer_plays import next_plays
from crapette.play.game import Game
from crapette.ui.app.thinker import Thinker

P = ParamSpec("P")
T = TypeVar("T")


class Seat(Protocol):
    @property
    def acting(self) -> bool:
        """Whether the seat will supply the next action, so that no input is awaited."""

    def choice(self) -> Sequence[Action]:
        """The next action, or all the moves of a run. It is empty while the seat is thinking."""


class Question(Generic[P, T]):
    """Something to work out about the table as it stands: once, and in the background."""

    def __init__(
        self, game: Game, thinker: Thinker, question: Callable[Concatenate[View, P], T]
    ) -> None:
        self._game, self._thinker, self._question = game, thinker, question
        self._asked: tuple[int, Future[T]] | None = None

    def answer(self, *more: P.args, **named: P.kwargs) -> Future[T]:
        hand = self._game.hand
        if self._asked is None or self._asked[0] != len(hand.log):
            view = hand.view(self._game.match.score)
            problem = partial(self._question, view, *more, **named)
            self._asked = len(hand.log), self._thinker.think(problem)
        return self._asked[1]


class ComputerSeat:
    def __init__(self, game: Game, thinker: Thinker, level: Level, *, plays: bool = True) -> None:
        """Unless `plays` is set, the computer only proves its calls of Touch."""
        self._game, self._level, self._plays = game, level, plays
        self._choice = Question(game, thinker, next_plays)

    @property
    def acting(self) -> bool:
        return self._plays or self._game.proving

    def choice(self) -> Sequence[Action]:
        if not self.acting:
            return ()
        game = self._game
        answer = self._choice.answer(self._level, computer_touch.oversight(game.hand, game.setup))
        return answer.result() if answer.done() else ()


class PersonSeat:
    """The seat of the people at this screen. It makes the plays that their aids cover."""

    def __init__(self, game: Game, aids: Callable[[], Aids]) -> None:
        self._game, self.aids = game, aids
        self._aided: tuple[object, Play | None] = None, None

    @property
    def acting(self) -> bool:
        return self.aided_play is not None

    @property
    def aided_play(self) -> Play | None:
        game, hand, aids = self._game, self._game.hand, self.aids()
        if self._aided[0] != (len(hand.log), aids):
            # A play that has been taken back must not make itself again.
            undone = next((a for a in reversed(hand.log) if a is not ASSIST), None) is UNDO
            mine = game.actor in game.setup.here and not (undone or game.proving or hand.result)
            self._aided = (len(hand.log), aids), aids.play(hand.position) if mine else None
        return self._aided[1]

    def choice(self) -> Sequence[Action]:
        return [play] if (play := self.aided_play) else ()
