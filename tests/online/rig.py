"""Real servers in processes of their own, and players to talk to them, all on loopback."""

import hashlib
import json
import os
import secrets
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

from websockets.sync.client import connect
from websockets.sync.server import serve as serve_websocket

from crapette.ai import Level, choose
from crapette.online.client import Client
from crapette.online.client.guest_key import GuestKey, Identity, lasting_address
from crapette.online.client.updates import Finished
from crapette.online.links import Address, read_address

ROOT = Path(__file__).parents[2]
PATIENCE = 60
QUICK = {"messages_per_second": 5000, "computer_seconds": 0.001, "workers": 1}
REAL_GAME = {"strict": False, "lose_next_turn": True, "proof_seconds": 30}
# Python remarks on it when it tidies up after a killed server.
_HUSH = {"PYTHONWARNINGS": "ignore:resource_tracker"}


def serve_command(*arguments):
    return [sys.executable, "-m", "crapette", "serve", *map(str, arguments)]


class Server:
    def __init__(self, home, *arguments, **limits):
        self.home, self.database = home, home / "server.sqlite"
        self.arguments = [*arguments, *(f"--limit={n}={v}" for n, v in limits.items())]
        self.address, self._skipped = None, home / "skipped seconds.txt"
        self.start()

    def start(self):
        self.home.mkdir(parents=True, exist_ok=True)
        self._skipped.touch()
        files = {"CRAPETTE_HOME": str(self.home), "CRAPETTE_SKIPPED_SECONDS": str(self._skipped)}
        command = serve_command("--port", self.address.port if self.address else 0, *self.arguments)
        with (self.home / "errors.txt").open("a") as errors:
            self.process = subprocess.Popen(
                command,
                cwd=ROOT,
                env=os.environ | _HUSH | files,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        said = self.process.stdout.readline()
        assert said, self.errors
        self.address = read_address(said)

    @property
    def errors(self):
        return (self.home / "errors.txt").read_text()

    def skip(self, seconds):
        """Move the clocks of its tables on."""
        with self._skipped.open("a") as file:
            file.write(f"{seconds}\n")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()

    def rows(self, query, *values):
        with closing(sqlite3.connect(self.database)) as database, database:
            return database.execute(query, values).fetchall()


class Wire:
    """A guest who speaks the protocol itself, and keeps every message."""

    def __init__(self, server, name="Wire", token=None, *, hello=True, features=None, **options):
        self.name, self.token = name, token or secrets.token_hex(32)
        self.socket = connect(str(server.address), proxy=None, max_queue=None, **options)
        self.socket = self.socket.__enter__()
        self.heard, self._read = [], 0
        if hello:
            self.send(type="hello", protocol=1, token=self.token, name=name, features=features)
            self.welcome = self.next("welcome")

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def next(self, *types):
        """The next message of one of these types, after the one that this last returned."""
        while True:
            if self._read == len(self.heard):
                self.heard.append(json.loads(self.socket.recv(PATIENCE)))
            self._read += 1
            if self.heard[self._read - 1]["type"] in types:
                return self.heard[self._read - 1]

    def last(self, kind):
        return [message for message in self.heard if message["type"] == kind][-1]

    def ask(self, kind, /, **fields):
        """`ok`, or the code of the error."""
        self.send(type=kind, **fields)
        return self.next("ok", "error").get("code", "ok")

    def sync(self):
        """Hear all that the server has done so far."""
        assert self.ask("leaderboard") == "ok"

    def contribute(self):
        self.sync()
        pledge = self.last("table")["pledge"]
        contribution = hashlib.sha256(f"{self.name} {pledge}".encode()).hexdigest()[:32]
        assert self.ask("contribute", pledge=pledge, contribution=contribution) == "ok"

    def act(self, action, seen=0):
        return self.ask("act", deal=self.last("hand")["deal"], action=str(action), seen=seen)


@contextmanager
def impostor(handler, **options):
    with serve_websocket(handler, "127.0.0.1", 0, **options) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Address("127.0.0.1", server.socket.getsockname()[1])


def deal_to(*wires):
    for wire in wires:
        wire.contribute()
    for wire in wires:
        wire.sync()


def private_table(*wires, **wishes):
    assert wires[0].ask("create", players=len(wires), **wishes) == "ok"
    for wire in wires[1:]:
        assert wire.ask("join", table=wires[0].last("table")["table"]) == "ok"
    deal_to(*wires)


def key_of(home):
    """The same in every run of a test, so that it is dealt the same cards."""
    test = os.environ.get("PYTEST_CURRENT_TEST", "").split(" (")[0]
    return GuestKey(hashlib.sha256(f"{test} {home.name}".encode()).digest())


class Player(Client):
    """The real client, polled as a window would, with every update kept."""

    def __init__(self, home, address, name, tunnel="", saved="", key=None):
        known_as = lasting_address(tunnel) if tunnel else address
        super().__init__(Identity(key or key_of(home), name, known_as), address, saved)
        self.updates = []

    def frame(self):
        new = self.poll()
        self.updates += new
        return new

    def got(self, kind):
        return [update for update in self.updates if isinstance(update, kind)]

    def move(self):
        if self.game and self.game.my_move:
            assert self.act(choose(self.game.hand.view(), Level.EASY)) is None


def until(done, *players, playing=False):
    deadline = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline, [player.updates[-3:] for player in players]
        if not any([player.frame() for player in players]):  # noqa: C419
            time.sleep(0.001)
        if playing and not done():
            for player in players:
                player.move()


def a_skip(hand):
    """A play that the mover could make in place of a required one, if there is any."""
    skips = [play for play in hand.legal if hand.required and play not in hand.required]
    return skips[-1] if skips else None


def sit(host, *friends, rules, **wishes):
    host.create(rules, len(friends) + 1, **wishes)
    until(lambda: host.table, host)
    for friend in friends:
        friend.join(host.table.code)
    until(lambda: all(player.game for player in (host, *friends)), host, *friends)


def finish(*players, hands=1, playing=True):
    until(lambda: all(len(p.got(Finished)) >= hands for p in players), *players, playing=playing)
    return [player.got(Finished)[hands - 1] for player in players]
