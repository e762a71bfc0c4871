"""Plays a deal as usual, and then again from where one seat would first play differently."""

import argparse
from statistics import mean, stdev

from crapette.ai import Level
from crapette.engine import Hand


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("level", type=Level)
    parser.add_argument("--rules", default="modern")
    parser.add_argument("--deals", type=int, default=200)
    return parser.parse_args()


def play_deal(rules, seed, usual, changed):
    """For each seat, the hand as played by `usual` alone, and with `changed` in that seat."""
    hand, forks = Hand.deal(rules, seed), {}
    while not hand.result:
        seat, play = hand.position.mover, usual(hand)
        if seat not in forks and changed(hand) != play:
            forks[seat] = list(hand.log)
        hand.push(play)
    for seat in range(2):
        other = Hand.deal(rules, seed) if seat in forks else hand
        for play in forks.get(seat, ()):
            other.push(play)
        while not other.result:
            other.push((changed if other.position.mover == seat else usual)(other))
        yield seat, hand, other


def share(hand, seat):
    return 0.5 if hand.result.winner is None else float(hand.result.winner == seat)


def with_margin(figures):
    return f"{mean(figures):+.1f} ± {1.96 * stdev(figures) / len(figures) ** 0.5:.1f}"
