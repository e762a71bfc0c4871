"""Measures what each habit is worth, by self-play: `python -m tests.benchmarks.habits FILE`.

Each hand adds a line to FILE, so a run that was stopped goes on where it was.
"""

import argparse
import json
import math
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from crapette.coach.habits.habit import WORTHS, Habit
from tests.benchmarks.habits.candidates import CANDIDATES, SHORT_LIST
from tests.benchmarks.habits.occasions import occasions
from tests.benchmarks.habits.playing_on import TURNS, gain

RULES, SEATS = ("modern", "home"), 2
TRIALS, TRIALS_OFF_THE_LIST = 5, 1
"""How often a habit is played on in each hand. Its occasions take turns, in an order by lot."""


def measure(rules, number, names, turns):
    """For each habit: its occasions in this hand, and the gain from some that are drawn by lot."""
    found, measured = defaultdict(list), {}
    for occasion in occasions(rules, number, {name: CANDIDATES[name] for name in names}):
        found[occasion.habit].append(occasion)
    for name, all_of_them in found.items():
        Random(f"{number} {name}").shuffle(all_of_them)
        drawn = islice(cycle(all_of_them), TRIALS if name in SHORT_LIST else TRIALS_OFF_THE_LIST)
        gains = [
            gain(one.position, one.keeping, one.breaking, f"{number} {name} {place}", turns)
            for place, one in enumerate(drawn)
        ]
        measured[name] = len(all_of_them), [round(one, 4) for one in gains]
    return measured


class Mean(NamedTuple):
    value: float
    margin: float
    """Half of the 95% interval."""

    @staticmethod
    def of(values):
        return Mean(fmean(values), 1.96 * stdev(values) / math.sqrt(len(values)))

    def __str__(self):
        return f"{self.value:5.1f} ± {self.margin:.1f}"


class Figures(NamedTuple):
    times: Mean
    cost: Mean
    worth: Mean
    trials: int

    def __str__(self):
        return "{} times a hand, {} points each, {} in all; {} trials".format(*self)


def figures(hands, *names):
    """The intervals are taken over hands, since the occasions of one hand are alike."""
    found = [[hand[name] for name in names if name in hand] for hand in hands]
    if not any(found):
        return None
    counts = [sum(count for count, _ in hand) / SEATS for hand in found]
    totals = [100 * sum(count * fmean(gains) for count, gains in hand) / SEATS for hand in found]
    times, cost = Mean.of(counts), sum(totals) / sum(counts)
    misses = Mean.of([total - cost * count for total, count in zip(totals, counts, strict=True)])
    each = Mean(cost, misses.margin / times.value)
    return Figures(
        times, each, Mean.of(totals), sum(len(gains) for hand in found for _, gains in hand)
    )


def paying(hands):
    """The habits with a lesson whose whole interval is above zero, the most valuable first."""
    measured = [(habit, one) for habit in Habit if (one := figures(hands, habit))]
    return {
        habit: {"times": round(one.times.value, 1), "cost": round(one.cost.value / 100, 3)}
        for habit, one in sorted(measured, key=lambda pair: -pair[1].worth.value)
        if one.cost.value > one.cost.margin
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rules", nargs="+", choices=RULES, default=RULES)
    parser.add_argument("--hands", type=int, default=200, help="for each rule set; default: 200")
    parser.add_argument("--first", type=int, default=2000, help="the number of the first deal")
    parser.add_argument("--turns", type=int, default=TURNS, help=f"to play on; default: {TURNS}")
    parser.add_argument("--habits", nargs="+", choices=CANDIDATES, default=list(CANDIDATES))
    parser.add_argument("--write", action="store_true", help=f"write {WORTHS.name}")
    chosen = parser.parse_args()
    if chosen.hands < 2:
        parser.error("an interval takes at least 2 hands")
    if chosen.write and not ({*Habit} <= {*chosen.habits} and {*RULES} <= {*chosen.rules}):
        parser.error("--write needs every habit that has a lesson, under both rule sets")
    numbers = range(chosen.first, chosen.first + chosen.hands)
    with chosen.file.open("a+", encoding="utf-8") as file:
        file.seek(0)
        done = {tuple(key): hand for *key, hand in map(json.loads, file)}
        terms = chosen.turns, " ".join(sorted(chosen.habits))
        for key in ((rules, number, *terms) for number in numbers for rules in chosen.rules):
            if key not in done:
                done[key] = measure(*key[:2], chosen.habits, chosen.turns)
                print(json.dumps([*key, done[key]]), file=file, flush=True)
    hands = {rules: [done[rules, number, *terms] for number in numbers] for rules in chosen.rules}
    for rules in chosen.rules:
        print(f"{rules}, {chosen.hands} hands")
        for name in chosen.habits:
            print(f"  {name:22}", figures(hands[rules], name) or "never")
        print(f"  {'together':22}", figures(hands[rules], *chosen.habits) or "never")
    if chosen.write:
        worths = {rules: paying(hands[rules]) for rules in RULES}
        WORTHS.write_text(json.dumps(worths, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
