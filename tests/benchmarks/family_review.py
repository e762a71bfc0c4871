"""Times reviews under random family rules: `python -m tests.benchmarks.family_review`.

Hands of the built-in sets take turns with them, so that both meet the machine at the same speed.
"""

import argparse
import random
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from crapette.ai import Level
from crapette.engine import RULE_SETS
from tests.benchmarks.coach_hands import Sample
from tests.benchmarks.review import timed_review

sys.path.append(str(Path(__file__).parents[2] / "build"))
from tuning.tables import random_mixture


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--hands", type=int, default=100, help="of each; default: 100")
    found = defaultdict(list)
    for number in range(parser.parse_args().hands):
        dice = random.Random(number)
        kinds = {"family": random_mixture(dice), "built-in": dice.choice([*RULE_SETS.values()])}
        for kind, rules in kinds.items():
            seats = rules.max_players if number % 4 == 0 else 2
            levels = (Level.EASY, Level.MEDIUM, Level.EASY)[:seats]
            sample = Sample(rules, f"family review {number}", levels).played()
            found[kind].append(timed_review(sample)[1:])
    for kind, times in found.items():
        first, whole = zip(*times, strict=True)
        for what, seconds in (("first page", first), ("whole review", whole)):
            print(f"{kind}, the {what}: median {median(seconds):.1f}, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
