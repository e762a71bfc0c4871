"""The files in assets/weights/."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from crapette.ai.breadth_first.valuation import MEDIUM_WEIGHTS
from crapette.ai.network.weights import INDEX, WEIGHTS, StoredNetwork, read_index

ROOT = Path(__file__).parents[2]


def test_the_index_names_every_network_and_each_says_how_it_was_trained():
    named = {
        (int(players), name)
        for tables in read_index(WEIGHTS).values()
        for players, files in tables.items()
        for name in files.values()
    }
    others = {INDEX, MEDIUM_WEIGHTS.name}
    assert {path.name for path in WEIGHTS.iterdir()} == others | {name for _, name in named}
    for players, name in named:
        stored = StoredNetwork.read(WEIGHTS / name)
        assert stored.seats >= players
        assert stored.trained_from and stored.command.startswith("python build/tune.py ")
        assert stored.score.command.startswith("python build/tune.py score ")


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (lambda s: s.to_bytes().replace(b"weights 2", b"weights 1"), "does not begin with"),
        (lambda s: s.to_bytes()[:-9], "truncated"),
        (lambda s: s._replace(hidden=17).to_bytes(), "do not fit"),
        (lambda s: s._replace(features={"table: luck": 2}).to_bytes(), "no feature 'table: luck'"),
        (lambda s: s._replace(features={"houses: spaces": 6}).to_bytes(), "with 6 answers"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_by_name(tmp_path, damaged, cause):
    path = tmp_path / "mine.bin"
    path.write_bytes(damaged(StoredNetwork.read(WEIGHTS / "home-2.bin")))
    with pytest.raises(ValueError, match=rf"mine\.bin is not a network.*{cause}"):
        StoredNetwork.read(path)


def test_mediums_weights_are_what_their_script_makes():
    fit = runpy.run_path(str(ROOT / "build/tune_medium.py"))["fit"]
    assert fit() == json.loads(MEDIUM_WEIGHTS.read_bytes())


def test_the_names_of_the_levels_come_without_the_searches():
    script = "import sys, crapette.ai; print(*(m for m in sys.modules if 'crapette.ai.' in m))"
    assert not subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip()
