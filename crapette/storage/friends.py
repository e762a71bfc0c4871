"""The people whom somebody here has met by a code, each with the secret for meeting again."""

import json
from collections.abc import Collection, Iterable

import msgspec
from msgspec.structs import asdict, replace

from crapette.storage.database import Database
from crapette.storage.people import name_key


class Friend(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    secret: str
    profile: str
    """The id of the person whose friend this is."""
    visits: bool
    """Whether their table is on this computer, as it was the first time."""
    name: str = ""
    """The name is empty for a `crapette tunnel` command, kept only as long as its table."""
    picture: int = 0
    computer: str = ""
    former: tuple[str, ...] = ()
    """The keys of the names that they had before."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((name_key(self.name), *self.former)))


class Friends:
    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, profile_id: str) -> list[Friend]:
        """A person's friends, with the one met last first."""
        return self._where("person = ? AND name != '' ORDER BY met DESC", profile_id)

    def with_ids(self, ids: Iterable[str]) -> list[Friend]:
        return [friend for one in ids for friend in self._where("id = ?", one)]

    def met(self, friend: Friend, at_tables: Collection[str] = ()) -> Friend:
        """A new code between two friends replaces their old secret, unless a game needs it."""
        with self._db.transaction():
            for known in self.of(friend.profile):
                same = known.computer == friend.computer and name_key(friend.name) in known.names
                if (same and known.id not in at_tables) or known.id == friend.id:
                    friend = replace(friend, former=known.names)
                    self.forget(known)
            row, last = asdict(friend), self._db.value("SELECT max(met) FROM friends") or 0
            row["person"], row["former"] = row.pop("profile"), json.dumps(friend.former)
            self._db.put("friends", row | {"met": last + 1})
        return friend

    def forget(self, friend: Friend) -> None:
        self._db.write("DELETE FROM friends WHERE id = ?", friend.id)

    def _where(self, condition: str, *values: object) -> list[Friend]:
        query = f"SELECT *, person AS profile FROM friends WHERE {condition}"
        rows = self._db.records(query, *values)
        listed = [row | {"former": json.loads(row["former"])} for row in rows]
        return msgspec.convert(listed, list[Friend], strict=False)
