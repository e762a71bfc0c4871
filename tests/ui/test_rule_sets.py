"""Finding, choosing, editing and sending a family's rules."""

from dataclasses import replace

import pygame
import pytest

from crapette.engine import RULE_SETS, WasteTop
from crapette.engine.rules import RULE_OPTIONS
from crapette.play import finder
from crapette.ui.art import vignettes
from crapette.ui.family_rules import editor, option_words, question_words
from crapette.ui.home.first_run import welcome
from crapette.ui.home.menu import Menu
from crapette.ui.text import naming
from crapette.ui.widgets.choices import Switch
from crapette.ui.widgets.widgets import Note

pytestmark = pytest.mark.usefixtures("unpainted")

HOME, FRENCH = RULE_SETS["home"], RULE_SETS["french"]
MAMIE = replace(FRENCH, name="Mémé’s {0} <b>", must_load=True)
FORGOTTEN = "I don’t remember"


@pytest.fixture
def clipboard(monkeypatch):
    held = [""]
    monkeypatch.setattr(pygame.scrap, "put_text", held.append)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: held[-1])
    return held


def push(window, *labels):
    for label in labels:
        window.push(label)


def edit(window):
    push(window, "Play the computer", "All rule sets", "Our Family’s Rules")


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_truthful_answers_name_the_known_rules_and_make_them_usual(window, rules):
    push(window, "Play the computer", "Find my rules")
    asking = window.scene
    while window.scene is asking:
        key = asking.question
        offered = question_words.question(key).answers.items()
        window.push(next(said for one, (said, _) in offered if finder.is_true(rules, key, one)))
    assert f"It is called “{naming.rules_name(rules)}”" in window.text
    window.push("Keep these rules")
    assert window.app.store.setups.usual().rules == rules
    assert window.store.family_rules.all() == []
    window.push("Deal")
    assert window.game.setup.rules == rules


def test_going_back_stopping_early_and_naming_the_rules(open_window):
    window = open_window()
    window.app.switch_profile(window.store.people.add("Zoé"))
    push(window, "Play the computer", "Find my rules", FORGOTTEN, "The lower card", "Back")
    assert window.scene.focus.label == "The lower card"
    push(window, "The higher card", "Once the reserve is gone", "Enough questions")
    assert window.widget("Name").value == "Zoé’s rules"
    assert "The nearest known rules are “French rules”" in window.text
    assert "An old waste card: Once the reserve is gone" in window.text
    window.push("Name")
    window.type("Sundays")
    window.push("Keep these rules")
    window = open_window()
    window.push("Quick Play")
    assert window.game.setup.rules == replace(
        FRENCH, name="Sundays", waste_top=WasteTop.AFTER_RESERVE
    )
    assert window.store.family_rules.all() == [window.game.setup.rules]


def test_a_double_click_answers_one_question(window):
    push(window, "Play the computer", "Find my rules")
    window.wait(1)
    at = window.widget(FORGOTTEN).area.center
    window.click(at)
    window.click(at)
    assert "Question 2 of" in window.text


def test_the_first_run_finds_the_rules_by_keys(window):
    window.store.change_settings(tutorial_offered=False)
    welcome(window.app)
    push(window, "Next", "Next")
    window.pick("Rules", "Help me find it")
    window.push("Find my rules")
    for key in ("return", "right", "return", "up", "up", "return", "return"):
        window.key(key)
    window.push("Play")
    assert window.game.setup.rules == FRENCH


@pytest.mark.parametrize("text_size", [100, 140])
def test_the_set_up_shows_one_line_of_rules_with_the_chosen_one(open_window, text_size):
    window = open_window(text_size=text_size)
    for number in range(12):
        window.store.family_rules.save(replace(MAMIE, name=f"{number} {'W' * 29}", bonus=number))
    window.push("Play the computer")
    for name in ("Boussac’s rules", f"7 {'W' * 29}"):
        window.pick("Rules", name)
        row = window.reach("Rules")
        shown = [cell for cell in row.cells if cell]
        assert row.describe() == f"Rules: {name}"
        assert row.cells[row.chosen] in shown
        assert len({cell.top for cell in shown}) == 1 < len(shown)
        assert all(row.area.contains(cell) for cell in shown)


def test_every_rule_set_has_a_picture_of_its_own(window):
    every = [*RULE_SETS.values(), MAMIE]
    pictures = (vignettes.rule_set(rules, 40, window.app.deck.look) for rules in every)
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == len(every)


def test_deleting_other_rules_leaves_the_chosen_ones(window):
    window.store.family_rules.save(MAMIE)
    window.push("Play the computer")
    window.pick("Rules", "Home rules")
    push(window, "All rule sets", MAMIE.name, "Change", "Delete", "Delete", "Back", "Deal")
    assert (window.store.family_rules.all(), window.game.setup.rules) == ([], HOME)


@pytest.mark.parametrize("field", [field for field, it in RULE_OPTIONS.items() if it.label])
def test_every_value_has_a_sentence(field):
    option = RULE_OPTIONS[field]
    said = [option_words.meaning(replace(HOME, **{field: one}), field) for one in option.values]
    assert all(said)
    assert not option.names or len(set(said)) == len(said)


def test_the_editor_has_every_option_and_one_that_it_was_not_told_of(window, monkeypatch):
    seats = RULE_OPTIONS["max_players"]._replace(label="Seats")
    monkeypatch.setitem(editor.RULE_OPTIONS, "max_players", seats)
    edit(window)
    assert isinstance(window.widget("Loading is compulsory"), Switch)
    assert "Points for going out" not in [widget.label for widget in window.scene.widgets]
    for option in RULE_OPTIONS.values():
        assert window.reach(option.label).enabled


def test_no_heading_is_left_alone_at_the_bottom(window):
    edit(window)
    for _notch in range(12):
        *_above, last, _save, _back, _up, _down = (w for w in window.scene.widgets if w.area)
        assert not isinstance(last, Note), last.label
        window.post(pygame.MOUSEWHEEL, y=-1)


def test_without_a_reserve_its_options_wait_and_one_that_needs_it_is_refused(window):
    edit(window)
    window.pick("Who starts", "The higher card")
    window.pick("Cards in the reserve", "0")
    starts = window.reach("Who starts")
    assert (starts.enabled, starts.describe()) == (False, "Who starts: A cut decides")
    assert "needs a reserve" in starts.hint
    window.click(window.reach("An old waste card").cells[-1].center)
    assert "These do not go together" in window.text
    window.push("Back")
    assert window.widget("An old waste card").describe().endswith("Goes to a foundation")
    window.pick("Cards in the reserve", "1")
    assert window.reach("Who starts").describe() == "Who starts: The higher card"


@pytest.mark.parametrize("name", ["home", "French Rules"])
def test_a_known_name_is_refused(window, name):
    edit(window)
    window.type(name)
    window.push("Save")
    assert "Choose another name" in window.text
    assert window.store.family_rules.all() == []


@pytest.fixture
def cousin(open_window, tmp_path, clipboard):
    """Another household, to which Mamie's rules have been sent."""
    window = open_window()
    window.store.family_rules.save(MAMIE)
    push(window, "Play the computer", "All rule sets", MAMIE.name, "Send to a cousin")
    assert "The rules are copied" in window.text
    return open_window(home=tmp_path / "cousin")


def test_rules_that_were_sent_are_pasted_in_the_menu_seen_and_kept(cousin):
    cousin.key("v", pygame.KMOD_CTRL)
    assert "Loading is compulsory: Yes" in cousin.text
    assert cousin.store.family_rules.all() == []
    cousin.push("Keep these rules")
    assert isinstance(cousin.scene, Menu)
    assert cousin.app.store.setups.usual().rules == MAMIE
    assert cousin.text.count(MAMIE.name) == 2, "in the notice, and on Quick Play"
    cousin.key("v", pygame.KMOD_CTRL)
    assert "You have these already" in cousin.text
    cousin.push("Keep these rules")
    assert cousin.store.family_rules.all() == [MAMIE]


@pytest.mark.parametrize("insists", [False, True])
def test_a_name_clash_loses_nothing(cousin, insists):
    own = replace(HOME, name=MAMIE.name, houses=5)
    cousin.store.family_rules.save(own)
    push(cousin, "Play the computer", "All rule sets", "Paste a cousin’s rules")
    assert "You already have rules called" in cousin.text
    if insists:
        cousin.push("Name")
        cousin.type(MAMIE.name)
    push(cousin, "Keep these rules", *["Keep both"] * insists, "Deal")
    theirs = replace(MAMIE, name=f"{MAMIE.name} 2")
    assert (cousin.store.family_rules.all(), cousin.game.setup.rules) == ([own, theirs], theirs)


def test_a_text_cut_short_is_refused_with_the_reason(cousin, clipboard):
    clipboard.append(clipboard[-1][:-10])
    cousin.key("v", pygame.KMOD_CTRL)
    assert "The rules are cut short" in cousin.text
