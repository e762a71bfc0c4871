"""An old database becomes today's whole or not at all. tests/released checks what it then holds."""

import itertools
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from crapette.storage import database_file, disk, saver
from crapette.storage.migrations import VERSION
from crapette.storage.notices import Trouble
from crapette.storage.store import Store
from tests.storage.games import contents, start, troubles
from tests.storage.test_bad_disk import full_disk

RELEASED = Path(__file__).parents[1] / "released"
SAMPLE = RELEASED / "2204d4d" / "crapette.db"
HANDS = "SELECT game_id, number, seed, log FROM hands"
TOUCH_THE_DISK = {module.__file__ for module in (database_file, disk, saver)}


@pytest.fixture
def old(home):
    home.mkdir()
    return Path(shutil.copy(SAMPLE, home))


def rows(path, query):
    with closing(database_file.read(path)) as db:
        return set(db.execute(query))


def version(path):
    return min(rows(path, "PRAGMA user_version"))[0]


@pytest.mark.parametrize("release", ["482c204", "2204d4d"])
def test_the_old_file_is_kept_and_every_hand_is_carried_over(home, launch, release):
    home.mkdir()
    path = Path(shutil.copy(RELEASED / release / "crapette.db", home))
    before, hands = contents(path), rows(path, HANDS)
    assert troubles(launch()) == []
    assert contents(home / "crapette.version-1.db") == before
    assert version(path) == version(home / "crapette.backup.db") == VERSION
    assert rows(path, HANDS) >= hands
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


def test_database_2_keeps_every_row(home, launch):
    with ZipFile(Path(__file__).parent / "fixtures" / "copy-1.crapette") as copy:
        path = Path(copy.extract("crapette.db", home))
    before = contents(path)
    assert version(path) == 2 and rows(path, HANDS)
    assert troubles(launch()) == []
    assert contents(home / "crapette.version-2.db") == before
    assert version(path) == VERSION and set(contents(path)) > set(before)


def test_actions_that_a_killed_release_left_in_its_log_are_carried_over(tmp_path, old, launch):
    with closing(sqlite3.connect(old, isolation_level=None)) as db:
        db.execute("UPDATE hands SET offered = 0 WHERE game_id = 'jeannes'")
        killed = shutil.copytree(old.parent, tmp_path / "killed")
    assert (killed / "crapette.db").read_bytes() == SAMPLE.read_bytes()
    launch(killed).close()
    assert len(launch(killed).games.unfinished()) == 3
    assert contents(killed / "crapette.version-1.db") == contents(old)


def test_a_damaged_old_file_gives_way_to_its_old_backup(home, old, launch):
    shutil.copy(old, home / "crapette.backup.db")
    old.write_bytes(old.read_bytes().replace(b"resign 1", b"resign 2"))
    store = launch()
    assert (troubles(store), store.history.count()) == ([Trouble.DATABASE_RESTORED], 20)


def test_on_a_full_disk_play_goes_on_and_the_old_file_waits(old, launch):
    with full_disk():
        store = launch()
        game = start(store)
        assert (troubles(store), store.history.count()) == ([Trouble.CANNOT_SAVE], 20)
        assert old.read_bytes() == SAMPLE.read_bytes()
    store.close()
    assert launch().games.unfinished()[0].id == game.id


def die_between_lines(home, number):
    """After this one of the lines, run by the saving thread, that change a file."""
    states = set()

    def trace(frame, _event, _argument):
        if frame.f_code.co_filename not in TOUCH_THE_DISK:
            return None
        files = [*home.glob("crapette*"), *home.glob(".crapette*")]
        states.add(frozenset((path, path.stat().st_size, path.stat().st_mtime) for path in files))
        if len(states) > number:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    threading.settrace(trace)


def die_at_page(_home, number):
    """Inside SQLite's one transaction, when its log grows past this page."""
    import resource

    overwrite = saver.Saver._overwrite

    def limited(self, memory):
        self._connect().execute("SELECT * FROM sqlite_master").fetchall()
        resource.setrlimit(resource.RLIMIT_FSIZE, (number * 4096 + 100, resource.RLIM_INFINITY))
        overwritten = overwrite(self, memory)
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        return overwritten

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    saver.Saver._overwrite = limited


def kill_at_every_point(folder, death):
    """Each try has a folder of its own. It runs outside pytest, whose threads must not fork."""
    for number in itertools.count():
        home = Path(folder) / str(number)
        home.mkdir()
        shutil.copy(SAMPLE, home)
        if not (child := os.fork()):
            globals()[death](home, number)
            Store(home).close()
            os._exit(0)
        if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            return


@pytest.mark.skipif(sys.platform != "linux", reason="it forks, and uses Linux's signals")
@pytest.mark.parametrize("death", ["die_between_lines", "die_at_page"])
def test_a_kill_at_any_point_leaves_one_version_or_the_other(tmp_path, old, death):
    script = f"import sys, {__name__} as m; m.kill_at_every_point(*sys.argv[1:])"
    (tries := tmp_path / "tries").mkdir()
    command = [sys.executable, "-c", script, tries, death]
    subprocess.run(command, check=True, cwd=RELEASED.parents[1])
    before, hands, versions = contents(old), rows(old, HANDS), []
    for home in tries.iterdir():
        path = home / "crapette.db"
        versions.append(version(path))
        assert contents(path if versions[-1] == 1 else home / "crapette.version-1.db") == before
        with closing(Store(home)) as store:
            assert troubles(store) == []
            assert (store.history.count(), len(store.games.unfinished())) == (20, 4)
        assert version(path) == VERSION and rows(path, HANDS) >= hands
    print(f"\n{death}: {len(versions) - 1} kills, {versions.count(1)} before the commit")
    assert versions.count(1) > 5 and VERSION in versions
