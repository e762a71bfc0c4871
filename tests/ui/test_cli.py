"""The `crapette` command."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from crapette import __version__
from crapette.ai import Level
from crapette.cli import main
from crapette.engine import Hand

SAMPLE = Path(__file__).parents[1] / "records" / "fixtures" / "record-1.txt"


@pytest.fixture
def launched(monkeypatch):
    games = []
    monkeypatch.setattr("crapette.ui.launch.launch", lambda game, *_: games.append(game) or 0)
    return games


def test_no_arguments_open_the_menu(launched):
    assert main([]) == 0
    assert launched == [None]


@pytest.mark.parametrize(
    ("arguments", "rules", "level", "target"),
    [
        (["--rules", "HOME"], "home", Level.MEDIUM, 300),
        (["--vs", "Hard"], "modern", Level.HARD, 0),
        (["--vs", "human", "--rules", "boussac"], "boussac", None, 0),
    ],
)
def test_arguments_go_straight_to_a_hand(launched, arguments, rules, level, target):
    main(arguments)
    (game,) = launched
    assert (game.setup.rules.name, game.level(1), game.setup.target) == (rules, level, target)


@pytest.mark.parametrize("seed", ["7", "", "Жанна é"])
def test_a_seed_fixes_the_deal(launched, seed):
    main(["--seed", seed])
    assert launched[0].hand.position == Hand.deal("modern", seed).position


@pytest.mark.parametrize("arguments", [["--rules", "poker"], ["--vs", "cat"], ["--seed"], ["deal"]])
def test_a_bad_argument_is_named(launched, capsys, arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert arguments[-1] in capsys.readouterr().err.splitlines()[-1]
    assert launched == []


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"crapette {__version__}\n"


def test_the_engine_command_imports_no_pygame():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "crapette", "engine"],
        input="",
        capture_output=True,
        text=True,
        check=True,
        cwd=Path(__file__).parents[2],
    )
    assert run.stdout == ""
    assert "crapette.protocol" in run.stderr
    assert "pygame" not in run.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_without_a_screen_it_says_so_and_stops(tmp_path):
    run = subprocess.run(
        [sys.executable, "-m", "crapette"],
        env={"CRAPETTE_HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=60,
        cwd=Path(__file__).parents[2],
    )
    assert run.returncode == 1
    assert "there is no screen" in run.stderr


def test_a_file_opens_in_the_window(launched):
    assert main([str(SAMPLE)]) == 0
    assert launched == [SAMPLE]


def test_a_file_does_not_go_with_a_deal(launched, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([str(SAMPLE), "--vs", "hard"])
    assert "cannot go with" in capsys.readouterr().err


def test_verify_prints_the_result_without_pygame_on_any_console():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "crapette", "verify", SAMPLE],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
        check=True,
        cwd=Path(__file__).parents[2],
    )
    assert "hand 1: player 1 scores 46, out" in run.stdout
    assert "match to 300: unfinished, 46 - 0" in run.stdout
    assert "pygame" not in run.stderr


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (SAMPLE.read_bytes().replace(b"scores 46", b"scores 99"), "line 98: the result says"),
        (SAMPLE.read_bytes() + b" " * 1_000_000, "at most 1 MB"),
        (b"", "no record here"),
        (None, "No such file"),
    ],
    ids=["result", "size", "empty", "missing"],
)
def test_verify_says_why_not(tmp_path, capsys, content, why):
    path = tmp_path / "game.txt"
    if content is not None:
        path.write_bytes(content)
    assert main(["verify", str(path)]) == 1
    printed = capsys.readouterr()
    assert (printed.out, why in printed.err) == ("", True)
