"""Trains a network for Hard or Master, and ships it if it beats the last. It needs numpy.

python build/tune.py train RUN --rules modern    starts a run in the folder RUN
python build/tune.py resume RUN                  goes on with it after a stop
python build/tune.py ship RUN                    plays the paired match, and ships a winner
python build/tune.py score FOLDER --rules modern teaches the shipped networks the score
"""

import argparse
import math
import os
import shlex
import sys
from collections.abc import Callable
from itertools import product, starmap
from pathlib import Path

from tuning.scores import store_hands, teach_scores
from tuning.shipping import STRENGTHS, try_to_ship
from tuning.tables import TrainingTable
from tuning.training import NETWORK, SETTINGS, RunSettings, begin_run, read_settings, train
from tuning.workers import Mapper, on_cores

from crapette.ai.network.weights import KINDS


def _within(kind: type[float], least: float, most: float = math.inf) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= (value := kind(text)) <= most:
            limits = f"at least {least}" if most == math.inf else f"from {least} to {most}"
            raise argparse.ArgumentTypeError(f"must be {limits}")
        return value

    return number


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="task", required=True)
    start, _, ship, score = tasks = [
        commands.add_parser(task, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
        for task in ("train", "resume", "ship", "score")
    ]
    count, positive, share = _within(int, 0), _within(int, 1), _within(float, 0, 1)
    for task in tasks:
        task.add_argument("run", type=Path, help="the run's folder")
        task.add_argument("--jobs", type=positive, default=os.cpu_count(), help="processes")
    for option in (start.add_argument, score.add_argument):
        option("--rules", nargs="+", choices=KINDS, default=["modern"], help="its rule sets")
        option("--players", nargs="+", type=int, choices=(2, 3), default=[2], help="its seats")
    score.add_argument("--hands", type=_within(int, 10), default=1000, help="for each table")
    option = start.add_argument
    option("--level", choices=STRENGTHS, default="master", help="whose network it is")
    option("--teach", type=count, default=1000, help="hands that the shipped networks play")
    option("--hands", type=count, default=20_000, help="hands of self-play after those")
    option("--round-size", type=positive, default=50, help="hands between two saves")
    option("--effort", type=positive, default=160, help="seats valued in each search")
    option("--rate", type=share, default=0.00005, help="the first learning rate of self-play")
    option("--seed", default="1", help="chooses the deals")
    ship.add_argument("--deals", type=_within(int, 2), default=500, help="for each table")
    ship.add_argument("--margin", type=share, default=0.0, help="share of wins it may be short by")
    return parser


def _tables(chosen: argparse.Namespace) -> list[TrainingTable]:
    tables = [
        table
        for table in starmap(TrainingTable, dict.fromkeys(product(chosen.rules, chosen.players)))
        if table.players <= table.built_in.max_players
    ]
    if not tables:
        raise ValueError("none of those rules are for that many players")
    return tables


def _command(run: Path, words: list[str]) -> str:
    """A shipped file records the command, and should not record a path of this machine."""
    return f"python build/tune.py {shlex.join('RUN' if Path(w) == run else w for w in words)}"


def _settings(chosen: argparse.Namespace, words: list[str]) -> RunSettings:
    tables = _tables(chosen)
    if not chosen.teach + chosen.hands:
        raise ValueError("--teach and --hands are both 0, so there is nothing to learn from")
    if (chosen.run / SETTINGS).exists():
        raise ValueError(f"{chosen.run} already holds a run: resume it, or choose another folder")
    given = ("level", "teach", "hands", "round_size", "effort", "rate", "seed")
    settings = RunSettings(
        tables=tables,
        trained_from="",
        command=_command(chosen.run, words),
        **{key: getattr(chosen, key) for key in given},
    )
    settings.deal(chosen.teach + chosen.hands)  # This refuses a seed that the engine would.
    return settings


def _train(run: Path, mapper: Mapper) -> None:
    settings = read_settings(run)
    total = settings.teach + settings.hands
    for hands, teaching, error, speed in train(run, mapper):
        print(
            f"{hands:,} of {total:,} hands, {'teaching' if teaching else 'self-play'}:"
            f" chances off by {error:.2%};"
            f" {speed:,.0f} hands an hour, {(total - hands) / speed:.1f} hours left",
            flush=True,
        )
    print(f"The run is finished. Next: python build/tune.py ship {run}")


def _ship(run: Path, deals: int, margin: float, mapper: Mapper) -> bool:
    if not (run / NETWORK).exists():
        raise ValueError(f"{run} has not finished a round of training")
    everywhere = True
    for report, shipped in try_to_ship(run, deals, margin, mapper):
        print(report, "Shipped." if shipped else "Not shipped.", sep="\n", flush=True)
        everywhere &= shipped
    print("A network that was shipped plays for the points only after: python build/tune.py score")
    return everywhere


def _score(chosen: argparse.Namespace, words: list[str], mapper: Mapper) -> None:
    for table in _tables(chosen):
        store_hands(chosen.run, table, chosen.hands, mapper)
        for report in teach_scores(chosen.run, table, chosen.hands, _command(chosen.run, words)):
            print(report, flush=True)


def main(words: list[str]) -> int:
    parser = _parser()
    chosen = parser.parse_args(words)
    try:
        if chosen.task == "train":
            begin_run(chosen.run, _settings(chosen, words))
        elif chosen.task != "score" and not (chosen.run / SETTINGS).exists():
            raise ValueError(f"{chosen.run} holds no run")
        with on_cores(chosen.jobs) as mapper:
            if chosen.task == "ship":
                return int(not _ship(chosen.run, chosen.deals, chosen.margin, mapper))
            if chosen.task == "score":
                _score(chosen, words, mapper)
            else:
                _train(chosen.run, mapper)
    except (ValueError, OSError) as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    except KeyboardInterrupt:
        again = ["resume", str(chosen.run)] if chosen.task == "train" else words
        parser.exit(130, f"Stopped. To go on: python build/tune.py {shlex.join(again)}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
