"""From the menu to the score, by mouse alone."""

import re
from concurrent.futures import Future

import pytest

from crapette.engine import RULE_SETS, RuleSet
from crapette.play.setup import Setup
from tests.positions import build
from tests.ui.driver import EASY, MASTER, MEDIUM, QUICK, Player

pytestmark = pytest.mark.usefixtures("unpainted")


def assert_sum_shown(window):
    """The sum on screen is true, and comes to the engine's score."""
    result = window.hand.result
    if result.winner is None:
        assert "Nobody scores" in window.text
        return
    assert str(result.points) in window.text.splitlines()
    if result.stalemate:
        counts = [int(count) for count in re.findall(r"^(\d+) left$", window.text, re.MULTILINE)]
        assert sum(count - counts[0] for count in counts) == result.points
        return
    terms, total = re.search(r" (\d.+) = (\d+)$", window.scene.spoken(), re.MULTILINE).groups()
    assert set(terms.split(" + ")) <= set(window.text.split())
    assert sum(map(int, terms.split(" + "))) == int(total) == result.points


def test_quick_play_to_the_result_and_again(open_window):
    window = open_window(**QUICK)
    window.push("Quick Play")
    assert window.game.setup == Setup()
    assert "Modern rules" in window.text
    assert "Clara (Medium)" in window.text
    window.play_well()
    assert_sum_shown(window)
    first = window.hand
    window.push("Play Again")
    assert window.hand.start != first.start
    assert not window.hand.result
    assert len(window.store.history.latest(9)) == 1


def test_a_hand_against_master_is_kept_under_her_name(open_window):
    window = open_window(**QUICK)
    window.push("Play the computer")
    window.pick("Opponent", "Vera\nMaster")
    window.push("Deal")
    window.play_well()
    assert_sum_shown(window)
    window = open_window(**QUICK)
    assert window.store.history.latest(1)[0].setup.players[1] == MASTER
    window.push("History")
    assert window.scene.focus.describe().startswith("Lost to Vera.")


def test_two_people_play_a_match(open_window):
    window = open_window(**QUICK)
    window.store.family_rules.save(RuleSet(name="Short", reserve_size=5, target=50))
    window.push("Play with a friend")
    window.pick("Rules", "Short")
    for number, name in enumerate(["Ann", "Bob"], start=1):
        window.push(f"Name of player {number}")
        window.type(name)
    window.push("Deal")
    totals = {"Ann": 0, "Bob": 0}
    for number in range(1, 9):
        window.play_well()
        assert_sum_shown(window)
        result = window.hand.result
        winner = list(totals)[result.winner or 0]
        totals[winner] += result.points
        assert "First to 50" in window.text
        window.push("More")
        assert "Score sheet, to 50" in window.text
        assert f"Hand {number}" in window.text or number > 4
        assert "Total\n{Ann}\n{Bob}".format(**totals) in window.text
        window.key("escape")
        if totals[winner] >= 50:
            break
        window.push("Next hand")
    assert f"{winner} wins the match" in window.text
    window.push("Main menu")
    assert "Continue" not in window.text


@pytest.mark.parametrize(
    ("rules", "opponents"), [("home", (EASY, MEDIUM)), ("zank", (EASY,)), ("boussac", (EASY,))]
)
def test_a_whole_hand(open_window, rules, opponents):
    window = open_window(**QUICK)
    window.sit(rules=RULE_SETS[rules], players=(Player(), *opponents))
    window.play_well()
    assert_sum_shown(window)
    window.assert_settled()


def test_the_deal_is_animated_and_the_table_says_what_to_do(window):
    window.push("Play with a friend")
    window.push("Deal")
    assert len(window.table.board.moving) > 20
    window.settle()
    window.assert_settled()
    assert window.text.count("Reserve 13\nWaste 0\nHand 35") == 2
    assert f"Player {window.hand.position.mover + 1}: Foundations first." in window.text


def test_the_worked_example_of_a_win(window):
    loser = {"hand2": "2C 3C 4C 5C 6C 7C 8C 9C", "W2": "2D 3D 4D", "R2": "2S 3S 4S 5S 6S"}
    window.sit(build(R1="AH", hand1="", **loser))
    window.play("R1-F")
    window.read("You win the hand!")
    window.read("10\nReserve\nYou score\n51")
    assert "30 + 8 + 3 + 10 = 51" in window.scene.spoken()


def test_the_computer_plays_to_the_foundations_in_a_cascade(window):
    window.sit(build(to_move=2, H1="9C 3H 2H AH"))
    gaps = [window.until(lambda n=n: len(window.log) > n, frame=0.02) for n in range(3)]
    assert window.log == ["H1-F"] * 3
    assert gaps[1:] == pytest.approx([0.2, 0.2], abs=0.03)
    assert "Clara is playing" in window.text


def test_the_window_goes_on_while_the_computer_thinks(window):
    window.app.thinker.think = lambda problem: Future()
    window.sit(build(to_move=2))
    window.wait(5, frame=0.25)
    window.push("Menu")
    assert "Paused" in window.text
    assert window.log == []
