"""Counts the computer's moves back and forth, and what doing without them costs it.

    python -m tests.benchmarks.repeats medium --rules modern --deals 200

The level plays itself with no memory of its earlier turns. From the first move that this memory
would change, each seat also plays the hand out with it, against the same opponent.
"""

from collections import Counter
from functools import partial

from crapette.ai import choose
from crapette.engine import Kind, Move
from crapette.engine.repeats import Repeats
from tests.benchmarks.one_change import arguments, play_deal, share, with_margin


def action(hand, level, remembers):
    repeats = Repeats.before(hand.state, reversed(hand.played)) if remembers else Repeats()
    return choose(hand.view()._replace(repeats=repeats), level)


def most_repeated(hand, seat):
    """How often the seat moved one card to a house, at most, with no progress in between."""
    most, times = 0, Counter()
    for before, play, _ in hand.played:
        if not before.progress.idle_turns:
            times.clear()
        table = before.position
        if table.mover == seat and isinstance(play, Move) and play.target.kind is Kind.HOUSE:
            times[table.top(play.source)] += 1
            most = max(most, *times.values()) if before.progress.idle_turns else most
    return most


def main():
    chosen = arguments(__doc__)
    gains, without, with_it, changed = [], [], [], 0
    ways = [partial(action, level=chosen.level, remembers=one) for one in (False, True)]
    for number in range(chosen.deals):
        for seat, hand, other in play_deal(chosen.rules, f"repeats {number}", *ways):
            gains.append(100 * (share(other, seat) - share(hand, seat)))
            without.append(most_repeated(hand, seat))
            with_it.append(most_repeated(other, seat))
            changed += other is not hand
    print(f"{chosen.level}, {chosen.rules}: {changed} of {len(gains)} hands change")
    for name, counts in (("without", without), ("with", with_it)):
        often = sum(count > 4 for count in counts)
        print(f"{name} the memory: one card over 4 times in {often}, at most {max(counts)} times")
    print(f"hands won: {with_margin(gains)} points of percentage")


if __name__ == "__main__":
    main()
