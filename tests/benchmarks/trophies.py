"""Times the search for trophies in a long history: `python -m tests.benchmarks.trophies`.

It opens the real window on the current display, at the shelf, and quits in mid-search.
"""

import argparse
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from crapette.coach.review.timeline import at_once
from crapette.storage.store import Store
from crapette.storage.trophy_search import TrophySearch
from crapette.ui.app import App
from crapette.ui.app.routes import Place
from crapette.ui.widgets import timing
from tests.benchmarks.history import fill
from tests.ui.opening import open_menu


def first_search(home, seconds):
    store = Store(home)
    app = App(store, (1920, 1080))
    open_menu(app)
    app.go(Place.SHELF)
    slices, think = [], app.thinker.think

    def timed(work):
        def run():
            began, found = time.thread_time(), work()
            slices.append(1000 * (time.thread_time() - began))
            return found

        return think(run)

    app.thinker.think, frames, until = timed, [], time.monotonic() + seconds
    app.step(0)
    while time.monotonic() < until:
        began = time.thread_time()
        app.step(timing.FRAME)
        frames.append(1000 * (time.thread_time() - began))
        time.sleep(timing.FRAME)
    app.shut_down()
    used = time.process_time()
    store.close()
    print(f"{len(frames)} frames: p99 {statistics.quantiles(frames, n=100)[-1]:.1f} ms")
    print(
        f"{len(slices)} slices: median {statistics.median(slices):.0f}, most {max(slices):.0f} ms"
    )
    print(f"closing the store takes {1000 * (time.process_time() - used):.0f} ms")


def later_search(home):
    with closing(Store(home)) as store:
        note = "INSERT OR IGNORE INTO trophy_searches SELECT game_id, number, saved_at FROM hands"
        store.database.write(note)
        began = time.thread_time()
        at_once(TrophySearch(store).steps())
        print(f"once every hand is noted: {1000 * (time.thread_time() - began):.0f} ms a search")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10_000)
    parser.add_argument("--seconds", type=float, default=15)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder), chosen.hands)
        first_search(Path(folder), chosen.seconds)
        later_search(Path(folder))


if __name__ == "__main__":
    main()
