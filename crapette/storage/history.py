"""The finished hands."""

from crapette.storage.database import Database
from crapette.storage.games import Games
from crapette.storage.hands import FinishedHand, StoredHand


class History:
    def __init__(self, db: Database, games: Games) -> None:
        self._db, self._games = db, games

    def count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM hands WHERE counts AND result != ''"))

    def latest(self, most: int) -> list[FinishedHand]:
        return self._finished("counts ORDER BY sequence DESC LIMIT ?", most)

    def game_ids(self) -> list[str]:
        """The games that have a finished hand, the last played first."""
        source = "hands WHERE counts AND result != '' ORDER BY sequence DESC"
        return list(dict.fromkeys(game_id for (game_id,) in self._db.many("game_id", source)))

    def last_hands(self, game_ids: list[str]) -> list[FinishedHand]:
        """The last finished hand of each of these games."""
        last = "game_id = ? ORDER BY number DESC LIMIT 1"
        return [hand for game_id in game_ids for hand in self._finished(last, game_id)]

    def hand(self, game_id: str, number: int) -> FinishedHand | None:
        return next(iter(self._finished("game_id = ? AND number = ?", game_id, number)), None)

    def hands_of(self, game_id: str) -> list[FinishedHand]:
        """A game's finished hands in order. Some are missing if a match was joined late."""
        return self._finished("game_id = ? ORDER BY number", game_id)

    def whole_match(self, game_id: str) -> list[FinishedHand]:
        """Every finished hand of a game, in order; none if one of them is missing."""
        hands = self.hands_of(game_id)
        whole = hands and hands[-1].match.results == tuple(hand.result for hand in hands)
        return hands if whole else []

    def _finished(self, condition: str, *values: object) -> list[FinishedHand]:
        return self._games.read(StoredHand.finished_hand, f"result != '' AND {condition}", *values)
