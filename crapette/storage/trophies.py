"""The trophies that each person has earned: the tables `trophies` and `trophy_searches`."""

from crapette.storage.database import Database
from crapette.storage.games import Games


class Trophies:
    def __init__(self, db: Database, games: Games) -> None:
        self._db, self._games = db, games
