"""What is kept of a review: enough for the statistics, and to set each mistake up again."""

import json
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from crapette.coach.lines import Line
from crapette.coach.reasons import Aim
from crapette.coach.review.decisions import Decision, Mistake
from crapette.coach.review.report import Review
from crapette.engine import Action, Hand, Move, parse_action
from crapette.engine.actions import Word

VERSION = 1
_MOST_MISTAKES = 15
"""The most mistakes kept for each seat. Only skips can come to so many."""


class KeptMistake(NamedTuple):
    seat: int
    done: int
    aim: Aim
    cost: float
    played: Line
    better: Line

    def restored(self, hand: Hand, log: Sequence[Action]) -> Mistake:
        """Play the log on a new deal up to here. Raises `ValueError` if it is another hand's."""
        for action in log[: self.done]:
            hand.push(action)
        for line in (self.played, self.better):
            trial = Hand(hand.position)
            for play in line:
                trial.push(play)
        return Mistake.of(Decision.at(hand.state, self.done, self.played), self.better, self.cost)


class KeptReview(NamedTuple):
    accuracy: tuple[float | None, ...]
    """Each seat's accuracy, or None if it made too few choices."""
    mistakes: tuple[KeptMistake, ...]

    @staticmethod
    def of(review: Review, seats: Collection[int]) -> "KeptReview":
        """What is kept of this review, with the mistakes of these seats only."""
        mistakes = [
            KeptMistake(seat, decision.done, reason.aim, round(cost, 3), decision.played, better)
            for seat in seats
            for decision, better, reason, cost, _ in sorted(
                (one for one in review.mistakes if one.decision.seat == seat),
                key=lambda one: -one.cost,
            )[:_MOST_MISTAKES]
        ]
        return KeptReview(tuple(one and round(one, 3) for one in review.accuracy), tuple(mistakes))

    def to_text(self) -> str:
        mistakes = [
            [*one[:-2], *(" ".join(map(str, line)) for line in (one.played, one.better))]
            for one in self.mistakes
        ]
        parts = {"version": VERSION, "accuracy": self.accuracy, "mistakes": mistakes}
        return json.dumps(parts, separators=(",", ":"))

    @staticmethod
    def from_text(text: str) -> "KeptReview":
        """Raises `ValueError`, `TypeError` or `KeyError` for anything but this version's text."""
        parts = json.loads(text)
        if parts["version"] != VERSION:
            raise ValueError(f"a review of version {parts['version']!r}")
        mistakes = (
            KeptMistake(int(seat), int(done), Aim(aim), float(cost), _line(played), _line(better))
            for seat, done, aim, cost, played, better in parts["mistakes"]
        )
        accuracy = (None if one is None else float(one) for one in parts["accuracy"])
        return KeptReview(tuple(accuracy), tuple(mistakes))


def _line(text: str) -> Line:
    return tuple(filter(None, map(_play, str(text).split(" "))))


@lru_cache(maxsize=1024)
def _play(text: str) -> Move | Word | None:
    """The statistics read hundreds of reviews at once, in which the same few plays recur."""
    action = parse_action(text)
    return action if isinstance(action, Move | Word) else None
