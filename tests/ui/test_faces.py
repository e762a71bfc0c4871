"""Who sits at the table, how the computer reacts, and how the bars take large text."""

import pytest

from crapette.ai import Level
from crapette.engine import RULE_SETS, UNDO
from crapette.play import computer_touch
from crapette.play.setup import Setup
from crapette.ui.art import portraits
from crapette.ui.art.portraits import Mood
from crapette.ui.art.theme import Type
from crapette.ui.table.speech_bubble import bubble_area
from crapette.ui.text import i18n, naming, prompts
from crapette.ui.tutorial.opening import start_tutorial
from tests.positions import build
from tests.ui.driver import EASY, HARD, MEDIUM, TWO_PEOPLE, Player

LOADS = {"H1": "KS 7H 6H 5H", "W2": "4H"}


def shows(window, face):
    """`face` draws it at a width, which here is that of a portrait inside its rim."""
    sides = [area.w - 4 for area in window.table.board.layout.portraits.values()]
    assert min(sides) > 44
    return any(layer[0] is face(side) for layer in window.app.pen.canvas._shown for side in sides)


def looks(window, level, mood):
    return shows(window, lambda side: portraits.character(level, side, mood))


def test_a_name_that_is_taken_gets_a_number():
    setup = Setup(players=(Player("clara"), MEDIUM, MEDIUM))
    assert [naming.player_name(setup, seat) for seat in (1, 2)] == ["Clara 2", "Clara 3"]


def test_everybody_has_a_face_and_a_computer_its_level(window):
    window.sit(players=(Player("Ann"), EASY, HARD))
    assert shows(window, lambda side: portraits.person(window.app.store.picture_of("Ann"), side))
    assert looks(window, Level.EASY, Mood.CALM) and looks(window, Level.HARD, Mood.CALM)
    assert "Nico (Easy)" in window.text


def test_a_load_draws_a_look_each_time_but_words_only_once(window):
    window.sit(build(**LOADS), players=(Player(), MEDIUM))
    window.play("H1-W2")
    assert looks(window, Level.MEDIUM, Mood.RUEFUL)
    assert "How kind." in window.text
    window.wait(4)
    assert looks(window, Level.MEDIUM, Mood.CALM)
    assert not window.step()
    window.play("H1-W2")
    assert looks(window, Level.MEDIUM, Mood.RUEFUL)
    assert "How kind." not in window.text


def test_a_remark_has_room_beside_full_houses(window):
    full = {
        f"H{n}": " ".join(rank + suits[down % 2] for down, rank in enumerate("KQJT9876543"))
        for n, suits in enumerate(("CD", "DC", "CD", "DC"), start=5)
    }
    window.sit(build(**LOADS, **full), players=(Player(), MEDIUM))
    window.play("H1-W2")
    assert "How kind." in window.text


def test_a_slip_shows_on_no_face_until_it_is_proved(window, monkeypatch):
    monkeypatch.setitem(computer_touch.SLIP_RATES, Level.EASY, 1)
    window.sit(
        build(to_move=2, H1="KC AH", H2="TS", R2="KD 9H"), players=(Player(), EASY), slips=True
    )
    window.until(lambda: window.log == ["R2-H2"])
    assert looks(window, Level.EASY, Mood.CALM)
    window.push("Touch!")
    window.settle()
    assert looks(window, Level.EASY, Mood.CALM)
    window.play("H1-F")
    assert looks(window, Level.EASY, Mood.RUEFUL)
    assert "Oops!" in window.text


def test_the_last_card_of_its_reserve_pleases_it(window):
    window.sit(build(to_move=2, R2="AH"), players=(Player(), HARD))
    window.read("There we are.")
    assert looks(window, Level.HARD, Mood.PLEASED)


def test_the_look_that_ends_a_hand_stays(window):
    window.sit(build(R1="AH", hand1=""), players=(Player(), MEDIUM))
    window.play("R1-F")
    assert "Well played!" in window.text
    window.wait(10, frame=0.25)
    assert looks(window, Level.MEDIUM, Mood.RUEFUL)
    assert not window.step()


@pytest.mark.parametrize("text_size", [100, 140])
def test_the_result_covers_no_part_of_a_last_remark(open_window, text_size):
    window = open_window(text_size=text_size)
    window.sit(build(R1="AH", hand1=""), players=(Player(), MEDIUM))
    window.play("R1-F")
    window.read("You win")
    window.step()
    bubble = bubble_area(window.app.pen, window.table.board.layout, 1, "Well played!")
    assert ("Well played!" in window.text) != bubble.colliderect(window.scene.sheet)


def test_undo_and_redo_make_room_for_a_long_name_in_the_prompt(open_window):
    def undo_width(name):
        window = open_window(language="de", text_size=140)
        window.sit(build("home"), players=(Player(name), Player("Bo")))
        return window.table.bars.area_of(UNDO).w

    long, short = undo_width("Wolfgang Maximilian"), undo_width("Al")
    i18n.use("en")
    assert long < short


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("players", [(Player("Ann"), MEDIUM), TWO_PEOPLE], ids=["one", "two"])
def test_large_text_is_not_shrunk_on_the_bars_and_captions(open_window, language, players):
    window = open_window(language=language, text_size=140)
    window.sit(build("home"), players=players, target=300)
    pen = window.app.pen
    assert prompts.opening_advice(RULE_SETS["home"]) in "".join(dict(pen.written))
    full = {pen.type_size(style) for style in Type}
    shrunk = [words for words, fitted in pen.written if fitted.size not in full]
    i18n.use("en")
    assert shrunk == []


def test_the_lesson_speaks_of_keys_to_somebody_using_them(window):
    start_tutorial(window.app, 1)
    window.step()
    assert "click your hand" in window.text
    window.key("down")
    assert "Press Space to turn a card." in window.text
    assert "click" not in window.text.lower()
    window.click((500, 20))
    assert "click your hand" in window.text
