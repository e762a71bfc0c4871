"""How a person stands against one opponent, over all the hands that they have played together."""

from itertools import takewhile
from typing import NamedTuple

from crapette.play.setup import Player
from crapette.play.verdict import Verdict
from crapette.storage.database import Database


class Rivalry(NamedTuple):
    wins: tuple[bool, ...] = ()
    """For each hand that one of the two won, oldest first, whether that was the person."""

    @property
    def mine(self) -> int:
        return self.wins.count(True)

    @property
    def theirs(self) -> int:
        return self.wins.count(False)

    @property
    def streak(self) -> int:
        """The person's latest wins in a row or, below 0, the opponent's."""
        run = [*takewhile(lambda won: won == self.wins[-1], reversed(self.wins))]
        return sum(1 if won else -1 for won in run)

    @property
    def before(self) -> "Rivalry":
        """As it stood before the latest win."""
        return Rivalry(self.wins[:-1])


class Rivalries:
    def __init__(self, db: Database) -> None:
        self._db = db

    def between(self, person: str, rival: Player, rival_id: str | None = None) -> Rivalry:
        """A rival is known by their level, by their id at this computer, or online by name."""
        is_rival = """other.game_id = own.game_id AND other.seat != own.seat AND CASE
            WHEN ?2 NOT NULL THEN other.level = ?2
            WHEN other.person NOT NULL THEN other.person = ?3
            ELSE other.level IS NULL AND other.name = ?4 COLLATE NOCASE END"""
        # At a table of three, a hand that the person lost may have gone to the third player.
        has_won = """(NOT EXISTS (SELECT 1 FROM seats WHERE game_id = own.game_id AND seat = 2)
            OR other.seat = (SELECT json_extract(result, '$.winner') FROM hands
                WHERE game_id = own.game_id AND number = own.number AND json_valid(result)))"""
        source = f"""scores AS own WHERE person = ?1 AND verdict != {Verdict.DRAWN:d} AND EXISTS
            (SELECT 1 FROM seats AS other
                WHERE {is_rival} AND (own.verdict = {Verdict.WON:d} OR {has_won}))
            ORDER BY sequence"""
        found = self._db.many("verdict", source, person, rival.level, rival_id, rival.name)
        return Rivalry(tuple(verdict == Verdict.WON for (verdict,) in found))
