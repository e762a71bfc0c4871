import os
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from crapette.engine import RULE_SETS, TURN, UNDO, RuleSet
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.play.verdict import Verdict
from crapette.storage import database_file
from crapette.storage.games import put_hand
from crapette.storage.notices import Trouble
from tests.storage.games import (
    MATCH,
    essence,
    finish,
    into_proof,
    play,
    resume,
    start,
    tally,
    troubles,
)


def between_hands(game):
    return finish(play(game, 5))


def second_hand(game):
    between_hands(game).next_hand()
    return play(game, 7)


def mid_proof(game):
    into_proof(game).proof_left = 12.5
    game.on_change(game)
    return game


def run_on_and_aided(game):
    play(game, 6).ran_on = [range(2, 5)]
    game.note_aid()
    return game


@pytest.mark.parametrize(
    "stage", [lambda game: game, between_hands, second_hand, mid_proof, run_on_and_aided]
)
def test_continue_restores_the_exact_game(launch, stage):
    store = launch()
    game = stage(start(store))
    store.close()
    store = launch()
    [saved] = store.games.unfinished()
    assert (saved.id, saved.setup) == (game.id, MATCH)
    assert (saved.hand_number, saved.totals) == (game.hand_number, game.match.totals)
    assert essence(store.games.load(saved.id)) == essence(game)
    assert troubles(store) == []


def test_a_new_game_discards_nothing_and_the_newest_comes_first(launch):
    store = launch()
    first, second = start(store), start(store)
    assert [saved.id for saved in store.games.unfinished()] == [second.id, first.id]
    play(first, 1)
    assert [saved.id for saved in store.games.unfinished()] == [first.id, second.id]


def test_a_finished_hand_counts_once_however_often_it_is_saved(launch):
    store = launch()
    game = finish(start(store))
    before = store.history.latest(9)
    store.games.save(game)
    store.close()
    store = launch()
    resume(store, game.id).next_hand()
    assert store.history.latest(9) == before
    assert [hand.result for hand in before] == [game.hand.result]


def test_history_is_newest_first_and_marks_assisted_hands(launch):
    store = launch()
    finish(start(store, Setup(), "plain"))
    game = start(store, Setup(), "helped")
    game.push(TURN)
    game.push(UNDO)
    finish(game)
    assert [(h.seed, h.assisted) for h in store.history.latest(9)] == [
        ("helped", True),
        ("plain", False),
    ]
    assert [hand.log for hand in store.history.latest(1)] == ["turn\nundo\nresign 1\n"]
    assert store.games.unfinished() == []


def test_a_discarded_game_keeps_its_finished_hands(launch):
    store = launch()
    game = second_hand(start(store))
    store.games.discard(game.id)
    store.close()
    store = launch()
    assert store.games.unfinished() == []
    assert len(store.history.latest(9)) == 1


def test_rules_and_setups_are_kept_and_text_stays_text(launch):
    store = launch()
    odd = RuleSet(name="'); DROP TABLE hands; -- \ud83d")
    setup = replace(MATCH, rules=odd, players=(Player('"; --'), Player("%s 运")))
    for rules in (RuleSet(name="Mamie"), odd, RuleSet(name="Mamie", houses=5), RULE_SETS["zank"]):
        store.family_rules.save(rules)
    store.family_rules.delete("zank")
    store.setups.remember("two", setup)
    game = start(store, setup, "a\0b\n'")
    store.close()
    store = launch()
    assert store.family_rules.all() == [odd, RuleSet(name="Mamie", houses=5)]
    assert (store.setups.last("two"), store.setups.last("other")) == (setup, None)
    assert essence(store.games.load(game.id)) == essence(game)
    assert troubles(store) == []


def test_a_game_that_does_not_replay_is_reported_once_and_spares_the_rest(home, launch):
    store = launch()
    good, bad = start(store), start(store)
    [hand] = store.games.read(lambda hand: hand, "game_id = ?", bad.id)
    put_hand(store.database, hand._replace(log="timeout\n"))
    assert store.games.load(bad.id) is None
    assert store.games.load(bad.id) is None
    assert troubles(store) == [Trouble.GAME_UNREADABLE]
    assert [saved.id for saved in store.games.unfinished()] == [good.id]
    assert store.games.load("no such game") is None


def test_saving_goes_on_while_the_disk_hangs(launch, monkeypatch):
    store, released, connect = launch(), threading.Event(), database_file.connect
    store.close()
    store = launch()
    monkeypatch.setattr(database_file, "connect", lambda *to: released.wait(60) and connect(*to))
    game = second_hand(start(store))
    assert essence(store.games.load(game.id)) == essence(game)
    saved = store.when_saved()
    assert not saved.is_set()
    released.set()
    assert saved.wait(60)
    assert essence(launch().games.load(game.id)) == essence(game)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no ? in a name")
def test_a_path_is_not_read_as_an_address(tmp_path, launch):
    store = launch(tmp_path / "what?mode=memory&%41")
    game = start(store)
    store.close()
    assert essence(launch(store.home).games.load(game.id)) == essence(game)
    assert list(tmp_path.iterdir()) == [store.home]


def test_every_commit_waits_for_the_disk_and_not_on_the_callers_thread(launch, monkeypatch):
    connect, said = database_file.connect, []

    def traced(*to):
        file = connect(*to)
        file.set_trace_callback(lambda statement: said.append((threading.get_ident(), statement)))
        return file

    launch().close()
    store = launch()
    monkeypatch.setattr(database_file, "connect", traced)
    start(store)
    store.flush()
    threads, statements = zip(*said, strict=True)
    assert threading.get_ident() not in threads
    assert "synchronous = FULL" in "".join(statements[: statements.index("COMMIT")])


def test_a_running_game_can_be_read_from_the_table_hands(home, launch):
    store = launch()
    game = start(store)
    game.push(TURN)
    store.flush()
    with closing(sqlite3.connect(home / "crapette.db")) as db:
        rows = db.execute("SELECT game_id, number, seed, log FROM hands").fetchall()
    assert rows == [(game.id, 1, "seed", "turn\n")]


def test_an_online_hand_saved_with_another_ending_replaces_the_first(launch):
    store = launch()
    setup, owner = replace(MATCH, online_seat=0, target=0), store.people.add("Bob")
    for loser in (0, 1):
        store.games.save(finish(Game(setup, "seed", game_id="online"), loser), owner.id)
    assert (list(tally(store, "Bob").outcomes), tally(store).hands) == ([Verdict.WON], 0)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_their_owner_can_read_the_database_and_its_backup(home, launch):
    store = launch()
    start(store)
    store.flush()
    modes = {path.name: path.stat().st_mode & 0o777 for path in home.glob("crapette.*db*")}
    assert {"crapette.db", "crapette.db-wal", "crapette.backup.db"} <= set(modes)
    assert set(modes.values()) == {0o600}
