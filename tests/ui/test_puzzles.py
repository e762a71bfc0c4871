"""Puzzles in the window, by mouse, keys and speech."""

import subprocess
import sys

import pytest

from crapette.coach.puzzles.collection import collection
from crapette.coach.puzzles.order import Series
from crapette.coach.puzzles.puzzle import Goal, Grade, Puzzle
from crapette.engine import RULE_SETS, parse_action
from crapette.play import daily
from crapette.play.setup import Setup
from crapette.ui.app import routes
from crapette.ui.puzzles.opening import open_next
from crapette.ui.puzzles.screen import PuzzlesScreen
from tests.positions import build
from tests.ui.driver import QUICK
from tests.ui.test_keyboard import enter, make
from tests.ui.test_review import lost_game

pytestmark = pytest.mark.usefixtures("unpainted")


@pytest.fixture
def window(open_window):
    window = open_window(**QUICK)
    window.push("Puzzles")
    return window


def puzzle(window):
    return window.table.source.puzzle


def solve(window):
    if puzzle(window).goal is Goal.TOUCH:
        window.push("Watch")
        window.until(lambda: "Now call Touch!" in window.text, frame=1)
        window.push("Touch!")
    for move in puzzle(window).answer:
        window.perform(move)


def sit(window, goal, position, answer):
    made = Puzzle(goal, position, tuple(map(parse_action, answer.split())), Grade.EASY, id="made")
    open_next(window.app, [made])
    window.step()


@pytest.fixture
def loading(window):
    """The 5 must leave the 7, and not for the other side's house, where the 7 would be lost."""
    position = build("modern", W2="6D", H1="7D 5S", H2="6H", H3="KC", H5="8S")
    sit(window, Goal.LOAD, position, "H1-H2 H1-W2")
    return window


@pytest.fixture
def heard(window, monkeypatch):
    said = []
    monkeypatch.setattr(window.app, "speak", lambda words, interrupt=True: said.append(words))
    return said


def test_the_main_action_leads_through_each_kind_and_progress_is_kept(open_window, window):
    assert window.scene.focus.label == "Next puzzle"
    for goal in (Goal.RESERVE, Goal.LOAD, Goal.TOUCH):
        window.push("Next puzzle")
        assert puzzle(window).goal is goal
        solve(window)
        assert "Solved. Well done!" in window.text
    window = open_window(**QUICK)
    assert (window.store.history.count(), window.store.games.unfinished()) == (0, [])
    window.push("Puzzles")
    assert window.text.count("Solved: 1 of 15") == 3
    window.push("Find the load")
    assert "Find the load  ·  Easy  ·  2 of 15" in window.text


def test_each_kind_by_keys_alone(window):
    for _kind in range(3):
        window.key("return")
        if puzzle(window).goal is Goal.TOUCH:
            window.key("return")
            window.until(lambda: "Now call Touch!" in window.text, frame=1)
            window.key("q")
        for move in puzzle(window).answer:
            make(window, move)
        assert window.scene.focus.label == "Next puzzle"
    window.key("escape")
    assert isinstance(window.scene, PuzzlesScreen)
    assert "Solved in all: 3 of" in window.text


def test_the_usual_rules_choose_the_first_series_and_a_choice_is_remembered(open_window):
    window = open_window(**QUICK)
    window.app.store.setups.remember_usual(Setup(rules=RULE_SETS["french"]))
    window.push("Puzzles")
    window.pick("Difficulty", "Hard")
    window = open_window(**QUICK)
    window.push("Puzzles")
    window.push("Empty your reserve")
    assert Series.of(puzzle(window)) == (Grade.HARD, True)
    assert "Every house is open to all" in window.text


def test_a_finished_series_leads_on_and_can_be_played_again(window):
    easy = [one.id for one in collection() if Series.of(one) == (Grade.EASY, False)]
    for solved in easy:
        window.store.puzzles.solve(solved, daily.today(), 3)
    window.app.go_home()
    window.push("Puzzles")
    window.push("Find the load")
    assert puzzle(window).id in easy
    window.push("Back")
    window.push("Next puzzle")
    assert puzzle(window).grade is Grade.MEDIUM


def test_a_dead_end_is_told_at_once_and_can_be_undone(loading, heard):
    loading.play("H1-H2", "H1-H5")
    assert "Not quite" in loading.text
    assert "Not quite" in heard[-2] + heard[-1]
    assert loading.scene.focus.label == "Try again"
    loading.key("u")
    loading.play("H1-W2")
    assert "There is no shorter way." in loading.text


def test_a_longer_way_counts_too(window):
    sit(window, Goal.RESERVE, build("home", R1="9C", H1="KS", H2="QH", H3="KC"), "H2-H1 R1-H2")
    window.play("H2-H3", "H3-H1", "R1-H2")
    assert "Moves made: 3. For the third star, do it in 2." in window.text
    assert window.store.puzzles.progress().stars == {"made": 2}
    window.push("Try again")
    solve(window)
    assert window.store.puzzles.progress().stars == {"made": 3}


def test_a_hint_costs_two_stars_until_the_next_day(loading, heard, monkeypatch):
    made, tomorrow = puzzle(loading), daily.today() + daily.DAY
    loading.key("h")
    for stars in (1, 3):
        loading.push("Back")
        open_next(loading.app, [made])
        loading.step()
        solve(loading)
        assert loading.store.puzzles.progress().stars == {"made": stars}
        assert any(f"Stars: {stars} of 3" in words for words in heard)
        monkeypatch.setattr(daily, "today", lambda: tomorrow)


def test_the_daily_puzzle_keeps_its_stars_for_the_day(open_window, window, monkeypatch):
    met = set()
    for _kind in range(3):
        assert window.widget("Daily puzzle").describe().endswith("Stars: 0 of 3")
        window.push("Daily puzzle")
        met.add(puzzle(window).goal)
        solve(window)
        window = open_window(**QUICK)
        window.push("Puzzles")
        assert window.widget("Daily puzzle").describe().endswith("Stars: 3 of 3")
        tomorrow = daily.today() + daily.DAY
        monkeypatch.setattr(daily, "today", lambda day=tomorrow: day)
        window.app.go_home()
        window.push("Puzzles")
    assert len(met) == 3
    assert "Solved in all: 3 of 285  ·  Stars: 9 of 9" in window.text


def test_a_run_moves_and_is_undone_as_one(window):
    position = build("home", R1="9C", H1="KS", H2="QH JC", H3="")
    sit(window, Goal.RESERVE, position, "R1-H3")
    window.drag(window.at("H2", 2), "H1")
    assert window.top("H1") == "JC"
    window.push("Undo")
    assert window.table.view.position == position


def test_a_hint_names_the_aim_and_then_the_move(loading, heard):
    loading.key("h")
    assert "Think about how the 7 of diamonds could be loaded." in loading.text
    assert loading.table.view.pointed is None
    loading.key("h")
    assert str(loading.table.view.pointed) == "H1-H2"
    assert "from House 1 (You) to House 2 (You)" in heard[-1]


def test_the_answer_goes_move_by_move_and_solves_nothing(loading):
    enter(loading, "Show the answer")
    assert "Move 1 of 2: the 5 of spades to a house." in loading.text
    loading.wait(5, frame=1)
    loading.key("return")
    loading.play("H1-H5")
    assert "The answer goes on with the marked move." in loading.text
    loading.play("H1-W2")
    assert "That is the answer." in loading.text
    assert not loading.store.puzzles.progress().solved
    loading.key("return")
    solve(loading)
    assert loading.store.puzzles.progress().stars == {"made": 1}


def test_no_aid_plays_and_no_card_turns(window):
    window.app.change_settings(auto_required=True, auto_turn=True, auto_end=True)
    position = build("home", H1="7D AS", W2="6D")
    sit(window, Goal.LOAD, position, "H1-F H1-W2")
    window.wait(5, frame=1)
    window.key("space")
    assert "No card is turned in a puzzle" in window.text
    assert window.table.view.position == position


def test_a_call_before_the_skip_is_too_soon_and_one_just_after_it_stands(window):
    position = build("home", to_move=2, H1="KS", H2="AD QH", R2="9C", hand2="5H")
    turn = tuple(map(parse_action, ["H2-H1", "turn", "end"]))
    made = Puzzle(Goal.TOUCH, position, (parse_action("H2-F"),), Grade.EASY, turn, "made")
    open_next(window.app, [made])
    for plays, said in ((1, "A little too soon"), (2, "Prove it")):
        window.key("a")
        window.push("Watch")
        window.until(lambda n=plays: len(window.table.source.attempt.actions) == n)
        window.push("Touch!")
        assert said in window.text
    window.play("H2-F")
    assert "Solved" in window.text


def test_an_open_puzzle_and_their_screen_are_idle(window):
    for label in ("Find the load", "Back", "Spot the Touch"):
        window.push(label)
        window.wait(2, frame=0.5)
        assert not window.step()


def test_nothing_of_them_is_loaded_at_launch():
    check = "import sys, crapette.ui.launch, crapette.ui.navigation; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", check], capture_output=True, check=True).stdout
    assert b"ui.home.menu" in loaded
    assert b"puzzles.collection" not in loaded
    assert b"ui.puzzles" not in loaded


@pytest.mark.usefixtures("reviewing_every_hand")
def test_the_mistakes_of_a_finished_hand_become_puzzles(open_window, window):
    assert not window.widget("Your own mistakes").enabled
    window.app.go(routes.Table(lost_game(150)))
    window.read("Play Again")
    window.push("Main menu")
    window.until(lambda: not window.app.reviewer.waiting)
    window.push("Puzzles")
    total = int(window.widget("Your own mistakes").detail.split()[-1])
    assert total > 1
    window.push("Your own mistakes")
    for _one in range(total):
        assert "Find a way to" in window.text
        solve(window)
        assert "You found what you missed in the game." in window.text
        window.push("Next puzzle")
    window = open_window(**QUICK)
    window.push("Puzzles")
    assert window.widget("Your own mistakes").ticked
