"""Measures the regulars' ratings and styles: `python -m tests.benchmarks.regulars`.

play FILE --hands 400 keen:easy ...    adds hands to FILE, and goes on where it was stopped
fit FILE                               the ratings that best explain those hands, and the styles
check FILE                             each pair's result against what the ratings foretell
"""

import argparse
import json
import math
from collections import Counter, defaultdict
from pathlib import Path

from crapette.ai import Level, choose
from crapette.ai.ratings import expected, rating
from crapette.coach.chances import shares
from crapette.engine import END, RULE_SETS, Hand, Kind, Move, Options
from crapette.engine.actions import rearranges

_LOADED = (Kind.RESERVE, Kind.WASTE)


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def deal(row):
    return Hand.deal(row["rules"], row["seed"], 2, Options(strict=True))


def habits(hand, action):
    """What this action adds to the figures of the mover's style."""
    if isinstance(action, Move):
        return {"loads": action.target.kind in _LOADED, "house moves": rearranges(action)}
    if action is not END:
        return {}
    left = [play for play in hand.legal if isinstance(play, Move)]
    return {
        "turns": 1,
        "left: turned card": any(move.source.kind is Kind.WASTE for move in left),
        "left: empty house": () in hand.position.houses,
        "left: load": any(move.target.kind in _LOADED for move in left),
        "left: reserve card": any(move.source.kind is Kind.RESERVE for move in left),
    }


def played(rules, seed, levels):
    row = {"rules": rules, "seed": seed, "levels": levels}
    hand, styles = deal(row), [Counter(), Counter()]
    while not hand.result:
        seat = hand.position.mover
        action = choose(hand.view(), Level(levels[seat]))
        styles[seat].update(habits(hand, action))
        hand.push(action)
    return row | {"shares": shares(hand.result), "styles": styles, "log": [*map(str, hand.log)]}


def play(path, rules, pairs, hands):
    """Each deal is played from both seats. The file's name and the pair seed the deals."""
    done = {(row["rules"], row["seed"], *row["levels"]) for row in read(path)}
    with path.open("a") as file:
        for pair in pairs:
            for number in range(hands):
                levels = pair.split(":")[:: -1 if number % 2 else 1]
                seed = f"{path.stem} {pair} {number // 2}"
                if (rules, seed, *levels) not in done:
                    print(json.dumps(played(rules, seed, levels)), file=file, flush=True)


def results(rows):
    """For each pair, the stronger first, that one's share of each hand."""
    found = defaultdict(list)
    for row in rows:
        levels = [*map(Level, row["levels"])]
        seat = max((0, 1), key=lambda seat: list(Level).index(levels[seat]))
        found[levels[seat], levels[1 - seat]].append(row["shares"][seat])
    return found


def fit(rows):
    pairs = results(rows)
    ratings = {level: 1200.0 for level in Level if any(level in pair for pair in pairs)}
    for _round in range(500):
        for level in ratings:
            surplus = slope = 0.0
            for (high, low), won in pairs.items():
                if way := (level is high) - (level is low):
                    share = expected(ratings[high] - ratings[low])
                    surplus += way * (sum(won) - share * len(won))
                    slope += len(won) * share * (1 - share) * math.log(10) / 400
            ratings[level] += surplus / slope
    shift = rating(Level.EASY) - ratings.get(Level.EASY, rating(Level.EASY))
    for level, found in ratings.items():
        own = [row["styles"][row["levels"].index(level)] for row in rows if level in row["levels"]]
        total = sum(map(Counter, own), Counter())
        figures = [f"{name} {total[name] / len(own):.1f}" for name in ("loads", "house moves")]
        left = sorted(name for name in own[0] if name.startswith("left"))
        figures += [f"{name} {total[name] / total['turns']:.0%}" for name in left]
        print(f"{level}: {found + shift:.0f} from {len(own)} hands; {', '.join(figures)}")


def check(rows):
    for (high, low), won in results(rows).items():
        share, foretold = sum(won) / len(won), expected(rating(high) - rating(low))
        print(f"{high} against {low}, {len(won)} hands: {share:.1%}, foretold {foretold:.1%}")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=["play", "fit", "check"])
    parser.add_argument("file", type=Path)
    parser.add_argument("pairs", nargs="*")
    parser.add_argument("--rules", choices=RULE_SETS, default="home")
    parser.add_argument("--hands", type=int, default=400, help="for each pair; default: 400")
    chosen = parser.parse_intermixed_args()
    if chosen.what == "play":
        play(chosen.file, chosen.rules, chosen.pairs, chosen.hands)
    else:
        rows = [row for row in read(chosen.file) if row["rules"] == chosen.rules]
        (fit if chosen.what == "fit" else check)(rows)


if __name__ == "__main__":
    main()
