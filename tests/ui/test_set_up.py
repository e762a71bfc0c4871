"""The set-up screens, names, and the family's own rules."""

import random
from dataclasses import replace

import pytest

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Building
from crapette.play.game import Game
from crapette.play.setup import Setup
from tests.positions import build
from tests.ui.driver import EASY, HARD, TWO_PEOPLE, Player

pytestmark = pytest.mark.usefixtures("unpainted")

FAMILY = "Our Family’s Rules"


def test_the_last_choice_is_remembered_and_quick_play_deals_one_hand_of_it(open_window):
    choices = {"Rules": "Home rules", "Play to": "150 points", "Opponent": "Nico\nEasy"}
    choices |= {"Time to prove a Touch": "30 seconds", "Who starts": "Each in turn"}
    choices |= {"Players": "Three", "Third player": "Bruno\nHard"}
    choices |= {"Lose Next Turn": "On", "Computer slips": "On"}
    window = open_window()
    window.push("Play the computer")
    for label, value in choices.items():
        window.pick(label, value)
    window.push("Deal")
    chosen = Setup(
        rules=replace(RULE_SETS["home"], houses=3),
        players=(Player(), EASY, HARD),
        target=150,
        alternate=True,
        proof_seconds=30,
        lose_next_turn=True,
        slips=True,
    )
    assert window.game.setup == chosen
    window = open_window()
    window.push("Play the computer")
    for label, value in choices.items():
        assert window.widget(label).describe() == f"{label}: {value}"
    window.push("Back")
    window.push("Quick Play")
    assert window.game.setup == chosen.single_hand()


def test_three_who_share_houses_start_from_three_each_and_are_told_why(window):
    window.push("Play the computer")
    window.pick("Players", "Three")
    assert window.scene.setup.rules == RULE_SETS["modern"]
    window.pick("Rules", "French rules")
    assert "only about three turns each" in window.reach("Houses each").hint
    assert window.scene.setup.rules.houses == 3
    window.pick("Players", "Two")
    assert window.scene.setup.rules == RULE_SETS["french"]
    window.pick("Players", "Three")
    window.push("Deal")
    assert len(window.hand.position.houses) == 9
    assert "French rules" in window.text
    window.app.go_home()
    window.push("Play the computer")
    window.pick("Houses each", "4")
    window.push("Deal")
    assert window.game.setup.rules == RULE_SETS["french"]


def test_a_match_of_several_hands(window):
    window.push("Play the computer")
    window.pick("Length", "Several hands")
    window.pick("Hands", "5 hands")
    window.pick("Rules", "Home rules")
    window.push("Deal")
    assert (window.game.setup.hands, window.game.setup.target) == (5, 0)


def test_a_friend_who_has_played_is_picked_by_picture_and_never_sits_twice(window):
    window.app.switch_profile(window.store.people.add("Ann"))
    window.push("Play with a friend")
    window.push("Name of player 2")
    window.type("Bob")
    window.push("Deal")
    assert window.game.setup.players == TWO_PEOPLE
    window.app.go_home()
    window.app.switch_profile(window.store.people.named("Bob"))
    window.push("Play with a friend")
    assert [name for _, name in window.widget("Opponent").options] == ["Ann", "Somebody else"]
    window.push("Deal")
    assert window.game.setup.players == TWO_PEOPLE[::-1]


@pytest.mark.parametrize(
    ("rules", "origin"), [("Zank-Patience", "Breslau, 1884"), ("Boussac’s rules", "Paris, 1896")]
)
def test_old_rules_say_where_they_come_from_and_seat_two(window, rules, origin):
    window.push("Play the computer")
    window.pick("Players", "Three")
    window.pick("Rules", rules)
    assert origin in window.text
    window.push("Deal")
    assert window.hand.position.players == 2


def test_home_rules_are_played_to_300(window):
    window.push("Play the computer")
    window.pick("Rules", "Home rules")
    window.push("Deal")
    assert "to 300" in window.text


@pytest.mark.parametrize("name", ["Zoé Жанна", "{0} {name} }{", 'O\'Neil "%s" \\n', "W" * 20])
def test_a_name_is_only_text(open_window, name):
    window = open_window()
    window.push("Play with a friend")
    window.push("Name of player 1")
    window.type(name)
    window.push("Deal")
    window = open_window()
    window.push("Continue")
    assert name in window.text.splitlines()
    window.sit(build(H1="KC AH"), players=window.game.setup.players)
    window.play("turn")
    window.key("p")
    window.play("H1-F")
    window.read(f"{name} missed")
    window.key("escape")
    window.push("Player 2 resigns")
    window.push("Resign")
    window.read(f"{name} wins the hand")


def save_rules(window, name, **rows):
    window.push("All rule sets")
    window.push(FAMILY)
    window.push("Name")
    window.type(name)
    for label, value in rows.items():
        window.pick(label, value)
    window.push("Save")


def test_family_rules_are_saved_and_dealt(open_window):
    window = open_window()
    window.push("Play the computer")
    rows = {"Houses each": "6", "Cards in the reserve": "15"}
    save_rules(window, "Mémé’s {0}", **rows, **{"Houses build down": "In the same suit"})
    window = open_window()
    window.push("Play the computer")
    window.pick("Rules", "Mémé’s {0}")
    window.push("Deal")
    rules = window.hand.position.rules
    assert (rules.houses, rules.reserve_size, rules.building) == (6, 15, Building.SAME_SUIT)
    assert "Mémé’s {0}" in window.text


def test_family_rules_are_replaced_and_deleted_only_after_a_question(window):
    window.push("Play the computer")
    save_rules(window, "Ours", **{"Houses each": "5"})
    window.pick("Rules", "Home rules")
    save_rules(window, "Ours", **{"Houses each": "6"})
    window.push("Cancel")
    assert [rules.houses for rules in window.store.family_rules.all()] == [5]
    window.push("Save")
    window.push("Replace")
    assert [rules.houses for rules in window.store.family_rules.all()] == [6]
    window.push("All rule sets")
    window.push(FAMILY)
    window.push("Delete")
    assert window.store.family_rules.all()
    window.push("Delete")
    assert window.store.family_rules.all() == []
    window.push("Back")
    assert "Ours" not in [name for _, name in window.widget("Rules").options]


@pytest.mark.parametrize("seed", range(8))
def test_whatever_the_editor_offers_deals_lays_out_and_ends(window, seed):
    chance = random.Random(seed)
    window.push("Play the computer")
    window.push("All rule sets")
    window.push(FAMILY)
    window.push("More options")
    editor = window.scene
    for row in editor.widgets:
        if hasattr(row, "options"):
            last = len(row.options) - 1
            row.choose(chance.choice([0, last, chance.randint(0, last)]))
            if window.scene is not editor:
                window.push("Back")
    window.push("Save")
    if window.reach("Players").enabled:
        window.pick("Players", chance.choice(["Two", "Three"]))
    window.push("Deal")
    window.until(lambda: not window.table.board.moving, frame=0.25)
    window.assert_settled()
    hand = Game(window.game.setup).hand
    while not hand.result:
        assert len(hand.log) < 20_000
        hand.push(choose(hand.view(), Level.EASY))
