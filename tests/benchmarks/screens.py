"""Times the opening of every screen: `python -m tests.benchmarks.screens [--hands 10000]`.

It takes the tour of tests/ui without a display. A time is the whole process's processor time, from
the input to the first painted frame, without the computer's thinking. Pictures are drawn when they
are first needed, so a screen's slowest opening is usually its first.
"""

import argparse
import functools
import gc
import os
import tempfile
import time
from collections import defaultdict
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from tests.benchmarks.history import fill
from tests.ui import tour
from tests.ui.driver import QUICK, Driver

LIMIT = 100


class Stopwatch:
    """Milliseconds, by kind of scene, of its openings and of its other frames."""

    def __init__(self, app):
        self.openings, self.frames = defaultdict(list), defaultdict(list)
        self.leg = ""
        self._app, self._shown, self._depth, self._spent = app, app.scene, 0, 0.0
        self._step, self._think = self._counted(app.step), app.thinker.think
        app.step, app.thinker.think = self.step, self.think
        for name in ("go", "open", "close", "go_home"):
            setattr(app, name, self._counted(getattr(app, name)))

    def step(self, seconds):
        drew, scene = self._step(seconds), self._app.scene
        times = self.frames if scene is self._shown else self.openings
        times[type(scene).__name__].append((1000 * self._spent, self.leg))
        self._shown, self._spent = scene, 0.0
        return drew

    def think(self, problem):
        began = time.process_time()
        future = self._think(problem)
        self._spent -= (time.process_time() - began) * bool(self._depth)
        return future

    def _counted(self, call):
        @functools.wraps(call)
        def counted(*arguments, **named):
            began, self._depth = time.process_time(), self._depth + 1
            try:
                return call(*arguments, **named)
            finally:
                self._depth -= 1
                self._spent += (time.process_time() - began) * (not self._depth)

        return counted


def wait_for_quiet():
    """The start's backup and check run on a thread, and are no part of any screen."""
    used = 1
    while used > 0.002:
        began = time.process_time()
        time.sleep(0.5)
        used = time.process_time() - began


def measure(home, hands, size):
    if hands:
        fill(home, hands)
    window = Driver(home, size, **QUICK)
    wait_for_quiet()
    gc.freeze()  # As the launch does.
    watch = Stopwatch(window.app)
    for leg in tour.LEGS:
        watch.leg = leg.__name__
        window.app.go_home()
        window.step()
        try:
            for _stop in leg(window):
                window.step()
        except AssertionError as error:
            # Some legs look for what only a new folder shows.
            print(f"  {leg.__name__} ended early: {str(error).splitlines()[0][:70]}")
    window.close()
    return watch


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--hands", type=int, default=0, help="0, or 1000 and more")
    chosen = parser.parse_args()
    hands = chosen.hands
    print(f"{hands} hands, {chosen.size}: slowest opening, slowest later frame (ms, leg)")
    with tempfile.TemporaryDirectory() as folder:
        watch = measure(Path(folder), hands, tuple(map(int, chosen.size.split("x"))))
    worst = {name: max(times) for name, times in watch.openings.items()}
    for name in sorted(worst, key=worst.get, reverse=True):
        both = worst[name], max(watch.frames[name], default=(0, ""))
        print(f"  {name:22}" + "".join(f"{ms:6.0f} {leg:24}" for ms, leg in both))
    slow = sum(ms > LIMIT for ms, _leg in worst.values())
    print(f"  {slow} of {len(worst)} open in over {LIMIT} ms")


if __name__ == "__main__":
    main()
