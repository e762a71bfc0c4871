"""In a match, gives up the best line for the hand if another is clearly better for the match.

The search itself goes by the hand. If it went by the predicted score, it would seek out the tables
whose score is overrated, and give up hands for points that never come.
"""

from collections.abc import Iterable

from crapette.ai.best_first.later_turns import FollowedLine, LaterTurns
from crapette.ai.best_first.search import Stop
from crapette.ai.network.match_evaluator import MatchEvaluator, match_evaluator
from crapette.ai.network.stage import TurnStage, stage_of
from crapette.engine import END, MatchScore

SLOWED_AFTER = 4
"""Turns without progress after which points may decide. Before that, no gain has been measured."""
_EFFORT_DIVISOR = 4
"""The rival line is followed with a quarter of the effort for later turns."""


def best_of_each_count(stops: list[Stop]) -> list[Stop]:
    """Of stops that are sorted best first, those that differ in more than their houses."""
    firsts: dict[object, Stop] = {}
    for stop in stops:
        position = stop.node.position
        piles = position.reserves + position.hands + position.wastes
        firsts.setdefault((*map(len, piles), stop.node.progress, stop.then), stop)
    return [*firsts.values()]


def best_for_the_match(
    line: FollowedLine, rivals: Iterable[Stop], later_turns: LaterTurns, match: MatchScore
) -> FollowedLine:
    """`line` is the best for the hand. The first rival is the one that looked best at first."""
    network, foresight = later_turns
    position = line.stop.node.position
    evaluator = match_evaluator(network, position.rules, match)
    if not evaluator or line.stop.goes_out():
        return line
    seat, is_clear = position.mover, evaluator.stakes.is_clear_gain
    chances = [(_at_stop(evaluator, seat, stop), stop) for stop in rivals]
    if not chances:
        return line
    most, rival = max(chances, key=lambda pair: pair[0])
    # The later turns have overruled a rival that only looks better for the hand.
    if not is_clear(seat, most - max(chances[0][0], _at_stop(evaluator, seat, line.stop))):
        return line
    other = later_turns.followed(rival, foresight.most // _EFFORT_DIVISOR)
    gain = _along(evaluator, seat, other) - _along(evaluator, seat, line)
    return other if is_clear(seat, gain) else line


def _at_stop(evaluator: MatchEvaluator, seat: int, stop: Stop) -> int:
    position, progress = stop.node.position, stop.node.progress
    if stop.then is END:
        return evaluator.chance(
            seat, position.after(END), progress.after_turn(), TurnStage.STARTING
        )
    return evaluator.chance(seat, position, progress, stage_of(position))


def _along(evaluator: MatchEvaluator, seat: int, line: FollowedLine) -> int:
    """The seat's chance of the match at the line's stop, corrected by what would follow."""
    chance, following = _at_stop(evaluator, seat, line.stop), line.best_next()
    return line.corrected(chance, _along(evaluator, seat, following)) if following else chance
