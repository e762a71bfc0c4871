"""Adds what another computer's database holds to this one. Doing it twice adds nothing more."""

import hashlib
from dataclasses import asdict, replace
from itertools import count
from typing import NamedTuple

from crapette.engine.rules import MAX_RULES_NAME
from crapette.storage.database import Database
from crapette.storage.family_rules import FamilyRules
from crapette.storage.games import put_hand
from crapette.storage.hands import COLUMNS, StoredHand
from crapette.storage.people import People, Profile

_NOT_PLAIN = {"people", "hands", "seats", "scores", "match_scores", "reviews", "family_rules"}
"""Of any other table, the rows whose key is not taken here are added as they are."""


class Added(NamedTuple):
    people: int
    games: int
    """How many games are new here, or were played further."""
    rules: int
    friends: int
    two_identities: list[str]
    """The names of those who have played online here as another guest, which they stay."""


class Merger:
    def __init__(self, here: Database, other: Database) -> None:
        self._here, self._other = here, other
        self._people = People(here)
        self._two_identities: list[str] = []
        self.ids: dict[str, str] = {}
        """Each person's id here, by their id there."""

    def merge(self) -> Added:
        """Each game is a transaction of its own, so that the window is never held up for long."""
        here, people = self._here, self._named()
        friends = here.value("SELECT count(*) FROM friends")
        with here.transaction():
            for profile in People(self._other).everybody():
                self.ids[profile.id] = self._person(profile).id
            self._plain_tables()
            rules = self._rules()
        games = self._other.many("game_id", "(SELECT DISTINCT game_id FROM hands)")
        return Added(
            self._named() - people,
            sum(self._game(game_id) for (game_id,) in games),
            rules,
            here.value("SELECT count(*) FROM friends") - friends,
            self._two_identities,
        )

    def _named(self) -> int:
        return sum(bool(profile.name) for profile in self._people.present())

    def _person(self, theirs: Profile) -> Profile:
        """The same id or the same name is the same person."""
        here, people = self._here, self._people
        ours = people.get(theirs.id) or people.owner(theirs.name)
        if not ours and not theirs.name:
            return people.playing
        if not ours:
            here.put("people", asdict(theirs) | {"playing": False})
            return theirs
        if ours.removed and not theirs.removed:
            people.add(ours.name)
        if not people.has_played(ours):
            # They have only just given their name on a new computer, and expect what they had.
            people.change(ours, picture=theirs.picture, settings=theirs.settings)
            here.write("DELETE FROM usual_setups WHERE person = ?", ours.id)
        if not _has_played_online(here, ours):
            people.change(ours, key=theirs.key)
        elif ours.key != theirs.key and _has_played_online(self._other, theirs):
            self._two_identities.append(ours.name)
            self._other.write("DELETE FROM online_tables WHERE person = ?", theirs.id)
        return ours

    def _plain_tables(self) -> None:
        older = "DELETE FROM online_tables WHERE person = ? AND code = ? AND saved_at < ?"
        for person, *table in self._other.rows("SELECT person, code, saved_at FROM online_tables"):
            self._here.write(older, self.ids.get(person), *table)
        for (name,) in self._here.rows("SELECT name FROM sqlite_master WHERE type = 'table'"):
            if name not in _NOT_PLAIN:
                for row in self._other.records(f"SELECT * FROM {name}"):
                    self._here.put(name, self._owned_here(row), replace=False)

    def _rules(self) -> int:
        """Other rules that have the name of some here get a number after it."""
        ours, added = FamilyRules(self._here), 0
        for rules in FamilyRules(self._other).all():
            known = {one.name: one for one in ours.all()}
            numbered = (f"{rules.name[: MAX_RULES_NAME - 4]} {number}" for number in count(2))
            while known.get(rules.name, rules) != rules:
                rules = replace(rules, name=next(numbered))
            if rules.name not in known:
                ours.save(rules)
                added += 1
        return added

    def _game(self, game_id: str) -> bool:
        here, theirs = self._here, _hands(self._other, game_id)
        with here.transaction():
            if self._is_here(theirs[-1]) or not (new_id := self._place(game_id, _course(theirs))):
                return False
            for seat in self._other.records("SELECT * FROM seats WHERE game_id = ?", game_id):
                here.put("seats", self._owned_here(seat) | {"game_id": new_id})
            ours = {(hand.number, hand.log) for hand in _hands(here, new_id)}
            for hand in theirs:
                if (hand.number, hand.log) not in ours:
                    counts = hand.counts and not self._is_here(hand)
                    put_hand(here, hand._replace(game_id=new_id, counts=counts))
            for review in self._other.records("SELECT * FROM reviews WHERE game_id = ?", game_id):
                here.put("reviews", review | {"game_id": new_id}, replace=False)
        return True

    def _place(self, game_id: str, theirs: str) -> str | None:
        """The id under which a game goes on here, or None if all of it is here.

        One that was played differently on the two computers is kept both ways. The second gets an
        id made from the place where they part, so that a later copy finds it again.
        """
        ours = _course(_hands(self._here, game_id))
        if ours.startswith(theirs):
            return None
        if theirs.startswith(ours):
            return game_id
        parting = theirs[: next(n for n in count() if ours[n] != theirs[n]) + 1]
        return self._place(f"{game_id}/{hashlib.sha256(parting.encode()).hexdigest()[:16]}", theirs)

    def _is_here(self, hand: StoredHand) -> bool:
        """Whether this very save of the hand counts here, under whichever id."""
        query = "SELECT 1 FROM hands WHERE commitment = ? AND saved_at = ? AND log = ? AND counts"
        return bool(self._here.value(query, hand.commitment, hand.saved_at, hand.log))

    def _owned_here(self, row: dict[str, str]) -> dict[str, str]:
        return row | {"person": self.ids[row["person"]]} if row.get("person") in self.ids else row


def _hands(db: Database, game_id: str) -> list[StoredHand]:
    query = f"SELECT {COLUMNS} FROM hands WHERE game_id = ? ORDER BY number"
    return [StoredHand(*row) for row in db.rows(query, game_id)]


def _course(hands: list[StoredHand]) -> str:
    """A game as one text, which only grows as it is played."""
    return "".join(f"{hand.number} {hand.commitment}\n{hand.log}" for hand in hands)


def _has_played_online(db: Database, profile: Profile) -> bool:
    query = """SELECT 1 FROM online_tables WHERE person = ?1 UNION ALL
        SELECT 1 FROM seats JOIN hands USING (game_id)
        WHERE person = ?1 AND instr(setup, '"online_seat":') LIMIT 1"""
    return bool(db.value(query, profile.id))
