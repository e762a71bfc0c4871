"""Times the launch beside another checkout's: `python -m tests.benchmarks.launch [CHECKOUT ...]`.

The checkouts take turns to start on a virtual screen. A launch ends when the main loop first rests,
with the whole menu painted. Each checkout fills its folders itself, from one of 482c204's.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.app.screen import Screen
from tests.benchmarks.history import fill

ROOT = Path(__file__).parents[2]
PROBE = """
import os, sys, time
def rest(seconds):
    import pygame
    print(time.time() - float(sys.argv[1]), time.thread_time(), time.process_time())
    time.sleep = sleep
    pygame.event.post(pygame.Event(pygame.QUIT))
sleep, time.sleep = time.sleep, rest
from crapette.cli import main
sys.exit(main([]))
"""


def launch(checkout, home, environment):
    """Seconds by the clock, of the window's thread, and of the whole process."""
    command = [sys.executable, "-c", PROBE, str(time.time())]
    environment = environment | {"CRAPETTE_HOME": str(home)}
    said = subprocess.check_output(command, cwd=checkout, env=environment)
    return [*map(float, said.split())]


def folder(home, kind):
    if kind == "ordinary":
        home.mkdir()
        shutil.copy(ROOT / "tests/released/482c204/crapette.db", home)
    elif kind != "empty":
        fill(home, int(kind))
    if kind != "empty":
        (home / "settings.toml").write_text("tutorial_offered = true\n")
    return home


def compare(kind, checkouts, rounds, scratch, environment):
    # Only this checkout can read the hands that it makes up, so the others keep an ordinary folder.
    kinds = [kind, *[kind if kind == "empty" else "ordinary"] * (len(checkouts) - 1)]
    homes = [folder(scratch / f"{kind}-{n}", one) for n, one in enumerate(kinds)]
    times = [[] for _ in checkouts]
    for _ in range(rounds + 1):
        for checkout, home, taken in zip(checkouts, homes, times, strict=True):
            taken.append(launch(checkout, home, environment))
            if kind == "empty":
                shutil.rmtree(home)
    for checkout, one, taken in zip(checkouts, kinds, times, strict=True):
        # The first round compiles the modules and migrates the folder.
        columns = zip(*taken[1:], strict=True)
        figures = (f"{statistics.median(column):.3f} ({min(column):.3f})" for column in columns)
        print(f"{one:10}{checkout.name:10}", *figures, sep="   ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("others", metavar="CHECKOUT", nargs="*", type=Path)
    parser.add_argument("--folders", nargs="+", default=["empty", "ordinary", "10000"])
    parser.add_argument("--rounds", type=int, default=15)
    chosen = parser.parse_args()
    print("median (least) seconds: by the clock, of the window's thread, of the whole process")
    with tempfile.TemporaryDirectory() as name, closing(Screen(Path(name, "screen"))) as screen:
        # An installed program has its modules compiled already.
        environment = os.environ | {
            "DISPLAY": screen.display,
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": os.environ.get("PYTHONPYCACHEPREFIX", f"{name}/compiled"),
        }
        for kind in chosen.folders:
            compare(kind, [ROOT, *chosen.others], chosen.rounds, Path(name), environment)


if __name__ == "__main__":
    main()
