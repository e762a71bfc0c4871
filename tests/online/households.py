"""Whole households with no window: a store, sessions, a server on a thread and plain tunnels."""

import contextlib
import hashlib
import shutil
import socket
import sqlite3
import threading
import time
from types import SimpleNamespace

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS
from crapette.online import hosting
from crapette.online.child import Child
from crapette.online.client import Client
from crapette.online.client.guest_key import lasting_address
from crapette.online.links import Address
from crapette.online.server import limits
from crapette.online.tunnel import Pairing
from crapette.storage.friends import Friend
from crapette.storage.store import Store
from crapette.ui.online.hosting import Hosting
from crapette.ui.online.session import Session
from crapette.ui.online.sessions import Sessions
from crapette.ui.online.tunnels import Invitations, Visit
from tests.online.rig import PATIENCE

FILES = ("crapette.db", hosting.DATABASE)


def in_this_process(monkeypatch):
    """Servers run on threads, and tunnels are plain connections on loopback."""

    def watch(child, work):
        parent = SimpleNamespace(report=lambda **said: child._heard(said))
        parent.has_gone = child._stopping.is_set
        try:
            work(parent)
        except Exception as error:
            child.error = error
        child._ended()

    usual, tunnels = limits.Limits, []
    monkeypatch.setattr(Child, "_watch", watch)
    monkeypatch.setattr(limits, "Limits", lambda **set: usual(messages_per_second=5000, **set))
    monkeypatch.setattr("crapette.online.server.main._TICK", 0.01)
    monkeypatch.setattr("crapette.online.server.main.gc", _NoCollector)
    monkeypatch.setattr("crapette.online.client.connection._FIRST_DELAY", 0.02)
    monkeypatch.setattr("crapette.online.client.connection._LONGEST_FOR_A_HOST", 0.1)
    monkeypatch.setattr("crapette.online.client.connection._LAST_REQUEST_SECONDS", 0.05)
    monkeypatch.setattr("crapette.ui.online.session._ASK_AGAIN_SECONDS", 0.1)
    monkeypatch.setattr("crapette.ui.online.tunnels.Tunnel", lambda plan: Pipe(plan, tunnels))


class _NoCollector:
    freeze = set_threshold = staticmethod(lambda *_: None)
    get_threshold = staticmethod(tuple)


class Pipe:
    """One end of a tunnel between friends. The guest's leads to whichever host's end is open."""

    code, news, other, error, trouble = "", "", None, None, None

    def __init__(self, plan, everybodys):
        self.plan, self.pairing, self.address = plan, plan.pairing, None
        self._all, self._sockets = everybodys, []
        everybodys.append(self)
        if not plan.way:
            self._listener = socket.create_server(("127.0.0.1", 0))
            threading.Thread(target=self._accept, daemon=True).start()
            self.address = Address("127.0.0.1", self._listener.getsockname()[1])

    @property
    def open(self):
        return self._other_end() is not None

    def stop(self):
        """As a real tunnel does, it still carries what has been sent."""
        self._all.remove(self)
        for one in self._sockets:
            with contextlib.suppress(OSError):
                one.shutdown(socket.SHUT_RD)
        if not self.plan.way:
            _close(self._listener)

    def _other_end(self):
        ends = (one for one in [*self._all] if one.pairing == self.pairing)
        return next((one for one in ends if bool(one.plan.way) != bool(self.plan.way)), None)

    def _accept(self):
        with contextlib.suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    self._join(near, self._other_end())
                except (OSError, AttributeError):
                    _close(near)

    def _join(self, near, host):
        far = socket.create_connection(("127.0.0.1", host.plan.way.port))
        far.sendall(f"{self.pairing.guest} {host.plan.way.table}\n".encode())
        self._sockets.append(near)
        host._sockets.append(far)
        for source, target in ((near, far), (far, near)):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=_carry, args=(source, target), daemon=True).start()
        if host not in self._all or self not in self._all:
            _close(far)


def _carry(source, target):
    with contextlib.suppress(OSError):
        while data := source.recv(2**16):
            target.sendall(data)
    _close(source)
    _close(target)


def _close(one):
    with contextlib.suppress(OSError):
        one.shutdown(socket.SHUT_RDWR)
    one.close()


def befriend(hosts_store, guests_store):
    """As if the two who are playing had met by a code. Returns each one's new friend."""
    host, guest = hosts_store.profile, guests_store.profile
    secret = hashlib.sha256(f"{host.name} {guest.name}".encode()).hexdigest()
    both = {"id": Pairing(secret).guest, "secret": secret}
    return (
        hosts_store.friends.met(Friend(profile=host.id, name=guest.name, visits=True, **both)),
        guests_store.friends.met(Friend(profile=guest.id, name=host.name, visits=False, **both)),
    )


class Household:
    def __init__(self, home, name):
        self.home, self.sessions = home, None
        self.start()
        self.store.people.rename(self.store.profile, name)

    @property
    def session(self):
        shown = self.sessions and self.sessions.shown
        return shown if shown and not shown.closed else None

    @property
    def game(self):
        return self.session and self.session.game

    @property
    def tables(self):
        return self.store.online_tables.going(self.store.profile.id)

    @property
    def history(self):
        hands = self.store.history.latest(99)
        return sorted((one.commitment, one.seed, one.log, one.result.points) for one in hands)

    @property
    def has_nothing_to_tell(self):
        return not self.store.online_tables.ended()

    def start(self):
        self.store = Store(self.home)
        self.hosting = Hosting(self.store)
        self.sessions = Sessions(self.store, self.hosting)

    def invite(self, friend, rules="home", **terms):
        def create(client):
            client.create(RULE_SETS[rules], turn_seconds=0, strict=False, drawn=True, **terms)

        self.hosting.start(private=True)
        known_as = lasting_address(f"table{time.monotonic_ns()}")
        invitations = Invitations(self.store, [friend])
        self.sessions.show(
            Session(self.store, self.hosting, create, invitations=invitations, known_as=known_as)
        )

    def visit(self, friend):
        visit = Visit(self.store, friend)
        self.sessions.show(Session(self.store, visit, lambda client: Client.join(client, "")))

    def go_back(self, table=None):
        self.sessions.show(self.sessions.resume(table or self.tables[0]))

    def frame(self):
        if not self.sessions:
            return False
        self.hosting.poll()
        self.sessions.poll_closed()
        return bool(self.session and self.session.poll())

    def move(self, action=None):
        """Says whether there was a move to make."""
        game = self.game
        if not (game and game.my_move and self.session.can_play and self.session.client.game):
            return False
        assert self.session.client.act(action or choose(game.hand.view(), Level.EASY)) is None
        return True

    def quit(self):
        self.sessions.stop(0.05)
        self._stop()

    def crash(self):
        """Whatever was not on the disk is lost, and nobody is told."""
        on_disk = self.copy("at the crash", ["crapette.db"])
        for session in self.sessions.running:
            session.stop(PATIENCE)
        self._stop()
        self.put_back(on_disk)

    def copy(self, name, files=FILES):
        (folder := self.home.with_name(f"{self.home.name} {name}")).mkdir(exist_ok=True)
        for file in (file for file in files if (self.home / file).exists()):
            (folder / file).unlink(missing_ok=True)
            with (
                contextlib.closing(sqlite3.connect(self.home / file)) as source,
                contextlib.closing(sqlite3.connect(folder / file)) as target,
            ):
                source.backup(target)
        return [folder / file for file in files]

    def put_back(self, files):
        for file in files:
            self.lose(file.name)
            if file.exists():
                shutil.copy(file, self.home)

    def lose(self, name):
        for side in ("", "-wal", "-shm", "-journal"):
            (self.home / f"{name}{side}").unlink(missing_ok=True)

    def _stop(self):
        self.hosting.stop(PATIENCE)
        self.store.close()
        self.sessions = None


def until(done, *households, playing=False):
    deadline = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline, [_state(one) for one in households]
        if not any([one.frame() for one in households]):  # noqa: C419
            time.sleep(0.002)
        if playing and not done():
            for one in households:
                one.move()


def _state(household):
    sessions = household.sessions.running if household.sessions else []
    return [(s.closed, s.left, s.client and (s.client.status, s.client.table)) for s in sessions]
