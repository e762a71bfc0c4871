"""How soon a rating settles: `python -m tests.benchmarks.rating FILE`.

FILE holds hands from `tests.benchmarks.regulars`. Each regular in it stands for a new player of
that strength, whose hands are drawn from those stored. Their luck is kept beside FILE.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path
from statistics import fmean, linear_regression, variance

from crapette.ai import Level, ratings
from crapette.coach.review.timeline import timeline
from crapette.engine import parse_action
from crapette.play.rating import Outcome, Rating
from tests.benchmarks.regulars import deal, read

HANDS, NEAR, PLAYERS = 20, 100, 2000


def outcomes(path, most):
    """For each level and each of its opponents, the outcomes of their first `most` hands."""
    beside = path.with_suffix(".luck")
    known = dict(read(beside))
    found = defaultdict(lambda: defaultdict(list))
    with beside.open("a") as file:
        for row in read(path):
            levels, key = [*map(Level, row["levels"])], f"{row['rules']} {row['seed']}"
            key += f" {levels[0]}"
            if len(found[levels[0]][levels[1]]) == most:
                continue
            if key not in known:
                known[key] = timeline(deal(row), [*map(parse_action, row["log"])]).luck
                print(json.dumps([key, known[key]]), file=file, flush=True)
            for seat, level in enumerate(levels):
                other = levels[1 - seat]
                found[level][other].append(Outcome(other, row["shares"][seat], known[key][seat]))
    return found


def newcomer(dice, stored, *, with_luck):
    """The rating after always playing the most even opponent of whom there are hands."""
    rating = Rating()
    for _hand in range(HANDS):
        level = min(stored, key=lambda level: abs(ratings.rating(level) - rating.value))
        outcome = dice.choice(stored[level])
        rating = rating.after(outcome if with_luck else outcome._replace(luck=None))
    return rating.value


def report_luck(found):
    """What the rating's share of the luck, and the spread that is left, should be."""
    surprises, lucks = zip(
        *(
            (one.share - ratings.expected(ratings.rating(level) - ratings.rating(other)), one.luck)
            for level, stored in found.items()
            for other, some in stored.items()
            for one in some
        ),
        strict=True,
    )
    slope = linear_regression(lucks, surprises).slope
    left = variance(one - slope * luck for one, luck in zip(surprises, lucks, strict=True))
    print(f"results go by {slope:.2f} of the luck; {left / variance(surprises):.0%} is left")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--hands", type=int, default=100, help="for each pair; default: 100")
    chosen, dice = parser.parse_args(), random.Random(0)
    report_luck(found := outcomes(chosen.file, chosen.hands))
    for level, stored in found.items():
        line = f"{level}, from {sum(map(len, stored.values()))} hands, is within {NEAR} points"
        for with_luck, name in ((True, "with luck"), (False, "without")):
            ends = (newcomer(dice, stored, with_luck=with_luck) for _player in range(PLAYERS))
            near = fmean(abs(end - ratings.rating(level)) <= NEAR for end in ends)
            line += f", {near:.0%} {name}"
        print(line, flush=True)


if __name__ == "__main__":
    main()
