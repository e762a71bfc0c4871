"""Measures the packaged app: python build/start.py measure [DOWNLOAD]"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.app.program import ROOT, Program, close, new_home, window_of
from tests.app.screen import Screen, missing, wait_for

LAUNCHES = 11
MOST_MEGABYTES, MOST_SECONDS = 45, 1.0


def finished_menu(program, screen, home):
    """The screen once it has stopped changing. This launch also warms the disk cache."""

    def still():
        before = screen.pixels()
        time.sleep(1.5)
        return len(set(before)) > 100 and before == screen.pixels() and before

    with program.running(screen, home) as process:
        window_of(process, screen)
        menu = wait_for("the menu to stand still", still)
        close(process, screen)
    return menu


def launch_seconds(program, screen, home, menu):
    wait_for("the last window to go", lambda: screen.pixels() != menu)
    started = time.perf_counter()
    with program.running(screen, home) as process:
        wait_for("the menu", lambda: screen.pixels() == menu, nap=0.01)
        seconds = time.perf_counter() - started
        close(process, screen)
    return seconds


def main(arguments):
    archives = [*map(Path, arguments)] or sorted((ROOT / "dist").glob("Crapette-*-linux-*.tar.gz"))
    if not archives or not archives[-1].is_file():
        sys.exit("There is no such app. Build it first: python build/start.py app")
    megabytes = archives[-1].stat().st_size / 1e6
    print(f"{archives[-1].name}: {megabytes:.1f} MB (limit {MOST_MEGABYTES})")
    if reason := missing():
        sys.exit(f"The launch cannot be timed: {reason}.")
    load = os.getloadavg()[0]
    with tempfile.TemporaryDirectory() as name, closing(Screen(Path(name, "screen"))) as screen:
        program, home = Program(archives[-1], Path(name)), new_home(Path(name))
        screen.xdotool("mousemove", 0, 0)
        menu = finished_menu(program, screen, home)
        times = [launch_seconds(program, screen, home, menu) for _ in range(LAUNCHES)]
    median = statistics.median(times)
    print(
        f"launch to menu: {median:.2f} s (limit {MOST_SECONDS:.0f}), the median of {LAUNCHES}"
        f" from {min(times):.2f} to {max(times):.2f}; load {load:.1f} on {os.cpu_count()} cores"
    )
    return int(megabytes > MOST_MEGABYTES or median > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
