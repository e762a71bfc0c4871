"""Reads each request of a guest, checks it, and passes it to the queue or a table."""

from collections.abc import Callable
from typing import Annotated, Any, Literal
from weakref import WeakValueDictionary

from msgspec import Meta

from crapette.ai import Level
from crapette.engine import RULE_SETS, RuleSet, parse_action
from crapette.engine.drawing import LAST_LINK
from crapette.engine.errors import excerpt
from crapette.engine.match import MAX_MATCH_HANDS
from crapette.engine.rules import MAX_TARGET
from crapette.online.chat import Phrase
from crapette.online.copies import MAX_BYTES
from crapette.online.errors import Code, OnlineError
from crapette.online.features import ASSUMED, COPIES, DRAWN, FEATURES, LEVELS
from crapette.online.messages import (
    PROTOCOL,
    ChainLink,
    Count,
    Digits,
    Message,
    ProofSeconds,
    Stage,
    TableKind,
    call,
    read,
    read_name,
)
from crapette.online.server.admissions import Admissions
from crapette.online.server.database import ServerDatabase
from crapette.online.server.guests import Guest, Peer, key_of
from crapette.online.server.limits import Limits
from crapette.online.server.matchmaking import Queue
from crapette.online.server.open_tables import OpenTables
from crapette.online.server.table import ServerSeat, ServerTable
from crapette.play.seeds import commitment
from crapette.play.setup import printable

_PAIRED_RULES = RULE_SETS["modern"]
_Target = Annotated[int, Meta(ge=0, le=MAX_TARGET)]
_Hands = Annotated[int, Meta(ge=0, le=MAX_MATCH_HANDS)]
_TurnSeconds = Annotated[int, Meta(ge=0, le=1800)]
_LinkNumber = Annotated[int, Meta(ge=1, le=LAST_LINK)]
_SHORTEST_TURN = 30


class RequestHandler:
    """Each request has a method, whose keyword-only parameters are its fields."""

    def __init__(self, database: ServerDatabase, tables: OpenTables, limits: Limits) -> None:
        self._database, self._tables = database, tables
        self._limits = limits
        self._features = [one for one in FEATURES if one != COPIES or tables.copies]
        self._queue, self._admissions = Queue(), Admissions(tables)
        self._guests: WeakValueDictionary[str, Guest] = WeakValueDictionary()
        """Those who are connected, seated or not yet stored."""
        self._requests: dict[str, Callable[..., None]] = {
            "create": self._create,
            "join": self._join,
            "seek": self._seek,
            "cancel": self._cancel,
            "computer": self._computer,
            "contribute": self._contribute,
            "link": self._link,
            "act": self._act,
            "ready": self._ready,
            "leave": self._leave,
            "say": self._say,
            "leaderboard": self._leaderboard,
        }
        tables.restore(self._guest)

    def greet(self, peer: Peer, request: Message) -> Guest | None:
        """None until `hello`, which the parts of a table's copy may come before."""
        if request.get("type") == "copy" and self._tables.copies:
            return call(_take_part, request, peer)
        # First, since another version's hello may have other fields.
        call(_check_version, request)
        return call(self._hello, request, peer)

    def _hello(
        self, peer: Peer, *, name: str, token: Digits, features: list[str] | None = None
    ) -> Guest:
        name = read_name(name)
        key = self._admissions.key(peer.admission, token) if peer.admission else key_of(token)
        guest = self._guest(key, name)
        known = ASSUMED if features is None else tuple(one for one in FEATURES if one in features)
        self._recover(guest, peer)
        if guest.table:
            table = self._table(guest)
            _check_features(table.needs & {*table.seats[table.place_of(guest)].features}, known)
        if guest.peer:
            guest.peer.hang_up(OnlineError(Code.REPLACED, "you connected again"))
        self._queue.remove(guest)
        guest.name, guest.peer, guest.features = name, peer, known
        if guest.hands:
            self._database.save_guest(guest)
        welcome = {"type": "welcome", "protocol": PROTOCOL, "features": self._features}
        guest.tell(welcome | {"table": guest.table} | guest.standing())
        if guest.table:
            self._tables.attend(self._table(guest), guest)
        return guest

    def _recover(self, guest: Guest, peer: Peer) -> None:
        """Makes good whatever the host's computer has lost of this guest's table."""
        tables = self._tables
        if not tables.copies:
            return
        brought, peer.copy_brought = peer.copy_brought, ""
        if brought and (copy := tables.copies.read(brought, self._guest)):
            tables.take_back(copy, guest)
        invited_to = tables.by_code.get(peer.admission.table) if peer.admission else None
        if guest.table and invited_to and invited_to.code != guest.table:
            tables.bring_host_back(self._table(guest), invited_to)

    def part(self, guest: Guest) -> None:
        guest.peer = None
        self._queue.remove(guest)
        if guest.table:
            self._tables.visit(self._table(guest))
            self._table(guest).announce()

    def handle(self, guest: Guest, request: Message) -> None:
        kind = request.get("type")
        if not isinstance(kind, str) or kind not in self._requests:
            known = ", ".join(self._requests)
            raise OnlineError(Code.MALFORMED, f"no request {excerpt(kind)}: choose from {known}")
        if guest.peer and guest.peer.admission:
            request = self._admissions.screened(guest.peer.admission, request)
        # `not_seated` comes before `malformed` for these, and for the fields that are read late.
        if kind in ("contribute", "ready"):
            self._table(guest)
        call(self._requests[kind], request, guest)

    def tick(self) -> None:
        self._tables.tick()
        for guest in self._queue.due_a_computer(self._limits.offer_seconds):
            self._tell_queue(guest, computer=True)

    # Finding a table

    def _create(
        self,
        guest: Guest,
        *,
        rules: Any = "modern",
        players: int | None = None,
        target: _Target | None = None,
        turn_seconds: _TurnSeconds | None = None,
        hands: _Hands | None = None,
        alternate: bool | None = None,
        strict: bool | None = None,
        lose_next_turn: bool | None = None,
        proof_seconds: ProofSeconds | None = None,
        drawn: bool | None = None,
    ) -> None:
        rules = RuleSet.from_json(rules)
        if rules.name != printable(rules.name):
            raise OnlineError(Code.MALFORMED, "a rule set's name has only printable characters")
        rules.check_players(players := 2 if players is None else players)
        if hands and target:
            raise OnlineError(Code.MALFORMED, 'a match has a "target" or "hands", not both')
        target = 0 if hands else rules.target if target is None else target
        if turn_seconds and turn_seconds < _SHORTEST_TURN:
            raise OnlineError(Code.MALFORMED, f'"turn_seconds" is 0, or at least {_SHORTEST_TURN}')
        if drawn:
            _check_features({DRAWN}, guest.features)
        if turn_seconds == 0:
            self._check_room_without_clock()
        table = ServerTable(
            kind=TableKind.PRIVATE,
            rules=rules,
            target=target,
            clock=self._limits.turn_seconds if turn_seconds is None else turn_seconds,
            seats=[ServerSeat() for _ in range(players)],
            hands=hands or 0,
            alternate=bool(alternate),
            drawn=bool(drawn),
        )
        if strict is False:
            table.strict, table.lose_next_turn = False, bool(lose_next_turn)
            table.proof_seconds = proof_seconds or table.proof_seconds
        self._open(table, guest)

    def _join(self, guest: Guest, *, table: str) -> None:
        found = self._tables.by_code.get(table)
        if found is None:
            raise OnlineError(Code.NO_SUCH_TABLE, "there is no such table, or it has closed")
        if guest.table == table:
            return
        if found.stage is not Stage.WAITING:
            raise OnlineError(Code.TABLE_FULL, "every seat at that table is taken")
        _check_features(found.needs, guest.features)
        self._free(guest)
        self._tables.sit(found, [seat.empty for seat in found.seats].index(True), guest)
        self._tables.seated(found)

    def _seek(self, guest: Guest, *, kind: TableKind) -> None:
        if kind is TableKind.PRIVATE:
            raise OnlineError(Code.MALFORMED, "a private table is created or joined, not sought")
        if partner := self._queue.partner(guest, kind):
            self._open(self._paired(kind, ServerSeat()), partner, guest)
        else:
            self._check_room(guest)
            self._free(guest)
            self._queue.add(guest, kind)
            self._tell_queue(guest)

    def _cancel(self, guest: Guest) -> None:
        self._queue.remove(guest)
        self._tell_queue(guest)

    def _computer(self, guest: Guest, *, level: Level, seat: Any = None) -> None:
        if level not in LEVELS:
            raise OnlineError(Code.MALFORMED, f'"level" must be one of {", ".join(LEVELS)}')
        computer = ServerSeat(level=level)
        if self._queue.kind(guest) is TableKind.QUICK:
            self._open(self._paired(TableKind.QUICK, computer), guest)
            return
        table = self._table(guest)
        if table.kind is not TableKind.PRIVATE or table.place_of(guest) != 0:
            raise OnlineError(Code.NOT_ALLOWED, "only a private table's host seats a computer")
        place = 1 if seat is None else read(seat, int) - 1
        if not 0 < place < len(table.seats):
            raise OnlineError(Code.MALFORMED, f'"seat" must be from 2 to {len(table.seats)}')
        if table.seats[place].empty:
            table.seats[place] = computer
            self._tables.seated(table)
        elif table.seats[place].level != computer.level:
            raise OnlineError(Code.TABLE_FULL, "that seat is taken")

    def _paired(self, kind: TableKind, second: ServerSeat) -> ServerTable:
        clock = self._limits.turn_seconds
        return ServerTable(
            kind=kind, rules=_PAIRED_RULES, target=0, clock=clock, seats=[ServerSeat(), second]
        )

    def _open(self, table: ServerTable, *guests: Guest) -> None:
        """The last guest is the one who asked."""
        table.address = self._check_room(guests[-1])
        for guest in reversed(guests):
            self._free(guest)
        for place, guest in enumerate(guests):
            self._tables.sit(table, place, guest)
        self._tables.seated(table)

    def _check_room(self, guest: Guest) -> str:
        assert guest.peer
        tables, address = self._tables.by_code.values(), guest.peer.address
        if len(tables) >= self._limits.tables:
            raise OnlineError(Code.SERVER_FULL, f"all {self._limits.tables} tables are in use")
        if sum(table.address == address for table in tables) >= self._limits.tables_per_address:
            raise OnlineError(Code.ADDRESS_LIMIT, "too many tables were opened from your address")
        return address

    def _check_room_without_clock(self) -> None:
        """Such tables stay for months, so they must not crowd the others out."""
        most = (self._limits.tables + 1) // 2
        if sum(not table.clock for table in self._tables.by_code.values()) >= most:
            raise OnlineError(Code.SERVER_FULL, f"all {most} tables without a clock are in use")

    def _free(self, guest: Guest) -> None:
        """Get up from a game that is finished. One that is not must be left on purpose."""
        if guest.table:
            table = self._table(guest)
            if table.stage is not Stage.ENDED or not (table.over or table.deserted):
                raise OnlineError(Code.SEATED, "you have a seat at another table: leave it first")
            self._tables.leave(table, guest)
        self._queue.remove(guest)

    # At a table

    def _contribute(
        self, guest: Guest, *, pledge: str, contribution: Digits, salt: Digits | None = None
    ) -> None:
        table = self._table(guest)
        if not table.secret or pledge != commitment(table.secret):
            raise OnlineError(Code.STALE, "that is not the table's pledge")
        if table.drawn:
            read(contribution, ChainLink)
        self._tables.contribute(table, table.place_of(guest), contribution, salt or "")

    def _link(self, guest: Guest, *, number: _LinkNumber, link: ChainLink) -> None:
        table = self._table(guest)
        drawn = table.referee.draws.number if table.referee and table.referee.draws else 0
        if number > max(drawn, table.draw_due):
            raise OnlineError(Code.STALE, f"draw {number} has not been asked for")
        self._tables.give_link(table, table.place_of(guest), number, link)

    def _act(
        self,
        guest: Guest,
        *,
        seen: int,
        action: str,
        deal: Any = None,
        link: ChainLink | None = None,
    ) -> None:
        wanted, table = parse_action(action), self._table(guest)
        if read(deal, str) != (table.referee and table.referee.commitment):
            raise OnlineError(Code.STALE, "that deal is not on the table")
        self._tables.act(table, table.place_of(guest), wanted, seen, link)

    def _ready(self, guest: Guest, *, deal: str) -> None:
        table = self._table(guest)
        # If the deal has gone, this was sent again after the next one began.
        if table.referee and table.referee.commitment == deal:
            if table.stage is not Stage.ENDED:
                raise OnlineError(Code.NOT_ALLOWED, "the hand is not over")
            self._tables.ready(table, table.place_of(guest))

    def _leave(self, guest: Guest, *, table: str, stay: bool = False) -> None:
        if guest.table == table:
            stays = stay and COPIES in self._features
            self._tables.leave(self._table(guest), guest, stay=stays)

    def _say(
        self,
        guest: Guest,
        *,
        phrase: Phrase | None = None,
        text: str | None = None,
        nonce: Count | None = None,
    ) -> None:
        table = self._table(guest)
        self._tables.say(table, table.place_of(guest), phrase, text, nonce)

    def _leaderboard(self, guest: Guest) -> None:
        leaders = [] if guest.peer and guest.peer.admission else self._database.leaders()
        order = [leader.rating for leader in leaders]
        rows = [
            one.standing() | {"rank": order.index(one.rating) + 1, "you": one.key == guest.key}
            for one in leaders
        ]
        rank = self._database.rank(guest.rating) if guest.hands else None
        you = guest.standing() | {"rank": rank}
        guest.tell({"type": "leaderboard", "leaders": rows, "you": you})

    def _table(self, guest: Guest) -> ServerTable:
        if guest.table is None:
            raise OnlineError(Code.NOT_SEATED, "you have no seat at a table")
        return self._tables.by_code[guest.table]

    def _guest(self, key: str, name: str) -> Guest:
        guest = self._guests.get(key) or self._database.guest(key) or Guest(key, name)
        self._guests[key] = guest
        return guest

    def _tell_queue(self, guest: Guest, *, computer: bool = False) -> None:
        guest.tell({"type": "queue", "kind": self._queue.kind(guest), "computer": computer})


def _check_features(needed: set[str], known: tuple[str, ...]) -> None:
    if missing := ", ".join(sorted(needed.difference(known))):
        why = f'that table needs a newer Crapette, with {missing} among the "features" of its hello'
        raise OnlineError(Code.VERSION, why)


def _take_part(peer: Peer, *, part: str) -> None:
    if len(peer.copy_brought) + len(part) > MAX_BYTES:
        raise OnlineError(Code.TOO_BIG, f"a copy has at most {MAX_BYTES} bytes")
    peer.copy_brought += part


def _check_version(*, type: Literal["hello"], protocol: int) -> None:
    if protocol != PROTOCOL:
        raise OnlineError(Code.VERSION, f"this server speaks protocol {PROTOCOL}")
