"""The computer's next action."""

from dataclasses import replace
from enum import StrEnum

from crapette.ai.best_first.plan import HARD, MASTER, planned_plays
from crapette.ai.breadth_first.planner import EASY, MEDIUM, next_play
from crapette.ai.proof import next_proof_step
from crapette.engine import END, Action, View
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import owed
from crapette.engine.moves import turn_or_end
from crapette.engine.view import MOST_REARRANGED


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    MASTER = "master"


def choose(view: View, level: Level, seed: int = 0) -> Action:
    """The mover's next action, or in a proof the caller's. The seed picks among equal lines."""
    if view.proving:
        return next_proof_step(view)
    if (rules := view.position.rules).must_fill:
        # To a player who never skips, this duty is the same as the refusal that it replaces.
        view = view._replace(position=view.position._replace(rules=replace(rules, must_fill=False)))
    play = _planned(view, level, seed)
    return END if play == view.taking_back and _gains_nothing(view, level, seed) else play


def _planned(view: View, level: Level, seed: int) -> Play:
    # These plan afresh after moves that were not their own, which could circle. Medium cannot.
    if level in (Level.HARD, Level.MASTER) and len(view.rearranged) < MOST_REARRANGED:
        return planned_plays(view, MASTER if level == Level.MASTER else HARD)[0]
    return next_play(view.position, EASY if level == Level.EASY else MEDIUM, seed)


def _gains_nothing(view: View, level: Level, seed: int) -> bool:
    """Whether the plan only rearranges the houses and ends a turn that could be ended now."""
    if owed(view.position) or turn_or_end(view.position) is not END:
        return False
    while rearranges(play := _planned(view, level, seed)):
        view = view._replace(
            position=view.position.after(play), rearranged=(*view.rearranged, play)
        )
    return play is END
