"""The rule sets that a family has made, by name."""

import json
from contextlib import suppress

from crapette.engine import RuleSet
from crapette.storage.database import Database
from crapette.storage.hands import UNREADABLE


class FamilyRules:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[RuleSet]:
        """The family's rule sets, in order of name."""
        found = []
        for (text,) in self._db.rows("SELECT rules FROM family_rules"):
            with suppress(*UNREADABLE):
                found.append(RuleSet.from_json(json.loads(text)))
        return sorted(found, key=lambda rules: (rules.name.casefold(), rules.name))

    def save(self, rules: RuleSet) -> None:
        # As JSON a name can hold half a surrogate pair, which a clipboard can deliver.
        row = {"name": json.dumps(rules.name), "rules": json.dumps(rules.to_json())}
        self._db.put("family_rules", row)

    def delete(self, name: str) -> None:
        self._db.write("DELETE FROM family_rules WHERE name = ?", json.dumps(name))
