"""The computer's next action."""

from dataclasses import replace
from enum import StrEnum

from crapette.ai.best_first.plan import HARD, MASTER, planned_plays
from crapette.ai.breadth_first.planner import EASY, MEDIUM, next_play
from crapette.ai.forgetting import face_up
from crapette.ai.network.features import TurnStage, stage_of
from crapette.ai.proof import next_proof_step
from crapette.engine import END, TURN, UNSEEN, Action, Move, View
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import owed
from crapette.engine.moves import turn_or_end
from crapette.engine.stalemate import Progress
from crapette.engine.view import MOST_REARRANGED


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    MASTER = "master"


_REMEMBERING = (Level.HARD, Level.MASTER)


def choose(view: View, level: Level, seed: int = 0) -> Action:
    """The mover's next action, or in a proof the caller's. The seed picks among equal lines."""
    if view.proving:
        return next_proof_step(view)
    if (rules := view.position.rules).must_fill:
        # To a player who never skips, this duty is the same as the refusal that it replaces.
        view = view._replace(position=view.position._replace(rules=replace(rules, must_fill=False)))
    play = _planned(view, level, seed)
    if isinstance(play, Move) and (rearranges(play) or view.repeats.include(view.position, play)):
        return _instead_of_repeating(view, level, seed, play) or play
    return play


def _planned(view: View, level: Level, seed: int) -> Play:
    # These plan afresh after moves that were not their own, which could circle. Medium cannot.
    if level in _REMEMBERING and len(view.rearranged) < MOST_REARRANGED:
        return planned_plays(view, MASTER if level == Level.MASTER else HARD)[0]
    return next_play(view.position, EASY if level == Level.EASY else MEDIUM, seed)


def _instead_of_repeating(view: View, level: Level, seed: int, first: Move) -> Play | None:
    """`turn` or `end`, if the line that begins with this move repeats one and gains nothing."""
    start, stop = view.position, turn_or_end(view.position)
    repeated = first == view.taking_back and stop is END
    if not (repeated or any(view.repeats)) or not stop or owed(start):
        return None
    if not rearranges(first) and view.progress.turns_left(start) <= start.players:
        # In the last turn before a stalemate, the card would count against the mover for good.
        return None
    remembers = level in _REMEMBERING
    play: Play = first
    table = start if remembers else face_up(start)
    while isinstance(play, Move) or (play is TURN and stop is END and remembers):
        is_repeat = isinstance(play, Move) and view.repeats.include(table, play)
        if isinstance(play, Move) and not (is_repeat or rearranges(play)):
            return None
        if play is TURN and table.next_card() == UNSEEN:
            return None
        repeated, table = repeated or is_repeat, table.after(play)
        if not table.cards_left(table.mover) or Progress.at(table).fewest < view.progress.fewest:
            return None
        if stage_of(table) is TurnStage.AWAITING:
            break
        made = (*view.rearranged, play) if rearranges(play) else ()
        view = view._replace(position=table, rearranged=made)
        play = _planned(view, level, seed)
    frees_a_house = play is TURN and table.houses.count(()) > start.houses.count(())
    return stop if repeated and not frees_a_house else None
