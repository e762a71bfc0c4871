"""Running totals over several hands."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from crapette.engine.errors import InvalidInputError, excerpt
from crapette.engine.scoring import Result

MAX_MATCH_HANDS = 99
_MOST_POINTS = 999_999


class MatchScore(NamedTuple):
    """Where a match stands as a hand is played."""

    totals: tuple[int, ...]
    target: int = 0
    hands_left: int = 0
    """If not 0, the match ends after so many more hands, this one included, and not at a target."""

    @staticmethod
    def from_json(data: object, players: int) -> "MatchScore":
        shapes = {"totals", "target"}, {"totals", "hands_left"}
        if not isinstance(data, dict) or set(data) not in shapes:
            raise InvalidInputError(
                f'a match has "totals", and "target" or "hands_left", not {excerpt(data)}'
            )
        if not isinstance(given := data["totals"], list) or len(given) != players:
            raise InvalidInputError(f"totals must list {players} numbers, not {excerpt(given)}")
        totals = tuple(_whole("a total", total, 0, _MOST_POINTS) for total in given)
        if "target" in data:
            return MatchScore(
                totals, _whole("target", data["target"], max(totals) + 1, _MOST_POINTS)
            )
        return MatchScore(totals, 0, _whole("hands_left", data["hands_left"], 1, MAX_MATCH_HANDS))


def _whole(name: str, value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise InvalidInputError(
            f"{name} must be a whole number from {least} to {most}, not {excerpt(value)}"
        )
    return value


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
    def score(self) -> MatchScore | None:
        """Where it stands for its next hand. None if only who wins that hand matters."""
        if self.hands > 1:
            return MatchScore(tuple(self.totals), hands_left=self.hands - len(self.results))
        is_race = self.target and not self.hands
        return MatchScore(tuple(self.totals), self.target) if is_race else None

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
