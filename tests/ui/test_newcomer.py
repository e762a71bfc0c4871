"""What somebody new starts with: their language's rules, slips to call, and easier reading."""

import pytest

from crapette.ai import Level
from crapette.engine import RULE_SETS
from crapette.play.lengths import hand_length
from crapette.storage.settings import Settings
from crapette.ui.game.styles import aids_of
from crapette.ui.home.first_run import welcome
from crapette.ui.text import i18n, naming
from crapette.ui.text.i18n import _

pytestmark = pytest.mark.usefixtures("unpainted")


@pytest.fixture
def first(open_window):
    window = open_window(tutorial_offered=False, auto_end=Settings().auto_end)
    welcome(window.app)
    window.step()
    yield window
    i18n.use("en")


def speak(window, language):
    row = window.widget(_("Language"))
    window.click(row.cells[[name for _code, name in row.options].index(language)].center)


def to_the_rules(window):
    window.push(_("Next"))
    window.push(_("Next"))


def touch_terms(setup):
    return setup.slips, setup.lose_next_turn


@pytest.mark.parametrize("skips", [False, True])
@pytest.mark.parametrize(
    ("language", "rules"),
    [("English", "modern"), ("Français", "french"), ("Deutsch", "home"), ("Português", "home")],
)
def test_the_language_chooses_the_rules_and_they_the_slips(first, language, rules, skips):
    speak(first, language)
    if skips:
        first.push(_("Skip the questions"))
        first.push(_("Quick Play"))
    else:
        to_the_rules(first)
        first.push(_("Play"))
    assert first.game.setup.rules == RULE_SETS[rules]
    assert touch_terms(first.game.setup) == (rules != "modern",) * 2
    assert aids_of(first.app.settings) == aids_of(Settings())


def test_rules_that_were_picked_outlast_a_change_of_language(first):
    to_the_rules(first)
    first.pick("Rules", "Zank-Patience")
    first.push("Back")
    first.push("Back")
    speak(first, "Français")
    first.push(_("Skip the questions"))
    assert first.app.store.setups.usual().rules == RULE_SETS["zank"]


def test_whoever_knows_the_game_is_offered_the_lesson_in_their_rules(first):
    to_the_rules(first)
    first.pick("Rules", "Streit-Patience")
    first.push("Take the lesson first")
    assert "The aim" in first.text
    assert first.hand.position.rules == RULE_SETS["streit"]


def test_somebody_new_to_it_learns_the_rules_of_their_language(first):
    speak(first, "Deutsch")
    to_the_rules(first)
    first.pick(_("Rules"), _("I am new to it"))
    first.push(_("Learn to play"))
    assert first.hand.position.rules == RULE_SETS["home"]
    assert first.store.setups.usual().players[1].level is Level.BEGINNER


def test_large_text_offers_large_indexes_and_a_slower_pace(first):
    def offer():
        return first.app.settings.large_index, first.app.settings.speed

    assert "A slower pace" not in first.text
    first.pick("Text size", "Large")
    assert offer() == (True, "slow")
    first.pick("A slower pace", "Off")
    first.pick("Text size", "Largest")
    assert offer() == (True, "normal")
    first.pick("Text size", "Normal")
    assert offer() == (False, "normal")


def test_a_person_who_is_added_starts_as_somebody_new_does(open_window):
    window = open_window(language="de")
    window.app.switch_profile(window.store.people.add("Ann"))
    window.app.change_settings(auto_end=False)
    window.push("Ann")
    window.push(_("Add a person"))
    window.type("Oma")
    window.pick(_("Text size"), _("Largest"))
    window.pick(_("A slower pace"), _("Off"))
    window.push(_("Save"))
    i18n.use("en")
    settings, usual = window.app.settings, window.app.store.setups.usual()
    assert (settings.large_index, settings.speed, settings.auto_end) == (True, "normal", True)
    assert (usual.rules, touch_terms(usual)) == (RULE_SETS["home"], (True, True))


def test_slips_follow_the_rules_and_the_opponent_until_they_are_set(window):
    window.push("Play the computer")
    for label, value, on in [
        ("Rules", "Home rules", True),
        ("Opponent", "Bruno\nHard", False),
        ("Opponent", "Nico\nEasy", True),
        ("Rules", "Modern rules", False),
        ("Computer slips", "On", True),
        ("Rules", "Home rules", True),
        ("Opponent", "Bruno\nHard", True),
    ]:
        window.pick(label, value)
        assert touch_terms(window.scene.setup) == (on, on), (label, value)


def test_slips_that_were_switched_off_stay_off(window):
    window.push("Play the computer")
    window.pick("Rules", "Home rules")
    window.pick("Computer slips", "Off")
    window.push("Back")
    window.push("Play the computer")
    window.pick("Rules", "French rules")
    assert not window.scene.setup.slips


def test_a_game_with_a_friend_neither_takes_nor_changes_the_terms_of_slips(window):
    window.push("Play the computer")
    window.pick("Rules", "Home rules")
    window.push("Back")
    window.push("Play with a friend")
    window.push("Deal")
    assert touch_terms(window.game.setup) == (False, False)
    assert touch_terms(window.app.store.setups.usual()) == (True, True)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_each_rule_set_says_what_a_hand_for_two_is_like(window, rules):
    window.push("Play the computer")
    window.pick("Rules", naming.rules_name(rules))
    assert f"A hand takes about {round(hand_length(rules).minutes)} minutes" in window.text
    assert "get" in window.text.split("minutes")[1].split("blocked")[0]
    assert "minutes" not in naming.rules_blurb(rules, 3)
