"""Runs the tables: seats them, deals, applies actions, keeps the clock and rates the hands."""

import contextlib
import logging
import time
from collections.abc import Callable
from functools import partial

from crapette.engine import TIMEOUT, Action, Agree, Resign, parse_action
from crapette.engine.actions import BySeat
from crapette.online.chat import Phrase
from crapette.online.errors import Code, OnlineError
from crapette.online.messages import Forfeit, Parting, Stage, TableKind, decode
from crapette.online.rules import awaited
from crapette.online.server import conversation, draws
from crapette.online.server.computers import Computers, Workers
from crapette.online.server.copies import CopyKeeper
from crapette.online.server.database import ServerDatabase
from crapette.online.server.guests import Guest, rated
from crapette.online.server.limits import MAX_HANDS, Limits
from crapette.online.server.referee import ACTIONS_PER_SEAT
from crapette.online.server.table import ServerSeat, ServerTable

_log = logging.getLogger(__name__)
_DAY = 86_400
_PAUSED = "the table waits until each of its players has come back once"


class OpenTables:
    def __init__(
        self,
        database: ServerDatabase,
        workers: Workers,
        limits: Limits,
        copies: CopyKeeper | None = None,
    ) -> None:
        """A server on a player's own computer has `copies`, and its private tables never expire."""
        self.by_code: dict[str, ServerTable] = {}
        self.copies = copies
        self._database, self._workers, self._limits = database, workers, limits
        self._computers: dict[ServerTable, Computers] = {}

    def restore(self, guest: Callable[[str, str], Guest]) -> None:
        """A restored table stands still until somebody is back at it."""
        for code, state, log, results in self._database.tables():
            try:
                table = ServerTable.restore(code, decode(state), log, guest, results)
            except (LookupError, TypeError, ValueError, OnlineError) as error:
                _log.error("a damaged table is left in the database, unused: %s", error)
                continue
            gone = any(seat.gone for seat in table.seats)
            if table.stage is Stage.DEALING and gone and not table.drawn:
                # Format 1 dropped a leaver's contribution, and with it the finished hand's seed.
                self._database.delete_table(code)
                continue
            self._reopen(table)

    def take_back(self, copy: ServerTable, bearer: Guest) -> None:
        """The longer log wins: a player's copy replaces a table that is behind it, or lost."""
        known = self.by_code.get(copy.code)
        elsewhere = any(guest.table not in (None, copy.code) for guest in copy.guests)
        if bearer not in copy.guests or elsewhere or (known and known.length >= copy.length):
            return
        if self._database.was_closed(copy.code):
            return
        if known:
            self._stop_computers(known)
            for guest in known.guests:
                if guest not in copy.guests:
                    self._unseat(guest, Parting.LEFT)
        self._reopen(copy)
        self._database.replace_table(copy)
        for guest in copy.guests:
            if guest.peer and guest is not bearer:
                self.attend(copy, guest)

    def bring_host_back(self, table: ServerTable, opened: ServerTable) -> None:
        """A host who has lost track of a game has `opened` a new table for the same friend."""
        lost = table.seats[0].guest
        goes_on = table.drawn and len(table.people) == 2 and not table.deserted
        if not (goes_on and lost and not lost.peer and opened.stage is Stage.WAITING):
            return
        host = table.seats[0].guest = opened.guests[0]
        lost.table = None
        table.unheard.discard(lost)
        self._close(opened, Parting.ABANDONED, opened.guests[1:])
        host.table = table.code
        self.attend(table, host)

    def _reopen(self, table: ServerTable) -> None:
        self.by_code[table.code] = table
        for guest in table.guests:
            guest.table = table.code
        if self.copies and table.drawn and table.stage is not Stage.WAITING:
            table.unheard = {guest for guest in table.guests if not guest.peer}

    def players(self) -> int:
        """How many people are connected to a table whose game can go on."""
        live = (t for t in self.by_code.values() if not (t.over or t.deserted or t.unheard))
        return sum(bool(guest.peer) for table in live for guest in table.guests)

    # Coming and going

    def sit(self, table: ServerTable, place: int, guest: Guest) -> None:
        self.by_code[table.code] = table
        table.seats[place] = ServerSeat(guest.name, guest=guest, features=guest.features)
        guest.table = table.code
        self._database.save_guest(guest)

    def seated(self, table: ServerTable) -> None:
        """Tell everybody who sits there now, and begin if that is all of them."""
        if any(seat.empty for seat in table.seats):
            self._changed(table)
        else:
            self._pledge(table)

    def attend(self, table: ServerTable, guest: Guest) -> None:
        """Bring a guest who has connected up to date."""
        stood, paused = table.deadline is None, bool(table.unheard)
        table.unheard.discard(guest)
        if stood:
            self._restart_clock(table)
        self._hand_out_copies(table)
        table.announce()
        if table.referee:
            # Whoever has been waiting for this guest learns that a clock runs.
            timed_now = stood and (table.proving or paused) and table.deadline is not None
            (table if timed_now else guest).tell(table.hand_message())
            self._start_computers(table)
        if table.draw_due and not table.unheard:
            (table if paused else guest).tell(draws.draw_message(table))
        if table.stage is Stage.ENDED:
            guest.tell(table.over_message())
        conversation.catch_up(table, table.place_of(guest))
        self.visit(table)

    def visit(self, table: ServerTable) -> None:
        """Somebody is there, or was until now."""
        table.attended, table.visited = time.monotonic(), time.time()
        self._database.save_table(table)

    def say(
        self,
        table: ServerTable,
        place: int,
        phrase: Phrase | None,
        text: str | None,
        nonce: int | None,
    ) -> None:
        conversation.say(table, place, phrase, text, nonce)
        self._save(table)

    def leave(self, table: ServerTable, guest: Guest, *, stay: bool = False) -> None:
        """To `stay` is to hear of the table still, until the others know that one has left."""
        place, deserted = table.place_of(guest), table.deserted
        if stay and table.unheard:
            raise OnlineError(Code.AWAY, _PAUSED)
        if table.stage is Stage.PLAYING:
            self._forfeit(table, place, Forfeit.LEFT)
        if table.stage is Stage.WAITING:
            table.seats[place] = ServerSeat()
        elif stay:
            table.seats[place].leaving, table.seats[place].ready = True, False
            self._restart_clock(table)
            self._changed(table)
            return
        table.seats[place].guest, table.seats[place].ready = None, False
        self._unseat(guest, Parting.LEFT)
        hostless = table.stage is Stage.WAITING and place == 0
        if hostless or (table.stage is Stage.DEALING and not deserted) or not table.guests:
            self._close(table, Parting.ABANDONED)
        else:
            self._changed(table)

    def tick(self) -> None:
        now, kept_since = time.monotonic(), time.time() - self._limits.clockless_days * _DAY
        for table in list(self.by_code.values()):
            if table.deadline is not None and now >= table.deadline:
                self._time_is_up(table)
            elif now - table.attended > self._limits.idle_seconds and table.deadline is None:
                lasting = self.copies and table.kind is TableKind.PRIVATE
                if any(guest.peer for guest in table.guests):
                    self.visit(table)
                elif not lasting and (table.clock or table.visited < kept_since):
                    self._close(table, Parting.EXPIRED)

    def _time_is_up(self, table: ServerTable) -> None:
        if not table.referee:
            self._close(table, Parting.ABANDONED)
        elif table.proving:
            self._apply(table, TIMEOUT)
        elif table.drawing:
            self._forfeit(table, draws.awaited_seats(table)[0], Forfeit.CLOCK)
        else:
            self._forfeit(table, table.referee.hand.position.mover, Forfeit.CLOCK)

    def stop(self) -> None:
        for table in list(self._computers):
            self._stop_computers(table)

    # A hand

    def contribute(self, table: ServerTable, place: int, contribution: str, salt: str = "") -> None:
        """The first contribution stands."""
        seat = table.seats[place]
        if seat.contribution or table.deserted:
            return
        seat.contribution, seat.salt = contribution, salt
        if all(table.contributions) and not table.drawn:
            self._deal(table)
            return
        self._changed(table)
        if table.draw_due and not table.unheard:
            table.tell(draws.draw_message(table))

    def act(
        self, table: ServerTable, place: int, action: Action, seen: int, link: str | None = None
    ) -> None:
        """With the seat's `link`, a card that the action turns up takes one exchange fewer."""
        referee = table.referee
        assert referee
        computers = self._computers.get(table)
        if computers and not isinstance(action, BySeat):
            # Its pause before a call is only for show, so no quick move gets in ahead of it.
            computers.call_touch()
        is_drawing = (place, str(action)) == (referee.hand.position.mover, table.drawing)
        if referee.is_new(place, action, seen) and not is_drawing:
            if table.unheard:
                raise OnlineError(Code.AWAY, _PAUSED)
            if table.drawing and not isinstance(action, Resign):
                draws.check_can_follow(table, place, action)
                table.held[place] = partial(self.act, table, place, action, seen)
                return
            self._play(table, action, link)
        if computers and isinstance(action, Agree):
            computers.ask_for_stalemate()

    def give_link(self, table: ServerTable, place: int, number: int, link: str) -> None:
        """A link for a draw that is over changes nothing."""
        draws.check_link(table, place, number, link)
        if number == table.draw_due and not table.unheard:
            table.links[place] = link
            self._draw_if_all_have_given(table)

    def ready(self, table: ServerTable, place: int) -> None:
        if table.kind is TableKind.RANKED:
            # A pair who could play on for ever could hand each other any rating.
            raise OnlineError(Code.NOT_ALLOWED, "a ranked hand has no rematch: seek again")
        if table.deserted:
            raise OnlineError(Code.NOT_ALLOWED, "a player has left the table")
        if not table.over and len(table.earlier.results) + 1 >= MAX_HANDS:
            raise OnlineError(Code.NOT_ALLOWED, f"a match has at most {MAX_HANDS} hands")
        table.seats[place].ready = True
        if not all(seat.ready or seat.level for seat in table.seats):
            self._changed(table)
            return
        assert table.result
        if table.over:
            table.begin_rematch()
            self._database.clear_results(table.code)
        else:
            table.add_result(table.result)
            self._database.add_result(table.code, len(table.earlier.results), table.result)
        self._pledge(table)

    def _pledge(self, table: ServerTable) -> None:
        table.pledge()
        self._database.clear_log(table.code)
        self._restart_clock(table)
        self._changed(table)

    def _deal(self, table: ServerTable) -> None:
        table.deal()
        self._restart_clock(table)
        self._changed(table)
        table.tell(table.hand_message())
        self._start_computers(table)

    def _play(self, table: ServerTable, action: Action, link: str | None = None) -> None:
        """Apply a legal action, or begin the draw of the card that it turns up."""
        referee = table.referee
        assert referee
        if not (referee.draws and referee.hand.needs_card(action)):
            self._apply(table, action)
            return
        if link:
            draws.check_link(table, referee.hand.position.mover, referee.draws.number + 1, link)
            table.links[referee.hand.position.mover] = link
        # The time that a draw takes is not the mover's, but that of whoever keeps it waiting.
        table.drawing, table.clock_left = str(action), table.deadline
        if table.clock_left is not None:
            table.clock_left -= time.monotonic()
        self._restart_clock(table)
        self._save(table)
        table.tell(draws.draw_message(table))
        self._draw_if_all_have_given(table)

    def _draw_if_all_have_given(self, table: ServerTable) -> None:
        if draws.awaited_seats(table):
            return
        links, table.links = table.links, {}
        if not table.referee:
            for place, link in links.items():
                table.seats[place].link = link
            self._deal(table)
            return
        held = list(table.held.values())
        self._apply(table, parse_action(table.drawing), tuple(links[p] for p in table.people))
        for request in held:
            with contextlib.suppress(OnlineError):
                request()

    def _end_draw(self, table: ServerTable) -> None:
        table.drawing, table.links, table.held = "", {}, {}
        self._restart_clock(table)
        if table.clock_left is not None:
            table.deadline, table.clock_left = time.monotonic() + table.clock_left, None
        self._database.save_table(table)

    def _apply(self, table: ServerTable, action: Action, links: tuple[str, ...] = ()) -> None:
        referee = table.referee
        assert referee
        if table.drawing:
            self._end_draw(table)
        if referee.push(action, links) or referee.hand.result:
            self._restart_clock(table)
        step, number = referee.steps[-1], len(referee.steps)
        self._database.add_action(table.code, number, referee.log[-1])
        self._hand_out_copies(table)
        table.tell({"type": "action", "number": number, **step.to_json(), **table.clocks()})
        if referee.hand.result:
            self._finish(table, referee.hand.result.winner)
        elif referee.actions_by[step.seat] >= ACTIONS_PER_SEAT:
            self._forfeit(table, step.seat, Forfeit.LENGTH)
        elif computers := self._computers.get(table):
            computers.wake()

    def _forfeit(self, table: ServerTable, place: int, why: Forfeit) -> None:
        table.forfeit = why
        self._apply(table, Resign(place))

    def _finish(self, table: ServerTable, winner: int | None) -> None:
        self._stop_computers(table)
        if table.kind is TableKind.RANKED:
            first, second = table.guests
            after = rated(first.rating, second.rating, winner)
            table.ratings = [[first.rating, after[0]], [second.rating, after[1]]]
            for place, guest in enumerate(table.guests):
                guest.rating = after[place]
                guest.hands += 1
                guest.wins += place == winner
                self._database.save_guest(guest)
        table.tell(table.over_message())
        self._changed(table)

    def _restart_clock(self, table: ServerTable) -> None:
        seconds = self._seconds_allowed(table)
        table.attended = time.monotonic()
        table.deadline = table.attended + seconds if seconds else None

    def _seconds_allowed(self, table: ServerTable) -> float:
        """For what the table now waits for; 0 for no limit."""
        if table.unheard or table.deserted:
            return 0
        if table.drawing:
            return table.clock
        if table.stage is Stage.DEALING and table.clock:
            # A friend may take up a link while its host is away for a moment.
            private = table.kind is TableKind.PRIVATE
            return max(self._limits.deal_seconds, table.clock if private else 0)
        if not table.referee or table.result:
            return 0
        guest = table.seats[awaited(table.referee.hand)].guest
        if guest and table.proving:
            # After a restart, a table without a clock waits for the caller.
            return table.proof_seconds if table.clock or guest.peer else 0
        return table.clock if guest else 0

    def _start_computers(self, table: ServerTable) -> None:
        needed = table.stage is Stage.PLAYING and any(seat.level for seat in table.seats)
        if needed and not table.unheard and table not in self._computers:
            step, act = self._limits.computer_seconds, partial(self._play, table)
            self._computers[table] = Computers(table, self._workers, step, act)

    def _stop_computers(self, table: ServerTable) -> None:
        if computers := self._computers.pop(table, None):
            computers.stop()

    def _changed(self, table: ServerTable) -> None:
        self._save(table)
        table.announce()

    def _save(self, table: ServerTable) -> None:
        self._database.save_table(table)
        self._hand_out_copies(table)

    def _hand_out_copies(self, table: ServerTable) -> None:
        """Before the news itself, so that no player has seen more than their copy holds."""
        if self.copies:
            self.copies.hand_out(table)

    def _unseat(self, guest: Guest, why: Parting) -> None:
        guest.table = None
        guest.tell({"type": "unseated", "why": why})

    def _close(self, table: ServerTable, why: Parting, told: list[Guest] | None = None) -> None:
        self._stop_computers(table)
        for guest in table.guests if told is None else told:
            self._unseat(guest, why)
        del self.by_code[table.code]
        self._database.delete_table(table.code)
        if self.copies and table.drawn:
            self._database.note_closed(table.code)
