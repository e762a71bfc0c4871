"""Measures what playing for the match gains in a hand.

    python -m tests.benchmarks.match_play master --rules modern --deals 200

The level plays itself for the hand. From the first play that the start of a match to 300 would
change, each seat also plays the hand out for the match, against the same opponent.
"""

from functools import partial
from statistics import mean

from crapette.ai import choose
from crapette.engine import END, MatchScore
from tests.benchmarks.one_change import arguments, play_deal, share, with_margin

FIGURES = {
    "points": lambda hand, seat: (2 * share(hand, seat) - 1) * hand.result.points,
    "hands won, of 100": lambda hand, seat: 100 * share(hand, seat),
    "stalemates, of 100": lambda hand, seat: 100 * hand.result.stalemate,
    "turns": lambda hand, seat: hand.log.count(END),
}


def action(hand, level, match):
    return choose(hand.view(match), level)


def main():
    chosen = arguments(__doc__)
    matches = None, MatchScore((0, 0), 300)
    ways = [partial(action, level=chosen.level, match=match) for match in matches]
    usual, gains = {name: [] for name in FIGURES}, {name: [] for name in FIGURES}
    for number in range(chosen.deals):
        seats = list(play_deal(chosen.rules, f"points {number}", *ways))
        for name, figure in FIGURES.items():
            usual[name].append(mean(figure(hand, seat) for seat, hand, _ in seats))
            for_match = mean(figure(other, seat) for seat, _, other in seats)
            gains[name].append(for_match - usual[name][-1])
    for name in FIGURES:
        print(f"{name}: {mean(usual[name]):.1f} for the hand, {with_margin(gains[name])}")


if __name__ == "__main__":
    main()
