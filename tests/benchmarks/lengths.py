"""Measures how long a hand takes and how often it blocks: `python -m tests.benchmarks.lengths`.

Medium stands in for the person, against Medium. It rewrites the figures that the window quotes.
The time is the median of an estimate from the actions of each seat. Blocked turns are left out,
since the table runs through them.
"""

import argparse
import json
from statistics import mean, median

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Hand
from crapette.engine.stalemate import BLOCKED_AFTER
from crapette.play.lengths import LENGTHS, HandLength

SECONDS_PER_ACTION = (4.0, 0.5)
"""The person's, which is assumed, and the computer's at the normal speed."""


def play(rules, seed):
    hand, seconds, blocked = Hand.deal(rules, seed), 0.0, False
    while not hand.result:
        if hand.state.progress.idle_turns >= BLOCKED_AFTER:
            blocked = True
        else:
            seconds += SECONDS_PER_ACTION[hand.position.mover]
        hand.push(choose(hand.view(), Level.MEDIUM))
    return seconds / 60, blocked


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100, help="for each rule set; default: 100")
    hands, lengths = parser.parse_args().hands, {}
    for name in RULE_SETS:
        minutes, blocked = zip(*(play(name, f"length {n}") for n in range(hands)), strict=True)
        lengths[name] = HandLength(round(median(minutes), 1), round(mean(blocked), 2))._asdict()
        print(name, lengths[name], flush=True)
    LENGTHS.write_text(json.dumps(lengths, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
