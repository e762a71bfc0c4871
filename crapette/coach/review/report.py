"""The whole review of a hand, made a little at a time."""

import math
from collections.abc import Generator, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from crapette.coach.chances import Chances, chances_after, chances_at_start, luck
from crapette.coach.lines import EFFORT
from crapette.coach.reasons import Fault
from crapette.coach.review.decisions import Course, Mistake, look_back
from crapette.coach.review.judging import judge, with_cost_of_touch
from crapette.engine import Action, Card, Hand, Result, View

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


class Point(NamedTuple):
    done: int
    """How many actions of the log lead here."""
    chances: Chances


class TurnedUp(NamedTuple):
    """A card that nobody had seen."""

    done: int
    turn: int
    seat: int
    card: Card
    luck: Chances


class Review(NamedTuple):
    """The review of one hand. Each tuple has an entry for each seat."""

    points: list[Point]
    """The chances at the deal, at each line's end before its card is seen, and at the result."""
    turned_up: list[TurnedUp]
    mistakes: list[Mistake]
    """Every seat's mistakes and skips, in the order of play."""
    scores: tuple[list[float], ...]
    """The score of each choice, from 0 to 1. A skip scores 0."""
    result: Result | None

    @property
    def accuracy(self) -> tuple[float | None, ...]:
        return tuple(fmean(own) if len(own) >= FEWEST_CHOICES else None for own in self.scores)

    @property
    def luck(self) -> Chances:
        """What the deal and the cards turned up added to each chance to win."""
        dealt = [chance - 1 / len(self.scores) for chance in self.points[0].chances]
        return tuple(map(sum, zip(dealt, *(one.luck for one in self.turned_up), strict=True)))

    def play(self, edge: float = EDGE) -> Chances:
        """What these accuracies add to each chance to win, with even cards."""
        known = [accuracy for accuracy in self.accuracy if accuracy is not None]
        length = min(1.0, fmean(map(len, self.scores)) / _USUAL_CHOICES)
        usual = fmean(known or [0])
        odds = [math.exp(edge * length * (usual if a is None else a)) for a in self.accuracy]
        return tuple(own / sum(odds) - 1 / len(odds) for own in odds)


def reviewing(hand: Hand, log: Iterable[Action]) -> Generator[float, None, Review]:
    """Play the log on a new deal. Yields how far it has got, from 0 to 1, after each line."""
    course = look_back(hand, log)
    scores: tuple[list[float], ...] = tuple([] for _ in range(hand.position.players))
    choices = []
    for stretch in course.stretches:
        choices.append(stretch.decision.was_a_choice)
        yield 0.0
    effort = max(EFFORT // 4, EFFORT * _LONG_HAND // max(_LONG_HAND, sum(choices)))
    points, turned_up, found = [first_point(hand)], [], []
    for stretch, chosen in zip(course.stretches, choices, strict=True):
        decision, (before, last, _), done = (
            stretch.decision,
            stretch.steps[-1],
            stretch.starts[-1] + 1,
        )
        view = View.of(before)
        points.append(Point(done, chances_after(view, last)))
        if (card := stretch.card) and card not in before.seen:
            turned_up.append(
                TurnedUp(done, decision.turn, decision.seat, card, luck(view, last, card))
            )
        if chosen:
            better, cost, score = judge(decision, effort)
            scores[decision.seat].append(score)
            found += [stretch.mistake(better, cost)] if cost >= CLEAR_COST else []
        yield (len(points) - 1) / (len(choices) + 1)
    for skip in course.skips:
        scores[skip.decision.seat].append(0.0)
    if result := hand.result:
        points.append(Point(len(hand.log), shares(result)))
    mistakes = [*worst(found), *(yield from _costed(course))]
    mistakes.sort(key=lambda mistake: mistake.decision.done)
    return Review(points, turned_up, mistakes, scores, result)


def review(hand: Hand, log: Iterable[Action]) -> Review:
    work = reviewing(hand, log)
    while True:
        try:
            next(work)
        except StopIteration as finished:
            whole: Review = finished.value
            return whole


def first_point(hand: Hand) -> Point:
    return Point(0, chances_at_start(Hand(hand.start).view()))


def shares(result: Result) -> Chances:
    seats = range(len(result.holdings))
    if result.winner is not None:
        return tuple(float(seat == result.winner) for seat in seats)
    lowest = min(holding.points for holding in result.holdings)
    tied = [holding.points == lowest for holding in result.holdings]
    return tuple(one / sum(tied) for one in tied)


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
