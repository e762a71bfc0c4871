"""The files in assets/weights/."""

import json
import runpy
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from crapette.ai.breadth_first.valuation import MEDIUM_WEIGHTS
from crapette.ai.network.weights import (
    INDEX,
    WEIGHTS,
    StoredNetwork,
    kind_of,
    read_index,
    shipped_path,
)
from crapette.engine import RULE_SETS, Building, RuleSet, WasteTop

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


@pytest.mark.parametrize(
    ("fields", "kind", "for_two", "for_three"),
    [
        ({"building": Building.SAME_SUIT}, "like-zank", "zank", "home"),
        (
            {"building": Building.SAME_SUIT, "take_from_every_house": False},
            "like-boussac",
            "like-boussac",
            "modern",
        ),
        ({}, "like-home", "home", "home"),
        ({"waste_top": WasteTop.ANYWHERE}, "like-french", "french", "home"),
        ({"reserve_size": 0}, "like-streit", "streit", "home"),
        ({"reserve_size": 0, "waste_top": WasteTop.ANYWHERE}, "like-streit", "streit", "home"),
    ],
)
def test_family_rules_are_like_the_nearest_set(fields, kind, for_two, for_three):
    family, files = RuleSet(name="ours", must_load=True, **fields), read_index(WEIGHTS)["hard"]
    assert kind_of(family) == kind
    assert shipped_path("hard", family, 2).name == files["2"][for_two]
    assert shipped_path("hard", family, 3).name == files["3"][for_three]


@pytest.mark.parametrize("name", RULE_SETS)
def test_another_name_or_bonus_does_not_change_the_kind_of_rules(name):
    assert kind_of(replace(RULE_SETS[name], name="ours", bonus=0)) == name


@pytest.mark.parametrize(
    ("hard", "master", "hards", "masters"),
    [
        (["home"], [], "hard home", "hard home"),
        (["home"], ["home"], "hard home", "master home"),
        (["home", "like-home"], [], "hard like-home", "hard like-home"),
        (["home", "like-home"], ["like-home"], "hard like-home", "master like-home"),
    ],
)
def test_family_rules_get_their_own_network_or_else_the_nearest_sets(
    tmp_path, hard, master, hards, masters
):
    kinds = {"hard": ["modern", *hard], "master": master}
    index = {level: {"2": {kind: f"{level} {kind}" for kind in kinds[level]}} for level in kinds}
    (tmp_path / INDEX).write_text(json.dumps(index))
    family = RuleSet(name="ours", must_load=True)
    assert [shipped_path(level, family, 2, tmp_path).name for level in kinds] == [hards, masters]


def test_mediums_weights_are_what_their_script_makes():
    fit = runpy.run_path(str(ROOT / "build/tune_medium.py"))["fit"]
    assert fit() == json.loads(MEDIUM_WEIGHTS.read_bytes())


def test_the_names_of_the_levels_come_without_the_searches():
    script = "import sys, crapette.ai; print(*(m for m in sys.modules if 'crapette.ai.' in m))"
    assert not subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip()
