"""Moves what database 1 held into the tables of database 2.

Database 1 knew a hand's players by name only, and kept all else in one table of strings. A value
that makes no sense is passed over, as it was by the releases that wrote it.
"""

import json
import re
import secrets
import uuid
import zlib
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from crapette.decoding import decode
from crapette.play.setup import Player, Setup
from crapette.storage.database import Database
from crapette.storage.disk import DamagedError
from crapette.storage.hands import UNREADABLE, checksum, read_setup
from crapette.storage.people import name_key, personal, picture_for, tidy
from crapette.storage.settings import Settings

Row = dict[str, Any]
_GUEST_KEY = re.compile(r"\s*crapette guest key 1\s+([0-9a-f]{64})\s*")


class Version1:
    """It reads the old tables when it is made, so that they can then be dropped."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._hands = db.records("SELECT * FROM hands ORDER BY rowid")
        choices = db.records("SELECT * FROM choices")
        for row in (*self._hands, *choices):
            *fields, stored = (value for column, value in row.items() if column != "offered")
            if zlib.crc32("\0".join(map(str, fields)).encode()) != stored:
                raise DamagedError("a row does not match its checksum")
        self._choices: dict[str, dict[str, str]] = defaultdict(dict)
        for row in choices:
            self._choices[row["kind"]][row["name"]] = row["value"]
        self._owners: dict[str, str] = {}
        """The person who has played under each name."""
        self._newcomer: Row = {"settings": "{}", "removed": True}
        """What a name gets that has no profile."""

    def carry_over(self, folder: Path, settings: Settings) -> None:
        playing = self._people() if self._choices["profile"] else self._before_profiles(settings)
        self._games()
        for kind, values in [*self._choices.items()]:
            for name, text in values.items():
                with suppress(*UNREADABLE):
                    self._choice(kind, name, text)
        self._db.write("UPDATE people SET playing = (id = ? AND NOT removed)", playing)
        online = self._online_table(playing) or self._latest_online() or playing
        with suppress(OSError):
            key = _GUEST_KEY.fullmatch(decode((folder / "guest-key.txt").read_bytes()).lower())
            if key:
                self._db.write("UPDATE people SET key = ? WHERE id = ?", key[1], online)

    def _people(self) -> str:
        """Returns whoever is playing."""
        for text in self._choices["profile"].values():
            with suppress(*UNREADABLE):
                one = json.loads(text)
                self._add(one["id"], Player(one["name"]).name, one["picture"], one["former"])
                own = one["settings"]
                if own.pop("hurry", False) and own.get("speed") in ("slow", "normal"):
                    own["speed"] = "fast"
                kept = json.dumps(own), one["removed"], one["id"]
                self._db.write("UPDATE people SET settings = ?, removed = ? WHERE id = ?", *kept)
        return self._choices["playing"].get("profile") or self._owner("")

    def _before_profiles(self, settings: Settings) -> str:
        """Names were typed into each screen. Whoever last played alone is playing."""
        self._newcomer = {"settings": json.dumps(personal(settings)), "removed": False}
        texts, alone = self._choices["setup"], []
        for screen in ("computer", "seed"):
            with suppress(*UNREADABLE):
                setup = read_setup(texts[screen])
                alone += [setup.players[setup.here[0]].name] if len(setup.here) == 1 else []
        typed = self._choices["online"].get("name", "")
        for name in filter(name_key, (*alone, typed)):
            with suppress(*UNREADABLE):
                self._owners.setdefault("", self._owner(Player(name).name))
        for text in texts.values():
            with suppress(*UNREADABLE):
                for player in read_setup(text).players:
                    self._owner(player.name)
        with suppress(*UNREADABLE):
            if read_setup(texts["computer"]).computers:
                self._choices["usual"][self._owner("")] = texts["computer"]
        return self._owner("")

    def _owner(self, name: str) -> str:
        if name_key(name) not in self._owners:
            taken = {picture for (picture,) in self._db.rows("SELECT picture FROM people")}
            self._add(uuid.uuid4().hex, tidy(name), picture_for(name, taken), [])
        return self._owners[name_key(name)]

    def _add(self, person: str, name: str, picture: int, former: list[str]) -> None:
        row = {"id": person, "name": name, "picture": picture, "key": secrets.token_hex(32)}
        # Nobody could choose or bring back somebody nameless who was hidden.
        hidden = bool(name) and self._newcomer["removed"]
        self._db.put("people", row | self._newcomer | {"removed": hidden, "playing": False})
        self._owners |= dict.fromkeys((name_key(name), *former), person)

    def _games(self) -> None:
        games: dict[str, dict[int, Row]] = defaultdict(dict)
        sequence = 0
        for row in self._hands:
            sequence = max(sequence + 1, row["saved_at"])
            aided = row["game_id"] in self._choices["aided"]
            row |= {"sequence": sequence, "counts": True, "aided": aided, "ran_on": "[]"}
            games[row["game_id"]][row["number"]] = row
        for game_id, hands in sorted(games.items()):
            # A second window's game had the id "parent/branch", and left its first hands there.
            parent, first = games.get(game_id.rpartition("/")[0], {}), min(hands)
            for number, row in parent.items():
                if number < first:
                    hands[number] = row | {"game_id": game_id, "counts": False, "offered": False}
            for row in hands.values():
                self._db.put("hands", row | {"checksum": checksum(row)})
            with suppress(*UNREADABLE):
                self._seats(game_id, read_setup(hands[max(hands)]["setup"]))

    def _seats(self, game_id: str, setup: Setup) -> None:
        for seat, player in enumerate(setup.players):
            person = None
            if seat in setup.here:
                known = name_key(player.name) or len(setup.people) == 1
                person = self._owner(player.name) if known else f"player {seat + 1}"
            row = {"game_id": game_id, "seat": seat, "person": person}
            self._db.put("seats", row | {"name": player.name, "level": player.level})

    def _choice(self, kind: str, name: str, text: str) -> None:
        put = self._db.put
        match kind:
            case "rules":
                put("family_rules", {"name": json.dumps(json.loads(text)["name"]), "rules": text})
            case "usual":
                put("usual_setups", {"person": name, "setup": text})
            case "setup":
                names = (name_key(player.name) for player in read_setup(text).players)
                people = [self._owners.get(key) if key else None for key in names]
                put("last_setups", {"screen": name, "setup": text, "people": json.dumps(people)})
            case "online" if not name.startswith("seat"):
                put("online", {"name": name, "value": text})
            case "par":
                put("pars", {"day": name, "rules": '"modern"', "result": text})
            case "review":
                game_id, number = name.rsplit(" ", 1)
                put("reviews", {"game_id": game_id, "number": int(number), "review": text})
            case "puzzles":
                progress = json.loads(text)
                series = {key: progress[key] for key in ("grade", "shared_houses")}
                put("puzzle_series", {"person": name, **series})
                for puzzle in progress["solved"]:
                    put("puzzles_solved", {"person": name, "puzzle": puzzle})
            case "friend":
                one = json.loads(text)
                row = {k: one[k] for k in ("id", "secret", "visits", "name", "picture", "computer")}
                row |= {"person": one["profile"], "met": one["order"]}
                put("friends", row | {"former": json.dumps(one["former"])})

    def _online_table(self, playing: str) -> str | None:
        """The household had one seat. Returns the person who gets it."""
        online = self._choices["online"]
        server, _, code = online.get("seat", "").partition("#")
        if not code:
            return None
        friends = [one for one in online.get("seat friends", "").split() if one != "nobody"]
        first = friends[0] if friends else ""
        person = self._db.value("SELECT person FROM friends WHERE id = ?", first) or playing
        data = {"version": 1, "server": server, "hosted": "seat hosted" in online}
        data |= {"by_code": "seat friends" in online, "friends": friends}
        row = {"person": person, "code": code, "saved_at": 0, "data": json.dumps(data)}
        self._db.put("online_tables", row)
        return person

    def _latest_online(self) -> Any:
        return self._db.value(
            "SELECT person FROM hands JOIN seats USING (game_id)"
            " WHERE instr(setup, '\"online_seat\":') AND person NOT NULL ORDER BY sequence DESC"
        )
