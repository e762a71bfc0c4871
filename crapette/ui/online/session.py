"""One person's session with a server: the client, the seat, and what is stored of both."""

import time
from collections.abc import Callable, Collection
from dataclasses import replace

from crapette.engine import Resign
from crapette.online.client import Client, OnlineGame, Status, updates
from crapette.online.client.guest_key import GuestKey, Identity, lasting_address
from crapette.online.errors import Code
from crapette.online.links import Address, read_address
from crapette.online.messages import Stage, TableKind
from crapette.play.setup import Player, Setup
from crapette.storage.online_tables import OnlineTable, TableStanding
from crapette.storage.store import Store
from crapette.ui.online import online_words
from crapette.ui.online.farewell import Farewell
from crapette.ui.online.hosting import Hosting
from crapette.ui.online.names import name_online
from crapette.ui.online.tunnels import Invitations, Tunnels, Visit
from crapette.ui.text.naming import person_name

SERVER = "server"
"""Under this name the store remembers the address of the club's server."""
_ASK_AGAIN_SECONDS = 2.0
_MUTED = "chat muted"

Wish = Callable[[Client], None]
Place = Address | Hosting | Visit


class Session:
    """It is `closed` once the window has left it, and runs on until any ending has been told."""

    def __init__(
        self,
        store: Store,
        place: Place,
        wish: Wish,
        *,
        kept: OnlineTable | None = None,
        invitations: Invitations | None = None,
        known_as: Address | None = None,
    ) -> None:
        """`kept` is the table to go back to. A host is `known_as` another guest at each table."""
        self.store, self.place, self.wish, self.invitations = store, place, wish, invitations
        self.kept = kept
        self.person = (kept and store.people.get(kept.person)) or store.profile
        self.back_to = kept.code if kept else ""
        """The code of a table that is wanted even if its game is over."""
        self.waits_for: Session | None = None
        """An earlier session, whose seat this one can take only once it has been given up."""
        self.client: Client | None = None
        self.seat: updates.Seated | None = None
        """Never a finished game that the server has merely kept from an earlier session."""
        self.game: OnlineGame | None = None
        self.finished: updates.Finished | None = None
        self.left = bool(kept and kept.ending == "left")
        self.saw_the_end = bool(kept and kept.ending)
        """Whether the player has been shown the result of the hand."""
        self.trouble = ""
        """Why the session cannot go on."""
        self.draft = ""
        """A line of chat that is being typed."""
        self.may_retry = self.closed = self.stopped = False
        self._known_as = read_address(kept.server) if kept else known_as
        self._farewell = Farewell(store)
        self._due, self._asked = True, 0.0
        self._stored: object = None
        self._table_follows = False
        """After a welcome, `seat` is out of date until the server has told the table again."""

    @property
    def tunnels(self) -> Tunnels | None:
        return self.place if isinstance(self.place, Visit) else self.invitations

    @property
    def friends(self) -> tuple[str, ...]:
        return tuple(self.tunnels.friends) if self.tunnels else ()

    @property
    def connected(self) -> bool:
        return bool(self.client and self.client.status is Status.ONLINE)

    @property
    def can_play(self) -> bool:
        return self.connected and not (self.seat and (self.seat.paused or self._table_follows))

    @property
    def closing(self) -> Code | None:
        return self.client.closing if self.client else None

    @property
    def clocked(self) -> bool:
        return bool(self.seat and self.seat.turn_seconds)

    @property
    def absent_friend(self) -> str:
        """The name of somebody without whom no card can be drawn, or the table be reached."""
        if self.connected:
            away = (one.name for one in self.company if not (one.connected or one.left))
            return next(away, "")
        has_begun = self.client and self.client.me
        host = self.place.host if isinstance(self.place, Visit) and not has_begun else None
        return host.name if host else ""

    @property
    def interruption(self) -> str:
        """A heading for the time in which nobody can play."""
        if self.absent_friend:
            return online_words.waiting_for(self.absent_friend)
        return online_words.reconnecting(self.closing, bool(self.client and self.client.me))

    @property
    def meanwhile(self) -> str:
        if self.absent_friend:
            return online_words.goes_on_when_back(self.absent_friend)
        return online_words.meanwhile(self.closing, self.clocked)

    @property
    def company(self) -> list[updates.Sitter]:
        """The other people at the table."""
        return self.seat.company if self.seat else []

    @property
    def muted(self) -> bool:
        return bool(self.store.online.get(_MUTED))

    def mute(self, on: bool) -> None:
        self.store.online.set(_MUTED, "yes" if on else "")

    def hears(self, said: updates.Said) -> bool:
        return not self.muted or bool(self.seat and said.seat == self.seat.seat)

    @property
    def deserted(self) -> bool:
        return bool(self.seat and self.seat.deserted)

    @property
    def game_over(self) -> bool:
        seat, game = self.seat, self.game
        return bool(seat and game and game.pledge == seat.pledge and game.known.over)

    @property
    def has_ended(self) -> bool:
        """Whether there is nothing left to come back to."""
        return self.left or (self.saw_the_end and (self.game_over or self.deserted))

    def poll(self, friends_elsewhere: Collection[str] = ()) -> list[updates.Update]:
        """A friend has one tunnel at a time, and another session may need it more."""
        if self._must_wait():
            return []
        self._follow_tunnels(friends_elsewhere)
        self._connect()
        if not self.client:
            return []
        news = self.client.poll()
        for update in news:
            self._farewell.follow(update)
            self._follow(update)
        self._store()
        self._say_farewell(self.client)
        return news

    def retry(self) -> None:
        self.trouble, self._due = "", True
        if isinstance(self.place, Hosting):
            self.place.start_for(self.kept, private=bool(self.invitations))
        if self.tunnels:
            self.tunnels.retry()

    def seek_again(self, kind: TableKind) -> None:
        self.wish, self._due = lambda client: client.seek(kind), True
        self.get_up()

    def sit(self, seat: updates.Seated) -> None:
        named = (
            one if one is None or one.level else replace(one, name=person_name(one.name, number))
            for number, one in enumerate(seat.seats, start=1)
        )
        if not self.seat and self.client:
            self.game = self.client.game
        self.seat = replace(seat, seats=tuple(named))

    def get_up(self) -> None:
        self.seat, self.game, self.back_to = None, None, ""
        self._forget_table()

    def leave(self) -> None:
        """Give up the seat, if there is one, and close the session."""
        self.left = True
        self.close()

    def close(self) -> None:
        """A seat is kept for as long as there is a game to come back to."""
        self.closed = True
        self._store()
        if not (self.kept and self.kept.ending):
            self.stop()

    def stop(self, wait: float = 0.0) -> None:
        if self.client:
            self.client.close(wait)
        if self.tunnels:
            self.tunnels.stop()
        self.closed = self.stopped = True

    def _must_wait(self) -> bool:
        if not (earlier := self.waits_for):
            return False
        unreachable = earlier.client and earlier.client.status is Status.RECONNECTING
        if unreachable and isinstance(self.place, Address):
            self.trouble, self.may_retry = online_words.trouble(Code.UNREACHABLE), True
        elif earlier.stopped and not self.trouble:
            self.waits_for = None
        return self.waits_for is not None

    def _connect(self) -> None:
        place = self.place
        address = place if isinstance(place, Address) else place.address
        if not self.client and (address or self.kept):
            host = place.host if isinstance(place, Visit) else None
            known_as = lasting_address(host.id) if host else self._known_as or address
            assert known_as
            name = name_online(self.person.name) or "?"
            identity = Identity(GuestKey.of(self.person.key), name, known_as, self.store.online)
            saved = self.kept.saved if self.kept else ""
            self.client = Client(identity, address, saved, self._store_copy)
            self._known_as = known_as
        if self.client and address:
            self.client.go_to(address)
        if self.client and self._due:
            self._due, self._asked = False, time.monotonic()
            (Client.connect if self.seat else self.wish)(self.client)

    def _follow(self, update: updates.Update) -> None:
        match update:
            case updates.Seated(code=code, stage=stage):
                self._table_follows = False
                friends_game = isinstance(self.place, Visit) and not update.deserted
                if self.seat or code == self.back_to or stage is not Stage.ENDED or friends_game:
                    self.sit(update)
            case updates.Dealt(game):
                self.finished, self.game = None, game if self.seat else None
                self.saw_the_end = self.saw_the_end and bool(game.hand.result)
            case updates.Finished(verdict):
                self.finished = update
                if verdict.game:
                    self.store.games.save(verdict.game, self.person.id)
            case updates.Connected(seated=seated):
                self._table_follows = seated
                if self.kept and not (seated or self.seat):
                    self._forget_table()
            case updates.Unseated() if self.seat:
                self._forget_table()
            case updates.Disconnected(error) if self.closed:
                if error.code in (Code.BAD_SERVER, Code.VERSION):
                    self._forget_table()
                self.stop()

    def _say_farewell(self, client: Client) -> None:
        hosting = self.place if isinstance(self.place, Hosting) else None
        failed = (hosting and hosting.error) or (self.tunnels and self.tunnels.error)
        if self.closed and (failed or not (self.kept and self.kept.ending)):
            self.stop()
        elif self.kept:
            leaving = self.closed and self.has_ended
            self._farewell.go_on(client, leaving=leaving, hosting=bool(hosting))

    def _store(self) -> None:
        client, seat = self.client, self.seat
        now = (client and client.changes, seat, self.game, self.has_ended, self.left, self.friends)
        if self.stopped or now == self._stored:
            return
        self._stored = now
        # The client's thread stores too, so the table is read and written in one transaction.
        with self.store.database.transaction():
            if client and client.table and seat and client.table.code == seat.code:
                table = self._as_stored(client, seat)
            elif self.kept and self.left:
                table = self.kept.given_up()
            else:
                return
            if self.kept and self.kept.code != table.code:
                self.store.online_tables.forget(self.kept)
            self.store.online_tables.save(table)
            if self.game and self.game.draws and not self.game.hand.result:
                self._store_running_hand(self.game)
            self.kept = table

    def _store_copy(self) -> None:
        """It runs on the client's thread, since the window may close before it has caught up."""
        with self.store.database.transaction():
            if (kept := self.kept) and self.client:
                self.store.online_tables.update_saved(kept, self.client.saved)

    def _store_running_hand(self, game: OnlineGame) -> None:
        """One who has left has resigned. Only the server's ending replaces a finished hand."""
        known = game.known
        if self.store.online_tables.is_finished(known):
            return
        if self.left:
            known = game.twin().known
            known.push(Resign(game.seat))
        self.store.games.save(known, self.person.id)

    def _as_stored(self, client: Client, seat: updates.Seated) -> OnlineTable:
        hosted, by_code = isinstance(self.place, Hosting), self.tunnels is not None
        port = client.server.port if client.server else self.kept and self.kept.port
        # A table is told before its hand, so until then the stored ending stands.
        awaits_hand = seat.stage is Stage.ENDED and not self.game and self.saw_the_end
        return OnlineTable(
            person=self.person.id,
            code=seat.code,
            server=str(self._known_as),
            hosted=hosted,
            by_code=by_code,
            port=port or 0 if hosted and not by_code else 0,
            friends=self.friends,
            clocked=self.clocked,
            ending="left" if self.left else "over" if self.has_ended or awaits_hand else "",
            standing=self._standing(seat),
            saved=client.saved,
        )

    def _standing(self, seat: updates.Seated) -> TableStanding | None:
        if self.game:
            game = self.game.known
            return TableStanding(game.id, game.setup.to_json(), game.hand_number, game.match.totals)
        if self.kept and self.kept.code == seat.code and seat.stage is not Stage.WAITING:
            return self.kept.standing
        players = tuple(Player(one.name, one.level) if one else Player() for one in seat.seats)
        setup = Setup(
            rules=seat.rules,
            players=players,
            target=seat.target,
            hands=seat.hands,
            online_seat=seat.seat,
        )
        return TableStanding("", setup.to_json(), 1, [0] * len(players))

    def _forget_table(self) -> None:
        if self.kept:
            self.store.online_tables.forget(self.kept)
        self.kept = None
        for friend in self.tunnels.friends.values() if self.tunnels else ():
            if not friend.name:
                self.store.friends.forget(friend)

    def _follow_tunnels(self, friends_elsewhere: Collection[str]) -> None:
        place = self.place
        if isinstance(place, Visit):
            place.follow()
            # The friend may still be at the last table, and open the next at any moment.
            waiting = self.connected and not (self.seat or self.trouble or self.kept)
            self._due |= waiting and time.monotonic() > self._asked + _ASK_AGAIN_SECONDS
        elif isinstance(place, Hosting) and self.invitations:
            table = self.client.table if self.client and self.seat else None
            lent = any(friend in friends_elsewhere for friend in self.friends)
            withdrawn = self.closed and table and table.stage is Stage.WAITING
            self.invitations.follow(place.tunnel_port, None if lent or withdrawn else table)
