"""The table of an evening, and that of a season."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median_low
from typing import NamedTuple

from crapette.ai import Level
from crapette.play.club.evening import DEALS, SEASON, Evening

HOST_POINTS = 4
"""What the host, who cannot enter their own evening, gets towards the season."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A regular, a person of the household, or a guest who has sent their scores."""

    key: str
    """The regular's level, the person's id, or the guest's `sender_key`."""
    level: Level | None = None
    name: str = field(default="", compare=False)
    picture: int = field(default=0, compare=False)
    is_guest: bool = False

    @staticmethod
    def regular(level: Level) -> "Entrant":
        return Entrant(level.value, level)


class DealScore(NamedTuple):
    points: int
    """The points scored from the first seat, less those scored against it."""
    helped: bool = False
    """Whether the hand was assisted, or its deal had been seen before."""


class Placing(NamedTuple):
    """A row of a table."""

    place: int | None
    """The place from 1, which equal totals share. None until there is something to compare."""
    entrant: Entrant
    points: tuple[int | None, ...]
    """What counts for each deal or each evening, or None where nothing does yet."""

    @property
    def total(self) -> int:
        return sum(filter(None, self.points))


@dataclass(frozen=True, slots=True)
class EveningScores:
    evening: Evening
    scores: Mapping[Entrant, Mapping[int, DealScore]]
    """Each entrant's finished deals, by their numbers. Every regular but the host is listed."""

    def played_by(self, key: str) -> int:
        """How many deals somebody has finished, counting from the first."""
        mine = next((deals for one, deals in self.scores.items() if one.key == key), {})
        return next((deal - 1 for deal in DEALS if deal not in mine), len(DEALS))

    def is_ready(self, deals: int = len(DEALS)) -> bool:
        """Whether every regular has finished this many deals."""
        return all(self.played_by(level) >= deals for level in self.evening.regulars)

    def table(self, deals: int = len(DEALS)) -> list[Placing]:
        """The table after this many deals. It tells nothing of the later ones."""
        rows = {
            one: tuple(self._counted(one, deal) if deal <= deals else None for deal in DEALS)
            for one in self.scores
        }
        comparable = deals and self.is_ready(deals)
        return _placed(rows, [one for one in rows if comparable and None not in rows[one][:deals]])

    def season_points(self, owner: str) -> dict[Entrant, int]:
        """What a finished evening adds to the season of the person with the key `owner`.

        Each entrant gets 8 points, less one for each regular who did better. The owner takes a
        point from the regulars in the same way. So nobody's points change when others enter later.
        """
        totals = {row.entrant: row.total for row in self.table() if row.place}
        points = {Entrant.regular(self.evening.host): HOST_POINTS}
        for one, total in totals.items():
            rivals = (
                rival for rival in totals if rival.level or (one.level and rival.key == owner)
            )
            points[one] = len(Level) - sum(totals[rival] > total for rival in rivals)
        return points

    def _counted(self, entrant: Entrant, deal: int) -> int | None:
        """With help, a deal counts for no more than the middle one of the regulars' scores."""
        score = self.scores[entrant].get(deal)
        if not (score and score.helped and self.is_ready(deal)):
            return score.points if score else None
        regulars = (deals[deal].points for one, deals in self.scores.items() if one.level)
        return min(score.points, median_low(regulars))


@dataclass(frozen=True, slots=True)
class Season:
    """Up to eight evenings that one person has finished, in that order."""

    number: int
    owner: Entrant
    evenings: Sequence[EveningScores]

    @property
    def is_over(self) -> bool:
        return len(self.evenings) == SEASON and all(one.is_ready() for one in self.evenings)

    def table(self) -> list[Placing]:
        earned = [
            one.season_points(self.owner.key) if one.is_ready() else {} for one in self.evenings
        ]
        earned += [{}] * (SEASON - len(earned))
        others = (one for points in earned for one in points)
        entrants = dict.fromkeys([self.owner, *map(Entrant.regular, Level), *others])
        rows = {one: tuple(points.get(one) for points in earned) for one in entrants}
        return _placed(rows, [*rows] if any(earned) else [])

    def cup_winners(self) -> list[Entrant]:
        """Every person whom no regular has beaten or, if there is none, the best regular."""
        if not self.is_over:
            return []
        table = self.table()
        best = max(row.total for row in table if row.entrant.level)
        top = [row.entrant for row in table if row.total >= best]
        return [one for one in top if not one.level] or top


def sender_key(person: str) -> str:
    """What tells a person from others in the evenings that they send, whatever their name."""
    return hashlib.sha256(person.encode()).hexdigest()[:8]


def _placed(rows: Mapping[Entrant, tuple[int | None, ...]], ranked: list[Entrant]) -> list[Placing]:
    """The `ranked` entrants by their totals, and then the others. People come first in a tie."""
    totals = {one: sum(filter(None, rows[one])) for one in ranked}
    places = {one: 1 + sum(other > totals[one] for other in totals.values()) for one in totals}
    order = sorted(rows, key=lambda one: (places.get(one, len(rows) + 1), one.level is not None))
    return [Placing(places.get(one), one, rows[one]) for one in order]
