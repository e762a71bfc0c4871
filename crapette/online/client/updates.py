"""What `Client.poll` hands over. Seats count from 0, as in the engine."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from crapette.ai import Level
from crapette.engine import Action, RuleSet
from crapette.engine.events import Event
from crapette.online.chat import Phrase
from crapette.online.client.fairness import DealVerdict
from crapette.online.client.game import OnlineGame
from crapette.online.client.saved import SavedTable
from crapette.online.errors import OnlineError
from crapette.online.messages import (
    Count,
    Digits,
    Forfeit,
    Parting,
    ProofSeconds,
    Rating,
    Seconds,
    Stage,
    Step,
    TableKind,
)
from crapette.play.setup import Setup


@dataclass(frozen=True, slots=True)
class Ranking:
    name: str
    rating: Rating
    hands: Count
    wins: Count
    rank: Count | None = None
    you: bool = False


@dataclass(frozen=True, slots=True)
class Connected:
    """Also after each reconnection."""

    me: Ranking
    seated: bool
    """If so, the table follows, with its hand if it has one."""
    features: frozenset[str] = frozenset()
    """The server's."""


@dataclass(frozen=True, slots=True)
class Reconnecting:
    error: OnlineError
    seconds: float
    """Until the next try."""


@dataclass(frozen=True, slots=True)
class Disconnected:
    """The client has given up. `Client.connect` tries again."""

    error: OnlineError


@dataclass(frozen=True, slots=True)
class Refused:
    error: OnlineError
    request: str
    """The type of the request, such as `join` or `act`."""


@dataclass(frozen=True, slots=True)
class Queued:
    kind: TableKind | None
    """None once the search is cancelled."""
    computer_offered: bool


@dataclass(frozen=True, slots=True)
class Sitter:
    name: str
    """Empty for a computer."""
    level: Level | None
    rating: Rating | None
    """Only at a ranked table."""
    connected: bool
    left: bool
    ready: bool
    chat: bool = False
    """Whether their Crapette shows what is said."""
    gone: bool = False
    """Whether they have left, and are no longer told of the table."""


@dataclass(frozen=True, slots=True)
class Seated:
    """The table, whenever anything about it changes but the cards."""

    code: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z]{1,64}\Z")]
    kind: TableKind
    stage: Stage
    rules: RuleSet
    target: Count
    turn_seconds: Seconds
    """0 if there is no clock."""
    seat: int
    seats: tuple[Sitter | None, ...]
    pledge: Digits | None
    hands: Count = 0
    alternate: bool = False
    strict: bool = True
    lose_next_turn: bool = False
    proof_seconds: ProofSeconds = Setup().proof_seconds
    drawn: bool = False
    paused: bool = False
    """Nobody can play until each person has come back once, in case their copy is longer."""
    salt: Digits | None = None

    @property
    def company(self) -> list[Sitter]:
        """The other people."""
        others = (one for place, one in enumerate(self.seats) if place != self.seat)
        return [one for one in others if one and not one.level]

    @property
    def deserted(self) -> bool:
        return any(one and one.left for one in self.seats)


@dataclass(frozen=True, slots=True)
class Unseated:
    why: Parting


@dataclass(frozen=True, slots=True)
class Dealt:
    """A hand that is new to this client. One that it comes back to has a log, or even a result."""

    game: OnlineGame


@dataclass(frozen=True, slots=True)
class Acted:
    """Anybody's action, already applied to the game."""

    step: Step
    events: list[Event]


@dataclass(frozen=True, slots=True)
class Drawing:
    """The mover's action waits for its card."""

    seat: int
    action: Action


@dataclass(frozen=True, slots=True)
class Unrecorded:
    """The server tells of play by this seat that this folder has no note of, and cannot check."""

    awaited: Action | None = None
    """An action whose card is being drawn. It gets no link until the player makes it themselves."""


@dataclass(frozen=True, slots=True)
class Declined:
    """This computer would rather play on than agree to a stalemate."""

    seat: int


@dataclass(frozen=True, slots=True)
class Said:
    """Each line of chat comes once, our own too."""

    seat: int
    words: Phrase | str
    old: bool = False
    """It reached this seat before the app was last started."""


@dataclass(frozen=True, slots=True)
class Finished:
    """Follows a hand's last action."""

    verdict: DealVerdict
    forfeit: Forfeit | None = None
    ratings: tuple[tuple[int, int], ...] = ()
    """For each seat of a ranked hand, before and after."""


@dataclass(frozen=True, slots=True)
class Leaderboard:
    leaders: tuple[Ranking, ...]
    me: Ranking


Update = (
    Connected
    | Reconnecting
    | Disconnected
    | Refused
    | Queued
    | Seated
    | Unseated
    | Dealt
    | Acted
    | Drawing
    | Unrecorded
    | Declined
    | Said
    | Finished
    | Leaderboard
)


# These stay inside the client.


@dataclass(frozen=True, slots=True)
class Clock:
    deadline: float | None
    proof_deadline: float | None = None


@dataclass(frozen=True, slots=True)
class Answered:
    request: object


Notice = Update | Step | Clock | Answered | SavedTable
