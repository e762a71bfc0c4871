"""The tunnels of a session: a guest's one, or a host's one for each guest."""

import math
import time
from collections.abc import Sequence

from crapette.online.client.guest_key import GuestKey
from crapette.online.client.updates import Seated
from crapette.online.errors import OUTAGES, Code, OnlineError
from crapette.online.links import Address
from crapette.online.tunnel import Greeting, Pairing, Servers, Tunnel, TunnelPlan, Way
from crapette.storage.friends import Friend
from crapette.storage.people import PICTURES, Profile
from crapette.storage.store import Store
from crapette.ui.online.names import name_online

_GIVE_WAY_SECONDS = 2.0


class Tunnels:
    """A session's tunnels. Whoever is met through one is kept as a friend."""

    def __init__(self, store: Store, friends: Sequence[Friend], person: Profile | None) -> None:
        self.friends = {friend.id: friend for friend in friends}
        self._store, self._me = store, person or store.profile
        self._tunnels: list[Tunnel] = []
        self._met: dict[Tunnel, Greeting] = {}
        self._unusable: OnlineError | None = None

    @property
    def error(self) -> OnlineError | None:
        """An error that the session cannot go on with."""
        return self._unusable or next((one.error for one in self._tunnels if one.error), None)

    @property
    def trouble(self) -> OnlineError | None:
        """An outage that a tunnel is waiting out. The table itself shows who is away."""
        troubles = (one.trouble for one in self._tunnels)
        return next((one for one in troubles if one and one.code in OUTAGES), None)

    @property
    def open(self) -> bool:
        return all(one.open for one in self._tunnels)

    @property
    def news(self) -> tuple[str, str] | None:
        """The mailbox, and its message of the day."""
        said = ((one.plan.servers.mailbox, one.news) for one in self._tunnels if one.news)
        return next(said, None)

    @property
    def state(self) -> object:
        """A value that changes whenever a screen would."""
        each = [(one.code, one.open, one.error) for one in self._tunnels]
        return each, [*self.friends.values()], self.trouble and self.trouble.code

    def keep_friends(self, again: bool = False) -> None:
        """With `again`, also those whose secret another meeting may have replaced since."""
        for tunnel in self._tunnels:
            other = tunnel.other
            if other and tunnel.pairing and (again or other is not self._met.get(tunnel)):
                self._met[tunnel], known = other, self.friends.get(tunnel.pairing.guest)
                at_tables = self._store.online_tables.friends_at_tables()
                friend = Friend(
                    id=tunnel.pairing.guest,
                    secret=tunnel.pairing.secret,
                    profile=known.profile if known else self._me.id,
                    visits=bool(tunnel.plan.way),
                    name=name_online(other.name),
                    picture=other.picture % PICTURES,
                    computer=other.computer,
                )
                self.friends[friend.id] = self._store.friends.met(friend, at_tables)

    def retry(self) -> None:
        """Whatever has failed is started again."""
        self._unusable = None
        for tunnel in [one for one in self._tunnels if one.error]:
            self._drop(tunnel)

    def stop(self) -> None:
        for tunnel in [*self._tunnels]:
            self._drop(tunnel)

    def _drop(self, tunnel: Tunnel) -> None:
        tunnel.stop()
        self._tunnels.remove(tunnel)

    def _start(self, way: Way | None, friend: Friend | None, code: str = "") -> None:
        store, me = self._store, self._me
        try:
            servers = Servers.chosen(store.online.get)
        except OnlineError as error:
            self._unusable = self._unusable or error
            return
        greeting = Greeting(name_online(me.name), me.picture, GuestKey.of(me.key).public_id())
        pairing = Pairing(friend.secret) if friend else None
        self._tunnels.append(Tunnel(TunnelPlan(servers, greeting, way, pairing, code)))


class Visit(Tunnels):
    """A guest's tunnel to a friend, or to whoever gave out a code."""

    def __init__(
        self,
        store: Store,
        friend: Friend | None = None,
        code: str = "",
        person: Profile | None = None,
    ) -> None:
        super().__init__(store, [friend] if friend else [], person)
        self.code = code

    @property
    def host(self) -> Friend | None:
        return next(iter(self.friends.values()), None)

    @property
    def address(self) -> Address | None:
        return self._tunnels[0].address if self._tunnels and self.host else None

    def waits_after(self, refusal: Code) -> bool:
        """A table may be yet to open, and a friend's full one is the last game's."""
        return refusal is Code.NO_SUCH_TABLE or (refusal is Code.TABLE_FULL and not self.code)

    def follow(self) -> None:
        self.keep_friends()
        if not self._tunnels and not self._unusable:
            self._start(None, self.host, self.code)


class TrialVisit(Visit):
    """A host's try of another host's code, while their own table stays open.

    Both may try at once, and only one must leave. So the one with the lower code waits a moment,
    and stays if the other arrives.
    """

    def __init__(self, store: Store, code: str, own_code: str) -> None:
        super().__init__(store, code=code)
        self.stays_for_a_guest = own_code < code
        self._ready_at = math.inf

    @property
    def ready(self) -> bool:
        """Whether it is time to leave our own table for the other's."""
        return time.monotonic() >= self._ready_at

    def follow(self) -> None:
        super().follow()
        if self.host and self._ready_at == math.inf:
            self._ready_at = time.monotonic() + _GIVE_WAY_SECONDS * self.stays_for_a_guest


class Invitations(Tunnels):
    """A tunnel for each friend, and a code for each empty seat that no friend is coming to."""

    def __init__(
        self, store: Store, friends: Sequence[Friend] = (), person: Profile | None = None
    ) -> None:
        super().__init__(store, friends, person)
        self.trial: TrialVisit | None = None
        self._way: Way | None = None

    @property
    def state(self) -> object:
        return super().state, self.trial and (self.trial.state, self.trial.ready)

    @property
    def error(self) -> OnlineError | None:
        failed = (one.error for one in self._tunnels if one.error and one.pairing)
        return self._unusable or next(failed, None)

    @property
    def codes(self) -> list[str]:
        """The codes to give out. An empty one is still being made."""
        return [one.code for one in self._unused if not one.error]

    @property
    def lost_code(self) -> OnlineError | None:
        return next((one.error for one in self._unused if one.error), None)

    def stop_trial(self) -> None:
        if trial := self.trial:
            self.trial = None
            trial.stop()
            self.keep_friends(again=True)

    def awaited(self, table: Seated) -> list[Friend]:
        """The friends who have a tunnel and no seat yet."""
        seated = [one.name for one in table.seats[1:] if one and not one.level]
        away = [friend for friend in self.friends.values() if friend.name not in seated]
        return away[: max(0, len(self.friends) - len(seated))]

    def invite_anew(self, table: Seated) -> None:
        """Codes take the place of those that have failed, or else of friends who have not come."""
        if self.lost_code:
            self.retry()
            return
        for friend in self.awaited(table):
            del self.friends[friend.id]
            for tunnel in self._leading(friend):
                self._drop(tunnel)

    def follow(self, port: int, table: Seated | None) -> None:
        self.keep_friends()
        if self.trial:
            self.trial.follow()
        others = table.seats[1:] if table else ()
        wanted = any(one is None or not (one.level or one.gone) for one in others)
        way = Way(port, table.code) if port and table and wanted else None
        if way != self._way:
            self.stop()
            self._way = way
        if not way or not table or self._unusable:
            return
        # A tunnel may pair at any moment, and it counts as a code until its friend is kept.
        unused = self._unused
        for friend in self.friends.values():
            if not self._leading(friend):
                self._start(way, friend)
        codes = max(0, others.count(None) - len(self.awaited(table)))
        for tunnel in unused[codes:]:
            self._drop(tunnel)
        for _ in range(codes - len(unused)):
            self._start(way, None)

    @property
    def _unused(self) -> list[Tunnel]:
        return [one for one in self._tunnels if not one.plan.pairing and one not in self._met]

    def _leading(self, friend: Friend) -> list[Tunnel]:
        return [one for one in self._tunnels if one.pairing == Pairing(friend.secret)]
