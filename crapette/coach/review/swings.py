"""A hand turn by turn, and the rounds in which one seat's chance to win moved most."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from crapette.coach.review.tally import Tally
from crapette.coach.review.timeline import Point, Timeline, TurnedUp
from crapette.engine.hand import Played

_SMALL_PART = 0.25
"""A turn with less than this share of a swing is left out of it."""


class Turn(NamedTuple):
    steps: list[Played]
    points: list[Point]
    """The chances as the turn began, and after each of its lines."""
    turned_up: list[TurnedUp]

    @property
    def number(self) -> int:
        return self.steps[0].before.turn.number

    @property
    def seat(self) -> int:
        return self.steps[0].before.position.mover

    @property
    def tally(self) -> Tally:
        return Tally.of(self.steps, self.seat)

    @property
    def cards_left(self) -> int:
        before, play, _ = self.steps[-1]
        return before.position.after(play).cards_left(self.seat)

    def change(self, seat: int) -> float:
        return self.points[-1].chances[seat] - self.points[0].chances[seat]


class Swing(NamedTuple):
    turns: Sequence[Turn]
    """At most one turn of each seat."""
    first: Point
    last: Point

    @staticmethod
    def over(turns: Sequence[Turn]) -> "Swing":
        return Swing(turns, turns[0].points[0], turns[-1].points[-1])

    def change(self, seat: int) -> float:
        return self.last.chances[seat] - self.first.chances[seat]

    def share(self, turn: Turn, seat: int) -> float:
        """How much of the swing happened in this turn."""
        inside = [one for one in turn.points if self.first.done <= one.done <= self.last.done]
        whole = self.change(seat)
        return (inside[-1].chances[seat] - inside[0].chances[seat]) / whole if whole else 0.0

    def trimmed(self, seat: int) -> "Swing":
        large = [n for n, turn in enumerate(self.turns) if self.share(turn, seat) >= _SMALL_PART]
        turns = self.turns[large[0] : large[-1] + 1] if large else self.turns
        first = max(self.first, turns[0].points[0])
        return Swing(turns, first, min(self.last, turns[-1].points[-1]))


def turns_of(timeline: Timeline) -> list[Turn]:
    turns, points = [], timeline.points
    cards = {one.done: one for one in timeline.turned_up}
    numbered = enumerate(timeline.course.stretches)
    for _, group in groupby(numbered, lambda one: one[1].steps[0].before.turn.number):
        places, stretches = zip(*group, strict=True)
        own = points[places[0] : places[-1] + 2]
        steps = [step for stretch in stretches for step in stretch.steps]
        turns.append(Turn(steps, own, [cards[one.done] for one in own[1:] if one.done in cards]))
    return turns


def steepest(turns: Sequence[Turn], seat: int) -> Swing | None:
    """The largest rise or fall of the graph within a round. It may begin and end in mid-turn."""
    swings = (swing for some in _rounds(turns) for swing in _from_extremes(some, seat))
    found = max(swings, key=lambda swing: abs(swing.change(seat)), default=None)
    return found and found.trimmed(seat)


def whole_turn_swings(turns: Sequence[Turn], seat: int) -> list[Swing]:
    """The swings over whole turns, the largest first. They may overlap."""
    swings = [Swing.over(some[:n]) for some in _rounds(turns) for n in range(1, len(some) + 1)]
    swings.sort(key=lambda swing: -abs(swing.change(seat)))
    return [swing.trimmed(seat) for swing in swings]


def _rounds(turns: Sequence[Turn]) -> Iterator[Sequence[Turn]]:
    for first, turn in enumerate(turns):
        yield turns[first : first + len(turn.points[0].chances)]


def _from_extremes(turns: Sequence[Turn], seat: int) -> Iterator[Swing]:
    """The swings to each point from the lowest and the highest before it in the first turn."""
    low = high = turns[0].points[0]
    for count, turn in enumerate(turns, start=1):
        for point in turn.points[1:]:
            yield from (Swing(turns[:count], start, point) for start in (low, high))
            if count == 1:
                low = min(low, point, key=lambda one: one.chances[seat])
                high = max(high, point, key=lambda one: one.chances[seat])
