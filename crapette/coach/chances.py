"""Each seat's chance to win, and how much a card that turns up changes it."""

import math

from crapette.ai.best_first.guessing import showing, unseen_cards
from crapette.ai.best_first.waiting import plays_wait
from crapette.ai.network.evaluator import WON, Evaluator
from crapette.ai.network.network import UNIT, Standings
from crapette.ai.network.stage import TurnStage, stage_of
from crapette.ai.short_race import is_short_race
from crapette.coach.lines import best_stop
from crapette.engine import END, UNSEEN, Card, Kind, Move, Position, Result, RuleSet, View
from crapette.engine.actions import Play
from crapette.engine.duties import urgent_moves
from crapette.engine.stalemate import Progress

Chances = tuple[float, ...]
"""Each seat's chance to win. They add up to 1, since a tie counts as an even share."""

_EFFORT = 200


def trust(rules: RuleSet) -> float:
    """What the network's log-odds are multiplied by to match results.

    `python -m tests.benchmarks.coach --fit --rules RULES` finds it.
    """
    if is_short_race(rules):
        return 0.7
    return 1.25 if rules.take_from_every_house else 1.2


def chance_of(worth: int, rules: RuleSet) -> float:
    return 1 / (1 + math.exp(-worth / UNIT * trust(rules)))


def chances_at_start(view: View) -> Chances:
    """The chances as a turn begins."""
    position, progress, *_ = view
    return _by_seat(position, Evaluator(position).standings(position, progress, TurnStage.STARTING))


def chances_after(view: View, last: Play) -> Chances:
    """The chances after a line's last play, before anybody sees the card that it turns up."""
    position, progress, *_ = view
    evaluator = Evaluator(position)
    if last is END:
        return _by_seat(position, evaluator.after_ending(position, progress))
    if isinstance(last, Move):
        position = position.after(last)
        progress = progress.after_move(position, last)
    elif plays_wait(position.rules):
        # The network knows only tables on which the plays that are waiting have been made.
        return _by_seat(position, best_stop(position, progress, _EFFORT).standings)
    return _by_seat(position, _standings(evaluator, position, progress))


def shares(result: Result) -> Chances:
    """What a result gives each seat. Those who draw share the hand."""
    seats = range(len(result.holdings))
    if result.winner is not None:
        return tuple(float(seat == result.winner) for seat in seats)
    lowest = min(holding.points for holding in result.holdings)
    tied = [holding.points == lowest for holding in result.holdings]
    return tuple(one / sum(tied) for one in tied)


def luck(view: View, play: Play, card: Card) -> Chances:
    """What the card that this play turns up gives each seat, against the mean of all it could be.

    So luck averages zero whatever the valuation. A card that has been seen before brings none.
    """
    start, seat = view.position, view.position.mover
    position, progress = start.after(play), view.progress
    if isinstance(play, Move):
        progress = progress.after_move(position, play)
    if (position.reserves if isinstance(play, Move) else position.wastes)[seat][-1] != UNSEEN:
        return (0.0,) * start.players
    evaluator, outcomes = Evaluator(start), {}
    for other in unseen_cards(start, seat):
        shown = showing(position, other)
        outcomes[other] = _by_seat(shown, _after_required_plays(evaluator, shown, progress))
    means = (sum(column) / len(outcomes) for column in zip(*outcomes.values(), strict=True))
    return tuple(chance - mean for chance, mean in zip(outcomes[card], means, strict=True))


def _after_required_plays(
    evaluator: Evaluator, position: Position, progress: Progress
) -> Standings:
    """The standings once the owed cards are played, since no network learns tables before that."""
    while stage_of(position) is not TurnStage.AWAITING and (urgent := urgent_moves(position)):
        move = min(urgent, key=lambda move: move.source.kind is Kind.RESERVE)
        position = position.after(move)
        progress = progress.after_move(position, move)
    return _standings(evaluator, position, progress)


def _standings(evaluator: Evaluator, position: Position, progress: Progress) -> Standings:
    if not position.cards_left(position.mover):
        return [WON] + [0] * (position.players - 1)
    return evaluator.standings(position, progress, stage_of(position))


def _by_seat(position: Position, standings: Standings) -> Chances:
    scale, best = trust(position.rules) / UNIT, max(standings)
    odds = [math.exp((standing - best) * scale) for standing in standings]
    return tuple(odds[seat - position.mover] / sum(odds) for seat in range(position.players))
