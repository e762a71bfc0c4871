import os
import random
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path

import pytest

from crapette.storage.notices import Trouble
from crapette.storage.statistics import Scope
from crapette.storage.store import Store
from tests.storage.games import essence, finish, play, resume, start, troubles, watched

RELEASED = Path(__file__).parents[1] / "released" / "2204d4d" / "crapette.db"
FLIPS = int(os.environ.get("CRAPETTE_FLIPS", "30"))
PAGE = 4096
DAMAGE = {
    "emptied": lambda data: b"",
    "one byte": lambda data: data[:1],
    "truncated": lambda data: data[: len(data) // 2],
    "last page cut": lambda data: data[:-PAGE],
    "text": lambda data: b"Dear diary,\n" * 500,
    "header zeroed": lambda data: bytes(100) + data[100:],
    "pages zeroed": lambda data: data[:PAGE] + bytes(len(data) - PAGE),
    "a column's name": lambda data: data.replace(b"proof_left", b"proof_lefu"),
    "a letter of a log": lambda data: data.replace(b"turn\n", b"tura\n"),
    "not UTF-8": lambda data: data.replace(b"turn\n", b"tur\xff\n"),
}


@pytest.fixture
def game(launch):
    """A match in its second hand, saved by a window that has closed."""
    store = launch()
    game = finish(play(start(store), 20))
    game.next_hand("second")
    play(game, 20)
    store.close()
    return game


def spoil(path, damage=DAMAGE["text"]):
    data = damage(path.read_bytes())
    path.write_bytes(data)
    return data


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_set_aside_and_the_backup_restored(home, game, launch, damage):
    damaged = spoil(home / "crapette.db", damage)
    store = launch()
    assert [saved.id for saved in store.games.unfinished()] == [game.id]
    assert essence(store.games.load(game.id)) == essence(game)
    assert len(store.history.latest(9)) == 1
    store.close()
    [notice] = store.take_notices()
    assert notice.trouble is Trouble.DATABASE_RESTORED
    assert notice.path.read_bytes() == damaged
    assert troubles(launch()) == []


def test_damage_that_no_query_meets_never_reaches_the_backup(home, game, launch):
    spoil(home / "crapette.db", lambda data: data.replace(b"resign 1", b"resign 2"))
    store = launch()
    store.close()
    assert troubles(store) == [Trouble.DATABASE_RESTORED]
    assert b"resign 2" not in (home / "crapette.backup.db").read_bytes()


def test_without_a_good_backup_both_files_are_kept_and_play_goes_on(home, game, launch):
    spoil(home / "crapette.db")
    spoil(home / "crapette.backup.db", DAMAGE["truncated"])
    store = launch()
    assert troubles(store) == [Trouble.DATABASE_RESET]
    fresh = start(store)
    store.close()
    assert [saved.id for saved in launch().games.unfinished()] == [fresh.id]
    assert len(list(home.glob("*.damaged-*.db"))) == 2


def test_one_damaged_file_never_replaces_another(home, game, launch):
    for text in (b"first", b"second"):
        (home / "crapette.db").write_bytes(text)
        launch().close()
    assert {path.read_bytes() for path in home.glob("*.damaged-*.db")} == {b"first", b"second"}


def test_a_vanished_database_comes_back(home, game, launch):
    (home / "crapette.db").unlink()
    store = launch()
    assert essence(store.games.load(game.id)) == essence(game)
    assert [(n.trouble, n.path) for n in store.take_notices()] == [
        (Trouble.DATABASE_RESTORED, None)
    ]


def test_side_files_go_aside_with_the_damaged_file(home, game, launch):
    (home / "crapette.db").write_bytes(b"")
    (home / "crapette.db-wal").write_bytes(b"the last actions")
    [notice] = launch().take_notices()
    assert notice.path.with_suffix(".db-wal").read_bytes() == b"the last actions"


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete an open file")
@pytest.mark.parametrize("after_a_save", [False, True])
@pytest.mark.parametrize("mishap", [Path.unlink, spoil, partial(spoil, damage=DAMAGE["emptied"])])
def test_a_file_that_is_lost_during_play_is_written_again(home, game, launch, mishap, after_a_save):
    store = launch()
    game = resume(store, game.id) if after_a_save else store.games.load(game.id)
    store.flush()
    mishap(home / "crapette.db")
    finish(watched(store, game))
    store.close()
    store = launch()
    assert essence(store.games.load(game.id)) == essence(game)
    assert [hand.hand_number for hand in store.history.latest(9)] == [2, 1]


def test_no_changed_byte_stops_the_game_or_alters_a_hand(home, launch):
    home.mkdir()
    shutil.copy(RELEASED, home)
    launch().close()
    sound, chance = (home / "crapette.db").read_bytes(), random.Random(0)
    logs = {hand.log for hand in launch().history.latest(99)}
    for place in chance.sample([n for n, byte in enumerate(sound) if byte], FLIPS):
        (home / "crapette.db").write_bytes(sound[:place] + chance.randbytes(1) + sound[place + 1 :])
        with closing(Store(home)) as store:
            assert {hand.log for hand in store.history.latest(99)} <= logs
            for profile in store.people.everybody():
                store.switch_profile(profile)
                scope = Scope(profile.id)
                store.statistics.tally(scope), store.statistics.head_to_head(scope)
                store.statistics.matches(scope), store.statistics.family_rules()
                store.games.unfinished(), store.friends.of(profile.id), store.setups.usual()
                store.puzzles.progress(), store.challenges.streak(date(2027, 1, 1))
                (
                    store.reviews.mistakes_of(profile.id, 9),
                    store.challenges.attempts(date(2026, 12, 1)),
                )
        (home / "crapette.backup.db").write_bytes(sound)


def test_a_file_that_cannot_be_moved_yet_is_set_aside_later(home, game, monkeypatch):
    def held(*_):
        raise PermissionError(13, "The file is in use")

    damaged = spoil(home / "crapette.db")
    with monkeypatch.context() as windows:
        windows.setattr("pathlib.Path.rename", held)
        store = Store(home)
        fresh = play(start(store), 3)
        assert troubles(store) == [Trouble.CANNOT_SAVE]
        assert (home / "crapette.db").read_bytes() == damaged
    assert troubles(store) == [Trouble.DATABASE_RESTORED, Trouble.SAVING_AGAIN]
    assert [saved.id for saved in store.games.unfinished()] == [fresh.id, game.id]
    store.close()


@pytest.mark.parametrize("killed", [False, True])
def test_a_newer_database_is_left_untouched(home, game, launch, tmp_path, killed):
    copy = tmp_path / "copy"
    with closing(sqlite3.connect(home / "crapette.db")) as db:
        db.execute("PRAGMA user_version = 99")
        # Copied while it is open, the new version number is still in the write-ahead log.
        shutil.copytree(home, copy)
    folder = copy if killed else home
    files = [*folder.glob("*.db"), *folder.glob("*.db-wal")]
    before = [path.read_bytes() for path in files]
    store = launch(folder)
    fresh = play(start(store), 5)
    assert [saved.id for saved in store.games.unfinished()] == [fresh.id]
    assert essence(store.games.load(fresh.id)) == essence(fresh)
    store.close()
    assert [(n.trouble, n.path) for n in store.take_notices()] == [
        (Trouble.NEWER_VERSION, folder / "crapette.db")
    ]
    assert [path.read_bytes() for path in files] == before
