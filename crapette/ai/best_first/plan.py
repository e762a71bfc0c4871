"""Hard and Master make a plan and follow it from one call to the next, from the view alone."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from crapette.ai.best_first.later_turns import Foresight, LaterTurns
from crapette.ai.best_first.ordering import one_thing_at_a_time, opening
from crapette.ai.best_first.points import SLOWED_AFTER, best_for_the_match, best_of_each_count
from crapette.ai.best_first.search import Effort, Search, Stop
from crapette.ai.best_first.waiting import turned_card_first, turns_at_once
from crapette.ai.network.evaluator import Evaluator
from crapette.ai.network.network import Network, worth_of
from crapette.ai.network.stage import stage_of
from crapette.engine import TURN, MatchScore, Move, Position, RuleSet, View
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import urgent_moves
from crapette.engine.stalemate import Progress


class Strength(NamedTuple):
    """The record of a level that searches best first."""

    effort: Effort
    """The effort for the search of the mover's own turn."""
    lines: int
    """How many of the best lines of that turn may be followed into later ones."""
    foresight: Foresight
    network: Callable[[RuleSet, int], Network]
    """Gives the network for a rule set and a number of seats."""


class Plan(NamedTuple):
    plays: tuple[Play, ...]
    """Moves between houses, and then one play of another kind."""
    worth: int


def planned_plays(view: View, strength: Strength) -> tuple[Play, ...]:
    """What is left of the plan made where the houses last began to be rearranged.

    If the moves since then are somebody else's, it is a new plan.
    """
    if len(urgent := urgent_moves(view.position)) == 1:
        return (urgent[0],)
    start, made = view.position, view.rearranged
    for source, target in reversed(made):
        start = start.after(Move(target, source))
    plan_from = partial(plays_from, progress=view.progress, strength=strength, match=view.match)
    plays = plan_from(start)
    if made:
        # If the moves made are not those of the best plan, that plan began by taking a move back,
        # and the second best was followed instead.
        second_choice = rearranges(plays[0]) and plays[0] != made[0]
    else:
        second_choice = view.moved_this_turn and plays[0] == view.taking_back
    if second_choice:
        plays = plan_from(start, avoided=plays[0])
    left = plays[len(made) :] if plays[: len(made)] == made else ()
    return left or plan_from(view.position, avoided=view.taking_back)


@lru_cache(maxsize=64)
def plays_from(
    position: Position,
    progress: Progress,
    strength: Strength,
    avoided: Play | None = None,
    match: MatchScore | None = None,
) -> tuple[Play, ...]:
    if turns_at_once(position):
        return (TURN,)
    return plan(position, progress, strength, avoided, match).plays


def plan(
    position: Position,
    progress: Progress,
    strength: Strength,
    avoided: Play | None = None,
    match: MatchScore | None = None,
) -> Plan:
    """The best plan. It begins with the `avoided` move only if there is no other way to go on."""
    network = strength.network(position.rules, position.players)
    evaluator = Evaluator(position, network, match)
    stops = Search(evaluator, position, progress, strength.effort, avoided).stops

    def plays(stop: Stop) -> tuple[Play, ...]:
        found = opening(position, turned_card_first(position, stop.plays()))
        ordered = one_thing_at_a_time(position, found)
        return found if ordered[0] == avoided else ordered

    def allowed(among: list[Stop]) -> Iterator[Stop]:
        return (stop for stop in among if not avoided or plays(stop)[0] != avoided)

    stops.sort(key=Stop.score, reverse=True)
    later_turns = LaterTurns(network, strength.foresight)
    contenders = [*islice(allowed(stops), strength.lines)] or stops[:1]
    line = later_turns.best_line(contenders, evaluator.spent)
    if match and progress.idle_turns >= SLOWED_AFTER:
        line = best_for_the_match(line, allowed(best_of_each_count(stops)), later_turns, match)
    return Plan(plays(line.stop), worth_of(line.standings))


def gain(progress: Progress, strength: Strength, before: Position, after: Position) -> int:
    """How much better the mover stands by stopping at the second table than at the first."""
    evaluator = Evaluator(before, strength.network(before.rules, before.players))

    def worth(position: Position) -> int:
        return evaluator.worth_of_stopping(position, progress, stage_of(position))

    return worth(after) - worth(before)
