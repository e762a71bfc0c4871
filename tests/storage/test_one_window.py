"""The folder's lock, the hand-over of a second launch, and who may read the folder."""

import os
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from crapette.storage import one_window
from crapette.storage.home import home_directory
from crapette.storage.one_window import only_window, take_request

REQUEST = {"opening": "7-guitare-运", "daily": False, "seed": None}
HOLDER = """
import sys, pathlib
from crapette.storage.one_window import only_window
with only_window(pathlib.Path(sys.argv[1]), {}) as first:
    print(first, flush=True)
    input()
"""
posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")


def opens(home, request=REQUEST):
    with only_window(home, request) as first:
        return first


def awaited(look):
    deadline = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


@pytest.fixture
def other_window(home):
    with subprocess.Popen(
        [sys.executable, "-c", HOLDER, home],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
    ) as process:
        assert process.stdout.readline().strip() == b"True"
        yield process
        process.kill()


def test_a_second_launch_hands_its_request_over_once(home, other_window):
    with ThreadPoolExecutor() as pool:
        second = pool.submit(opens, home)
        assert awaited(lambda: take_request(home)) == REQUEST
        assert second.result() is False
    assert take_request(home) is None


def test_a_launch_takes_the_place_of_a_window_that_dies_without_answering(home, other_window):
    with ThreadPoolExecutor() as pool:
        second = pool.submit(opens, home)
        awaited(lambda: list(home.glob("*/*.json")))
        other_window.kill()
        assert second.result() is True
    assert take_request(home) is None


def test_a_request_that_is_never_taken_is_withdrawn(home, other_window, monkeypatch):
    monkeypatch.setattr(one_window, "PATIENCE", 0)
    with pytest.raises(TimeoutError):
        opens(home)
    assert take_request(home) is None


def test_each_folder_has_a_window_of_its_own(tmp_path, other_window):
    assert opens(tmp_path / "another")


def test_neither_a_spoilt_lock_nor_a_useless_folder_stops_a_launch(tmp_path):
    (tmp_path / ".window.lock").write_text("not a lock" * 50)
    assert opens(tmp_path)
    (tmp_path / "file").touch()
    assert opens(tmp_path / "file")


@posix
@pytest.mark.parametrize(("before", "after"), [(None, 0o700), (0o755, 0o700), (0o1777, 0o1777)])
def test_the_folder_is_private_unless_it_is_a_shared_one(home, monkeypatch, before, after):
    if before:
        home.mkdir()
        home.chmod(before)
    monkeypatch.setenv("CRAPETTE_HOME", str(home))
    assert stat.S_IMODE(home_directory().stat().st_mode) == after
