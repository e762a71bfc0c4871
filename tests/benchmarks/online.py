"""Loads a server with tables of two: `python -m tests.benchmarks.online`. It needs Linux.

The server is `crapette serve` in its own process, on loopback. This process plays every seat over
a WebSocket of its own, and times each action from sending it to the server's `ok`. At the end it
kills the server in mid-play, restarts it, and looks for every action that was acknowledged.

With `--hands 120 1200` it times matches of those lengths instead, played by two real clients.
"""

import argparse
import asyncio
import contextlib
import gc
import json
import os
import random
import secrets
import statistics
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from crapette.engine import RULE_SETS, Agree, Ending, Hand, Kind, Move
from crapette.online.client import game
from crapette.online.client.updates import Dealt, Finished
from crapette.online.messages import Step
from crapette.online.rules import STRICT
from crapette.online.server.main import allow_connections
from tests.online.rig import QUICK, Player, Server, sit

RULES = RULE_SETS["modern"]


class Seat:
    def __init__(self):
        self.token, self.latest, self.steps = secrets.token_hex(32), {}, []

    async def connect(self, server):
        self.socket = await connect(
            str(server.address), proxy=None, compression=None, max_queue=None, open_timeout=120
        )
        hello = {"type": "hello", "protocol": 1, "token": self.token, "name": "Load"}
        await self.socket.send(json.dumps(hello))

    async def until(self, kind):
        while True:
            message = json.loads(await self.socket.recv())
            assert message["type"] != "error", message
            self.latest[message["type"]] = message
            if message["type"] == "action":
                self.steps.append(message)
            if message["type"] == kind:
                return message

    async def ask(self, kind, /, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))
        await self.until("ok")


class Table:
    """Two people, or one and a computer of this level."""

    def __init__(self, level=None):
        self.level, self.seats = level, [Seat()] if level else [Seat(), Seat()]
        self.host = self.seats[0]

    async def open(self, server):
        for seat in self.seats:
            await seat.connect(server)
        await self.host.ask("create", rules=RULES.name, turn_seconds=1800)
        if self.level:
            await self.host.ask("computer", level=self.level)
        else:
            await self.seats[1].ask("join", table=self.host.latest["table"]["table"])
        await self.deal()

    async def deal(self):
        pledge = self.seats[-1].latest["table"]["pledge"]
        for seat in self.seats:
            await seat.ask("contribute", pledge=pledge, contribution=secrets.token_hex(32))
        dealt = self.seats[-1].latest["hand"]
        if not self.level:
            await self.host.until("hand")
        self.host.steps.clear()
        self.commitment, self.hand = (
            dealt["deal"],
            Hand(game.read_opening(RULES, 2, dealt["opening"]), STRICT, drawn=True),
        )
        self.acknowledged = 0

    async def play(self, period, replies):
        due = time.monotonic() + random.random() * period
        while True:
            await asyncio.sleep(due - time.monotonic())
            due = max(due + period, time.monotonic())
            if self.hand.result:
                self.acknowledged = 0
                for seat in self.seats:
                    await seat.ask("ready", deal=self.commitment)
                await self.deal()
            if not self.level or self.hand.position.mover == 0:
                await self.act(replies)
            await self.follow()

    async def act(self, replies):
        hand = self.hand
        legal, seen = hand.legal, len(hand.log)
        gains = (p for p in legal if isinstance(p, Move) and p.source.kind is not Kind.HOUSE)
        action, seat = str(next(gains, legal[-1])), self.seats[hand.position.mover]
        sent = time.perf_counter()
        await seat.ask("act", deal=self.commitment, seen=seen, action=action)
        replies.append(time.perf_counter() - sent)
        self.acknowledged = seen + 1
        if seat is not self.host:
            seat.steps.clear()

    async def follow(self):
        if not self.host.steps:
            await self.host.until("action")
        while self.host.steps:
            step = Step.from_json(self.host.steps.pop(0))
            self.hand.push(step.action, step.card, stuck=step.ending is Ending.NOBODY_CAN_MOVE)

    async def lost(self, server):
        """How many acknowledged actions the restarted server does not have."""
        if not self.acknowledged:
            return 0
        await self.host.connect(server)
        dealt = await self.host.until("hand")
        await self.host.socket.close()
        kept = len(dealt["log"]) if dealt["deal"] == self.commitment else 0
        return max(0, self.acknowledged - kept)


def family(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for file in lists for child in file.read_text().split())]


def peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def measure(server, chosen):
    tables = [Table() for _ in range(chosen.tables)]
    tables += [Table("hard") for _ in range(chosen.computers)]
    for first in range(0, len(tables), 50):
        await asyncio.gather(*(table.open(server) for table in tables[first : first + 50]))
    # This process's own pauses for garbage would pass for the server's.
    gc.disable()
    replies, pid = [], server.process.pid
    cpu = cpu_seconds(pid)
    playing = [asyncio.create_task(table.play(1 / chosen.rate, replies)) for table in tables]
    await asyncio.sleep(chosen.seconds)
    cpu, memory = cpu_seconds(pid) - cpu, list(map(peak_megabytes, family(pid)))
    count, cuts = len(replies), statistics.quantiles(replies, n=100)
    p50, p99, slowest = (1000 * seconds for seconds in (cuts[49], cuts[98], max(replies)))
    server.kill()
    for task in playing:
        with contextlib.suppress(ConnectionClosed):
            await task
    began = time.perf_counter()
    server.start()
    restart = time.perf_counter() - began
    lost = sum([await table.lost(server) for table in tables])
    acknowledged = sum(table.acknowledged for table in tables)
    print(f"tables                {chosen.tables}, and {chosen.computers} against Hard")
    print(f"actions               {count}, {count / chosen.seconds:.0f} a second")
    print(f"reply p50, p99, most  {p50:.1f}, {p99:.1f}, {slowest:.0f} ms")
    print(f"server's processor    {cpu / chosen.seconds:.0%} of a core")
    print(f"peak memory           {memory[0]:.0f} MB, and {sum(memory[1:]):.0f} MB in workers")
    print(f"restart after a kill  {restart:.1f} s")
    print(f"actions lost          {lost} of {acknowledged} in the open hands")
    assert not lost and not server.errors, server.errors[:2000]


def time_match(hands, folder):
    """Every hand is drawn at once by agreement, so nearly all the work is that of the match."""
    server = Server(folder, **QUICK | {"messages_per_second": 10**6})
    players = [Player(folder / name, server.address, name) for name in ("Ada", "Bo")]
    try:
        sit(*players, rules=RULES, target=100)
        serving, playing = cpu_seconds(server.process.pid), time.process_time()
        for player in players:
            player.act(Agree(player.game.seat))
        while any(player.game.hand_number <= hands for player in players):
            time.sleep(0.001)
            for player in players:
                for update in player.poll():
                    if isinstance(update, Dealt):
                        player.act(Agree(player.game.seat))
                    elif isinstance(update, Finished):
                        assert update.verdict.flaw is None
                        player.ready()
        serving, playing = cpu_seconds(server.process.pid) - serving, time.process_time() - playing
        print(f"{hands:5} hands: server {serving:.2f} s, both clients {playing:.2f} s of processor")
    finally:
        for player in players:
            player.close(5)
        server.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--computers", type=int, default=0, help="more tables, against Hard")
    parser.add_argument("--rate", type=float, default=1, help="actions a second at each table")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--folder", help="for the database; default: the temporary folder")
    parser.add_argument("--hands", type=int, nargs="+", help="time matches of these lengths")
    chosen = parser.parse_args()
    if chosen.hands:
        for hands in chosen.hands:
            with tempfile.TemporaryDirectory(dir=chosen.folder) as folder:
                time_match(hands, Path(folder))
        return
    room = 2 * (chosen.tables + chosen.computers) + 100
    allow_connections(room)
    # Every seat comes from one address here.
    names = ("connections", "connections_per_address", "tables", "tables_per_address")
    with tempfile.TemporaryDirectory(dir=chosen.folder) as folder:
        server = Server(Path(folder), **dict.fromkeys(names, room))
        try:
            asyncio.run(measure(server, chosen))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
