"""Where a screen can ask to go. Only `navigation` knows which screen each of these opens."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from crapette.engine import RuleSet
from crapette.play.game import Game
from crapette.play.seeds import is_drawn_code, keeps
from crapette.play.setup import Setup
from crapette.records import Record
from crapette.storage.hands import FinishedHand

Clock = Callable[[], float | None]
"""Gives the seconds on the turn clock, if there is one."""


class Place(Enum):
    """The routes that need nothing more said."""

    WELCOME = auto()
    PEOPLE = auto()
    MORE = auto()
    LESSON = auto()
    QUICK_PLAY = auto()
    PLAY_COMPUTER = auto()
    PLAY_FRIEND = auto()
    SAVED_GAMES = auto()
    DAILY = auto()
    PUZZLES = auto()
    SEED = auto()
    HISTORY = auto()
    STATISTICS = auto()
    SETTINGS = auto()
    AIDS = auto()


@dataclass(frozen=True)
class Table:
    """Play this game, and keep it saved from here on."""

    game: Game


@dataclass(frozen=True)
class Online:
    link: str = ""
    """With a text that holds a link, go on to its table."""


@dataclass(frozen=True)
class OnlineSeat:
    """Back to one of the player's online tables or, with `leave`, away from it for good."""

    table: str
    leave: bool = False


@dataclass(frozen=True)
class Rules:
    setup: Setup
    browse: bool = False
    """Whether other rule sets can be looked at too."""


@dataclass(frozen=True)
class RuleSets:
    chosen: RuleSet
    done: Callable[[RuleSet], None]


@dataclass(frozen=True)
class FindRules:
    done: Callable[[RuleSet], None]


@dataclass(frozen=True)
class Keys:
    setup: Setup


@dataclass(frozen=True)
class Moves:
    game: Game
    clock: Clock


@dataclass(frozen=True)
class Again:
    game: Game
    turn: int
    """Its place in the game's journal."""
    clock: Clock


@dataclass(frozen=True)
class PastHand:
    hand: FinishedHand


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Watch:
    record: Record
    hand: int = 0
    review: bool = False


@dataclass(frozen=True)
class ReviewHand:
    record: Record
    hand: int
    watch: Callable[[int], None]
    """Shows the replay, after so many actions."""


@dataclass(frozen=True)
class Export:
    record: Record


@dataclass(frozen=True)
class Import:
    """Open a record from its file, or from its text."""

    record: Path | str


@dataclass(frozen=True)
class Pasted:
    """A text that may hold a record, a family's rules or the link to a table."""

    text: str


@dataclass(frozen=True)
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
    | Crash
)
