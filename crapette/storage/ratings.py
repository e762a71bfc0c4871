"""Each person's rating, worked out from their hands, and the table `luck`.

A row of `luck` is what the cards added to one seat's chance in one hand, or NULL if the hand could
not be replayed. It holds for the hand with that `checksum` only.
"""

from itertools import accumulate
from typing import NamedTuple

from crapette.ai import Level, ratings
from crapette.play.rating import Outcome, Rating
from crapette.play.verdict import Verdict
from crapette.storage.database import Database
from crapette.storage.scores import Standing

_MOST_HANDS = 300
"""Older hands than these would move a rating by less than a point."""
_MOST_WITH_LUCK = 60
"""Luck is worked out for so many of a person's latest hands."""
_SHARES = {Verdict.WON: 1.0, Verdict.DRAWN: 0.5, Verdict.LOST: 0.0}
_LEVELS = ", ".join(f"'{level}'" for level in Level)


class RatedHand(NamedTuple):
    game_id: str
    number: int
    seat: int
    checksum: int
    awaits_luck: bool
    outcome: Outcome


class Ratings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, person: str) -> Rating:
        return self.course(self.hands(person))[-1]

    def hands(self, person: str, *, with_help: bool = False) -> list[RatedHand]:
        """The latest hands of fresh deals against one regular alone, oldest first."""
        latest = f"""SELECT * FROM scores
            WHERE person = ? AND standing IN (?, ?) AND level IN ({_LEVELS}) AND NOT EXISTS
                (SELECT 1 FROM seats WHERE seats.game_id = scores.game_id AND seats.seat = 2)
            ORDER BY sequence DESC LIMIT {_MOST_HANDS}"""
        source = f"""(SELECT game_id, number, seat, checksum, level, verdict, luck.luck AS luck,
                luck.seat IS NULL AS awaits, own.sequence AS sequence
            FROM ({latest}) AS own JOIN hands USING (game_id, number)
            LEFT JOIN luck USING (game_id, number, seat, checksum)) ORDER BY sequence"""
        columns = "game_id, number, seat, checksum, awaits, level, verdict, luck"
        also = Standing.ASSISTED if with_help else Standing.FAIR
        found = self._db.many(columns, source, person, Standing.FAIR, also)
        return [
            RatedHand(game, number, seat, check, bool(awaits), _outcome(level, verdict, luck))
            for game, number, seat, check, awaits, level, verdict, luck in found
        ]

    @staticmethod
    def course(hands: list[RatedHand]) -> list[Rating]:
        """The rating before the first of these hands, and after each."""
        return [*accumulate((hand.outcome for hand in hands), Rating.after, initial=Rating())]

    def even_opponent(self, person: str) -> Level | None:
        """Somebody who always takes help has no rating, so for them those hands count too."""
        rating = self.of(person)
        if not rating.is_known:
            rating = self.course(self.hands(person, with_help=True))[-1]
        return ratings.nearest(rating.value) if rating.is_known else None

    def awaiting_luck(self, person: str) -> list[RatedHand]:
        return [hand for hand in self.hands(person)[-_MOST_WITH_LUCK:] if hand.awaits_luck]

    def keep_luck(self, hand: RatedHand, luck: float | None) -> None:
        key = {"game_id": hand.game_id, "number": hand.number, "seat": hand.seat}
        self._db.put("luck", key | {"checksum": hand.checksum, "luck": luck})


def _outcome(level: str, verdict: int, luck: object) -> Outcome:
    """A copy made elsewhere could hold anything in place of the luck."""
    known = luck if isinstance(luck, float) and abs(luck) <= 10 else None
    return Outcome(Level(level), _SHARES[Verdict(verdict)], known)
