"""The trophies that are earned by results, over as many hands as it takes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from crapette.ai import Level
from crapette.coach.trophies.names import Trophy
from crapette.engine import RULE_SETS


@dataclass
class Career:
    """What a person has won so far without help."""

    wins: int = 0
    in_a_row: int = 0
    matches: int = 0
    beaten: set[str] = field(default_factory=set)
    """The levels of the computers at the tables where they won."""
    rules: set[str] = field(default_factory=set)
    """The names of the built-in rule sets under which they won."""

    def win(self, rules: str, levels: Iterable[str]) -> None:
        self.wins += 1
        self.in_a_row += 1
        self.beaten.update(levels)
        self.rules |= {rules} & RULE_SETS.keys()


class Milestone(NamedTuple):
    reached: Callable[[Career], int]
    needed: int


MILESTONES = {
    Trophy.FIRST_WIN: Milestone(lambda career: career.wins, 1),
    Trophy.MATCH_WON: Milestone(lambda career: career.matches, 1),
    Trophy.WINNING_RUN: Milestone(lambda career: career.in_a_row, 5),
    Trophy.BEAT_HARD: Milestone(lambda career: Level.HARD in career.beaten, 1),
    Trophy.TRAVELLER: Milestone(lambda career: len(career.rules), len(RULE_SETS)),
    Trophy.BEAT_MASTER: Milestone(lambda career: Level.MASTER in career.beaten, 1),
    Trophy.WHOLE_CLUB: Milestone(lambda career: len(career.beaten & {*Level}), len(Level)),
    Trophy.CENTURY: Milestone(lambda career: career.wins, 100),
}
