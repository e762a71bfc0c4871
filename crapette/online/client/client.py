"""What a window holds to play online."""

import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

from msgspec import structs

from crapette.ai import Level
from crapette.engine import Action, Refusal, Resign, RuleSet, parse_action
from crapette.online.chat import KEPT_LINES, Phrase
from crapette.online.client import updates
from crapette.online.client.connection import Connection
from crapette.online.client.game import OnlineGame
from crapette.online.client.guest_key import Identity
from crapette.online.client.saved import SavedTable
from crapette.online.client.updates import Acted, Notice, Queued, Ranking, Seated, Update
from crapette.online.errors import CLOSINGS, Code, OnlineError
from crapette.online.features import COPIES
from crapette.online.links import Address, Link
from crapette.online.messages import Message, Step, TableKind, read_name

_MOST_AT_ONCE = 50
"""Updates from one `poll`, so that a flood cannot hold up a frame."""
_NO_CLOCK = updates.Clock(None)


class Status(StrEnum):
    OFFLINE = "offline"
    CONNECTING = "connecting"
    ONLINE = "online"
    RECONNECTING = "reconnecting"
    CLOSED = "closed"


class Client:
    """One guest at one server. Use it from one thread; no call waits for a network or a disk.

    It connects at the first request. Its attributes, and its game, change only inside `poll`
    and your own calls, so they always agree with the updates that you have been given.
    """

    def __init__(
        self,
        identity: Identity,
        server: Address | None,
        saved: str = "",
        on_copy: Callable[[], None] = lambda: None,
    ) -> None:
        """Raises `OnlineError` if the name will not do.

        With the `saved` text of an earlier client, the table is there before any connection is.
        Without a `server`, that is all there is until `go_to`.

        `on_copy` is called on the client's own thread, and must store `saved` at once. The client
        refuses a table that is behind its notes, so the copy must be stored before they are.
        """
        self.server = server
        self.status = Status.OFFLINE
        self.closing: Code | None = None
        """While the server is away, and said that it was going: one of `CLOSINGS`."""
        self.me: Ranking | None = None
        self.server_features: frozenset[str] = frozenset()
        self.queue: Queued | None = None
        self.table: Seated | None = None
        self.game: OnlineGame | None = None
        self.chat: deque[updates.Said] = deque(maxlen=KEPT_LINES)
        self._notices: deque[Notice] = deque()
        self._saved = SavedTable.parse(saved)
        identity = identity._replace(name=read_name(identity.name))
        self._connection = Connection(identity, self._notices, self._saved, on_copy)
        self._clock = _NO_CLOCK
        self._acting: Message | None = None
        self._unanswered = self._saved.requests
        self.changes = 0
        """Goes up whenever `saved` changes."""
        if server:
            self._connection.go_to(server)
        for request in self._unanswered:
            self._connection.ask(request)

    @property
    def saved(self) -> str:
        """The table with its whole log, and whatever has not reached it yet."""
        copy = self._connection.copy
        return str(structs.replace(self._saved, copy=copy, requests=self._unanswered))

    @property
    def link(self) -> Link | None:
        """To the table. For a server of your own, `Host.link` has the address that friends need."""
        return Link(self.server, self.table.code) if self.table and self.server else None

    @property
    def seconds_left(self) -> float | None:
        """On the mover's clock; None without one, for a computer, in a proof and between hands."""
        return _until(self._clock.deadline)

    @property
    def proof_left(self) -> float | None:
        """Seconds, while a person's proof is being timed."""
        return _until(self._clock.proof_deadline)

    def poll(self) -> list[Update]:
        """What has happened, in order. It stops after a deal or an action, so each can be shown."""
        found: list[Update] = []
        while self._notices and self.status is not Status.CLOSED and len(found) < _MOST_AT_ONCE:
            if update := self._take(self._notices.popleft()):
                found.append(update)
                if isinstance(update, Acted | updates.Dealt):
                    break
        return found

    def connect(self) -> None:
        """Enough to get back to a seat."""
        if self.status is Status.OFFLINE:
            self.status = Status.CONNECTING
            self._connection.start()

    def go_to(self, server: Address) -> None:
        """A tunnel, or the player's own server, has another port each time that it starts."""
        if server != self.server:
            self.server = server
            self._connection.go_to(server)

    def close(self, wait: float = 0.0) -> None:
        """For good. The seat is kept, with its clock running, unless `leave` came first."""
        self.status = Status.CLOSED
        self._connection.close(wait)

    # Finding a table

    def create(
        self,
        rules: RuleSet,
        players: int = 2,
        target: int | None = None,
        turn_seconds: int | None = None,
        *,
        hands: int = 0,
        alternate: bool = False,
        strict: bool = True,
        lose_next_turn: bool = False,
        proof_seconds: int | None = None,
        drawn: bool = False,
    ) -> None:
        """With `turn_seconds` 0 there is no clock. An older server ignores `drawn`, and deals."""
        wishes = {
            "drawn": drawn,
            "players": players,
            "target": target,
            "turn_seconds": turn_seconds,
        }
        wishes |= {
            "strict": strict,
            "lose_next_turn": lose_next_turn,
            "proof_seconds": proof_seconds,
        }
        self._ask("create", rules=rules.to_json(), hands=hands, alternate=alternate, **wishes)

    def join(self, table: str) -> None:
        self._ask("join", table=table)

    def seek(self, kind: TableKind) -> None:
        self._ask("seek", kind=kind)

    def add_computer(self, level: Level, seat: int = 1) -> None:
        """Fills an empty seat of your private table, or ends a Quick Match search."""
        self._ask("computer", level=level, seat=seat + 1)

    def ask_leaderboard(self) -> None:
        self._ask("leaderboard")

    # At the table

    def act(self, action: Action) -> Refusal | OnlineError | None:
        """Send an action, or say at once why not. It comes back as `Acted` or `Refused`."""
        game = self.game
        if game is None:
            return OnlineError(Code.NOT_SEATED, "there is no hand")
        if game.pending is not None and not isinstance(action, Resign):
            return OnlineError(Code.PENDING, "the action before has not been answered yet")
        if why := game.why_not(action):
            return why
        # As the server will repeat it: a move to one foundation is a move to whichever fits.
        game.pending = parse_action(str(action))
        seen = len(game.steps)
        self._acting = self._ask("act", deal=game.known.commitment, seen=seen, action=str(action))
        return None

    def ready(self) -> None:
        """For the match's next hand or, if it is over, for a rematch."""
        if self.game:
            self._ask("ready", deal=self.game.known.commitment)

    def say(self, words: Phrase | str) -> None:
        """It comes back as `Said` or `Refused`."""
        said = {"phrase" if isinstance(words, Phrase) else "text": words}
        self._ask("say", nonce=secrets.randbelow(10**9), **said)

    def leave(self, *, stay: bool = False) -> None:
        """Give up the seat, which resigns a hand in play. To `stay` is to hear what follows."""
        if self.table:
            self._ask("leave", table=self.table.code, stay=stay)

    def _ask(self, request: str, **fields: object) -> Message:
        message: Message = {"type": request, **fields}
        if request in ("act", "say"):
            self._keep_unanswered((*self._unanswered, message))
        self._connection.ask(message)
        self.connect()
        return message

    def _keep_unanswered(self, requests: tuple[Message, ...]) -> None:
        self.changes += requests != self._unanswered
        self._unanswered = requests

    def _take_up_again(self, game: OnlineGame) -> None:
        """A move that an earlier client could not deliver is still on its way."""
        now = (game.known.commitment, len(game.steps))
        for request in self._unanswered:
            if request["type"] == "act" and (request["deal"], request["seen"]) == now:
                game.pending, self._acting = parse_action(request["action"]), request

    def _take(self, notice: Notice) -> Update | None:
        match notice:
            case Step():
                assert self.game
                return Acted(notice, self.game.apply(notice))
            case updates.Clock():
                self._clock = notice
                return None
            case updates.Answered():
                self._keep_unanswered(tuple(r for r in self._unanswered if r is not notice.request))
                game = self.game
                if game and notice.request is self._acting and game.pending != game.drawing:
                    game.pending = None
                return None
            case SavedTable():
                self._saved, self.changes = notice, self.changes + 1
                return None
            case updates.Drawing(seat, action):
                assert self.game
                self.game.begin_draw(seat, action)
            case updates.Connected():
                self.status, self.me, self.closing = Status.ONLINE, notice.me, None
                self.server_features = notice.features
            case updates.Reconnecting(error):
                self.status = Status.RECONNECTING
                self.closing = error.code if error.code in CLOSINGS else self.closing
                if self.closing or COPIES in self.server_features:
                    # A server that starts again gives a full clock, and a host may have crashed.
                    self._clock = _NO_CLOCK
            case updates.Disconnected():
                self.status, self.queue = Status.OFFLINE, None
                self._connection.drop_requests()
                self._keep_unanswered(())
                if self.game:
                    self.game.pending = None
            case Queued():
                self.queue = notice if notice.kind else None
            case Seated():
                if not self.table or self.table.code != notice.code:
                    self.chat.clear()
                self.table, self.queue = notice, None
            case updates.Unseated():
                self.table, self.game, self._clock = None, None, _NO_CLOCK
                self._saved = SavedTable()
            case updates.Said():
                self.chat.append(notice)
            case updates.Dealt():
                self.game = notice.game
                self._take_up_again(notice.game)
            case updates.Finished(ratings=ratings):
                if self.me and self.game and self.game.seat < len(ratings):
                    self.me = replace(self.me, rating=ratings[self.game.seat][1])
            case updates.Leaderboard():
                self.me = notice.me
        return notice


def _until(deadline: float | None) -> float | None:
    return None if deadline is None else max(0.0, deadline - time.monotonic())
