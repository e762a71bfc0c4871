"""Values a table by a seat's chance of the match, from the network's odds and scores."""

from functools import lru_cache

from crapette.ai.network.facts import FactReader
from crapette.ai.network.network import Network
from crapette.ai.network.score import Scorer
from crapette.ai.network.stage import TurnStage
from crapette.ai.network.stakes import Stakes
from crapette.engine import MatchScore, Position, RuleSet
from crapette.engine.scoring import Ending, stalemate, win
from crapette.engine.stalemate import Progress


class MatchEvaluator:
    def __init__(self, network: Network, scorer: Scorer, match: MatchScore) -> None:
        self._network, self._scorer = network, scorer
        self.stakes = Stakes(match, scorer.usual)

    def chance(self, seat: int, position: Position, progress: Progress, stage: TurnStage) -> int:
        if not position.cards_left(position.mover):
            result = win(position, position.mover)
        elif stage is TurnStage.STARTING and not progress.turns_left(position):
            result = stalemate(position, Ending.NO_PROGRESS)
        else:
            facts = FactReader(position).read(position, stage, progress.idle_turns)
            hand, inputs = self._network.standings_and_score_inputs(facts)
            return self.stakes.of_table(seat, position.mover, hand, self._scorer.scores(inputs))
        return self.stakes.of_result(seat, result.winner, result.points)


@lru_cache(maxsize=8)
def match_evaluator(network: Network, rules: RuleSet, match: MatchScore) -> MatchEvaluator | None:
    if not network.score:
        return None
    return MatchEvaluator(network, Scorer(network.score, rules.bonus), match)
