"""Values the tables of one search with a network, and counts the effort that this takes."""

from functools import lru_cache

from crapette.ai.network.facts import FactReader
from crapette.ai.network.network import UNIT, Network, Standings, network_for, worth_of
from crapette.ai.network.stage import TurnStage
from crapette.ai.network.stakes import takes_the_match
from crapette.ai.yielding import give_way
from crapette.engine import END, MatchScore, Position, Result, RuleSet
from crapette.engine.scoring import Ending, stalemate, win
from crapette.engine.stalemate import Progress

WON = 12 * UNIT
STALEMATE_WON = 8 * UNIT
_EACH_POINT = UNIT // 10
"""In a match, a point is worth a few more moves before going out."""
_MOST_REMEMBERED = 12_000


class Evaluator:
    def __init__(
        self, start: Position, network: Network | None = None, match: MatchScore | None = None
    ) -> None:
        """By default the network is Hard's. In a `match`, going out also counts by its points."""
        self._network = network or network_for(start.rules, start.players)
        self._reader = FactReader(start)
        self._match = match
        self._valued = _valued(self._network, start.rules)
        self.spent = 0
        """The effort so far. Each table counts once for each seat, as more seats take longer."""

    def standings(self, position: Position, progress: Progress, stage: TurnStage) -> Standings:
        give_way()
        self.spent += len(position.reserves)
        # The odds go by the cards unseen at the start, which the table alone may not tell.
        table = position[1:], stage, progress.idle_turns, self._reader.unseen
        if len(self._valued) >= _MOST_REMEMBERED:
            self._valued.clear()
        # Hashing a table is slow, so one look-up both finds its entry and makes a missing one.
        if not (standings := self._valued.setdefault(table, [])):
            facts = self._reader.read(position, stage, progress.idle_turns)
            standings[:] = self._network.standings(facts)
        return standings

    def after_ending(self, position: Position, progress: Progress) -> Standings:
        """The standings if the mover ended the turn here, still with the mover's first."""
        after, progress = position.after(END), progress.after_turn()
        if not progress.turns_left(after):
            return _at_end(position, stalemate(position, Ending.NO_PROGRESS), STALEMATE_WON)
        return for_last_mover(self.standings(after, progress, TurnStage.STARTING))

    def worth_of_stopping(self, position: Position, progress: Progress, stage: TurnStage) -> int:
        """The table's worth to the mover, if no more cards are moved on it."""
        if stage is TurnStage.TO_END:
            return worth_of(self.after_ending(position, progress))
        return worth_of(self.standings(position, progress, stage))

    def after_going_out(self, position: Position) -> tuple[Standings, bool]:
        """The standings when the mover is out, and whether a higher score would be no better."""
        result = win(position, position.mover)
        if not self._match:
            return _at_end(position, result, WON), True
        enough = takes_the_match(self._match, position.mover, result.points)
        return _at_end(position, result, WON + _EACH_POINT * result.points), enough


def _at_end(position: Position, result: Result, winners: int) -> Standings:
    seats = position.mover, *position.opponents(position.mover)
    return [winners * (seat == result.winner) for seat in seats]


@lru_cache(maxsize=2)
def _valued(network: Network, rules: RuleSet) -> dict[object, Standings]:
    """The standings found so far. Each search meets many of the last one's tables again."""
    return {}


def for_last_mover(standings: Standings) -> Standings:
    """The same standings, in the order of play from the seat that moved before."""
    return standings[-1:] + standings[:-1]
