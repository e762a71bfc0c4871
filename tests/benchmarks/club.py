"""Measures club evenings: `python -m tests.benchmarks.club [--only frames table screens]`.

It opens the real window on the current display. A child's processor time needs Linux or macOS.
"""

import argparse
import gc
import multiprocessing
import os
import tempfile
import time
from pathlib import Path

from crapette.ai import Level
from crapette.engine import RULE_SETS
from crapette.play.club.evening import Evening
from crapette.play.setup import Player, Setup
from crapette.storage.store import Store
from crapette.ui.app import App
from crapette.ui.club.all_evenings import AllEveningsScreen
from crapette.ui.club.evening import EveningScreen
from crapette.ui.club.screen import ClubScreen
from crapette.ui.club.season import SeasonScreen
from tests.benchmarks.window import dragging
from tests.club import play_evening
from tests.ui.opening import open_menu

EVENINGS = 100


def begin(app, host, rules):
    setup = Setup(rules=RULE_SETS[rules], players=(Player(), Player(level=host)))
    app.store.evenings.keep(evening := Evening(f"{list(Level).index(host):016x}", setup))
    app.club.start(evening.code)
    return evening


def frames(app, chosen):
    """The process starts, and stores its hands, during the frames that are timed."""
    for playing in (False, True):
        print("the regulars play," if playing else "nobody plays,", end=" ")
        if playing:
            begin(app, Level.HARD, chosen.rules)
        dragging(app)


def table(app, chosen):
    for host in chosen.hosts:
        used, began = os.times().children_user + os.times().children_system, time.monotonic()
        evening = begin(app, host, chosen.rules)
        while app.store.evenings.next_owed() or multiprocessing.active_children():
            time.sleep(0.1)
        used = os.times().children_user + os.times().children_system - used
        totals = [
            (row.entrant.key, row.total) for row in app.store.evenings.scores(evening).table()
        ]
        took = f"{used:.0f} s of processor time, {time.monotonic() - began:.0f} s by the clock"
        print(f"against {host}: {took}; {totals}")


def screens(app, chosen):
    evenings = [play_evening(app.store) for _evening in range(EVENINGS)]
    for screen in (ClubScreen, EveningScreen, SeasonScreen, AllEveningsScreen):
        began = time.thread_time()
        app.open(screen(app, evenings[-1]) if screen is EveningScreen else screen(app))
        app.step(0)
        took = 1000 * (time.thread_time() - began)
        print(f"{screen.__name__} after {EVENINGS} evenings: {took:.0f} ms of processor time")


PARTS = {part.__name__: part for part in (frames, table, screens)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--hosts", nargs="+", type=Level, default=[Level.BEGINNER, Level.MASTER])
    parser.add_argument("--rules", choices=RULE_SETS, default="modern")
    chosen = parser.parse_args()
    for name in chosen.only:
        with tempfile.TemporaryDirectory() as home:
            store = Store(Path(home))
            app = App(store, (1920, 1080))
            open_menu(app)
            gc.freeze()  # As the launch does.
            app.step(0)
            PARTS[name](app, chosen)
            app.shut_down()
            store.close()


if __name__ == "__main__":
    main()
