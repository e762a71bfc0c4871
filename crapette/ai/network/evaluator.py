"""What the network makes of a table, at each of the places where a line can stop."""

from functools import lru_cache

from crapette.ai.network.features import FeatureReader, TurnStage
from crapette.ai.network.weights import UNIT, Network, network_for
from crapette.ai.network.wide_features import WideReader
from crapette.ai.yielding import give_way
from crapette.engine import END, Position, RuleSet
from crapette.engine.scoring import Ending, stalemate
from crapette.engine.stalemate import Progress

WON = 12 * UNIT
STALEMATE_WON = 8 * UNIT
_MOST_REMEMBERED = 12_000

Standings = list[int]
"""One for each seat, in the order of play from the mover."""


class Evaluator:
    def __init__(self, start: Position, network: Network | None = None) -> None:
        """By default the network is the narrow one."""
        network = network or network_for(start.rules, start.players)
        self.spent = 0
        """The seats valued so far: the measure of effort, as a table of three takes longer."""
        reader = (WideReader if network.wide else FeatureReader)(start)
        self._features, self._standings = reader.features, network.standings
        self._valued, self._unseen = _valued(network, start.rules), reader.unseen

    def standings(self, position: Position, progress: Progress, stage: TurnStage) -> Standings:
        give_way()
        self.spent += len(position.reserves)
        # The odds go by the cards unseen at the start, which the table alone may not tell.
        table = position[1:], stage, progress.idle_turns, self._unseen
        if not (standings := self._valued.get(table)):
            if len(self._valued) >= _MOST_REMEMBERED:
                self._valued.clear()
            features = self._features(position, stage, progress.idle_turns)
            standings = self._valued[table] = self._standings(features)
        return standings

    def after_ending(self, position: Position, progress: Progress) -> Standings:
        after, progress = position.after(END), progress.after_turn()
        if not progress.turns_left(after):
            return _stalemate(position)
        return for_last_mover(self.standings(after, progress, TurnStage.STARTING))


@lru_cache(maxsize=2)
def _valued(network: Network, rules: RuleSet) -> dict[object, Standings]:
    """Each search meets many of the last one's tables again."""
    return {}


def for_last_mover(standings: Standings) -> Standings:
    return standings[-1:] + standings[:-1]


def _stalemate(position: Position) -> Standings:
    winner = stalemate(position, Ending.NO_PROGRESS).winner
    seats = position.mover, *position.opponents(position.mover)
    return [STALEMATE_WON * (seat == winner) for seat in seats]
