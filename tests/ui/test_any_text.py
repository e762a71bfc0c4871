"""No text, wherever it comes from, crashes, stalls or hides the window."""

import unicodedata

import pygame
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from crapette.online.client.updates import Leaderboard, Ranking
from crapette.play.setup import MAX_NAME, Player, normalised, printable
from crapette.ui.art import theme
from crapette.ui.forms.dialog import Dialog
from crapette.ui.online.leaderboard import LeaderboardScreen
from crapette.ui.replay import import_export
from crapette.ui.text.legible import LONGEST, is_blank, legible
from crapette.ui.widgets import text
from crapette.ui.widgets.field import Field
from tests.ui.driver import EASY

ODD = "\0\n\r\t \xad\u200b\u200d\u202e\u2067\ud800\u0301\u0316\u0489\ufe0f\u3164\uffff😀שبकิe1"
any_text = st.text(st.sampled_from(ODD) | st.characters(exclude_categories=()), max_size=40)
quick = settings(
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)

BLANKS = ["\u200b", "\u200d\u2060", "\u3164", "\u2800", "\u0301" * 5, "\u202e \ufe0f", "\U000e0041"]
HUGE = {
    "accents": "a" + "\u0301\u0316" * 50_000,
    "one word": "W" * 1_000_000,
    "words": "a " * 500_000,
    "lines": "a\n" * 500_000,
    "wide letters": "\ufdfd " * 100_000,
    "many scripts": "aש بกक " * 100_000,
}
RECORD = (
    '[Crapette "1"][Rules "home"][Player1 "" e2808b][Player2 ""][Hand "1"][Seed "x"]'
    '[Commitment "2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881"]'
    '[Result "unfinished"][End]'
)


@quick
@given(any_text, st.integers(10, 90), st.integers(90, 500), st.integers(20, 200))
@example("\u200b", 17, 100, 30)
@example("\xad", 17, 100, 30)
@example("a" + "\u0301" * 39, 17, 100, 30)
def test_any_text_is_drawn_within_its_box(window, words, size, across, down):
    fitted = text.fit(words, "Regular", size, (across, down))
    picture = text.render(fitted, "Regular", theme.IVORY, "left")
    # A letter on its own is never cut.
    assert picture.width <= across or any(len(line) == 1 for line in fitted.lines)
    assert picture.height <= down + 2 * fitted.size
    for index in range(len(words) + 1):
        assert (
            0
            <= text.caret(words, index, "Regular", size)
            <= text.width(words, "Regular", size) + size
        )


@quick
@given(any_text)
def test_legible_text_stays_as_it_is_and_can_be_encoded(words):
    shown = legible(words)
    assert legible(shown) == shown
    assert b"\0" not in shown.encode()


@quick
@given(any_text)
@example("e\0\u0301")
def test_printable_text_stays_as_it_is(words):
    assert printable(printable(words)) == printable(words)
    assert unicodedata.is_normalized("NFC", printable(words))


@quick
@given(st.lists(any_text | st.sampled_from([pygame.K_LEFT, pygame.K_HOME, pygame.K_DELETE])))
@example(["ǖ" + "x" * 18, pygame.K_HOME, pygame.K_RIGHT, "\u0323"])
def test_a_name_field_always_holds_a_name(window, inputs):
    field = Field("Name", "", Player, MAX_NAME)
    field.place(window.app.pen, pygame.Rect(0, 0, 400, 60))
    field.set_focus(True)
    for one in inputs:
        if isinstance(one, str):
            field.key(pygame.Event(pygame.TEXTINPUT, text=one))
        else:
            field.key(pygame.Event(pygame.KEYDOWN, key=one, mod=0))
        field.draw(window.app.pen, False)
    assert Player(field.value).name == field.value


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("Zoë O’Hara", "Zoë O’Hara"),
        ("\u202eAnn\0\ud800", "Ann"),
        ("a\tb\r\nc", "a b \nc"),
        ("x" + "\u0301" * 19, "x" + "\u0301" * 4),
        ("\u0301x \u0301", "x "),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("x" * (LONGEST + 1), "x" * (LONGEST - 1) + "…"),
    ],
)
def test_what_is_left_of_odd_text(given, shown):
    assert legible(given) == shown
    assert not is_blank(given)


@pytest.mark.parametrize("name", BLANKS, ids=ascii)
def test_a_name_with_nothing_to_see_is_made_up(window, name):
    window.sit(players=(Player(name), Player("Bob")))
    assert "Player 1" in window.text
    window.sit(players=(Player(name), EASY))
    assert "You" in window.text.split("\n")


def test_the_leaderboard_makes_up_a_name_too(window):
    one = Ranking(rank=1, name="\u200b", rating=1216, hands=1, wins=1, you=False)
    window.app.open(LeaderboardScreen(window.app, Leaderboard(leaders=(one,), me=one)))
    window.step()
    assert "1\nPlayer 1\nHands won: 1 of 1\n1216" in window.text


def test_a_name_with_no_width_will_not_do_online(window):
    window.push("Play online")
    window.push("Join")
    window.type("\u200b")
    window.key("return")
    assert "Type your name first" in window.text and window.app.profile.name == ""


@quick
@given(st.lists(any_text).map("".join), st.sampled_from(["NFC", "NFKC", "NFKD"]))
@example("x" * 63 + "e\u0301" * 100, "NFC")
def test_normalising_in_pieces_changes_nothing_of_ordinary_text(words, form):
    assert normalised(form, words) == unicodedata.normalize(form, words)


def test_a_record_with_a_name_of_no_width_opens(window):
    import_export.import_record(window.app, RECORD)
    window.read("Player 1", limit=600)


@pytest.mark.parametrize("code", ["", " e2808b"])
def test_a_record_with_a_name_of_endless_accents_is_refused(window, code):
    import_export.import_record(
        window.app, RECORD.replace('"" e2808b', f'"{HUGE["accents"]}"{code}')
    )
    window.read("This record cannot be opened", limit=6000)
    assert "Player 1" not in window.text


@pytest.mark.parametrize("kind", HUGE)
def test_a_dialog_keeps_its_buttons_in_the_window(open_window, kind):
    window, words, said = open_window(speech=True), HUGE[kind], []
    window.app.speech.say = lambda line, interrupt: said.append(line)
    window.app.open(Dialog(window.app, words, words, ("Yes", print), "No"))
    window.step()
    assert window.app.pen.window.contains(window.widget("No").area)
    assert all(len("".join(fitted.lines)) <= LONGEST + 30 for _, fitted in window.app.pen.written)
    assert 0 < len(said[0]) <= 5000
    window.push("No")
    assert not isinstance(window.scene, Dialog)


@pytest.mark.parametrize("kind", HUGE)
def test_a_huge_paste_fills_a_field_and_no_more(window, kind):
    window.push("Play online")
    window.push("Join")
    pygame.scrap.put_text(HUGE[kind])
    window.key("v", pygame.KMOD_CTRL)
    assert len(window.widget("Your name").value) == MAX_NAME
