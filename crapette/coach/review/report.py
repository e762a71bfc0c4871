"""The whole review of a hand, made a little at a time."""

import math
from collections.abc import Callable, Generator, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple, TypeVar

from crapette.ai.short_race import is_short_race
from crapette.coach.chances import Chances
from crapette.coach.chances import shares as shares
from crapette.coach.lines import EFFORT
from crapette.coach.reasons import Fault
from crapette.coach.review.checking import CLEAR_COST, checking, cost_of_touch
from crapette.coach.review.decisions import Mistake, Stretch
from crapette.coach.review.judging import judge
from crapette.coach.review.rollouts import Work
from crapette.coach.review.story import Story, story
from crapette.coach.review.timeline import Timeline, at_once, tracing
from crapette.engine import Action, Hand, Move, Position, Result
from crapette.engine.actions import rearranges
from crapette.engine.rules import HOME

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
_LEAST_SAMPLE = 30
_CHECKING = 36_000
"""The work that checking may take in all."""
_MOST_FOR_ONE = _CHECKING // 3
_TRACED, _JUDGED = 0.15, 0.45
"""How far a review has got when the chances are known, and when every choice is judged."""
_T = TypeVar("_T")
_Step = TypeVar("_Step")


class Progress(NamedTuple):
    part: float
    """How far the review has got, from 0 to 1."""
    story: Story | None = None
    """The story without the mistakes, which is ready long before they are."""


class Review(NamedTuple):
    """The review of one hand. Each tuple has an entry for each seat."""

    story: Story
    mistakes: list[Mistake]
    """The coached seats' mistakes and every seat's skips, in the order of play."""
    scores: tuple[list[float], ...]
    """The score of each choice, from 0 to 1. A skip scores 0."""

    @property
    def timeline(self) -> Timeline:
        return self.story.timeline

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


def reviewing(
    hand: Hand, log: Iterable[Action], seats: Sequence[int]
) -> Generator[Progress, None, Review]:
    """Play the log on a new deal, and look for the mistakes of these seats."""
    traced = yield from _reporting(tracing(hand, log), lambda part: Progress(_TRACED * part))
    course, ease = traced.course, _ease(hand.start)
    scores: tuple[list[float], ...] = tuple([] for _ in range(hand.position.players))
    begun, choices = story(traced, seats), list[Stretch]()
    for stretch in course.stretches:
        choices += [stretch] * stretch.decision.was_a_choice
        yield Progress(_TRACED, begun)
    judged = _judged(choices, seats, ease)
    effort = max(EFFORT // 4, int(ease * EFFORT * _LONG_HAND / max(_LONG_HAND, len(judged))))
    suspects = []
    for number, (stretch, weight) in enumerate(judged):
        decision = stretch.decision
        better, cost, score = judge(decision, effort)
        scores[decision.seat].extend([score] * weight)
        if cost >= CLEAR_COST and decision.seat in seats:
            suspects.append(stretch.mistake(better, cost))
        yield Progress(_TRACED + (_JUDGED - _TRACED) * number / len(judged), begun)
    for skip in course.skips:
        scores[skip.decision.seat].append(0.0)
    work, limit = Work(), int(max(ease, 0.5) * _CHECKING)
    mistakes = yield from _reporting(
        _confirmed(suspects, traced, seats, work, limit),
        lambda _: Progress(_JUDGED + (1 - _JUDGED) * min(1, work.done / limit), begun),
    )
    mistakes.sort(key=lambda one: one.decision.done)
    return Review(story(traced, seats, mistakes), mistakes, scores)


def review(hand: Hand, log: Iterable[Action], seats: Sequence[int] = (0,)) -> Review:
    return at_once(reviewing(hand, log, seats))


def has_room_for(kept: Sequence[Mistake], mistake: Mistake) -> bool:
    """A seat is shown few mistakes, at most one from a turn, and a repeated one only once."""
    own = [one for one in kept if one.decision.seat == mistake.decision.seat]
    return len(own) < MOST_MISTAKES and not any(_alike(mistake, one) for one in own)


def _ease(table: Position) -> float:
    """The share of the usual work that fits the usual time, at a table that is slow to search."""
    rules = table.rules
    if is_short_race(rules):
        return 1.0
    slowness = (table.players - 1) * max(1, rules.houses / HOME.houses)
    return 1 / slowness / (1.4 if rules.dig else 1) / (1.3 if rules.open_reserve else 1)


def _judged(
    choices: Sequence[Stretch], seats: Sequence[int], ease: float
) -> list[tuple[Stretch, int]]:
    """The choices to judge, each with the number that it stands for.

    A seat that is not coached gets only an accuracy, for which a sample of its choices is enough.
    """
    others = [one for one in choices if one.decision.seat not in seats]
    step = max(1, min(round(1 / ease), len(others) // _LEAST_SAMPLE))
    own = [(one, 1) for one in choices if one.decision.seat in seats]
    return [*own, *((one, step) for one in others[::step])]


def _confirmed(
    suspects: Sequence[Mistake], traced: Timeline, seats: Sequence[int], work: Work, limit: int
) -> Generator[None, None, list[Mistake]]:
    """The skips, and the suspects that playing on confirms. The costliest are checked first."""
    course, kept = traced.course, list[Mistake]()
    skips = list(course.skips)
    for place in sorted(course.caught):
        if (skip := skips[place]).decision.seat in seats and work.done < limit // 2:
            cost = yield from cost_of_touch(skip, work, work.done + _MOST_FOR_ONE // 2)
            skips[place] = skip._replace(cost=cost)
    for suspect in sorted(suspects, key=lambda one: -one.cost):
        if work.done >= limit:
            break
        if has_room_for(kept, suspect) and not _made_later(suspect, course.stretches):
            found = yield from checking(suspect, work, work.done + _MOST_FOR_ONE)
            kept += [found] if found else []
    return [*kept, *skips]


def _made_later(suspect: Mistake, stretches: Sequence[Stretch]) -> bool:
    """Whether the play said to be missed was made later in the turn after all."""
    decision, card = suspect.decision, suspect.reason.card
    position, missed = decision.position, set()
    for play in suspect.better:
        if isinstance(play, Move) and not rearranges(play) and position.top(play.source) == card:
            missed.add(play.target.kind)
        position = position.after(play)
    return any(
        isinstance(play, Move)
        and not rearranges(play)
        and play.target.kind in missed
        and before.position.top(play.source) == card
        for stretch in stretches
        if stretch.starts[0] > decision.done
        for before, play, _ in stretch.steps
        if before.turn.number == decision.turn
    )


def _alike(one: Mistake, other: Mistake) -> bool:
    about = {(Fault.of(each.reason.aim), each.reason.card) for each in (one, other)}
    return one.decision.turn == other.decision.turn or len(about) == 1


def _reporting(
    work: Generator[_Step, None, _T], progress: Callable[[_Step], Progress]
) -> Generator[Progress, None, _T]:
    while True:
        try:
            step = next(work)
        except StopIteration as finished:
            result: _T = finished.value
            return result
        yield progress(step)
