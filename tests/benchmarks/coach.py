"""Holds the coach's figures against the results of hands: `python -m tests.benchmarks.coach`."""

import argparse
import math
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import fmean, stdev

from crapette.ai import Level
from crapette.coach.chances import chances_after, shares, trust
from crapette.coach.review.decisions import look_back
from crapette.coach.review.report import review
from crapette.engine import RULE_SETS, View
from tests.benchmarks.coach_hands import samples


def forecasts(sample):
    """Each chance that the graph would show for the first seat, with the share that it won."""
    hand = sample.deal()
    lasts = [stretch.steps[-1] for stretch in look_back(hand, sample.log).stretches]
    won = shares(hand.result)[0]
    return [(chances_after(View.of(last.before), last.play)[0], won) for last in lasts]


def calibration(name, pairs):
    tenths = defaultdict(list)
    for chance, won in pairs:
        for one in ((chance, won), (1 - chance, 1 - won)):
            tenths[min(9, int(10 * one[0]))].append(one)
    means = [[100 * fmean(part) for part in zip(*tenths[n], strict=True)] for n in sorted(tenths)]
    print(f"{name}, {len(pairs)} forecasts:", "  ".join(f"{a:.1f}/{b:.1f}" for a, b in means))
    print(f"  the widest gap: {max(abs(a - b) for a, b in means):.1f} points", flush=True)


def best_trust(pairs, now):
    odds = [(math.log(p / (1 - p)) / now, won) for p, won in pairs if 0 < p < 1]

    def error(scale):
        return sum((1 / (1 + math.exp(-scale * x)) - won) ** 2 for x, won in odds)

    return min((step / 20 for step in range(6, 31)), key=error)


def best_edge(reviews):
    """The one with which luck and play come nearest to adding up to the result."""

    def error(edge):
        return sum(
            (0.5 + one.luck[0] + one.play(edge)[0] - shares(one.result)[0]) ** 2 for one in reviews
        )

    return min(range(31), key=error)


def with_interval(values):
    return f"{100 * fmean(values):.1f} ± {196 * stdev(values) / len(values) ** 0.5:.1f}"


def judge_levels(hands, rule_sets):
    reviews, accuracy = [], defaultdict(list)
    for sample in hands:
        reviews.append(review(sample.deal(), sample.log))
        for level, own in zip(sample.levels, reviews[-1].accuracy, strict=True):
            accuracy[sample.rules, level] += [] if own is None else [own]
    for rules in rule_sets:
        played = (level for level in Level if (rules, level) in accuracy)
        levels = (f"{level} {with_interval(accuracy[rules, level])}" for level in played)
        print(f"accuracy, {rules}:", ", ".join(levels))
    print("the first seat's luck:", with_interval([one.luck[0] for one in reviews]))
    return reviews


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=RULE_SETS, default=["modern", "home"])
    parser.add_argument("--hands", type=int, default=2000, help="for the chances; default: 2000")
    parser.add_argument("--reviews", type=int, default=120, help="made in full; default: 120")
    parser.add_argument("--fit", action="store_true", help="find trust and EDGE, on other deals")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="the hands, for another run")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        series = "fit" if chosen.fit else "fresh"
        hands = list(samples(chosen.keep or Path(scratch), series, chosen.hands, chosen.rules))
    pairs = {
        rules: [pair for one in hands if one.rules == rules for pair in forecasts(one)]
        for rules in chosen.rules
    }
    for rules in chosen.rules:
        calibration(rules, pairs[rules])
        if chosen.fit:
            print(f"  trust = {best_trust(pairs[rules], trust(RULE_SETS[rules]))}")
    calibration("all", [pair for each in pairs.values() for pair in each])
    if chosen.reviews:
        reviews = judge_levels(hands[: chosen.reviews], chosen.rules)
        if chosen.fit:
            print(f"EDGE = {best_edge(reviews)}")


if __name__ == "__main__":
    main()
