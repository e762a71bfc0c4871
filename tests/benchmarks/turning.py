"""How long a turned card takes to be known, when the guest is far from the host.

python -m tests.benchmarks.turning [MILLISECONDS OF ROUND TRIP]

"""

import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, TURN
from crapette.online.hosting import Host
from tests.online.relay import Relay
from tests.online.rig import Player, sit, until

TURNS = 20


class SlowLine(Relay):
    def __init__(self, server, round_trip):
        self._delay = round_trip / 2
        super().__init__(server)

    async def _copy(self, reader, writer, lost):
        while data := await reader.read(2**16):
            asyncio.get_running_loop().call_later(self._delay, writer.write, data)


def waits(host, guest):
    """By player, the seconds from each `turn` of an unseen card until its face is known."""
    found = {host: [], guest: []}
    while min(map(len, found.values())) < TURNS and not host.game.hand.result:
        mover = host if host.game.my_move else guest
        hand, done = mover.game.hand, len(mover.game.steps)
        action, began = choose(hand.view(), Level.EASY), time.perf_counter()
        draws = action is TURN and hand.needs_card(action)
        assert mover.act(action) is None
        until(lambda m=mover, n=done: len(m.game.steps) > n, host, guest)
        found[mover] += [time.perf_counter() - began] * bool(draws)
        until(lambda: len(host.game.steps) == len(guest.game.steps), host, guest)
    return found


def main(milliseconds="150"):
    for drawn in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            server = Host(Path(folder), bind="127.0.0.1", ports=[0], keys=["key"])
            until(lambda server=server: server.address)
            with closing(SlowLine(server, int(milliseconds) / 1000)) as line:
                host = Player(Path("Host"), server.address, "Host")
                guest = Player(Path("Guest"), line.address, "Guest")
                sit(host, guest, rules=RULE_SETS["modern"], strict=False, drawn=drawn)
                for name, seconds in zip(
                    ("host", "guest"), waits(host, guest).values(), strict=True
                ):
                    median, kind = 1000 * statistics.median(seconds), "drawn" if drawn else "dealt"
                    print(f"{kind}, the {name} turns: median {median:.0f} ms of {len(seconds)}")
                for player in (host, guest):
                    player.close(5)
            server.stop(5)


if __name__ == "__main__":
    main(*sys.argv[1:])
