"""Times the store, in processor time: `python -m tests.benchmarks.storage [HANDS]`."""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from datetime import date
from pathlib import Path

from crapette.copies import bring_in, save_copy
from crapette.storage.store import Store
from tests.benchmarks.history import fill
from tests.storage.games import play, start


def timed(work, clock=time.process_time):
    """What it returns, and the milliseconds that it takes."""
    began = clock()
    return work(), 1000 * (clock() - began)


def main(folder, hands):
    fill(folder / "old", hands)
    print(f"{hands} hands: {(folder / 'old' / 'crapette.db').stat().st_size / 1e6:.0f} MB")
    store, took = timed(lambda: Store(folder / "old"))
    print(f"open and check: {took:.0f} ms")
    game, saves = start(store), []
    game.on_change = lambda game: saves.append(
        timed(lambda: store.games.save(game), time.thread_time)[1]
    )
    play(game, 400)
    print(f"save an action: median {statistics.median(saves):.2f} ms, worst {max(saves):.2f} ms")
    store.flush()
    copy, took = timed(lambda: save_copy(store, folder, date.today()))
    print(f"save a copy: {took:.0f} ms")
    print(f"close, with the backup: {timed(store.close)[1]:.0f} ms")
    with closing(Store(folder / "new")) as new:
        print(f"bring in the copy: {timed(lambda: bring_in(new, copy))[1]:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 10_000)
