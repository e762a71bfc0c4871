import shutil
from contextlib import contextmanager

import pytest

from crapette.engine import RuleSet
from crapette.storage.notices import Trouble
from tests.storage.games import MATCH, essence, finish, play, resume, start, troubles


@contextmanager
def full_disk():
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def use(store, game):
    finish(play(game, 5)).next_hand()
    play(game, 5)
    store.change_settings(volume=7)
    store.family_rules.save(RuleSet(name="Mamie"))
    store.setups.remember("two", MATCH)
    store.games.discard(start(store).id)
    return game


def assert_all_there(store, game):
    assert [saved.id for saved in store.games.unfinished()] == [game.id]
    assert essence(store.games.load(game.id)) == essence(game)
    assert [hand.result for hand in store.history.latest(9)] == list(game.earlier)
    assert store.settings.volume == 7
    assert store.family_rules.all() == [RuleSet(name="Mamie")]
    assert store.setups.last("two") == MATCH


def assert_recovers(store, game, launch):
    # Saving is tried again and again, and need not work at the first try.
    tries = (troubles(store) for _ in range(200))
    assert next(filter(None, tries), []) == [Trouble.SAVING_AGAIN]
    store.close()
    store = launch(store.home)
    assert_all_there(store, game)
    assert troubles(store) == []


def test_a_disk_that_fills_up_in_play(launch):
    store = launch()
    game = start(store)
    store.flush()
    with full_disk():
        use(store, game)
        assert troubles(store) == [Trouble.CANNOT_SAVE]
        assert_all_there(store, game)
    assert_recovers(store, game, launch)


@pytest.mark.parametrize("killed", [False, True])
def test_a_saved_game_continues_on_a_disk_that_is_already_full(home, tmp_path, launch, killed):
    store = launch()
    saved = play(start(store), 5)
    store.flush()
    if killed:
        passing = shutil.ignore_patterns(".*", "*.backup.db-*")
        home = shutil.copytree(home, tmp_path / "copy", ignore=passing)
    store.close()
    with full_disk():
        store = launch(home)
        game = resume(store, saved.id)
        assert essence(game) == essence(saved)
        use(store, game)
        assert troubles(store) == [Trouble.CANNOT_SAVE]
        assert_all_there(store, game)
    assert_recovers(store, game, launch)


def test_a_first_start_on_a_full_disk(launch):
    with full_disk():
        store = launch()
        game = use(store, start(store))
        assert troubles(store) == [Trouble.CANNOT_SAVE]
        assert_all_there(store, game)
    assert_recovers(store, game, launch)


def test_a_home_that_is_a_file(home, launch):
    home.write_text("in the way")
    store = launch()
    game = use(store, start(store))
    store.flush()
    [notice] = store.take_notices()
    assert notice.trouble is Trouble.CANNOT_SAVE
    assert notice.detail
    assert_all_there(store, game)
    home.unlink()
    assert_recovers(store, game, launch)
