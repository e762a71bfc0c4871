"""How each person has fared against each opponent, and in whole matches."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from crapette.engine import Match
from crapette.play.setup import Player, Setup
from crapette.play.verdict import Verdict
from crapette.storage.hands import UNREADABLE, lineage, read_results, read_setup
from crapette.storage.profiles import name_key, tidy
from crapette.storage.statistics import Scope, Standing

Rows = Callable[[], list[Any]]


class Score(NamedTuple):
    won: int = 0
    draws: int = 0
    lost: int = 0
    points: int = 0
    conceded: int = 0

    @property
    def hands(self) -> int:
        return self.won + self.draws + self.lost


class SharedHand(NamedTuple):
    """One person's hands from one seat of one set-up."""

    kind: Sequence[str]
    """The arguments of `Scope.holds`."""
    seat: int
    setup: Setup
    score: Score


class PlayedMatch(NamedTuple):
    kind: Sequence[str]
    setup: Setup
    hands: int
    outcome: Verdict
    rival: int
    """The other seat with the highest total."""
    totals: tuple[int, int]
    """The person's and the rival's."""

    @staticmethod
    def of(kind: Sequence[str], seat: int, setup: Setup, match: Match) -> "PlayedMatch":
        totals, winner = match.totals, match.winner
        rival = max((one for one in range(len(totals)) if one != seat), key=totals.__getitem__)
        outcome = Verdict.of(winner, seat)
        scores = totals[seat], totals[rival]
        return PlayedMatch(kind, setup, len(match.results), outcome, rival, scores)


class Rivals:
    """Rows that cannot be read are left out here. The history reports them."""

    def __init__(self, meetings: Rows, match_ends: Rows) -> None:
        self._meeting_rows, self._match_rows = meetings, match_ends

    def head_to_head(self, scope: Scope, known_as: Callable[[str], str]) -> dict[Player, Score]:
        """Most hands first. `known_as` gives the present name of whoever had a name."""
        rivals: dict[object, tuple[Player, Score]] = {}
        for kind, seat, setup, score in self._meetings:
            if not scope.holds(*kind):
                continue
            others = (player for place, player in enumerate(setup.players) if place != seat)
            met = {
                Player(level=other.level) if other.level else Player(known_as(tidy(other.name)))
                for other in others
            }
            for rival in sorted(met, key=str):
                key = rival.level, name_key(rival.name)
                _spelt, before = rivals.get(key, (rival, Score()))
                rivals[key] = rival, Score(*map(sum, zip(before, score, strict=True)))
        return dict(sorted(rivals.values(), key=lambda pair: -pair[1].hands))

    def matches(self, scope: Scope) -> list[PlayedMatch]:
        """Those played to their end, oldest first."""
        return [played for played in self._matches if scope.holds(*played.kind)]

    @cached_property
    def _meetings(self) -> list[SharedHand]:
        found = []
        for row in self._meeting_rows():
            with suppress(*UNREADABLE):
                found.append(SharedHand(row[:4], row[4], read_setup(row[5]), Score(*row[6:])))
        return found

    @cached_property
    def _matches(self) -> list[PlayedMatch]:
        rows, found = self._match_rows(), []
        standings = {row[5]: row[3] for row in rows}
        for player, rules, level, _standings, seat, game_id, text, results, _number in rows:
            # One assisted hand sets the whole match apart.
            met = ",".join(standings.get(one, "") for one in lineage(game_id))
            apart = (one for one in (Standing.ASSISTED, Standing.PRACTICE) if one in met)
            kind = player, rules, level, next(apart, Standing.FAIR)
            with suppress(*UNREADABLE):
                setup = read_setup(text)
                match = setup.match(read_results(results))
                if setup.is_match and match.over:
                    found.append(PlayedMatch.of(kind, seat, setup, match))
        return found
