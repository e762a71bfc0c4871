"""Holds the review's claims against Hard's play: `python -m tests.benchmarks.review`."""

import argparse
import json
import tempfile
import time
from pathlib import Path
from statistics import fmean, median, stdev

from crapette.ai import Level, choose
from crapette.coach.chances import chances_at_start, shares
from crapette.coach.review.report import reviewing
from crapette.engine import RULE_SETS
from tests.benchmarks.coach_hands import samples

FEWEST_TURNS, MOST_TURNS = 6, 8
LARGE_SWING = 0.2


def played_on(sample, done, line):
    """The mover's chance once Hard has played on for both seats, with the real cards."""
    hand = sample.deal()
    for action in sample.log[:done]:
        hand.push(action)
    seat, first, chances = hand.position.mover, hand.state.turn.number, {}
    for play in line:
        hand.push(play)
    while not hand.result and (turns := hand.state.turn.number - first) < MOST_TURNS:
        hand.push(choose(hand.view(), Level.HARD))
        if hand.state.turn.number - first > max(turns, FEWEST_TURNS - 1) and not hand.result:
            chances[turns] = chances_at_start(hand.view())[seat]
    return shares(hand.result)[seat] if hand.result else fmean(chances.values())


def timed_review(sample):
    """The review, the seconds until its first page, and those in all."""
    began, first = time.process_time(), None
    work = reviewing(sample.deal(), sample.log, [0])
    while True:
        try:
            if next(work).story and first is None:
                first = time.process_time() - began
        except StopIteration as finished:
            return finished.value, first, time.process_time() - began


def biggest_swings(sample, points):
    """The largest change within two turns: between any two points, and between turns' ends."""
    hand, turn_at = sample.deal(), [0]
    for action in sample.log:
        hand.push(action)
        turn_at.append(hand.state.turn.number)
    ends = [
        p for p in points if p.done in (0, len(sample.log)) or str(sample.log[p.done - 1]) == "end"
    ]
    return [
        max(
            (abs(last.chances[0] - first.chances[0]), first.done, last.done)
            for place, first in enumerate(some)
            for last in some[place + 1 : place + 120]
            if turn_at[last.done - 1] - turn_at[first.done] < 2
        )
        for some in (points, ends)
    ]


def measured(sample):
    whole, first, seconds = timed_review(sample)
    moments = [one for one in whole.story.moments if not one.mistake]
    marked = [
        any(one.start < max(end, start + 1) and start <= one.end - (start < end) for one in moments)
        if size >= LARGE_SWING
        else None
        for size, start, end in biggest_swings(sample, whole.timeline.points)
    ]
    mistakes = [
        (
            one.cost,
            played_on(sample, one.decision.done, one.better)
            - played_on(sample, one.decision.done, one.decision.played),
        )
        for one in whole.mistakes
        if not one.is_skip
    ]
    figures = {"first": first, "seconds": seconds, "marked": marked, "mistakes": mistakes}
    return {"rules": sample.rules, **figures}


def report(name, hands):
    pairs = [pair for hand in hands for pair in hand["mistakes"]]
    print(f"{name}: {len(hands)} hands, {len(pairs)} mistakes")
    if len(pairs) > 1:
        claimed, gained = (fmean(part) for part in zip(*pairs, strict=True))
        share = gained / claimed
        margin = 1.96 * stdev(gain - share * cost for cost, gain in pairs) / len(pairs) ** 0.5
        print(f"  claimed {100 * claimed:.1f}, gained {100 * gained:.1f} ± {100 * margin:.1f}")
        print(f"  which is {share:.0%} ± {100 * margin / claimed:.0f}")
    for place, kind in enumerate(("between any two points", "between the ends of turns")):
        marked = [hand["marked"][place] for hand in hands if hand["marked"][place] is not None]
        print(f"  the biggest swing {kind} is marked in {sum(marked)} of {len(marked)}")
    for key, what in (("first", "the first page"), ("seconds", "the whole review")):
        seconds = [hand[key] for hand in hands]
        print(f"  {what}: median {median(seconds):.1f} s, longest {max(seconds):.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=RULE_SETS, default=["modern", "home"])
    parser.add_argument("--hands", type=int, default=100, help="default: 100")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="to go on after a stop")
    chosen = parser.parse_args()
    hands = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = chosen.keep or Path(scratch)
        for sample in samples(folder, "review", chosen.hands, chosen.rules):
            kept = folder / "review" / f"{sample.rules}-{sample.seed}.json"
            if not kept.exists():
                kept.write_text(json.dumps(measured(sample)))
            hands.append(json.loads(kept.read_text()))
    for rules in chosen.rules:
        report(rules, [hand for hand in hands if hand["rules"] == rules])
    report("all", hands)


if __name__ == "__main__":
    main()
