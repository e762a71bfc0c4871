"""The people of a household. Whatever belongs to one of them is stored under their id."""

import json
import secrets
import uuid
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from crapette.play.setup import Player, Setup
from crapette.storage.database import Database
from crapette.storage.settings import CHOICES, PERSONAL, Settings

PICTURES = 12
_OWNED_TABLES = """SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
    WHERE c.name = 'person'"""


@dataclass(frozen=True, slots=True)
class Profile:
    id: str
    name: str
    """The name is empty until they give one."""
    picture: int
    key: str
    """The secret that makes them the same guest online each time."""
    settings: str
    """Their settings as JSON, saved when somebody else takes over from them."""
    removed: bool
    """Whether the person has been removed. They are then hidden, and their hands stay."""

    @property
    def has_settings(self) -> bool:
        return self.settings != "{}"

    def is_called(self, name: str) -> bool:
        return name_key(name) == name_key(self.name)

    def own_settings(self) -> dict[str, Any]:
        stored = json.loads(self.settings)
        kept = {key: value for key, value in stored.items() if value in CHOICES.get(key, ())}
        return {key: kept.get(key, usual) for key, usual in personal(Settings()).items()}


class NameTakenError(ValueError):
    def __init__(self, owner: Profile) -> None:
        super().__init__(f"the name belongs to {owner.name}")
        self.owner = owner


class People:
    def __init__(self, db: Database) -> None:
        self._db = db
        if not self._where("playing"):
            self.choose(next(iter(self.present()), None) or self.create(""))

    @property
    def playing(self) -> Profile:
        """Whoever is playing. There is always somebody, who may have no name yet."""
        return self._where("playing")[0]

    def everybody(self) -> list[Profile]:
        """All the people in order of name, even those who have been removed."""
        return sorted(self._where("true"), key=lambda profile: name_key(profile.name))

    def present(self) -> list[Profile]:
        return [profile for profile in self.everybody() if not profile.removed]

    def get(self, person: str | None) -> Profile | None:
        return next(iter(self._where("id = ?", person)), None)

    def owner(self, name: str) -> Profile | None:
        """Who has this name, even if they have been removed."""
        return next((one for one in self._where("true") if one.is_called(name)), None)

    def named(self, name: str) -> Profile | None:
        return owner if (owner := self.owner(name)) and not owner.removed else None

    def has_played(self, profile: Profile) -> bool:
        return bool(self._db.value("SELECT 1 FROM seats WHERE person = ? LIMIT 1", profile.id))

    def free_picture(self, name: str = "") -> int:
        return picture_for(name, {profile.picture for profile in self.present()})

    def add(self, name: str) -> Profile:
        """A removed person's name brings them back. Anybody else's raises `NameTakenError`."""
        name = _valid(name)
        if not (owner := self.owner(name)):
            return self.create(name)
        if not owner.removed:
            raise NameTakenError(owner)
        return self.change(owner, name=name, removed=False)

    def create(self, name: str, *, removed: bool = False) -> Profile:
        row = {"id": uuid.uuid4().hex, "name": tidy(name), "picture": self.free_picture(name)}
        row |= {"key": secrets.token_hex(32), "settings": "{}"}
        self._db.put("people", row | {"removed": removed, "playing": False})
        return self._where("id = ?", row["id"])[0]

    def rename(self, profile: Profile, name: str) -> Profile:
        """A removed person's name brings their hands. Anybody else's raises `NameTakenError`."""
        with self._db.transaction():
            if (owner := self.owner(name := _valid(name))) and owner.id != profile.id:
                if not owner.removed:
                    raise NameTakenError(owner)
                self.join(owner, profile)
            return self.change(profile, name=name)

    def change(self, profile: Profile, **changes: object) -> Profile:
        columns = ", ".join(f"{column} = ?" for column in changes)
        self._db.write(f"UPDATE people SET {columns} WHERE id = ?", *changes.values(), profile.id)
        return self._where("id = ?", profile.id)[0]

    def change_picture(self, profile: Profile, picture: int) -> Profile:
        return self.change(profile, picture=picture)

    def keep_settings(self, profile: Profile, settings: Settings) -> None:
        self.change(profile, settings=json.dumps(personal(settings)))

    def remove(self, profile: Profile) -> None:
        if profile.id == self.playing.id:
            raise ValueError("somebody else must be playing")
        self.change(profile, removed=True)

    def choose(self, profile: Profile) -> None:
        self._db.write("UPDATE people SET playing = (id = ?)", profile.id)

    def join(self, gone: Profile, kept: Profile) -> None:
        """Make two people one. Of anything that a person has only one of, `kept`'s stays."""
        with self._db.transaction():
            for (table,) in self._db.rows(_OWNED_TABLES):
                move = f"UPDATE OR IGNORE {table} SET person = ? WHERE person = ?"
                self._db.write(move, kept.id, gone.id)
                self._db.write(f"DELETE FROM {table} WHERE person = ?", gone.id)
            self._db.write("DELETE FROM people WHERE id = ?", gone.id)

    def with_names(self, setup: Setup, people: Sequence[str | None]) -> Setup:
        """The set-up with the names that the people in its seats have now."""
        now = dict(enumerate(map(self.get, people)))
        players = (
            Player(profile.name) if (profile := now.get(seat)) else player
            for seat, player in enumerate(setup.players)
        )
        return replace(setup, players=tuple(players))

    def _where(self, condition: str, *values: object) -> list[Profile]:
        query = f"SELECT id, name, picture, key, settings, removed FROM people WHERE {condition}"
        return [Profile(*row) for row in self._db.rows(query, *values)]


def picture_for(name: str, taken: Collection[int] = ()) -> int:
    """The picture that goes with a name, or the next one that is not taken."""
    first = zlib.crc32(name_key(name).encode()) % PICTURES
    turn = ((first + step) % PICTURES for step in range(PICTURES))
    return next((picture for picture in turn if picture not in taken), first)


def personal(settings: Settings) -> dict[str, Any]:
    return {key: getattr(settings, key) for key in PERSONAL}


def tidy(name: str) -> str:
    return " ".join(name.split())


def name_key(name: str) -> str:
    return tidy(name).casefold()


def _valid(name: str) -> str:
    if not tidy(name):
        raise ValueError("a person needs a name")
    return Player(tidy(name)).name
