"""Goes through the finished hands, oldest first, and gives the trophies that they earned.

Results are added up afresh each time, which is quick. A hand is replayed only once, and is then
noted in the table `trophy_searches`.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from crapette.ai.yielding import give_way
from crapette.coach.trophies.career import MILESTONES, Career
from crapette.coach.trophies.in_a_hand import IN_A_HAND, moments
from crapette.coach.trophies.names import Trophy
from crapette.coach.trophies.replay import ReplayedHand
from crapette.play.seeds import Origin
from crapette.play.verdict import Verdict
from crapette.storage.hands import COLUMNS, UNREADABLE, StoredHand
from crapette.storage.scores import Standing
from crapette.storage.store import Store

_PAGE = 250
"""So many rows are read at a time, since the window cannot use the database meanwhile."""
_NOTED_TOGETHER = 25
"""Each note is synced to the disk. After a quit, the hands not yet noted are replayed again."""
_NEXT_PAGE = f"""(SELECT own.*, origin,
        (SELECT ifnull(group_concat(level), '') FROM seats WHERE game_id = own.game_id) AS levels,
        EXISTS (SELECT 1 FROM match_scores AS whole
            WHERE (sequence, game_id, seat) = (own.sequence, own.game_id, own.seat)
            AND verdict = {Verdict.WON:d} AND standing = '{Standing.FAIR}') AS won_match,
        EXISTS (SELECT 1 FROM trophy_searches
            WHERE (game_id, number, saved_at) = (own.game_id, own.number, own.saved_at)) AS searched
    FROM scores AS own JOIN hands USING (game_id, number)
    WHERE (own.sequence, own.game_id, own.seat) > (?, ?, ?) AND person IN (SELECT id FROM people)
    ORDER BY own.sequence, own.game_id, own.seat LIMIT {_PAGE})"""


class _Part(NamedTuple):
    """One person's part in one finished hand. The first three fields give the order."""

    sequence: int
    game_id: str
    seat: int
    number: int
    saved_at: int
    person: str
    origin: str
    standing: str
    verdict: int
    rules: str
    levels: str
    won_match: int
    searched: int


class TrophySearch:
    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.database
        self.careers: dict[str, Career] = defaultdict(Career)
        self.given = 0
        """How many trophies this search has given so far."""
        self._earned_at: dict[str, dict[Trophy, int]] = {}
        self._replayed: set[tuple[str, int, int]] = set()
        """The hands that have been replayed, and are not yet noted."""

    def steps(self) -> Iterator[None]:
        """Do the search, with a pause after each few milliseconds of work."""
        columns, after = ", ".join(_Part._fields), (-(2**63), "", 0)
        while page := [*map(_Part._make, self._db.many(columns, _NEXT_PAGE, *after))]:
            for part in page:
                give_way()
                if part.origin != Origin.KNOWN:
                    self._count_result(part)
                if part.standing == Standing.FAIR and not part.searched:
                    yield from self._replay(part)
                if len(self._replayed) >= _NOTED_TOGETHER:
                    self._note_replayed()
            self._note_replayed()
            after = page[-1][:3]
            yield

    def _count_result(self, part: _Part) -> None:
        """A win with help counts for nothing, but a hint does not wipe out a loss."""
        career = self.careers[part.person]
        if part.verdict != Verdict.WON:
            career.in_a_row = 0
        elif part.standing == Standing.FAIR:
            career.win(part.rules, filter(None, part.levels.split(",")))
        career.matches += part.won_match
        for trophy, (reached, needed) in MILESTONES.items():
            if reached(career) >= needed and self._lacks(part.person, trophy, part):
                self._give(part.person, trophy, part, part.seat, None)

    def _replay(self, part: _Part) -> Iterator[None]:
        """Look at the hand for everybody at its table. One that cannot be read earns nothing."""
        if (key := (part.game_id, part.number, part.saved_at)) in self._replayed:
            return
        seated = enumerate(self._store.games.people_in(part.game_id))
        people = {seat: one for seat, one in seated if one and self._store.people.get(one)}
        wanted = {
            seat: frozenset(one for one in IN_A_HAND if self._lacks(person, one, part))
            for seat, person in people.items()
        }
        if any(wanted.values()):
            query = f"SELECT {COLUMNS} FROM hands WHERE (game_id, number, saved_at) = (?, ?, ?)"
            for row in self._db.rows(query, *key):
                with suppress(*UNREADABLE):
                    hand = _replayed(StoredHand(*row))
                    for seat, person in people.items():
                        for trophy, done in (yield from moments(hand, seat, wanted[seat])).items():
                            self._give(person, trophy, part, seat, done)
        self._replayed.add(key)
        yield

    def _note_replayed(self) -> None:
        if not self._replayed:
            return
        with self._db.transaction():
            for key in self._replayed:
                self._db.write("INSERT OR IGNORE INTO trophy_searches VALUES (?, ?, ?)", *key)
        self._replayed.clear()

    def _lacks(self, person: str, trophy: Trophy, part: _Part) -> bool:
        """Whether they had yet to earn it then. A copy can bring hands older than a trophy."""
        if person not in self._earned_at:
            own = self._store.trophies.of(person)
            self._earned_at[person] = {name: one.saved_at for name, one in own.items()}
        earned_at = self._earned_at[person].get(trophy)
        return earned_at is None or earned_at > part.saved_at

    def _give(self, person: str, trophy: Trophy, part: _Part, seat: int, done: int | None) -> None:
        self._store.trophies.award(trophy, part.game_id, part.number, seat, done)
        self._earned_at[person][trophy] = part.saved_at
        self.given += 1


def _replayed(stored: StoredHand) -> ReplayedHand:
    hand = stored.finished_hand()
    ran_on = [range(*places) for places in json.loads(stored.ran_on)]
    deal = hand.setup.deal(hand.seed)
    return ReplayedHand(hand.setup, deal, hand.actions, aided=bool(stored.aided), ran_on=ran_on)
