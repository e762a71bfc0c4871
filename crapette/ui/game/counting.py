"""A hand's points being counted up, term by term."""

from typing import NamedTuple

from crapette.engine import Kind, Pile, Result
from crapette.play.setup import Setup
from crapette.ui.game import result_words
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing

_KINDS = (Kind.HAND, Kind.WASTE, Kind.RESERVE)


class Term(NamedTuple):
    sign: str
    figure: str
    caption: str
    points: int
    """What it adds to the score."""
    piles: dict[Pile, str]
    """Where it is counted from, with each pile's own figure."""

    @property
    def of_a_player(self) -> bool:
        return len(self.piles) > 1


def terms(setup: Setup, result: Result) -> list[Term]:
    """They add up to the engine's points."""
    held, winner = result.holdings, result.winner
    piles = [
        {
            Pile(kind, seat): figure
            for kind, figure in zip(_KINDS, result_words.figures(one, setup.rules), strict=False)
        }
        for seat, one in enumerate(held)
    ]
    names = [naming.player_name(setup, seat) for seat in range(len(held))]
    if winner is None:
        return [Term("", str(one.points), names[s], 0, piles[s]) for s, one in enumerate(held)]
    others, lowest = [seat for seat in range(len(held)) if seat != winner], held[winner].points
    if result.stalemate and len(others) == 1:
        [loser] = others
        return [
            Term("", str(held[loser].points), names[loser], held[loser].points, piles[loser]),
            Term("−", str(lowest), names[winner], -lowest, piles[winner]),
        ]
    if result.stalemate:
        return [
            Term(
                "+" * number,
                f"{held[seat].points} − {lowest}",
                names[seat],
                held[seat].points - lowest,
                piles[seat] | piles[winner],
            )
            for number, seat in enumerate(others)
        ]
    found = [Term("", str(result.bonus), _("Win"), result.bonus, {})]
    for seat in others:
        one, own = held[seat], piles[seat]
        if len(others) > 1:
            found.append(Term("+", "+".join(own.values()), names[seat], one.points, own))
            continue
        counts = (one.hand, one.waste, one.reserve_points * one.reserve)
        for (pile, figure), points in zip(own.items(), counts, strict=False):
            found.append(Term("+", figure, naming.pile_name(pile.kind), points, {pile: figure}))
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
        """True if another term has come."""
        before = len(self.counted)
        self._steps = min(len(self.terms) + 1, self._steps + seconds / timing.COUNT_TERM)
        return len(self.counted) > before

    def finish(self) -> None:
        self._steps = len(self.terms) + 1
