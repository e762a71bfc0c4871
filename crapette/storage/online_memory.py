"""The short texts that online play remembers for the household, such as a server's address.

The client keeps its notes of drawn hands here too, from its own thread.
"""

from crapette.storage.database import Database


class OnlineMemory:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, name: str) -> str:
        """The text kept under this name, which is empty if there is none."""
        return self._db.value("SELECT value FROM online WHERE name = ?", name) or ""

    def set(self, name: str, text: str) -> None:
        # Half a surrogate pair, which a clipboard can deliver, is not UTF-8.
        text = text.encode(errors="backslashreplace").decode()
        if not self._db.value("SELECT 1 FROM online WHERE name = ? AND value = ?", name, text):
            self._db.put("online", {"name": name, "value": text})
