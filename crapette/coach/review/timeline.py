"""The chances through a hand, and its luck. No choice is searched for these, so they come soon."""

from collections.abc import Generator, Iterable
from typing import NamedTuple, TypeVar

from crapette.coach.chances import Chances, chances_after, chances_at_start, luck, shares
from crapette.coach.review.decisions import Course, look_back
from crapette.engine import Action, Card, Hand, Result, View

_T = TypeVar("_T")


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


class Timeline(NamedTuple):
    course: Course
    points: list[Point]
    """The chances at the deal, at each line's end before its card is seen, and at the result."""
    turned_up: list[TurnedUp]
    result: Result | None

    @property
    def luck(self) -> Chances:
        """What the deal and the cards turned up added to each chance to win."""
        first = self.points[0].chances
        dealt = [chance - 1 / len(first) for chance in first]
        return tuple(map(sum, zip(dealt, *(one.luck for one in self.turned_up), strict=True)))


def tracing(hand: Hand, log: Iterable[Action]) -> Generator[float, None, Timeline]:
    """Play the log on a new deal. Yields how far it has got, from 0 to 1, after each line."""
    course = look_back(hand, log)
    points, turned_up = [Point(0, chances_at_start(Hand(hand.start).view()))], []
    for stretch in course.stretches:
        (before, last, _), done = stretch.steps[-1], stretch.starts[-1] + 1
        view = View.of(before)
        points.append(Point(done, chances_after(view, last)))
        if (card := stretch.card) and card not in before.seen:
            seat, turn = view.position.mover, before.turn.number
            turned_up.append(TurnedUp(done, turn, seat, card, luck(view, last, card)))
        yield done / len(hand.log)
    if result := hand.result:
        points.append(Point(len(hand.log), shares(result)))
    return Timeline(course, points, turned_up, result)


def timeline(hand: Hand, log: Iterable[Action]) -> Timeline:
    return at_once(tracing(hand, log))


def at_once(work: Generator[object, None, _T]) -> _T:
    """The result of work that could have been done a little at a time."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: _T = finished.value
            return result
