"""A network's file, and which of the files in assets/weights/ plays at which table.

A file is a line with the format's version, a line of JSON that describes the network, and then its
weights as little-endian 16-bit integers, compressed with zlib. The rows go feature by feature,
within a feature place by place, and within a place answer by answer.
"""

import json
import struct
import zlib
from collections.abc import Iterable
from operator import eq
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from crapette.ai.network.features import FEATURES, OPTIONS_OF_PLAY, Feature, Subject
from crapette.ai.network.score import INPUTS, ScoreWeights
from crapette.engine import RULE_SETS, RuleSet, WasteTop
from crapette.resources import ASSETS

WEIGHTS = ASSETS / "weights"
INDEX = "networks.json"
"""The file that names a network for each level, number of seats and kind of rules."""
KINDS = {kind: name for name in RULE_SETS for kind in (name, f"like-{name}")}
"""The kinds of rules that can have a network of their own, each with its built-in set."""
SCALE = 4096
"""A weight is stored as a whole number of these parts of 1."""
_VERSION = b"crapette weights 2"


class StoredNetwork(NamedTuple):
    trained_from: str
    command: str
    """The command that trained it."""
    seats: int
    """The most seats that it can value."""
    hidden: int
    """For each seat a row has one plain weight, and then this many hidden ones."""
    features: dict[str, int]
    """The full name of each feature that it uses, with the number of its answers."""
    score: ScoreWeights | None
    """The weights that predict the winner's score, once it has learnt them."""
    weights: bytes

    @staticmethod
    def read(path: Path) -> "StoredNetwork":
        try:
            version, description, weights = path.read_bytes().split(b"\n", 2)
            if version != _VERSION:
                raise ValueError(f"it does not begin with {_VERSION.decode()!r}")
            stored = StoredNetwork(**json.loads(description), weights=zlib.decompress(weights))
            stored = stored._replace(score=msgspec.convert(stored.score, ScoreWeights | None))
            if stored.score and stored.score.inputs != INPUTS:
                raise ValueError("its score is predicted from other inputs")
            for name, rows in stored.features.items():
                if name not in FEATURES or FEATURES[name][1].rows != rows:
                    raise ValueError(f"there is no feature {name!r} with {rows} answers")
            rows = sum(stored.places(name) * rows for name, rows in stored.features.items())
            if len(stored.weights) != rows * stored.row_format(stored.seats).size:
                raise ValueError("its weights do not fit its features")
        except (ValueError, TypeError, zlib.error, msgspec.ValidationError) as error:
            raise ValueError(f"{path} is not a network for this program: {error}") from None
        return stored

    def to_bytes(self) -> bytes:
        description = self._asdict()
        weights = zlib.compress(description.pop("weights"))
        return b"\n".join((_VERSION, msgspec.json.encode(description), weights))

    def places(self, feature: str) -> int:
        """For how many places this feature has rows."""
        return self.seats if FEATURES[feature][0].by_place else 1

    def first_rows(self) -> dict[str, range]:
        """For each feature, the number of its first row for each place."""
        firsts, first = {}, 0
        for name, rows in self.features.items():
            firsts[name] = range(first, first := first + self.places(name) * rows, rows)
        return firsts

    def first_rows_of(self, subject: Subject) -> dict[Feature[Any], range]:
        """The `first_rows` of those of a subject's features that this network uses."""
        firsts = self.first_rows().items()
        return {FEATURES[name][1]: rows for name, rows in firsts if FEATURES[name][0] is subject}

    def row_format(self, seats: int) -> struct.Struct:
        """Reads the part of a row that a table of so many seats uses."""
        return struct.Struct(f"<{seats * (1 + self.hidden)}h")


def read_index(folder: Path) -> dict[str, dict[str, dict[str, str]]]:
    index: dict[str, dict[str, dict[str, str]]] = json.loads((folder / INDEX).read_bytes())
    return index


def shipped_path(level: str, rules: RuleSet, players: int, folder: Path = WEIGHTS) -> Path:
    """Master has Hard's network where it has none of its own.

    Rules of a kind that has no network get that of the nearest built-in set.
    """
    index = read_index(folder)
    files = index["hard"][str(players)] | index[level].get(str(players), {})
    nearest = _nearest_rules(rules, (name for name in RULE_SETS if name in files))
    return folder / files.get(kind_of(rules), files[nearest])


def kind_of(rules: RuleSet) -> str:
    """The built-in set that is played in the same way, or else "like-" and the nearest."""
    name = _nearest_rules(rules, RULE_SETS)
    # The bonus changes only the score, and every network's score fits any bonus.
    options = (key for key in OPTIONS_OF_PLAY if key != "bonus")
    same = all(getattr(rules, key) == getattr(RULE_SETS[name], key) for key in options)
    return name if same else f"like-{name}"


def _nearest_rules(rules: RuleSet, names: Iterable[str]) -> str:
    """Which of these built-in sets is most like the rules. Of equally near ones, the first."""
    return max(names, key=lambda name: [*map(eq, _traits(RULE_SETS[name]), _traits(rules))])


def _traits(rules: RuleSet) -> tuple[object, ...]:
    """The rules that change the worth of a table, the weightiest first."""
    plays_waste = rules.waste_top is WasteTop.ANYWHERE
    return rules.take_from_every_house, rules.building, rules.reserve_size > 0, plays_waste
