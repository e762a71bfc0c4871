"""What a mistake leads to: the plainest difference between the two lines, and an example of it."""

from collections.abc import Sequence
from enum import Enum
from statistics import fmean
from typing import NamedTuple

from crapette.coach.review.tally import Tally
from crapette.engine.hand import Played

Steps = Sequence[Played]
"""A line, and the plays of every seat after it."""

_CLEAR = 0.3
"""A smaller mean difference than this many cards explains nothing."""


class Pair(NamedTuple):
    """The line played and the better one, each played on with the same cards."""

    played: Steps
    better: Steps
    gain: float
    """The chance to win by which the better line comes out ahead."""


class When(Enum):
    """Whose cards are counted, and until when. The value weighs a card: the nearer, the plainer."""

    THIS_TURN = 1.0
    REPLY = 0.9
    """The next seat's turn."""
    NEXT_TURN = 0.6
    """The rest of this turn and the mover's next one, together."""
    SECOND_REPLY = 0.4
    """The next seat's two turns, together."""


class Measure(NamedTuple):
    when: When
    loads: bool
    """Whether it counts the cards loaded, or else those got rid of."""

    @property
    def own(self) -> bool:
        return self.when in (When.THIS_TURN, When.NEXT_TURN)

    def within(self, steps: Steps) -> Steps:
        """The steps up to the end of the last turn that counts."""
        start = steps[0].before
        later = self.when in (When.NEXT_TURN, When.SECOND_REPLY)
        last = start.turn.number + (not self.own) + later * start.position.players
        return [step for step in steps if step.before.turn.number <= last]

    def count(self, steps: Steps) -> int:
        return sum(self._counts(steps))

    def goes_out(self, steps: Steps) -> bool:
        """Whether the seat whose cards are counted plays its last one."""
        before, play, _ = self.within(steps)[-1]
        table, (seat, _) = before.position, self._seats(steps)
        return table.mover == seat and not table.after(play).cards_left(seat)

    def shown(self, steps: Steps, least: int) -> Steps:
        """The steps up to the last card counted, and at least so many. With none, all of them."""
        counted = [place for place, count in enumerate(self._counts(steps), start=1) if count]
        whole = not counted or self.goes_out(steps)
        return self.within(steps)[: None if whole else max(least, counted[-1])]

    def gain(self, pair: Pair) -> int:
        """By how many cards the better line is better for the mover."""
        more = self.count(pair.better) - self.count(pair.played)
        return more if self.own else -more

    def _seats(self, steps: Steps) -> tuple[int, int | None]:
        """The seat whose cards are counted, and the only one on which its loads count, if any."""
        start = steps[0].before.position
        return (start.mover, None) if self.own else (start.opponents(start.mover)[0], start.mover)

    def _counts(self, steps: Steps) -> list[int]:
        seat, onto = self._seats(steps)
        tallies = (Tally.of([step], seat, onto) for step in self.within(steps))
        return [tally.loads if self.loads else tally.rid for tally in tallies]


class Consequence(NamedTuple):
    measure: Measure
    played: Steps
    better: Steps
    guessed: bool
    """Whether the example turns up other cards than the hand had."""


def consequence(guesses: Sequence[Pair], real: Pair, lengths: Sequence[int]) -> Consequence | None:
    """The usual difference over the guesses, shown with the real cards if they bear it out.

    `lengths` are those of the two lines themselves. None means that no difference is plain.
    """
    measures = [Measure(when, loads) for when in When for loads in (True, False)]
    means = {one: fmean(map(one.gain, guesses)) for one in measures}
    clear = [one for one in measures if means[one] >= _CLEAR]
    if not clear:
        return None
    clear.sort(key=lambda one: -means[one] * one.when.value)
    # A lesser difference that the real cards show is more convincing than an example made up.
    near = [one for one in clear if 2 * means[one] >= means[clear[0]] and real.gain > 0]
    borne_out = [one for one in near if 0 < one.gain(real) <= 2 * means[one] + 2]
    measure = max(borne_out, key=lambda one: one.gain(real) * one.when.value, default=None)
    example = real
    if not measure:
        measure = usual = clear[0]
        # An example in which the line played does better in other ways would convince nobody.
        showing = [pair for pair in guesses if usual.gain(pair) > 0 and pair.gain > 0]
        if not showing:
            return None
        example = min(showing, key=lambda pair: abs(usual.gain(pair) - means[usual]))
    played, better = map(measure.shown, (example.played, example.better), lengths)
    return Consequence(measure, played, better, example is not real)
