"""The computer player. It is given a view of the table, never the hidden cards."""

from enum import StrEnum

from crapette.engine import Action, View

__all__ = ["Level", "choose"]


class Level(StrEnum):
    """The eight regulars, from the weakest to the strongest."""

    BEGINNER = "beginner"
    CASUAL = "casual"
    EASY = "easy"
    KEEN = "keen"
    MEDIUM = "medium"
    STRONG = "strong"
    HARD = "hard"
    MASTER = "master"


def choose(view: View, level: Level, seed: int = 0) -> Action:
    """The mover's next action, or in a proof the caller's. The seed picks among equal lines."""
    # The menu needs only `Level`, and should not wait for the searches to be imported.
    from crapette.ai.player import SKILLS, choose_with

    return choose_with(view, SKILLS[level], seed)
