import pytest

from crapette.engine import RuleSet
from crapette.storage import saver
from tests.storage.games import contents, finish, start, troubles


def assert_backed_up(home):
    assert contents(home / "crapette.backup.db") == contents(home / "crapette.db")


@pytest.fixture
def store(launch):
    store = launch()
    finish(start(store))
    store.family_rules.save(RuleSet(name="old"))
    return store


def test_the_file_and_the_backup_hold_what_memory_does(home, store):
    store.family_rules.delete("old")
    store.people.rename(store.profile, "Zoé")
    store.close()
    assert contents(home / "crapette.db") == sorted(store.database.snapshot().iterdump())
    assert_backed_up(home)


def test_a_long_evening_is_backed_up_on_the_way(home, store, monkeypatch):
    monkeypatch.setattr(saver, "BACKUP_SECONDS", 0)
    store.flush()
    assert_backed_up(home)


def test_a_damaged_backup_is_made_again(home, store, launch):
    store.close()
    (home / "crapette.backup.db").write_bytes(b"Dear diary")
    store = launch()
    start(store)
    store.close()
    assert troubles(store) == []
    assert_backed_up(home)


def test_a_run_that_changes_nothing_writes_nothing(home, store, launch):
    """A command may look into the folder while the window has it."""
    store.close()
    files = [home / "crapette.db", home / "crapette.backup.db"]
    before = [(path.stat().st_ino, path.stat().st_mtime_ns) for path in files]
    launch().close()
    assert [(path.stat().st_ino, path.stat().st_mtime_ns) for path in files] == before


def test_a_change_that_fails_half_way_reaches_neither_memory_nor_the_file(store, launch):
    with pytest.raises(KeyError), store.database.transaction():
        store.family_rules.delete("old")
        raise KeyError
    start(store)
    store.close()
    assert store.family_rules.all() == launch().family_rules.all() == [RuleSet(name="old")]
