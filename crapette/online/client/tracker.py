"""Follows the table on the client's thread, where replaying and verifying stall no frame.

It keeps a game of its own, so the window is only ever handed steps that are known to apply.
"""

import hashlib
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Raw

from crapette.engine import Action, Hand, Options, Reason, Resign, Result, RuleSet, parse_action
from crapette.engine.shuffle import next_starter
from crapette.online.chat import ChatLine, Phrase, read_text
from crapette.online.client import updates
from crapette.online.client.drawn_checks import DrawnChecks
from crapette.online.client.fairness import DealVerdict, Flaw, verify, verify_drawn
from crapette.online.client.game import OnlineGame, read_opening
from crapette.online.client.guest_key import GuestKey
from crapette.online.client.memory import Memory, ShortMemory
from crapette.online.client.saved import SavedTable
from crapette.online.client.updates import Finished, Notice, Ranking, Seated, Sitter
from crapette.online.errors import Code, OnlineError
from crapette.online.links import Address
from crapette.online.messages import (
    ChainLink,
    Digits,
    Forfeit,
    Message,
    Parting,
    Rating,
    SeatNumber,
    Seconds,
    Stage,
    Step,
    TableKind,
    call,
    decode,
    encode,
    read,
    read_name,
    result_from_json,
    short_text,
)
from crapette.play.game import Game
from crapette.play.setup import Player, Setup, printable
from crapette.records.record import MAX_ACTIONS

_Choice = TypeVar("_Choice", bound=StrEnum)
_Named = TypeVar("_Named", Sitter, Ranking)
_Log = Annotated[list[Message], Meta(max_length=MAX_ACTIONS)]
_Leaders = Annotated[list[Ranking], Meta(max_length=200)]
_Ratings = tuple[tuple[Rating, Rating], ...]


class TableTracker:
    def __init__(
        self,
        server: Address,
        key: GuestKey,
        tell: Callable[[Notice], None],
        ask: Callable[[Message], None],
        memory: Memory | None = None,
    ) -> None:
        self.key = key
        self.code: str | None = None
        """Of the table where the server says we sit."""
        self.seeking: TableKind | None = None
        self.server_features: set[str] = set()
        self._server, self._pass_on, self._ask = server, tell, ask
        self._news: deque[Notice] = deque()
        self._tell = self._news.append
        self._table: Seated | None = None
        self._game: OnlineGame | None = None
        self._judged = self._reused = self._resuming = self._reconnected = False
        self._contributions: dict[str, str] = {}
        self._pledges: set[str] = set()
        """Those that have been dealt from."""
        self._last_line = 0
        self._drawn = DrawnChecks(key, memory or ShortMemory(), self._tell)
        self._held_draw: tuple[Action, Callable[[], None]] | None = None
        """A draw for an action of our own seat that the player has not chosen."""
        self._was_welcomed = False
        self.saved = SavedTable()

    def resume(self, saved: SavedTable) -> None:
        """Take up a table where an earlier client left it."""
        self.saved, self._resuming = SavedTable(copy=saved.copy), True
        self._drawn.remembering = True
        try:
            for message in saved.messages:
                self.follow(decode(encode(message)))
        finally:
            self._drawn.remembering = False

    def link_for(self, request: Message) -> Message:
        """Our link goes with our own action, if it draws a card and no call can overtake it.

        Every request comes through here, so this is also where the player's choice is noted.
        """
        table, game, chain = self._table, self._game, self._drawn.chain
        if request["type"] != "act" or not (table and game and chain):
            return {}
        action, state = parse_action(request["action"]), game.hand.state
        made = any(step.seat == game.seat for step in game.steps[request["seen"] :])
        if request["deal"] != game.known.commitment or made or isinstance(action, Resign):
            return {}
        chain.ask(action)
        if table.paused or chain.behind:
            return {}
        if self._held_draw and self._held_draw[0] == action:
            self._held_draw[1]()
        current = request["seen"] == len(game.steps)
        skipped = state.turn.skips or (state.ended_turn and state.ended_turn.skips)
        if not current or skipped or game.why_not(action) or not game.hand.needs_card(action):
            return {}
        return {"link": chain.next_link()}

    def follow(self, message: Message) -> None:
        """What is to be saved is passed on first, so the window never shows more than that."""
        try:
            self._follow(message)
            if (saved := self.saved.after(message)) is not self.saved:
                self.saved = saved
                self._pass_on(saved)
        finally:
            while self._news:
                self._pass_on(self._news.popleft())

    def _follow(self, message: Message) -> None:
        """Messages of a type that we do not know are for later clients."""
        match message.get("type"):
            case "welcome":
                call(self._welcome, message, read(message | {"you": True}, Ranking))
            case "queue":
                call(self._queue, message)
            case "table":
                self._sit(_read_table(message))
            case "unseated":
                self._get_up(_known(message["why"], Parting) or Parting.EXPIRED)
            case "hand":
                call(self._hand, message)
            case "action":
                call(self._action, message, Step.from_json(message))
            case "draw":
                call(self._draw, message)
            case "declined":
                call(self._declined, message)
            case "said":
                call(self._said, message, read(message, ChatLine))
            case "over":
                call(self._over, message)
            case "leaderboard":
                call(self._leaderboard, message)

    def _queue(self, *, kind: Any, computer: bool) -> None:
        self.seeking = _known(kind, TableKind)
        self._tell(updates.Queued(self.seeking, computer))

    def _leaderboard(self, *, leaders: _Leaders, you: Ranking) -> None:
        me = _named(replace(you, you=True))
        self._tell(updates.Leaderboard(tuple(map(_named, leaders)), me))

    def _welcome(
        self, me: Ranking, *, table: str | None = None, features: list[str] | None = None
    ) -> None:
        code, self.server_features = table or None, set(features or ())
        self._tell(updates.Connected(_named(me), bool(code), frozenset(self.server_features)))
        if self._table and self._table.code != code:
            self._get_up(Parting.EXPIRED)
        self._reconnected, self._was_welcomed = bool(self._table) and self._was_welcomed, True
        self.code, self._resuming = code, bool(code)

    def _sit(self, table: Seated) -> None:
        if self._game and _setup(table) != replace(self._game.known.setup, starter=None):
            raise ValueError("the table has changed under its game")
        dealing = table.stage is Stage.DEALING
        if table.drawn and dealing and table.pledge in self._pledges:
            raise ValueError("the server has gone back to a hand that was dealt already")
        self._drawn.check_salt(table)
        self._table, self.code, self.seeking = table, table.code, None
        self._tell(table)
        me, pledge = table.seats[table.seat], table.pledge
        if dealing and pledge and me and not me.ready:
            ours = (
                self._drawn.contribution(table, pledge)
                if table.drawn
                else self._contribution(pledge)
            )
            self._ask({"type": "contribute", "pledge": pledge, **ours})

    def _contribution(self, pledge: str) -> dict[str, str]:
        """The same one if asked again, or a server could ask until it liked the deal."""
        ours = self._contributions.setdefault(pledge, self.key.contribution(pledge))
        return {"contribution": ours}

    def _draw(
        self,
        *,
        number: int,
        awaited: list[SeatNumber],
        contributions: list[ChainLink] | None = None,
        seat: SeatNumber = 1,
        action: str | None = None,
    ) -> None:
        table, game, chain = self._table, self._game, self._drawn.chain

        def give(link: str) -> None:
            if table and table.seat + 1 in awaited:
                self._ask({"type": "link", "number": number, "link": link})

        def begin() -> None:
            assert game and chain
            link, self._held_draw = chain.next_link(drawing), None
            game.begin_draw(seat - 1, drawing)
            self._tell(updates.Drawing(seat - 1, drawing))
            give(link)

        if table and table.drawn and table.stage is Stage.DEALING and contributions:
            give(self._drawn.first_link(table, number, contributions))
            return
        if not (table and game and game.draws and chain and action and game.pledge == table.pledge):
            raise ValueError("there is nothing to draw")
        if number != game.draws.number + 1:
            raise ValueError(f"draw {number} is out of order")
        game.check_draw(seat - 1, drawing := parse_action(action))
        if seat - 1 == table.seat and not chain.is_ours(drawing):
            self._held_draw = drawing, begin
            if not self._drawn.remembering:
                self._tell(updates.Unrecorded(drawing))
        elif not (self._drawn.remembering and chain.behind):
            begin()

    def _get_up(self, why: Parting) -> None:
        if self._game and self._game.hand.result:
            self._miss_seed()
        self._table = self._game = self._drawn.chain = self._held_draw = self.code = None
        self._last_line, self.saved = 0, SavedTable()
        self._tell(updates.Unseated(why))

    def _miss_seed(self) -> None:
        if self._game and not (self._judged or self._game.draws):
            self._tell(Finished(DealVerdict(Flaw.NO_SEED)))

    def _hand(
        self,
        *,
        game: Digits,
        earlier: list[Any],
        deal: Digits,
        opening: Message,
        log: _Log,
        clock: Seconds | None,
        proof_clock: Seconds | None = None,
        links: tuple[ChainLink, ...] = (),
    ) -> None:
        table, steps = self._table, [Step.from_json(step) for step in log]
        if not table or not table.pledge:
            raise ValueError("a hand was dealt before its table was ready")
        if self._game and self._game.known.commitment == deal:
            seen = len(self._game.steps)
            if steps[:seen] != self._game.steps:
                raise ValueError("the server has changed the actions that it had confirmed")
            new = self._drawn.catch_up(table, game, self._game.known, steps[seen:])
            self._apply(new, clock, proof_clock)
            self._set_clock(clock, proof_clock)
            return
        self._miss_seed()
        # Hashed, so that no server can name a game of the player's own and overwrite it.
        whose = f"{self._server} {game} {table.seat}"
        game_id = f"online-{hashlib.sha256(whose.encode()).hexdigest()[:32]}"
        results = self._earlier(game_id, earlier, len(table.seats))
        options = Options(strict=table.strict, lose_next_turn=table.lose_next_turn)
        start = read_opening(table.rules, len(table.seats), opening)
        hand = Hand(start, options, drawn=True)
        starter = self._starter(game_id, results, hand) if table.alternate else None
        setup = replace(_setup(table), starter=starter)
        chain = self._drawn.chain_at(table) if table.drawn else None
        totals = setup.match(results).totals if chain else []
        place = f"{game} {len(results)} {totals} {start.mover}"
        draws = chain.opening(links, place) if chain else None
        if draws and (draws.seal, draws.opening(table.rules, start.players, starter)) != (
            deal,
            start,
        ):
            raise ValueError("the opening is not the one that the links give")
        hand.seed = str(draws) if draws else None
        known = Game(setup, game_id=game_id, earlier=results, hand=hand)
        known.commitment = deal
        online = OnlineGame(known, table.seat, table.pledge, draws)
        for step in steps:
            online.apply(step)
        if chain:
            self._drawn.take_up(table, game, online, chain)
        self._game, self._drawn.chain, self._held_draw = online, chain, None
        self._judged, self._reused = False, table.pledge in self._pledges
        self._pledges.add(table.pledge)
        if not self._resuming:
            # Only a seat that we came back to can have a contribution from before this run.
            self._contributions.setdefault(table.pledge, "")
        self._resuming = False
        self._set_clock(clock, proof_clock)
        self._tell(updates.Dealt(online.twin()))

    def _apply(self, steps: list[Step], *clocks: float | None) -> None:
        assert self._game and self._table
        game, applied = self._game, []
        try:
            for step in steps:
                game.apply(step)
                applied.append(step)
                self._held_draw = None
                self._set_clock(*clocks)
                self._tell(step)
        finally:
            self._drawn.follow(self._table, game.known, applied)

    def _earlier(self, game_id: str, results: list[Raw], players: int) -> tuple[Result, ...]:
        """Each deal repeats all the results of its match. Only the new ones are read."""
        known = self._game.known.earlier if self._game and self._game.known.id == game_id else ()
        new = tuple(map(result_from_json, results[len(known) :]))
        if any(len(one.holdings) != players or (one.winner or 0) >= players for one in new):
            raise ValueError("an earlier result does not fit the table")
        return known + new

    def _starter(self, game_id: str, earlier: tuple[Result, ...], hand: Hand) -> int | None:
        """Where the first turn alternates, the seed says nothing of it after the first hand."""
        before = self._game and self._game.known
        follows = before and (before.id, before.hand_number) == (game_id, len(earlier))
        if before and follows and hand.start.mover != next_starter(before.hand.start):
            raise ValueError("the first turn has not gone to the next seat")
        return hand.start.mover if earlier else None

    def _action(
        self, step: Step, *, number: int, clock: Seconds | None, proof_clock: Seconds | None = None
    ) -> None:
        if not self._game or number != len(self._game.steps) + 1 or number > MAX_ACTIONS:
            raise ValueError(f"action {number} is out of order")
        assert self._table
        self._drawn.check_step(self._table, step)
        self._apply([step], clock, proof_clock)

    def _declined(self, *, seat: int) -> None:
        if self._game and seat - 1 in self._game.known.setup.computers:
            self._tell(updates.Declined(seat - 1))

    def _said(self, line: ChatLine, *, repeated: bool = False) -> None:
        if not self._table or line.seat > len(self._table.seats):
            raise ValueError("nobody sits where that was said")
        if line.number <= self._last_line:
            return
        # After a mere drop, a line is news to us even if the server has sent it before.
        old = repeated and not self._reconnected
        self._last_line = line.number
        if words := _known(line.phrase, Phrase) if line.text is None else read_text(line.text):
            self._tell(updates.Said(line.seat - 1, words, old))

    def _set_clock(self, *seconds: float | None) -> None:
        now = time.monotonic()
        self._tell(updates.Clock(*(None if left is None else now + left for left in seconds)))

    def _over(self, *, forfeit: Any, ratings: _Ratings | None, seed: str | None = None) -> None:
        game = self._game
        if not game or not game.hand.result:
            raise ValueError("the seed came before the end of the hand")
        self._drawn.check_caught_up()
        if ratings and len(ratings) != len(game.known.setup.players):
            raise ValueError("the ratings do not fit the table")
        if self._judged:
            return

        def ours(text: str) -> bool:
            remembered = self._contributions.get(game.pledge, text) == text
            return remembered and self.key.contributed(game.pledge, text)

        verdict = verify_drawn(game) if game.draws else verify(game, seed or "", ours)
        if self._reused and not verdict.flaw:
            verdict = verdict._replace(flaw=Flaw.REUSED)
        self._judged = True
        self._tell(Finished(verdict, _known(forfeit, Forfeit), ratings or ()))


def server_error(
    *, code: Any = None, text: str | None = None, reason: str | None = None
) -> OnlineError:
    why = Reason.__members__.get((reason or "").upper())
    return OnlineError(_known(code, Code) or Code.UNKNOWN, short_text(text or ""), why)


def _read_table(message: Message) -> Seated:
    rules = RuleSet.from_json(message["rules"])
    table = read(message | {"code": message["table"], "rules": rules}, Seated)
    rules.check_players(len(table.seats))
    seats = tuple(
        one and (replace(one, name="") if one.level else _named(one)) for one in table.seats
    )
    me = seats[table.seat - 1] if 0 < table.seat <= len(seats) else None
    if not me or me.level or rules.name != printable(rules.name):
        raise ValueError("the table is not well formed")
    return replace(table, seat=table.seat - 1, seats=seats)


def _setup(table: Seated) -> Setup:
    if None in table.seats:
        raise ValueError("a hand cannot have an empty seat")
    players = tuple(Player(seat.name, seat.level) for seat in table.seats if seat)
    return Setup(
        rules=table.rules,
        players=players,
        target=table.target,
        hands=table.hands,
        alternate=table.alternate,
        strict=table.strict,
        lose_next_turn=table.lose_next_turn,
        proof_seconds=table.proof_seconds,
        online_seat=table.seat,
        drawn=table.drawn,
    )


def _named(person: _Named) -> _Named:
    return replace(person, name=read_name(person.name))


def _known(value: object, among: type[_Choice]) -> _Choice | None:
    """A later server may use values that we have no name for."""
    return next((member for member in among if member == value), None)
