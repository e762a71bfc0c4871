"""Running totals over several hands."""

from dataclasses import dataclass, field, replace

from crapette.engine.scoring import Result

MAX_MATCH_HANDS = 99


@dataclass(frozen=True, slots=True)
class Match:
    players: int
    target: int
    """The score that wins the match, or 0 for a single hand."""
    results: tuple[Result, ...] = ()
    _totals: tuple[int, ...] = field(default=(), repr=False, compare=False)
    """`after` passes the totals on, so that a long match is not added up again for every hand."""
    hands: int = field(default=0, kw_only=True)
    """If not 0, the match lasts this many hands, whatever the target."""

    def after(self, result: Result) -> "Match":
        totals = self.totals
        if result.winner is not None:
            totals[result.winner] += result.points
        return replace(self, results=(*self.results, result), _totals=tuple(totals))

    @property
    def totals(self) -> list[int]:
        return list(self._totals) or [
            sum(result.points for result in self.results if result.winner == seat)
            for seat in range(self.players)
        ]

    @property
    def over(self) -> bool:
        if self.hands:
            return len(self.results) >= self.hands
        return bool(self.results) and max(self.totals) >= self.target

    @property
    def winner(self) -> int | None:
        """The match's winner. None until it is over, and if the highest total ends up shared."""
        if not self.over:
            return None
        if not self.hands:
            # Only one seat scores in a hand, so the last hand's winner is the one who got there.
            return self.results[-1].winner
        totals = self.totals
        return totals.index(max(totals)) if totals.count(max(totals)) == 1 else None
