"""Times reviews under random family rules: `python -m tests.benchmarks.family_review`."""

import argparse
import random
import sys
from pathlib import Path
from statistics import median

from crapette.ai import Level
from tests.benchmarks.coach_hands import Sample
from tests.benchmarks.review import timed_review

sys.path.append(str(Path(__file__).parents[2] / "build"))
from tuning.tables import random_mixture


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100, help="default: 100")
    times = []
    for number in range(parser.parse_args().hands):
        rules = random_mixture(random.Random(number))
        seats = rules.max_players if number % 4 == 0 else 2
        levels = (Level.EASY, Level.MEDIUM, Level.EASY)[:seats]
        times.append(timed_review(Sample(rules, f"family review {number}", levels).played())[1:])
    for what, seconds in zip(("first page", "whole review"), zip(*times, strict=True), strict=True):
        print(f"the {what}: median {median(seconds):.1f} s, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
