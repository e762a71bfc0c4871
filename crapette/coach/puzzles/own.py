"""Puzzles made from a player's own mistakes."""

from crapette.coach.lines import Line
from crapette.coach.puzzles.puzzle import Goal, Puzzle
from crapette.coach.review.decisions import Mistake
from crapette.engine import Move

_GOALS = (Goal.RESERVE, Goal.LOAD, Goal.FOUNDATION, Goal.WASTE)


def missed_goal(better: Line, played: Line) -> Goal | None:
    """The weightiest goal that the better line serves more often. Subtler gains make no task."""

    def served(goal: Goal, line: Line) -> int:
        return sum(isinstance(play, Move) and goal.is_served_by(play) for play in line)

    return next((goal for goal in _GOALS if served(goal, better) > served(goal, played)), None)


def puzzle_from(mistake: Mistake, name: str) -> Puzzle:
    goal = missed_goal(mistake.better, mistake.decision.played)
    if goal is None:
        raise ValueError("the mistake missed no play")
    moves = [play for play in mistake.better if isinstance(play, Move)]
    while not goal.is_served_by(moves[-1]):
        moves.pop()
    return Puzzle(goal, mistake.decision.position, tuple(moves), id=name)
