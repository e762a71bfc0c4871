"""Later versions add fields to the rules. What is stored without them is still the same game."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import crapette

SAMPLE = Path(__file__).parents[1] / "released" / "482c204" / "crapette.db"
PLAY_ON = """
from pathlib import Path
from crapette.engine import Resign, RuleSet
from crapette.storage.store import Store
from crapette.storage.statistics import Scope

# As if the field were written out whatever its value, like each of the first ones.
to_json = RuleSet.to_json
RuleSet.to_json = lambda rules: to_json(rules) | {"added": rules.added}
store = Store(Path.cwd())
game = store.games.load("family-match")
game.push(Resign(0))
store.games.save(game)
store.flush()
statistics = store.statistics
(rules,) = statistics.family_rules()
print(game.id, game.origin, *(saved.id for saved in store.games.unfinished()))
hands = statistics.hands(Scope(store.profile.id, rules=rules))
print(hands, len(store.history.whole_match(game.id)))
print(game.setup.rules in store.family_rules.all(), store.take_notices())
store.close()
"""


def test_a_game_under_family_rules_goes_on_when_the_rules_gain_a_field(tmp_path):
    package = shutil.copytree(Path(crapette.__file__).parent, tmp_path / "crapette")
    shutil.copytree(Path(__file__).parents[2] / "assets/weights", tmp_path / "assets/weights")
    rules = package / "engine" / "rules.py"
    source, added = re.subn(
        r"(?s)(class RuleSet\b.*?\n    name: str\n)",
        r'\1    added: int = number(1, "Added", range(9))\n',
        rules.read_text("utf-8"),
    )
    assert added == 1
    rules.write_text(source, "utf-8")
    shutil.copy(SAMPLE, tmp_path)
    said = subprocess.check_output([sys.executable, "-c", PLAY_ON], cwd=tmp_path, text=True)
    assert said.splitlines() == ["family-match fresh family-match in-proof three", "3 3", "True []"]
