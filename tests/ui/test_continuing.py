"""No game is lost by quitting, starting another, or a crash."""

import pytest

from crapette.engine import RULE_SETS
from crapette.storage.notices import Notice, Trouble
from crapette.ui.app.notices import notice_words
from crapette.ui.game.local import LocalSource
from crapette.ui.launch import run_guarded
from tests.ui.driver import QUICK, TWO_PEOPLE

pytestmark = pytest.mark.usefixtures("unpainted")


def resign(window, label="Resign"):
    window.push("Menu")
    window.push(label)
    window.push("Resign")
    window.read("A resignation is scored")


def continued(open_window):
    window = open_window()
    window.push("Continue")
    return window


def test_resigning_asks_first_and_loses(window):
    window.sit()
    window.push("Menu")
    window.push("Resign")
    window.push("Play on")
    window.push("Back to the table")
    assert not window.hand.result
    resign(window)
    assert "Clara wins the hand" in window.text


def test_continue_in_mid_turn(open_window):
    window = open_window(**QUICK)
    window.sit()
    while not (window.hand.position.turned and window.table.view.my_move):
        window.play_well(1)
    state = window.hand.state
    window = continued(open_window)
    window.wait(3, frame=0.25)
    assert window.hand.state == state
    window.assert_settled()


def test_continue_in_mid_proof_with_the_time_that_was_left(open_window):
    window = open_window(**QUICK)
    window.sit(players=TWO_PEOPLE)
    while not window.hand.required:
        window.play_well(1)
    required, mover = window.hand.required, window.hand.position.mover
    window.perform(next(play for play in window.hand.legal if play not in required))
    window.key("pq"[mover])
    window.read("Proof: 55 s")
    window = continued(open_window)
    assert "Proof: 55 s" in window.text
    window.perform(required[0])
    assert "missed" in window.text


def test_continue_between_hands_counts_the_hand_once(open_window):
    window = open_window()
    window.sit(rules=RULE_SETS["home"], players=TWO_PEOPLE, target=300)
    resign(window, "Bob resigns")
    for _ in range(2):
        window = continued(open_window)
        window.read("First to 300\nAnn\n91\nBob\n0")
    window.push("Next hand")
    window = continued(open_window)
    assert "hand 2" in window.text
    assert "Ann\n91\nBob\n0" in window.text


def test_a_new_game_keeps_the_old_one(open_window):
    window = open_window()
    window.sit(rules=RULE_SETS["home"], players=TWO_PEOPLE, target=300)
    window.play_well(3)
    state = window.hand.state
    window.push("Menu")
    window.push("Main menu")
    window.push("Quick Play")
    window = open_window()
    window.push("Other games")
    window.push("Ann 0, Bob 0")
    assert window.hand.state == state


def test_a_bad_setting_is_named_until_it_is_clicked(open_window, tmp_path):
    (tmp_path / "settings.toml").write_text('speed = "warp"\n')
    window = open_window()
    assert "of settings.toml (“speed”) is not valid" in window.text
    window.click((512, 24))
    assert "not valid" not in window.text


def test_play_goes_on_with_a_warning_when_nothing_can_be_saved(open_window, tmp_path):
    (tmp_path / "file").touch()
    window = open_window(home=tmp_path / "file" / "home")
    window.push("Quick Play")
    window.store.flush()
    window.read("cannot save")
    window.play_well(2)


@pytest.mark.parametrize("trouble", Trouble)
def test_every_trouble_has_a_sentence(trouble, tmp_path):
    assert "{" not in notice_words(Notice(trouble, tmp_path, "detail"))


def test_an_exception_saves_logs_and_shows_where(open_window, tmp_path, monkeypatch):
    window = open_window()
    window.sit(players=TWO_PEOPLE)
    window.play_well(3)
    log, step = window.log, window.app.step

    def fail(*_arguments):
        raise RuntimeError("the cat sat on the table")

    def step_and_quit(seconds):
        step(seconds)
        window.app.quit()

    with monkeypatch.context() as patch:
        patch.setattr(LocalSource, "update", fail)
        patch.setattr(window.app, "step", step_and_quit)
        run_guarded(window.app)
    (path,) = (tmp_path / "logs").iterdir()
    assert "the cat sat on the table" in path.read_text()
    shown = [fitted for words, fitted in window.app.pen.written if str(path) in words]
    assert [fitted.whole for fitted in shown] == [True]
    assert continued(open_window).log == log
