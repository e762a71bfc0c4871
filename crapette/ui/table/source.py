"""What the table scene knows of play: a source gives it a view and news, and takes its requests."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from crapette.engine import Action, Position
from crapette.engine.actions import Play
from crapette.engine.cards import Cards
from crapette.engine.events import CardMoved, Event
from crapette.engine.runs import Run
from crapette.play.setup import Setup


class Command(Enum):
    """What a player can ask for that is not an action of the game."""

    REDO = auto()
    HINT = auto()
    MENU = auto()
    COUNT = auto()
    """Propose a stalemate."""
    RUN_ON = auto()
    START = auto()
    GO_ON = auto()
    """Stop waiting for me. Any click or key says this while it is not my move."""
    SPEED = auto()
    STYLE = auto()
    MOVES = auto()
    AGAIN = auto()
    CHAT = auto()


Request = Action | Run | Command


class Offer(Enum):
    """How a request's button looks. A request without an offer has no button."""

    DISABLED = auto()
    PLAIN = auto()
    LIT = auto()

    @staticmethod
    def of(enabled: bool, lit: bool = False) -> "Offer":
        return (Offer.LIT if lit else Offer.PLAIN) if enabled else Offer.DISABLED


class Urgency(Enum):
    NONE = auto()
    NOTICE = auto()
    ALARM = auto()


class TableView(NamedTuple):
    """Everything on the table at one moment. The defaults are a table that nobody sits at."""

    position: Position
    actor: int | None = None
    """The seat that the table waits for; None once the hand is over."""
    proving: bool = False
    trail: Sequence[CardMoved] = ()
    """Moves to mark as just made, earliest first."""
    flagged: Cards = ()
    """Cards that must be played, or had to be."""
    pointed: Action | None = None
    """What a hint or a lesson wants done next."""
    line: Sequence[Play] = ()
    """All that is left of a hint."""
    turning: bool = False
    """The mover has turned a card, and it is not yet known."""

    seated: bool = False
    """Whether somebody at this screen plays, and does not only watch."""
    my_move: bool = False
    offers: Mapping[Request, Offer] = {}

    names: Sequence[str] = ()
    totals: Sequence[int] = ()
    style: str = ""
    """The name of the style of play."""
    heading: str = ""
    urgency: Urgency = Urgency.NONE
    prompt: str = ""
    picked_prompt: str = ""
    """Takes the prompt's place while a card is picked up."""
    proof_left: float | None = None
    """Seconds on the proof timer, while a person proves a Touch."""
    clock: float | None = None
    """Seconds on the turn clock."""

    running_on: bool = False
    speed: float = 1.0
    busy: bool = False
    """Whether something will happen without any input, so that frames must go on."""


class HandDealt(NamedTuple):
    """The hand has just begun."""


class ActionTaken(NamedTuple):
    action: Action
    events: Sequence[Event]


class TurnBegan(NamedTuple):
    """A turn begins without an event to say so, as on coming back to a game."""

    seat: int


class Jumped(NamedTuple):
    """The table has changed too much for its cards to be seen travelling."""


class RequestRefused(NamedTuple):
    words: str
    request: Request


class Told(NamedTuple):
    words: str
    adds: bool = False
    """Whether it follows on from words that may still be showing."""


class Withdrawn(NamedTuple):
    """Words that were told and no longer hold, if they are still showing."""

    words: str


class Spoke(NamedTuple):
    """A line of chat, with its speaker's name."""

    words: str


News = HandDealt | ActionTaken | TurnBegan | Jumped | RequestRefused | Told | Withdrawn | Spoke


class Source(Protocol):
    """A game at this screen, a server, a replay or a lesson."""

    @property
    def setup(self) -> Setup: ...

    def view(self) -> TableView: ...

    def request(self, request: Request) -> None:
        """Carry it out, or say why not in the news."""

    def update(self, seconds: float) -> None:
        """Let time pass. It stands still under another screen."""

    def take_news(self) -> list[News]:
        """What has happened since this was last asked."""


class NewsQueue(list[News]):
    def take(self) -> list[News]:
        taken = self.copy()
        self.clear()
        return taken
