"""`crapette review`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from crapette.cli import main
from crapette.engine import Resign
from crapette.records import Record, RecordedHand, write_record
from tests.ui.test_review import HOME, careless, reviewed


def saved(tmp_path, record):
    path = tmp_path / "hand.txt"
    path.write_text(write_record(record), encoding="utf-8")
    return str(path)


def test_it_prints_what_the_window_shows(tmp_path, capsys, window):
    record = careless(actions=45)
    assert main(["review", saved(tmp_path, record)]) == 0
    printed, screen = json.loads(capsys.readouterr().out), reviewed(window, record)
    log = record.hands[0].log
    assert printed["story"] == screen.plate.sentences
    assert [one["title"] for one in printed["moments"]] == [tile.label for tile in screen.tiles]
    places = [point[0] for point in printed["chances"]]
    assert (places[0], places[-1], places) == (0, len(log), sorted(set(places)))
    assert all(sum(point[1:]) == pytest.approx(1, abs=0.001) for point in printed["chances"])
    assert len(printed["mistakes"]) == len(screen.mistakes) > 0
    for mistake in printed["mistakes"]:
        at = mistake["at"]
        assert mistake["played"] == [str(one) for one in log[at : at + len(mistake["played"])]]
        hand = RecordedHand(record.hands[0].seed, log[:at]).replay(record.setup)
        assert hand.position.mover == 0
        for play in mistake["better"]:
            hand.push(play)


def test_another_seat_is_addressed_as_you_and_pygame_is_not_imported(tmp_path):
    record = careless(actions=12)
    hand = RecordedHand(record.hands[0].seed, (*record.hands[0].log, Resign(1)))
    path = saved(tmp_path, Record(HOME, (hand,)))
    code = "import sys, crapette.cli as c; c.main(sys.argv[1:]); sys.exit('pygame' in sys.modules)"
    command = [sys.executable, "-c", code, "review", path, "--seat", "2"]
    printed = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    assert printed["moments"][-1]["title"] == "You resigned"
    assert printed["chances"][-1] == [13, 1, 0]


def test_bad_input_is_named(tmp_path, capsys):
    path = saved(tmp_path, Record(HOME, (RecordedHand("x", ()),)))
    (tmp_path / "junk.txt").write_text("junk")
    for words, why in (
        ([path, "--seat", "3"], "there is no seat 3"),
        ([str(tmp_path / "none.txt")], "none.txt: No such file"),
        ([str(tmp_path / "junk.txt")], "junk.txt: "),
    ):
        assert main(["review", *words]) == 1
        printed = capsys.readouterr()
        assert why in printed.err
        assert not printed.out
