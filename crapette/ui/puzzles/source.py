"""A puzzle, as a source for the table. It is no `Game`, so nothing of it is saved as a hand."""

from concurrent.futures import Future
from enum import Enum, auto

from crapette.coach.puzzles.attempt import Attempt, TouchAttempt, begin
from crapette.coach.puzzles.puzzle import Moves, Puzzle
from crapette.coach.puzzles.solving import Unsolved
from crapette.engine import END, FOUNDATIONS, TURN, UNDO, Action, Kind, Move, Touch
from crapette.engine.events import CardMoved, Undone
from crapette.engine.runs import Run
from crapette.play import daily
from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.table.carrying import moves_of
from crapette.ui.table.source import (
    ActionTaken,
    Command,
    News,
    NewsQueue,
    Request,
    RequestRefused,
    TableView,
)
from crapette.ui.text import naming, refusal_words
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing


class PuzzleStage(Enum):
    READY = auto()
    """The opponent's turn has not begun."""
    WATCHING = auto()
    TOO_SOON = auto()
    SOLVING = auto()
    STUCK = auto()
    SOLVED = auto()
    ANSWER = auto()
    ANSWERED = auto()


class PuzzleSource:
    def __init__(
        self, app: App, puzzle: Puzzle, setup: Setup, heading: str, *, of_the_day: bool = False
    ) -> None:
        self.app, self.puzzle, self.setup = app, puzzle, setup
        self._heading, self._of_the_day = heading, of_the_day
        self._day = daily.today()
        self.stars = 0
        """What the attempt earned, once it is solved."""
        self._news = NewsQueue()
        self.attempt = begin(puzzle)
        self.hints = 0
        """How many hints have been asked for in this position."""
        self._wait: float | None = None
        """The seconds until the opponent's next play, once their turn has begun."""
        self.restart()

    @property
    def way_on(self) -> Moves | Unsolved | None:
        """The moves that solve the puzzle from here, or None while they are looked for."""
        return self._search.result() if self._search and self._search.done() else None

    @property
    def stage(self) -> PuzzleStage:
        attempt = self.attempt
        if self._answering:
            return PuzzleStage.ANSWERED if attempt.solved else PuzzleStage.ANSWER
        if isinstance(attempt, TouchAttempt) and not attempt.called:
            return PuzzleStage.READY if self._wait is None else PuzzleStage.WATCHING
        if isinstance(attempt, TouchAttempt) and attempt.too_soon:
            return PuzzleStage.TOO_SOON
        if attempt.solved:
            return PuzzleStage.SOLVED
        return PuzzleStage.STUCK if self._stuck else PuzzleStage.SOLVING

    @property
    def answer_shown(self) -> int:
        """How many of the answer's moves have been shown."""
        return len(self._earlier)

    @property
    def pointed(self) -> Move | None:
        if self.stage is PuzzleStage.ANSWER:
            return self.puzzle.answer[self.answer_shown]
        way = self.way_on
        wanted = self.stage is PuzzleStage.SOLVING and self.hints > 1
        return way[0] if wanted and isinstance(way, tuple) else None

    @property
    def may_undo(self) -> bool:
        return bool(self._earlier) and self.stage is not PuzzleStage.SOLVED

    @property
    def may_call(self) -> bool:
        return self.stage is PuzzleStage.WATCHING and bool(self.attempt.actions)

    @property
    def may_hint(self) -> bool:
        return self.stage in (PuzzleStage.READY, PuzzleStage.WATCHING, PuzzleStage.SOLVING)

    def take_news(self) -> list[News]:
        return self._news.take()

    def view(self) -> TableView:
        attempt, stage, pointed = self.attempt, self.stage, self.pointed
        moved = [event for event in attempt.events if isinstance(event, CardMoved)]
        proving = isinstance(attempt, TouchAttempt) and attempt.called and not attempt.too_soon
        usual = timing.SPEEDS[self.app.settings.speed]
        return TableView(
            attempt.position,
            actor=self.puzzle.seat if proving else attempt.position.mover,
            proving=proving,
            trail=moved if stage in (PuzzleStage.WATCHING, PuzzleStage.ANSWERED) else (),
            pointed=pointed,
            line=[pointed] if pointed else (),
            seated=True,
            my_move=stage in (PuzzleStage.SOLVING, PuzzleStage.ANSWER),
            names=[naming.player_name(self.setup, seat) for seat in range(len(self.setup.players))],
            heading=self._heading,
            # However fast the game is set to go, these moves are for following.
            speed=usual if stage is PuzzleStage.SOLVING else min(usual, timing.SPEEDS["normal"]),
            busy=self._showing or (self._search is not None and not self._judged),
        )

    def request(self, request: Request) -> None:
        if request is Command.MENU:
            self.app.close()
        elif request is Command.AGAIN:
            self.restart()
        elif request is Command.HINT and self.may_hint:
            self.hints += 1
            self._note_hint()
        elif request is UNDO and self.may_undo:
            self._go_back(self._earlier.pop())
        elif isinstance(request, Touch) and self.may_call:
            self._take(request)
        elif not self.view().my_move:
            return
        elif isinstance(request, Move | Run):
            self._move(request)
        elif request in (TURN, END):
            self._refuse(_("No card is turned in a puzzle: all you need lies face up."), request)

    def update(self, seconds: float) -> None:
        attempt = self.attempt
        if self._wait is not None and isinstance(attempt, TouchAttempt):
            self._wait -= seconds * self.view().speed
            if self._wait <= 0 and (play := attempt.next_shown):
                hints, self._wait = self.hints, timing.PUZZLE_STEP
                self._take(play)
                self.hints = hints
        self._judged = self.way_on is not None
        self._stuck = self.way_on is Unsolved.IMPOSSIBLE

    def restart(self) -> None:
        self._answering = False
        self._wait = None
        self._earlier: list[Attempt] = []
        self._go_back(begin(self.puzzle))

    def watch(self) -> None:
        self._wait = timing.REWIND

    def show_answer(self) -> None:
        self._note_hint()
        self._answering, self._wait, self._earlier = True, None, []
        self._go_back(self.attempt.before_answer())

    def next_of_answer(self) -> None:
        if pointed := self.pointed:
            self._move(pointed)

    @property
    def _showing(self) -> bool:
        attempt = self.attempt
        has_more = isinstance(attempt, TouchAttempt) and attempt.next_shown is not None
        return has_more and self.stage is PuzzleStage.WATCHING

    def _move(self, request: Move | Run) -> None:
        before = self.attempt
        proving = isinstance(before, TouchAttempt)
        if isinstance(request, Run):
            moves = moves_of(request, before.position, self._news, proving=proving)
        else:
            moves = [request]
        if self._answering and list(map(_plain, moves)) != [self.pointed]:
            self._refuse(_("The answer goes on with the marked move."), request)
        elif moves and (refusal := before.refusal(moves[0])):
            why = refusal_words.why_not_here(refusal, before.position, proving, moves[0])
            self._refuse(why, request)
        elif moves:
            self._earlier.append(before)
            for move in moves:
                self._take(_plain(move))
            if self.stage is PuzzleStage.SOLVED:
                self._note_solved()

    def _note_hint(self) -> None:
        """It is stored, since starting again or leaving does not make the player forget it."""
        self.app.store.puzzles.note_hint(self.puzzle.id, self._day)

    def _note_solved(self) -> None:
        kept, puzzle = self.app.store.puzzles, self.puzzle.id
        self.stars = self.attempt.stars(hinted=kept.had_hint(puzzle, self._day))
        kept.solve(puzzle, self._day, self.stars, daily=self._of_the_day)

    def _take(self, action: Action) -> None:
        self._reach(self.attempt.after(action))
        # What is said of a proved call, or of a failed one, is about a hand that goes on.
        ended = self.stage in (PuzzleStage.SOLVED, PuzzleStage.ANSWERED, PuzzleStage.TOO_SOON)
        events = [e for e in self.attempt.events if isinstance(e, CardMoved) or not ended]
        self._news.append(ActionTaken(action, events))

    def _go_back(self, attempt: Attempt) -> None:
        if self.attempt.actions:
            self._news.append(ActionTaken(UNDO, [Undone()]))
        self._reach(attempt)

    def _reach(self, attempt: Attempt) -> None:
        self.attempt, self.hints = attempt, 0
        self._stuck = self._judged = False
        self._search: Future[Moves | Unsolved] | None = None
        if self.stage is PuzzleStage.SOLVING:
            self._search = self.app.thinker.think(attempt.way_on)

    def _refuse(self, why: str, request: Request) -> None:
        self._news.append(RequestRefused(why, request))


def _plain(move: Move) -> Move:
    return Move(move.source, FOUNDATIONS) if move.target.kind is Kind.FOUNDATION else move
