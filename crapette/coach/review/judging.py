"""How a line compares with the coach's. No card that lay face down has any part in it."""

from typing import NamedTuple

from crapette.ai.network.network import UNIT
from crapette.coach.chances import chance_of
from crapette.coach.lines import EFFORT, Line, best_line, worth_after
from crapette.coach.review.decisions import Decision
from crapette.engine import View

WORTHLESS = UNIT // 4
"""A choice this far behind the coach's scores 0. It is in log-odds, so that a hand that is as good
as won or lost does not make every choice look right."""


class Judgement(NamedTuple):
    better: Line
    cost: float
    """The chance to win that the choice lost."""
    score: float
    """1 for a choice as good as the coach's, down to 0."""


def judge(decision: Decision, effort: int = EFFORT) -> Judgement:
    better = best_line(decision.view, effort)
    if better == decision.played:
        return Judgement(better, 0.0, 1.0)
    return compare(decision.view, better, decision.played, effort)


def compare(view: View, better: Line, played: Line, effort: int = EFFORT) -> Judgement:
    best, worth = worth_after(view, better, effort), worth_after(view, played, effort)
    best, rules = max(best, worth), view.position.rules
    cost = chance_of(best, rules) - chance_of(worth, rules)
    return Judgement(better, cost, max(0.0, 1 - (best - worth) / WORTHLESS))
