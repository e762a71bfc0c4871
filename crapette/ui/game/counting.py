"""A hand's points being counted up, term by term."""

from typing import NamedTuple

from crapette.engine import Pile, Result
from crapette.play.setup import Setup
from crapette.ui.game import result_words
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing


class Term(NamedTuple):
    sign: str
    figure: str
    caption: str
    points: int
    """What it adds to the score."""
    piles: dict[Pile, str]
    """The piles that the term is counted from, each with its own figure."""
    of_a_player: bool = False
    """Whether the caption is a player's name."""


def terms(setup: Setup, result: Result) -> list[Term]:
    """The terms of a hand's score, which add up to the engine's points."""
    held = result.holdings

    def whole_count(seat: int, sign: str, figure: str, points: int) -> Term:
        worth = result_words.pile_points(held[seat])
        piles = {Pile(kind, seat): str(count) for kind, count in worth.items()}
        return Term(sign, figure, naming.player_name(setup, seat), points, piles, of_a_player=True)

    if result.stalemate:
        seats = result_words.lowest_first(result)
        lowest, scored = held[seats[0]].points, result.winner is not None
        counts = ((seat, held[seat].points) for seat in seats)
        return [
            whole_count(seat, "", result_words.left(count), (count - lowest) * scored)
            for seat, count in counts
        ]
    found = [Term("", str(result.bonus), _("Win"), result.bonus, {})]
    losers = [seat for seat in range(len(held)) if seat != result.winner]
    if losers[1:]:
        return found + [whole_count(s, "+", str(held[s].points), held[s].points) for s in losers]
    for kind, points in result_words.pile_points(held[losers[0]]).items():
        piles = {Pile(kind, losers[0]): str(points)}
        found.append(Term("+", str(points), naming.pile_name(kind), points, piles))
    return found


class Counting:
    def __init__(self, setup: Setup, result: Result) -> None:
        self.terms = terms(setup, result)
        self._steps = 0.0

    @property
    def busy(self) -> bool:
        return self._steps < len(self.terms) + 1

    @property
    def counted(self) -> list[Term]:
        return self.terms[: int(self._steps)]

    @property
    def points(self) -> int:
        """The running total, which climbs through each term as it comes."""
        if not (counted := self.counted):
            return 0
        part = min(1.0, 2 * (self._steps - len(counted)))
        return sum(term.points for term in counted[:-1]) + round(counted[-1].points * part)

    def update(self, seconds: float) -> bool:
        """Let time pass, and return whether another term has been counted."""
        before = len(self.counted)
        self._steps = min(len(self.terms) + 1, self._steps + seconds / timing.COUNT_TERM)
        return len(self.counted) > before

    def finish(self) -> None:
        self._steps = len(self.terms) + 1
