"""All of a window's sessions: the one on show, and those that still have an ending to tell."""

import time

from crapette.online.client import Client
from crapette.online.errors import OnlineError
from crapette.online.links import Address, read_address
from crapette.storage.online_tables import OnlineTable
from crapette.storage.store import Store
from crapette.ui.online.hosting import Hosting
from crapette.ui.online.session import Place, Session
from crapette.ui.online.tunnels import Invitations, Visit

_FRAME_SECONDS = 0.02


class Sessions:
    def __init__(self, store: Store, hosting: Hosting) -> None:
        self.shown: Session | None = None
        """The latest that the window has opened, even if it has been closed since."""
        self._store, self._hosting = store, hosting
        self._others: list[Session] = []
        for table in store.online_tables.ended_lately():
            self._tell_ending(table)

    @property
    def running(self) -> list[Session]:
        return [one for one in (self.shown, *self._others) if one and not one.stopped]

    def show(self, session: Session) -> None:
        if self.shown:
            self.shown.close()
            self._others.append(self.shown)
        self.shown = None
        for table in self._store.online_tables.ended():
            if _in_the_way(table, session):
                earlier = self._of(table) or self._tell_ending(table)
                session.waits_for = session.waits_for if table.hosted else earlier
        self.shown = session

    def resume(self, table: OnlineTable) -> Session | None:
        """A session for a stored table. Without a way to it, the table is forgotten."""
        store = self._store
        friends, person = store.friends.with_ids(table.friends), store.people.get(table.person)
        try:
            place: Place | None = read_address(table.server)
        except OnlineError:
            place = None
        if table.by_code and not table.hosted:
            place = Visit(store, friends[0], person=person) if friends and place else None
        if not (place and person):
            store.online_tables.forget(table)
            return None
        if not table.hosted:
            return Session(store, place, Client.connect, kept=table)
        if not (table.ending and self._hosting.on):
            self._hosting.start_for(table, private=table.by_code)
        invitations = Invitations(store, friends, person) if table.by_code else None
        return Session(store, self._hosting, Client.connect, kept=table, invitations=invitations)

    def leave(self, table: OnlineTable) -> None:
        """Give up a seat, whether or not its table is on show."""
        if session := self._of(table) or self._tell_ending(table.given_up()):
            session.leave()

    def poll_closed(self) -> None:
        """The window polls the one on show itself, until it is closed."""
        shown = self.shown
        if shown and not shown.closed and shown.person.id != self._store.profile.id:
            # A seat is a person's, so whoever plays next must not find themselves in it.
            shown.close()
        in_use = shown.friends if shown and not shown.closed else ()
        for session in self.running:
            if session.closed:
                session.poll(in_use)
        self._others = [one for one in self._others if not one.stopped]

    def stop(self, seconds: float) -> None:
        """Endings that can be told at once still are."""
        if self.shown:
            self.shown.close()
        give_up = time.monotonic() + seconds
        while time.monotonic() < give_up and any(map(_is_being_heard, self.running)):
            self.poll_closed()
            time.sleep(_FRAME_SECONDS)
        for session in filter(None, (self.shown, *self._others)):
            session.stop(seconds)

    def _of(self, table: OnlineTable) -> Session | None:
        key = table.person, table.code
        return next((s for s in self.running if s.kept and (s.person.id, s.kept.code) == key), None)

    def _tell_ending(self, table: OnlineTable) -> Session | None:
        if session := self.resume(table):
            session.close()
            self._others.append(session)
        return session


def _in_the_way(table: OnlineTable, session: Session) -> bool:
    """Whether a game that has ended holds a seat that this session needs: ours, or a friend's."""
    if isinstance(session.place, Address):
        return (table.person, table.server) == (session.person.id, str(session.place))
    return not set(table.friends).isdisjoint(session.friends)


def _is_being_heard(session: Session) -> bool:
    others_are_there = all(one.connected or one.gone for one in session.company)
    unheard = not (session.seat and session.seat.deserted)
    return session.can_play and (others_are_there or unheard)
