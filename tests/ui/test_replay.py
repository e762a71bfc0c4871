"""The replay, and records going in and out of the window."""

from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from crapette.ai import Level
from crapette.engine import ASSIST, RULE_SETS, RuleSet
from crapette.play.setup import Player, Setup
from crapette.records import Cause, Record, RecordError, read_record, write_record
from crapette.ui.app import files, routes
from crapette.ui.home.menu import Menu
from crapette.ui.replay import import_export
from crapette.ui.replay.opening import open_replay
from crapette.ui.replay.record_words import complaint
from tests.records.hands import FRIENDS, single
from tests.ui.driver import EASY, HARD
from tests.ui.test_fit import PEOPLE, assert_fits

SAMPLE = Path(__file__).parents[1] / "records" / "fixtures" / "record-1.txt"
MATCH = read_record(SAMPLE.read_bytes())


@pytest.fixture(autouse=True)
def own_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("CRAPETTE_HOME", str(tmp_path))


@pytest.fixture
def clipboard(monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    return copied


def watch(window, record=MATCH, hand=0):
    open_replay(window.app, record, hand)
    window.step()
    return getattr(window.scene, "panel", None)


def position_after(record, done, hand=0):
    recorded = record.hands[hand]
    return replace(recorded, log=recorded.log[:done]).replay(record.setup).position


def test_stepping_through_a_touch(window):
    watch(window)
    assert "The deal" in window.text
    window.key("right")
    assert "Zoé: the King of hearts turned" in window.text
    window.push("A step on")
    assert "Nico calls Touch!" in window.text
    window.key("right")
    assert "Zoé missed the Ace of hearts" in window.text
    assert any(window.scene.board.position.foundations)
    window.key("right")
    assert window.scene.board.position == position_after(MATCH, 3)
    assert not any(window.scene.board.position.foundations)
    for _ in range(9):
        window.key("left")
    assert window.scene.board.position == position_after(MATCH, 0)


def test_going_by_turns_and_to_the_ends(window):
    replay = watch(window)
    window.key("page down")
    window.push("A turn on")
    assert "turn 3" in window.text
    assert str(MATCH.hands[0].log[replay.still.done - 1]) == "end"
    window.key("page up")
    assert "turn 2" in window.text
    window.key("end")
    assert "Zoé wins the hand\nZoé scores 30 + " in window.text
    assert "count 0" in window.text
    assert not window.widget("Take over").enabled
    window.push("To the deal")
    assert "count 53" in window.text


def test_scrubbing_follows_the_pointer_until_it_lets_go(window):
    replay = watch(window)
    area = replay.graph.area
    window.press(area.center)
    assert replay.at == pytest.approx(len(replay.stills) / 2, abs=2)
    assert window.scene.board.position == position_after(MATCH, replay.still.done)
    assert not window.scene.board.moving
    window.move((area.right + 5, 10))
    assert replay.still.result
    window.release()
    window.move(area.midleft)
    assert replay.still.result


def test_autoplay_pauses_speeds_up_and_stops_at_the_end(window, unpainted):
    replay = watch(window, hand=1)
    window.key("space")
    window.wait(4)
    window.push("Pause")
    paused = replay.at
    window.wait(3)
    assert 2 <= replay.at == paused < 8
    window.push("1×")
    window.push("2×")
    window.push("Play")
    assert window.read("The record stops here.") < 8
    window.wait(2)
    assert not replay.playing
    assert not window.step()


def test_the_hands_of_a_match(window):
    watch(window)
    assert not window.widget("Previous hand").enabled
    window.push("Next hand")
    assert "hand 2 of 2" in window.text
    assert window.scene.board.position == position_after(MATCH, 0, hand=1)
    window.key("escape")
    assert isinstance(window.scene, Menu)


@pytest.mark.parametrize("luck", range(4))
def test_every_kind_of_action_has_its_words(window, unpainted, luck):
    setup = Setup(rules=RULE_SETS["home"], players=(Player(), EASY, HARD), lose_next_turn=True)
    record = single(setup, actions=150, luck=luck, finish=True)
    replay = watch(window, record)
    for _ in replay.stills:
        window.key("right")
        assert replay.caption()
    assert window.scene.board.position == position_after(record, 999)


def test_taking_over_is_an_assisted_single_hand(window):
    watch(window)
    window.key("page down")
    window.key("page down")
    done = window.scene.panel.still.done
    window.push("Take over")
    game = window.game
    assert game.hand.log == [*MATCH.hands[0].log[:done], ASSIST]
    assert game.setup == replace(MATCH.setup, target=0)
    assert window.store.games.load(game.id).hand.assisted
    window.play_well(2)


@pytest.mark.parametrize(
    ("choice", "levels"),
    [("Play on", [Level.MEDIUM, None]), ("Play on together", [None, None])],
)
def test_between_people_the_seat_is_chosen(window, choice, levels):
    watch(window, single(actions=20))
    window.key("end")
    window.push("Take over")
    assert_fits(window)
    window.pick("Play as", "Zoé")
    window.push(choice)
    assert [player.level for player in window.game.setup.players] == levels
    assert window.hand.log[:21] == [*single(actions=20).hands[0].log, ASSIST]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(("rules", "players"), [("boussac", PEOPLE[:2]), ("home", PEOPLE)])
def test_large_text_fits(open_window, unpainted, language, rules, players):
    window = open_window(text_size=140, language=language)
    record = single(
        Setup(rules=RULE_SETS[rules], players=players, lose_next_turn=True), finish=True
    )
    replay = watch(window, record)
    for _ in replay.stills:
        window.key("right")
        assert_fits(window)
    window.app.go(routes.Export(MATCH))
    assert_fits(window)


def test_rules_that_the_table_has_no_room_for(window):
    watch(window, single(Setup(rules=RuleSet(name="wide", houses=8), players=PEOPLE)))
    assert "no room" in window.text


def test_export_to_the_clipboard(window, clipboard):
    watch(window)
    window.push("Export")
    window.push("Copy to the clipboard")
    assert "The record is on the clipboard." in window.text
    window.pick("What to export", "Hand 2")
    window.push("Copy to the clipboard")
    second = Record(replace(MATCH.setup, target=0), MATCH.hands[1:], MATCH.date)
    assert list(map(read_record, clipboard)) == [MATCH, second]


def test_saving_never_overwrites(window, tmp_path, clipboard):
    window.app.go(routes.Export(MATCH))
    window.step()
    window.push("Save to a file")
    first = tmp_path / "records" / "crapette-2026-03-01.txt"
    assert f"Saved as {first.name} in {first.parent}" in window.text
    first.write_text("mine")
    window.push("Save to a file")
    window.push("Copy the location")
    assert first.read_text() == "mine"
    assert read_record(Path(clipboard[0]).read_bytes()) == MATCH


def test_records_go_to_the_documents_folder(window, tmp_path, monkeypatch):
    monkeypatch.delenv("CRAPETTE_HOME")
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    assert files.folder(window.store.home) == tmp_path / "Crapette"


def test_a_folder_that_cannot_be_written(window, tmp_path):
    (tmp_path / "records").write_text("a file in the way")
    window.app.go(routes.Export(MATCH))
    window.step()
    window.push("Save to a file")
    assert "Cannot write in" in window.text
    assert "Copy the location" not in window.text


@pytest.mark.parametrize(("limit", "words"), [("MAX_BYTES", "1 MB"), ("MAX_ACTIONS", "actions")])
def test_what_could_not_be_opened_is_not_exported(window, clipboard, monkeypatch, limit, words):
    monkeypatch.setattr(import_export, limit, 100)
    window.app.go(routes.Export(MATCH))
    window.step()
    window.push("Copy to the clipboard")
    assert words in window.text
    assert clipboard == []


def test_opening_a_file(window, tmp_path):
    for path, words in [(tmp_path, "is not a file"), (tmp_path / "gone.txt", "no file called")]:
        import_export.import_record(window.app, path)
        window.step()
        assert words in window.text
        window.key("return")
        assert isinstance(window.scene, Menu)
    import_export.import_record(window.app, SAMPLE)
    assert window.scene.panel.record == MATCH


def test_a_wrong_record_names_its_line(open_window):
    window = open_window(text_size=140)
    import_export.import_record(window.app, write_record(MATCH).replace("2S H4-H7", "2S H4-H6"))
    assert_fits(window)
    assert "Line 30: “2S H4-H6” is against the rules. A house needs a black" in window.text


def test_every_cause_has_words_of_its_own(window):
    assert len({complaint(RecordError(cause, 1, "{x}", "y")) for cause in Cause}) == len(Cause)


def test_a_slow_record_can_be_given_up(window):
    never = Future()
    window.app.thinker.think = lambda work: never
    import_export.import_record(window.app, write_record(single(FRIENDS)))
    window.read("One moment")
    window.key("escape")
    assert isinstance(window.scene, Menu)
    assert never.cancelled()
