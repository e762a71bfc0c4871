"""Follows the best lines into the turns after this one, always deepening the one that leads.

Late in a hand nearly every card is remembered, and one long turn often decides it. The network
cannot see that coming, but a search of the turns in between can.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from crapette.ai.best_first.guessing import with_card_guessed
from crapette.ai.best_first.search import Effort, Search, Stop
from crapette.ai.network.evaluator import Evaluator, for_last_mover
from crapette.ai.network.network import Network, Standings, worth_of
from crapette.ai.network.stage import TurnStage, stage_of
from crapette.engine import END, TURN, Position
from crapette.engine.stalemate import Progress

_LINES_KEPT = 8
_TRUST, _TRUST_IN_GUESS = 9, 5
"""How far a line's standings move towards what the next search finds, in tenths."""


class Foresight(NamedTuple):
    """How far a level looks into later turns."""

    turns: int
    """How many searches may follow each other. Each covers one turn, or the rest of one."""
    most: int
    """The effort in all, this turn's included, after which no further search is begun."""
    each: Effort
    """The effort for each of those searches."""
    guesses_among: int
    """An unseen card is guessed if at most this many are possible. Otherwise it ends the line."""


@dataclass(slots=True)
class FollowedLine:
    stop: Stop
    standings: Standings
    """The stop's standings, corrected by what the later searches have found."""
    score: int
    next_lines: list["FollowedLine"] = field(default_factory=list)
    trust: int = 10

    def best_next(self) -> "FollowedLine | None":
        return _leading(self.next_lines) if self.next_lines else None

    def corrected(self, first: int, later: int) -> int:
        """A value of the stop, moved towards the one that the next search found."""
        return first + (later - first) * self.trust // 10


class LaterTurns(NamedTuple):
    network: Network
    foresight: Foresight

    def best_line(self, stops: list[Stop], spent: int) -> FollowedLine:
        """The best of the stops when what would follow is counted."""
        lines = _lines(stops)
        return self._follow(lines, self.foresight.most - spent if len(lines) > 1 else 0)

    def followed(self, stop: Stop, effort: int) -> FollowedLine:
        return self._follow(_lines([stop]), effort)

    def _follow(self, lines: list[FollowedLine], effort: int) -> FollowedLine:
        while effort > 0 and (spent := self._deepen(_leading(lines), self.foresight.turns)):
            effort -= spent
        return _leading(lines)

    def _deepen(self, line: FollowedLine, turns: int) -> int:
        """Makes one more search at the line's end. Returns its effort, or 0 if there is none."""
        stop, (network, foresight) = line.stop, self
        if line.next_lines:
            spent = self._deepen(_leading(line.next_lines), turns - 1)
        elif turns and (following := _following(stop, foresight.guesses_among)):
            position, progress, line.trust = following
            stops, spent = searched(position, progress, network, foresight.each)
            line.next_lines = _lines(stops)
        else:
            return 0
        found = _leading(line.next_lines).standings
        if stop.then is END:
            found = for_last_mover(found)
        line.standings = [*map(line.corrected, stop.standings, found)]
        line.score = stop.score() + worth_of(line.standings) - stop.worth
        return spent


def _lines(stops: list[Stop]) -> list[FollowedLine]:
    return [FollowedLine(stop, stop.standings, stop.score()) for stop in stops]


def _leading(lines: list[FollowedLine]) -> FollowedLine:
    return max(lines, key=lambda line: line.score)


def _following(stop: Stop, guesses_among: int) -> tuple[Position, Progress, int] | None:
    """Where the next search would start, and how far to trust it. None if the line ends here."""
    position, progress = stop.node.position, stop.node.progress
    if stop.goes_out():
        return None
    if stop.then is END:
        position, progress = position.after(END), progress.after_turn()
        return (position, progress, _TRUST) if progress.turns_left(position) else None
    if stop.then is TURN:
        position = position.after(TURN)
    elif stage_of(position) is not TurnStage.AWAITING:
        return position, progress, 10
    if not (guess := with_card_guessed(position, guesses_among)):
        return None
    return guess.position, progress, 10 if guess.certain else _TRUST_IN_GUESS


@lru_cache(maxsize=256)
def searched(
    position: Position, progress: Progress, network: Network, effort: Effort
) -> tuple[list[Stop], int]:
    """A turn's best stops and the effort spent. Cached, as many plans look into the same turn."""
    evaluator = Evaluator(position, network)
    stops = nlargest(_LINES_KEPT, Search(evaluator, position, progress, effort).stops, Stop.score)
    return [stop.without_its_way() for stop in stops], max(1, evaluator.spent)
