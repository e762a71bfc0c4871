"""Fits Medium's weights for own houses to Hard's network, and writes them to assets/weights/.

The fit is exact, so the same source gives the same file, which `--check` tests.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import fields, replace
from fractions import Fraction
from operator import mul

from crapette.ai.breadth_first.planner import network_worth, next_play
from crapette.ai.breadth_first.valuation import (
    MEDIUM_WEIGHTS,
    PER_LOG_ODDS,
    Weights,
    value,
)
from crapette.ai.forgetting import face_up
from crapette.ai.network.evaluator import Evaluator
from crapette.ai.network.network import UNIT
from crapette.ai.network.stage import TurnStage, stage_of
from crapette.ai.player import EASY
from crapette.engine import Hand, Move, Position

HANDS, LONGEST_HAND = 25, 300
_CHOSEN = ("move", "learnt", "spare_house")
TERMS = [field.name for field in fields(Weights) if field.name not in _CHOSEN]
_PROBE = 840
"""A weight that the cards of a house divide with little or no remainder."""


def stops(hands: int) -> Iterator[Position]:
    """Where a line would stop: the tables at which Easy turns, ends or waits for its reserve.

    Easy plays these hands with no memory of its repeats, so that only its weights bear on the fit.
    """
    for number in range(hands):
        hand = Hand.deal("modern", f"tuning {number}")
        while not hand.result and len(hand.log) < LONGEST_HAND:
            view = hand.view()
            table, play = face_up(view.position), next_play(view.position, EASY)
            if (
                not isinstance(play, Move)
                or stage_of(table := table.after(play)) is TurnStage.AWAITING
            ):
                yield table
            hand.push(play)


def fit(hands: int = HANDS) -> dict[str, int]:
    probes = [replace(Weights(move=0), **{term: _PROBE}) for term in TERMS]
    rows = [
        [1, *(value(table, probe) for probe in probes), worth]
        for table in stops(hands)
        if (worth := network_worth(Evaluator(table), table)) is not None
    ]
    _, *shares = least_squares(rows)
    return {
        term: round(share * _PROBE * PER_LOG_ODDS / UNIT)
        for term, share in zip(TERMS, shares, strict=True)
    }


def least_squares(rows: list[list[int]]) -> list[Fraction]:
    """The shares of the other columns that come nearest to the last. A column of zeros gets 0."""
    columns = list(zip(*rows, strict=True))
    equations = [[Fraction(sum(map(mul, one, other))) for other in columns] for one in columns[:-1]]
    for place in range(len(equations)):
        pivot = equations[place]
        pivot = [x / (pivot[place] or 1) for x in pivot]
        equations = [
            [x - row[place] * p for x, p in zip(row, pivot, strict=True)] for row in equations
        ]
        equations[place] = pivot
    return [row[-1] for row in equations]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="exit with 1 if the weights differ")
    check = parser.parse_args().check
    text = json.dumps(fit(), indent=2) + "\n"
    same = MEDIUM_WEIGHTS.read_text("utf-8") == text
    if not check:
        MEDIUM_WEIGHTS.write_text(text, "utf-8", newline="\n")
    verdict = "the same as" if same else "different from"
    print(f"{MEDIUM_WEIGHTS.name}: {verdict} the file in assets/")
    return int(check and not same)


if __name__ == "__main__":
    sys.exit(main())
