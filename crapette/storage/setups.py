"""The way each person usually plays, and the set-up that each screen was last left with."""

import json
from contextlib import suppress
from dataclasses import replace

from crapette.engine import RuleSet
from crapette.play.setup import Player, Setup, table_has_room
from crapette.play.variants import advised_rules, built_in
from crapette.storage.database import Database
from crapette.storage.family_rules import FamilyRules
from crapette.storage.hands import UNREADABLE, read_setup, setup_text
from crapette.storage.people import People


class Setups:
    def __init__(self, db: Database, people: People, family_rules: FamilyRules) -> None:
        self._db, self._people, self._family_rules = db, people, family_rules

    def usual(self) -> Setup:
        """The way that whoever is playing last played the computer, with them in the first seat."""
        setup, query = Setup(), "SELECT setup FROM usual_setups WHERE person = ?"
        with suppress(*UNREADABLE):
            setup = read_setup(self._db.value(query, self._people.playing.id))
        rules = setup.rules
        if not built_in(rules):
            # The family's rules may have been edited since.
            own = next((own for own in self._family_rules.all() if own.name == rules.name), rules)
            rules = rules if rules == advised_rules(own, len(setup.players)) else own
        return self.under_my_name(_against_computers(setup, rules, setup))

    def remember_usual(self, setup: Setup) -> None:
        """A game among people leaves the last opponent as it was."""
        usual = setup if setup.computers else self.usual()
        setup = _against_computers(replace(setup, slips=usual.slips), setup.rules, usual)
        row = {"person": self._people.playing.id, "setup": setup_text(setup)}
        self._db.put("usual_setups", row)

    def last(self, screen: str) -> Setup | None:
        query = "SELECT setup, people FROM last_setups WHERE screen = ?"
        with suppress(*UNREADABLE):
            ((setup, people),) = self._db.rows(query, screen)
            return self._people.with_names(read_setup(setup), json.loads(people))
        return None

    def remember(self, screen: str, setup: Setup) -> None:
        owners = (self._people.owner(one.name) if one.name else None for one in setup.players)
        people = json.dumps([owner and owner.id for owner in owners])
        self._db.put(
            "last_setups", {"screen": screen, "setup": setup_text(setup), "people": people}
        )

    def under_my_name(self, setup: Setup) -> Setup:
        """If one person plays and has no name, they get the name of whoever is playing."""
        if len(setup.people) != 1:
            return setup
        me = Player(self._people.playing.name)
        return replace(setup, players=tuple(me if p == Player() else p for p in setup.players))


def _against_computers(setup: Setup, rules: RuleSet, opponents: Setup) -> Setup:
    players = (Player(), *(opponents.players[seat] for seat in opponents.computers))
    seats = rules.max_players if table_has_room(rules, len(players)) else 2
    return replace(setup, rules=rules, players=players[:seats], online_seat=None, starter=None)
