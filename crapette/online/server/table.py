"""A table's state, as it is stored and as its seats are told of it."""

import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields

from msgspec import Raw

from crapette.ai import Level
from crapette.engine import Match, Options, Result, RuleSet
from crapette.engine.drawing import Draws, opening_draws, seal_of
from crapette.engine.shuffle import next_starter
from crapette.online import features
from crapette.online.chat import ChatLine
from crapette.online.links import table_code
from crapette.online.messages import (
    Forfeit,
    Message,
    ProofSeconds,
    Stage,
    TableKind,
    encode,
    read,
    result_from_json,
    result_to_json,
)
from crapette.online.rules import COMPUTER_CONTRIBUTION
from crapette.online.server.guests import Guest
from crapette.online.server.limits import CHAT_AT_ONCE, CHAT_SECONDS, Bucket
from crapette.online.server.referee import OnlineReferee
from crapette.play.seeds import commitment
from crapette.play.setup import Setup


def _game_id() -> str:
    return secrets.token_hex(16)


@dataclass
class ServerSeat:
    """Empty, a computer's, or a person's. One who leaves keeps a name and a contribution there."""

    name: str = ""
    level: Level | None = None
    guest: Guest | None = None
    contribution: str = ""
    ready: bool = False
    features: tuple[str, ...] = ()
    """Those of the client that took the seat."""
    heard: int = 0
    """The number of the last line of chat that was sent to it."""
    salt: str = ""
    """Kept for the seat's client, which makes its chain again from it after a restart."""
    link: str = ""
    """Of a drawn hand's opening."""
    leaving: bool = False
    """Its person has left, but is still told of the table until the others know it."""

    @property
    def empty(self) -> bool:
        return not self.name and not self.level

    @property
    def gone(self) -> bool:
        return bool(self.name) and not self.guest

    @property
    def left(self) -> bool:
        return self.leaving or self.gone


@dataclass(eq=False, kw_only=True)
class ServerTable:
    kind: TableKind
    rules: RuleSet
    target: int
    clock: int | float
    """Seconds for a turn, or 0 for no limit."""
    seats: list[ServerSeat]
    hands: int = 0
    alternate: bool = False
    strict: bool = True
    lose_next_turn: bool = False
    proof_seconds: ProofSeconds = Setup().proof_seconds
    drawn: bool = False
    drawing: str = ""
    """The action that waits for its card to be drawn."""
    rematches: int = 0
    starter: int | None = None
    """Of this hand, where the first turn alternates."""
    code: str = field(default_factory=table_code)
    game: str = field(default_factory=_game_id)
    """Changes with each rematch."""
    secret: str = ""
    forfeit: Forfeit | None = None
    ratings: list[list[int]] | None = None
    """Each seat's rating before and after a ranked hand."""
    chat: list[ChatLine] = field(default_factory=list)
    visited: float = field(default_factory=time.time)
    """When somebody was last connected, by the calendar, so that it counts across restarts."""

    def __post_init__(self) -> None:
        self.referee: OnlineReferee | None = None
        self.earlier = Match(len(self.seats), self.target, hands=self.hands)
        """The match before this hand."""
        self._earlier_json: list[Raw] = []
        """Its results, encoded once, because every deal repeats them all."""

        # A restart forgets the rest.
        self.address = ""
        """Whose share of the tables this one counts against."""
        self.deadline: float | None = None
        self.attended = time.monotonic()
        self.chat_allowances = [Bucket(1 / CHAT_SECONDS, CHAT_AT_ONCE) for _ in self.seats]
        self.links: dict[int, str] = {}
        """By seat, those given for the draw under way."""
        self.held: dict[int, Callable[[], None]] = {}
        """By seat, requests that came during that draw, to be tried after it."""
        self.clock_left: float | None = None
        """The mover's, which stands during a draw."""
        self.unheard: set[Guest] = set()
        """Those whose copy may be longer than this log. Nobody plays until they have connected."""

    @property
    def stage(self) -> Stage:
        if self.referee:
            return Stage.ENDED if self.result else Stage.PLAYING
        return Stage.DEALING if self.secret else Stage.WAITING

    @property
    def guests(self) -> list[Guest]:
        return [seat.guest for seat in self.seats if seat.guest]

    @property
    def people(self) -> list[int]:
        return [place for place, seat in enumerate(self.seats) if not seat.level]

    @property
    def contributions(self) -> list[str]:
        """The people's."""
        return [self.seats[place].contribution for place in self.people]

    @property
    def seal(self) -> str:
        """Of a drawn hand."""
        return seal_of(self.contributions)

    @property
    def draw_due(self) -> int:
        """The number of the draw that the table waits for, or else 0."""
        if self.referee:
            return self.referee.draws.number + 1 if self.referee.draws and self.drawing else 0
        due = self.drawn and all(self.contributions) and not self.deserted
        return opening_draws(self.rules, len(self.seats)) if due else 0

    @property
    def length(self) -> tuple[int, ...]:
        """How far the table has come. Of two copies, the greater holds all of the other's play."""
        return (
            self.rematches,
            len(self.earlier.results),
            sum(map(bool, self.contributions)),
            len(self.referee.steps) if self.referee else -1,
            bool(self.drawing),
            sum(seat.left + seat.gone for seat in self.seats),
            self.chat[-1].number if self.chat else 0,
        )

    @property
    def result(self) -> Result | None:
        return self.referee.hand.result if self.referee else None

    @property
    def proving(self) -> bool:
        return bool(self.referee and self.referee.hand.state.proof)

    @property
    def over(self) -> bool:
        return bool(self.result and self.earlier.after(self.result).over)

    @property
    def deserted(self) -> bool:
        return any(seat.left for seat in self.seats)

    @property
    def needs(self) -> set[str]:
        """The features that a client must have to follow it."""
        needs = features.needed(self.rules, self.hands, self.alternate, self.strict)
        return needs | {features.DRAWN} if self.drawn else needs

    def place_of(self, guest: Guest) -> int:
        return next(place for place, seat in enumerate(self.seats) if seat.guest is guest)

    def add_result(self, result: Result) -> None:
        self.earlier = self.earlier.after(result)
        self._earlier_json.append(Raw(encode(result_to_json(result))))

    def earlier_lines(self) -> list[str]:
        return [bytes(result).decode() for result in self._earlier_json]

    def begin_rematch(self) -> None:
        self.rematches += 1
        self.game, self._earlier_json = _game_id(), []
        self.earlier = Match(len(self.seats), self.target, hands=self.hands)

    def pledge(self) -> None:
        """Clear the last hand away, and choose the secret for the next."""
        self.secret = secrets.token_hex(32)
        before = self.referee if self.alternate and self.earlier.results else None
        self.starter = next_starter(before.hand.start) if before else None
        self.referee = self.forfeit = self.ratings = None
        for seat in self.seats:
            seat.contribution, seat.ready = COMPUTER_CONTRIBUTION if seat.level else "", False
            seat.salt = seat.link = ""

    def deal(self) -> OnlineReferee:
        seed = ":".join([self.secret, *(seat.contribution for seat in self.seats)])
        options = Options(strict=self.strict, lose_next_turn=self.lose_next_turn)
        links = tuple(self.seats[place].link for place in self.people)
        draws = Draws(opening_draws(self.rules, len(self.seats)), links) if self.drawn else None
        players = len(self.seats)
        self.referee = OnlineReferee(self.rules, players, seed, self.starter, options, draws)
        return self.referee

    def clocks(self) -> Message:
        """The turn clock stands during a proof, which has its own."""
        deadline = self.deadline
        left = None if deadline is None else round(max(0.0, deadline - time.monotonic()), 1)
        return {"clock": None, "proof_clock": left} if self.proving else {"clock": left}

    # What the seats are told

    def tell(self, message: Message) -> None:
        for guest in self.guests:
            guest.tell(message)

    def announce(self) -> None:
        for guest in self.guests:
            guest.tell(self.table_message(guest))

    def table_message(self, guest: Guest) -> Message:
        return {
            "type": "table",
            "table": self.code,
            "kind": self.kind,
            "stage": self.stage,
            "rules": self.rules.to_json(),
            "target": self.target,
            "hands": self.hands,
            "alternate": self.alternate,
            "turn_seconds": self.clock,
            "strict": self.strict,
            "lose_next_turn": self.lose_next_turn,
            "proof_seconds": self.proof_seconds,
            "drawn": self.drawn,
            "paused": bool(self.unheard),
            "seat": self.place_of(guest) + 1,
            "seats": [None if one.empty else self._seat_message(one) for one in self.seats],
            "salt": self.seats[self.place_of(guest)].salt or None,
            "pledge": commitment(self.secret) if self.secret else None,
        }

    def hand_message(self) -> Message:
        assert self.referee
        return {
            "type": "hand",
            "game": self.game,
            "earlier": self._earlier_json,
            "deal": self.referee.commitment,
            "opening": self.referee.opening(),
            **self.referee.opening_links(),
            "log": [step.to_json() for step in self.referee.steps],
            **self.clocks(),
        }

    def over_message(self) -> Message:
        assert self.referee and self.result, "the seed is secret until the end"
        return {
            "type": "over",
            "seed": str(self.referee.draws or self.referee.hand.seed),
            "result": result_to_json(self.result),
            "forfeit": self.forfeit,
            "ratings": self.ratings,
        }

    def _seat_message(self, seat: ServerSeat) -> Message:
        guest = seat.guest
        return {
            "name": seat.name,
            "level": seat.level,
            "rating": guest.rating if guest and self.kind is TableKind.RANKED else None,
            "connected": bool(seat.level or (guest and guest.peer)),
            "left": seat.left,
            "gone": seat.gone,
            "chat": features.CHAT in (guest.features if guest and guest.peer else seat.features),
            "ready": bool(seat.contribution) if self.stage is Stage.DEALING else seat.ready,
        }

    # What is stored

    def to_json(self) -> Message:
        state = {one.name: getattr(self, one.name) for one in fields(self) if one.name != "code"}
        seats = [vars(seat) | {"guest": seat.guest and seat.guest.key} for seat in self.seats]
        return state | {"rules": self.rules.to_json(), "seats": seats}

    @staticmethod
    def restore(
        code: str,
        state: Message,
        log: Iterable[str],
        guest: Callable[[str, str], Guest],
        earlier: Iterable[str] = (),
    ) -> "ServerTable":
        rules = RuleSet.from_json(state["rules"])
        seats = [
            seat | {"guest": seat["guest"] and guest(seat["guest"], seat["name"])}
            for seat in state["seats"]
        ]
        table = read(state | {"code": code, "rules": rules, "seats": seats}, ServerTable)
        for result in earlier:
            table.add_result(result_from_json(result))
        opened = not table.drawn or all(table.seats[place].link for place in table.people)
        if opened and all(seat.contribution for seat in table.seats):
            referee = table.deal()
            for line in log:
                referee.replay(line)
        return table
