"""The whole review of a hand, made a little at a time."""

import math
from collections.abc import Generator, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from crapette.coach.chances import Chances
from crapette.coach.chances import shares as shares
from crapette.coach.lines import EFFORT
from crapette.coach.reasons import Fault
from crapette.coach.review.decisions import Course, Mistake
from crapette.coach.review.judging import judge, with_cost_of_touch
from crapette.coach.review.timeline import Point, Timeline, TurnedUp, at_once, tracing
from crapette.engine import Action, Hand, Result

CLEAR_COST = 0.03
"""The least loss of winning chance that makes a choice a mistake."""
MOST_MISTAKES = 5
"""The most mistakes shown for each seat, besides its skips."""
FEWEST_CHOICES = 5
"""A seat that made fewer choices gets no accuracy."""
EDGE = 6.0
"""The log-odds of winning that accuracy is worth, from none to all, over a whole hand.
`python -m tests.benchmarks.coach --fit` finds it."""
_USUAL_CHOICES = 40
"""How many choices one seat makes in a usual hand."""
_LONG_HAND = 160
"""In a hand with more choices than this, each is searched with less effort."""


class Review(NamedTuple):
    """The review of one hand. Each tuple has an entry for each seat."""

    timeline: Timeline
    mistakes: list[Mistake]
    """Every seat's mistakes and skips, in the order of play."""
    scores: tuple[list[float], ...]
    """The score of each choice, from 0 to 1. A skip scores 0."""

    @property
    def points(self) -> list[Point]:
        return self.timeline.points

    @property
    def turned_up(self) -> list[TurnedUp]:
        return self.timeline.turned_up

    @property
    def result(self) -> Result | None:
        return self.timeline.result

    @property
    def accuracy(self) -> tuple[float | None, ...]:
        return tuple(fmean(own) if len(own) >= FEWEST_CHOICES else None for own in self.scores)

    @property
    def luck(self) -> Chances:
        return self.timeline.luck

    def play(self, edge: float = EDGE) -> Chances:
        """What these accuracies add to each chance to win, with even cards."""
        known = [accuracy for accuracy in self.accuracy if accuracy is not None]
        length = min(1.0, fmean(map(len, self.scores)) / _USUAL_CHOICES)
        usual = fmean(known or [0])
        odds = [math.exp(edge * length * (usual if a is None else a)) for a in self.accuracy]
        return tuple(own / sum(odds) - 1 / len(odds) for own in odds)


def reviewing(hand: Hand, log: Iterable[Action]) -> Generator[float, None, Review]:
    """Play the log on a new deal. Yields how far it has got, from 0 to 1, after each line."""
    traced = at_once(tracing(hand, log))
    course = traced.course
    scores: tuple[list[float], ...] = tuple([] for _ in range(hand.position.players))
    choices = [stretch for stretch in course.stretches if stretch.decision.was_a_choice]
    effort = max(EFFORT // 4, EFFORT * _LONG_HAND // max(_LONG_HAND, len(choices)))
    found = []
    for number, stretch in enumerate(choices):
        better, cost, score = judge(stretch.decision, effort)
        scores[stretch.decision.seat].append(score)
        found += [stretch.mistake(better, cost)] if cost >= CLEAR_COST else []
        yield number / len(choices)
    for skip in course.skips:
        scores[skip.decision.seat].append(0.0)
    mistakes = [*worst(found), *(yield from _costed(course))]
    mistakes.sort(key=lambda mistake: mistake.decision.done)
    return Review(traced, mistakes, scores)


def review(hand: Hand, log: Iterable[Action]) -> Review:
    return at_once(reviewing(hand, log))


def worst(mistakes: Sequence[Mistake]) -> list[Mistake]:
    """Each seat's costliest mistakes, at most one from a turn, and a repeated one only once."""
    kept: list[Mistake] = []
    for mistake in sorted(mistakes, key=lambda mistake: -mistake.cost):
        own = [one for one in kept if one.decision.seat == mistake.decision.seat]
        if len(own) < MOST_MISTAKES and not any(_alike(mistake, one) for one in own):
            kept.append(mistake)
    return kept


def _alike(one: Mistake, other: Mistake) -> bool:
    about = {(Fault.of(each.reason.aim), each.reason.card or each.better) for each in (one, other)}
    return one.decision.turn == other.decision.turn or len(about) == 1


def _costed(course: Course) -> Generator[float, None, list[Mistake]]:
    skips = list(course.skips)
    for place in course.caught:
        skips[place] = with_cost_of_touch(skips[place])
        yield 1.0
    return skips
