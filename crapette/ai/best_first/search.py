"""Hard's and Master's search: best first through the turn, and every card that they remember."""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from math import inf
from typing import NamedTuple

from crapette.ai.best_first.steps import TURN_STEP, SearchStep, forced_steps, free_steps
from crapette.ai.network.evaluator import Evaluator
from crapette.ai.network.network import UNIT, Standings, worth_of
from crapette.ai.network.stage import TurnStage, stage_of
from crapette.engine import END, FOUNDATIONS, TURN, UNSEEN, Kind, Move, Position
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import owed_before_turning, urgent_moves
from crapette.engine.stalemate import Progress

_MOST_TABLES = 5000
"""After this many tables, required plays are tried in one order only, to bound the time."""
_MOVE_COST = UNIT * 15 // 1000
"""A move from a house must gain this, about 0.4% of the chance to win, or it is not made."""
_SHORT_LINE, _LONG_LINE_MOVES = 4, 2
"""After `_SHORT_LINE` moves between houses in a row, each costs `_LONG_LINE_MOVES` more."""
_GAIN_IN_MOVES = 3
"""With a card turned, each play of a card earns this many moves: a play put off may be lost."""
_DETOUR_COST, _DETOUR_COST_IN_RUSH = UNIT * 3 // 100, UNIT * 30 // 100
"""How much each move lowers a line's place in the queue of lines to search."""
_AWAITING, _TO_TURN, _TO_END = TurnStage.AWAITING, TurnStage.TO_TURN, TurnStage.TO_END


class Effort(NamedTuple):
    """The limits of a search, in the unit of `Evaluator.spent`."""

    most: int
    """No further table is searched from once this much is spent."""
    patience: int = 0
    """The search also stops once it has spent this much without finding a better line."""
    rush: int = 0
    """The patience for a first look, which follows whatever rids the mover of the most cards.
    That finds a long run of plays, where the best-looking lines would only arrange the houses."""


@dataclass(slots=True)
class _Node:
    position: Position
    progress: Progress
    key: int = 0
    parent: "_Node | None" = None
    step: SearchStep | None = None
    moves: int = 0
    """The moves that the player must sit through, less an allowance for cards played."""
    gained: bool = False
    """Whether the way here did more than rearrange the houses."""
    in_a_row: int = 0
    """How many moves between houses the way here ends with."""

    def may_turn(self) -> bool:
        """Whether no duty is open, and none was closed merely by rearranging the houses."""
        start = self
        while start.in_a_row and start.parent:
            start = start.parent
        if start is not self and owed_before_turning(start.position):
            return False
        return not owed_before_turning(self.position)


class Stop(NamedTuple):
    """A table at which a line can stop. `then` is the `turn` or `end` made there, if any."""

    worth: int
    standings: Standings
    node: _Node
    then: Play | None = None

    def score(self) -> int:
        return self.worth - _MOVE_COST * self.node.moves

    def goes_out(self) -> bool:
        position = self.node.position
        return self.node.gained and not position.cards_left(position.mover)

    def without_its_way(self) -> "Stop":
        """A copy that is cheap to cache, as it does not hold the tables on the way here."""
        node = self.node
        return self._replace(
            node=_Node(node.position, node.progress, moves=node.moves, gained=node.gained)
        )

    def plays(self) -> list[Play]:
        plays, node = [self.then] if self.then else [], self.node
        while node.parent and node.step:
            plays[:0] = node.step.plays(node.parent.position)
            node = node.parent
        return plays


class Search:
    def __init__(
        self,
        evaluator: Evaluator,
        start: Position,
        progress: Progress,
        effort: Effort,
        avoided: Play | None = None,
    ) -> None:
        """No line begins with the `avoided` move, unless a duty leaves no other."""
        self.stops: list[Stop] = []
        self._evaluator, self._avoided = evaluator, avoided
        self._found = {0}
        self._frontier: list[tuple[int, int, TurnStage, Stop]] = []
        self._enough, self._rushing = False, effort.rush > 0
        self._gain = _GAIN_IN_MOVES if start.turned else 0
        self._best = self._most_promising = -inf
        self._improved = evaluator.spent
        self._reach(_Node(start, progress))
        limit = evaluator.spent + effort.most
        if effort.rush:
            self._go_on(limit, effort.rush)
        if effort.rush and effort.patience:
            self._slow_down()
        if effort.patience:
            self._go_on(limit, effort.patience)
        # A line that the effort cut short is still a way forward, once it has gained something.
        self.stops += [stop for *_, stop in self._frontier if stop.node.gained]
        # Whoever can go out does, rather than risk the hand for more points in a later turn.
        self.stops = [*filter(Stop.goes_out, self.stops)] or self.stops
        if not self.stops:
            self._follow_duty(start, progress)

    def _go_on(self, limit: int, patience: int) -> None:
        while (
            self._frontier
            and not self._enough
            and self._evaluator.spent < min(limit, self._improved + patience)
        ):
            _, _, stage, stop = heappop(self._frontier)
            self._expand(stage, stop.node)

    def _slow_down(self) -> None:
        """After the rush, lines are taken up by their worth alone."""
        self._rushing, self._improved = False, self._evaluator.spent
        self._most_promising = max((stop.score() for *_, stop in self._frontier), default=-inf)
        self._frontier = [
            (_DETOUR_COST * stop.node.moves - stop.worth, number, stage, stop)
            for _, number, stage, stop in self._frontier
        ]
        heapify(self._frontier)

    def _follow_duty(self, start: Position, progress: Progress) -> None:
        """Takes the duty's own way to an owed play that the search did not reach."""
        debt, node = owed_before_turning(start), _Node(start, progress)
        assert debt
        *preparing, play = debt.ways[0]
        for move in preparing:
            node = _Node(
                node.position.after(move), progress, parent=node, step=SearchStep(move, 1, 0)
            )
        standings = self._evaluator.standings(node.position, progress, stage_of(node.position))
        self.stops.append(Stop(worth_of(standings), standings, node, play))

    def _expand(self, stage: TurnStage, node: _Node) -> None:
        position = node.position
        if stage is _TO_END and not owed_before_turning(position):
            standings = self._evaluator.after_ending(position, node.progress)
            self._stop(Stop(worth_of(standings), standings, node, END))
        for step in free_steps(position, node.key, self._found):
            if node.parent or not self._avoided or step.plays(position)[0] != self._avoided:
                self._follow(node, step)
        if stage is _TO_TURN and position.next_card() != UNSEEN and node.may_turn():
            self._follow(node, TURN_STEP)

    def _follow(self, node: _Node, step: SearchStep) -> None:
        key, play, progress, moves = node.key + step.change, step.play, node.progress, node.moves
        if key in self._found:
            return
        self._found.add(key)
        position, gained, in_a_row = step.after(node.position), True, 0
        if rearranges(play):
            gained, in_a_row = node.gained, node.in_a_row + step.moves
            moves += step.moves
            if in_a_row > _SHORT_LINE:
                moves += _LONG_LINE_MOVES * min(step.moves, in_a_row - _SHORT_LINE)
        elif isinstance(play, Move):
            progress = progress.after_move(position, play)
            moves += play.source.kind is Kind.HOUSE and play.target != FOUNDATIONS
            moves -= self._gain
        self._reach(_Node(position, progress, key, node, step, moves, gained, in_a_row))

    def _reach(self, node: _Node) -> None:
        position = node.position
        if node.gained and not position.cards_left(position.mover):
            standings, enough = self._evaluator.after_going_out(position)
            self._enough |= enough
            self._stop(Stop(worth_of(standings), standings, node))
            return
        stage = stage_of(position)
        if stage is not _AWAITING and (urgent := urgent_moves(position)):
            steps = forced_steps(position, urgent)
            for step in steps if len(self._found) < _MOST_TABLES else steps[:1]:
                self._follow(node, step)
            return
        standings = self._evaluator.standings(position, node.progress, stage)
        stop = Stop(worth_of(standings), standings, node)
        burden = UNIT * position.cards_left(position.mover) if self._rushing else 0
        if (promise := stop.score() - burden) > self._most_promising:
            self._most_promising, self._improved = promise, self._evaluator.spent
        if stage is _AWAITING:
            self._stop(stop)
            return
        if stage is _TO_TURN and position.next_card() == UNSEEN and node.may_turn():
            self._stop(Stop(stop.worth, standings, node, TURN))
        detour = (_DETOUR_COST_IN_RUSH if self._rushing else _DETOUR_COST) * node.moves
        heappush(self._frontier, (burden + detour - stop.worth, len(self._found), stage, stop))

    def _stop(self, stop: Stop) -> None:
        self.stops.append(stop)
        if (score := stop.score()) > self._best:
            self._best, self._improved = score, self._evaluator.spent
