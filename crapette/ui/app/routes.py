"""Where a screen can ask to go. Only `navigation` knows which screen each of these opens."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from crapette.coach.habits.habit import Habit
from crapette.engine import RuleSet
from crapette.play.game import Game
from crapette.play.seeds import is_drawn_code, keeps
from crapette.play.setup import Setup
from crapette.storage.hands import FinishedHand

if TYPE_CHECKING:
    from crapette.records import Record

Clock = Callable[[], float | None]
"""Gives the seconds on the turn clock, if there is one."""


class Place(Enum):
    """The routes that need nothing more said."""

    PEOPLE = auto()
    MORE = auto()
    LEARN = auto()
    LESSON = auto()
    QUICK_PLAY = auto()
    PLAY_COMPUTER = auto()
    PLAY_FRIEND = auto()
    SAVED_GAMES = auto()
    DAILY = auto()
    CLUB = auto()
    REGULARS = auto()
    PUZZLES = auto()
    SHELF = auto()
    SEED = auto()
    HISTORY = auto()
    STATISTICS = auto()
    SETTINGS = auto()
    AIDS = auto()


@dataclass
class Table:
    """Play this game, and keep it saved from here on."""

    game: Game


@dataclass
class Online:
    link: str = ""
    """With a text that holds a link, go on to its table."""


@dataclass
class OnlineSeat:
    """Back to one of the player's online tables or, with `leave`, away from it for good."""

    table: str
    leave: bool = False


@dataclass
class Rules:
    setup: Setup
    browse: bool = False
    """Whether other rule sets can be looked at too."""


@dataclass
class RuleSets:
    chosen: RuleSet
    done: Callable[[RuleSet], None]


@dataclass
class FindRules:
    done: Callable[[RuleSet], None]


@dataclass
class HabitLesson:
    """It opens over the screen that asks, and comes back to it."""

    habit: Habit


@dataclass
class Keys:
    setup: Setup


@dataclass
class Moves:
    game: Game
    clock: Clock


@dataclass
class Again:
    game: Game
    turn: int
    """Its place in the game's journal."""
    clock: Clock


@dataclass
class PastHand:
    hand: FinishedHand


@dataclass
class CheckDeal:
    commitment: str
    seed: str | None = None
    """None until the hand is over."""
    online: bool = False
    verdict: str = ""
    """What the fuller check of a finished online hand found."""
    flawed: bool = False
    drawn: bool = False
    """For a hand in play. A finished one's deal code says so."""

    @property
    def is_drawn(self) -> bool:
        return self.drawn or is_drawn_code(self.seed or "")

    @property
    def failed(self) -> bool:
        return self.flawed or (self.seed is not None and not keeps(self.seed, self.commitment))


@dataclass
class Watch:
    record: "Record"
    hand: int = 0
    review: bool = False
    done: int = 0
    """The replay opens after so many actions."""


@dataclass
class ReviewHand:
    record: "Record"
    hand: int
    watch: Callable[[int], None]
    """Shows the replay, after so many actions."""


@dataclass
class Export:
    record: "Record"


@dataclass
class Import:
    """Open a record from its file, or from its text."""

    record: Path | str


@dataclass
class Pasted:
    """A text that may hold a record, a family's rules, an evening or the link to a table."""

    text: str


@dataclass
class ReceiveEvening:
    """A text that is meant as a club evening."""

    text: bytes | str


@dataclass
class Crash:
    log: Path | None


Route = (
    Place
    | Table
    | Online
    | OnlineSeat
    | Rules
    | RuleSets
    | FindRules
    | HabitLesson
    | Keys
    | Moves
    | Again
    | PastHand
    | CheckDeal
    | Watch
    | ReviewHand
    | Export
    | Import
    | Pasted
    | ReceiveEvening
    | Crash
)
