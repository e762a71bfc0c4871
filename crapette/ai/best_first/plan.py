"""Hard and Master make a plan and follow it from one call to the next, from the view alone."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from crapette.ai.best_first.later_turns import Foresight, best_stop
from crapette.ai.best_first.ordering import one_thing_at_a_time, opening
from crapette.ai.best_first.search import Effort, Search, Stop
from crapette.ai.best_first.waiting import turned_card_first, turns_at_once
from crapette.ai.network.evaluator import Evaluator
from crapette.ai.network.weights import network_for
from crapette.engine import TURN, Move, Position, View
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import urgent_moves
from crapette.engine.stalemate import Progress


class Strength(NamedTuple):
    effort: Effort
    """For the mover's own turn."""
    lines: int
    """How many of the best lines of that turn may be followed into later ones."""
    foresight: Foresight
    wide: bool = False
    """Whether it has the wide network, where there is one."""


HARD = Strength(
    effort=Effort(most=2400, patience=600, rush=200),
    lines=16,
    foresight=Foresight(turns=8, most=2400, each=Effort(most=1200, rush=160), guesses_among=1),
)
MASTER = Strength(
    effort=Effort(most=3000, patience=1200, rush=200),
    lines=40,
    foresight=Foresight(turns=12, most=8000, each=Effort(most=2000, rush=200), guesses_among=8),
    wide=True,
)


class Plan(NamedTuple):
    plays: tuple[Play, ...]
    """Moves between houses, and then one play of another kind."""
    worth: int


def planned_plays(view: View, strength: Strength = HARD) -> tuple[Play, ...]:
    """What is left of the plan made where the houses last began to be rearranged.

    If the moves since then are somebody else's, it is a new plan.
    """
    if len(urgent := urgent_moves(view.position)) == 1:
        return (urgent[0],)
    start, made = view.position, view.rearranged
    for source, target in reversed(made):
        start = start.after(Move(target, source))
    plays = plays_from(start, view.progress, strength)
    if made:
        # The view no longer says what a plan under way had to avoid. It was the first choice.
        second_choice = rearranges(plays[0]) and plays[0] != made[0]
    else:
        second_choice = view.moved_this_turn and plays[0] == view.taking_back
    if second_choice:
        plays = plays_from(start, view.progress, strength, plays[0])
    left = plays[len(made) :] if plays[: len(made)] == made else ()
    return left or plays_from(view.position, view.progress, strength, view.taking_back)


@lru_cache(maxsize=64)
def plays_from(
    position: Position, progress: Progress, strength: Strength, avoided: Play | None = None
) -> tuple[Play, ...]:
    return (TURN,) if turns_at_once(position) else plan(position, progress, strength, avoided).plays


def plan(
    position: Position, progress: Progress, strength: Strength = HARD, avoided: Play | None = None
) -> Plan:
    """It begins with the `avoided` move only if it finds no other way to go on."""
    network = network_for(position.rules, position.players, wide=strength.wide)
    evaluator = Evaluator(position, network)
    stops = Search(evaluator, position, progress, strength.effort, avoided).stops

    def plays(stop: Stop) -> tuple[Play, ...]:
        found = opening(position, turned_card_first(position, stop.plays()))
        ordered = one_thing_at_a_time(position, found)
        return found if ordered[0] == avoided else ordered

    stops.sort(key=Stop.score, reverse=True)
    allowed = (stop for stop in stops if not avoided or plays(stop)[0] != avoided)
    contenders = [*islice(allowed, strength.lines)] or stops[:1]
    best = best_stop(contenders, network, strength.foresight, evaluator.spent)
    return Plan(plays(best), best.worth)
