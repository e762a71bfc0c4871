"""The computer waits to start, and plays at a pace that the player sets at the table."""

import pytest

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Hand
from crapette.play.game import Game
from crapette.play.setup import Setup
from crapette.ui.app import routes
from crapette.ui.table.source import Command
from tests.play.test_aids import KINGS
from tests.positions import build

pytestmark = pytest.mark.usefixtures("unpainted")


def deal_to_the_computer(window):
    seeds = (f"start {number}" for number in range(20))
    seed = next(seed for seed in seeds if Hand.deal("modern", seed).position.mover == 1)
    window.app.go(routes.Table(Game(Setup(), seed)))
    window.wait(10, frame=0.25)


@pytest.mark.parametrize("how", ["table", "button", "space", "return", "x", "e"])
def test_a_computer_that_starts_waits_for_a_click_or_a_key(window, how):
    deal_to_the_computer(window)
    assert window.log == [] and "Clara waits for you" in window.text
    clicks = {"table": lambda: window.click("H1"), "button": lambda: window.push("Start")}
    clicks.get(how, lambda: window.key(how))()
    window.until(lambda: window.table.view.my_move)
    assert window.log[-1] == "end"


def test_looking_round_the_deal_does_not_start_it(window):
    deal_to_the_computer(window)
    for key in ("left", "down", "s", "left alt", "-"):
        window.key(key)
    window.wait(3)
    assert window.log == []


def test_it_waits_after_continue_too(open_window):
    deal_to_the_computer(open_window())
    window = open_window()
    window.push("Continue")
    window.wait(5, frame=0.25)
    assert window.log == [] and window.widget("Start")


def test_one_control_sets_the_speed_by_mouse_and_by_keys(open_window):
    window = open_window()
    window.sit(seed="flow")
    area, seen = window.widget("Speed").area, []
    for end in (area.midleft, area.midleft, area.midleft, (area.right - 2, area.centery)):
        window.click(end)
        seen.append(window.app.settings.speed)
    for key in "=+-vv":
        window.key(key)
        seen.append(window.app.settings.speed)
    assert " ".join(seen) == "slow step step slow normal fast normal fast fastest"
    window.key("v")
    assert "waits for you after each thing" in window.text
    assert open_window().app.settings.speed == "step"


def next_wait(window):
    def stands():
        return Command.GO_ON in window.table.view.offers or window.table.view.my_move

    window.until(stands)
    return window.table.view.prompt


def test_step_mode_names_each_job_and_waits_after_it(open_window):
    window = open_window(speed="step")
    piles = {"H1": "KC 2H AH", "H2": "8H", "H3": "9C", "R2": "JD JS", "hand2": "3D 3S"}
    window.sit(build(to_move=2, **KINGS | piles))
    said = []
    while not window.table.view.my_move:
        said.append(next_wait(window))
        done = window.log
        window.wait(3, frame=0.25)
        assert window.log == done
        window.key("space") if len(said) % 2 else window.click("H5")
    assert said[:3] == [
        "Clara plays 2 cards to the foundations.",
        "Clara frees a house.",
        "Clara plays the Jack of spades from the reserve.",
    ]


def test_a_whole_hand_in_steps_is_the_same_hand_and_far_fewer_steps_than_moves(open_window):
    window, steps = open_window(speed="step", reduced_motion=True), 0
    window.sit(seed="steps", rules=RULE_SETS["home"])
    while not window.hand.result:
        window.until(lambda: not window.table.view.busy or window.hand.result, frame=0.25)
        if Command.GO_ON in window.table.view.offers:
            steps += 1
            window.push("Next")
        elif window.table.view.my_move:
            window.table.request(choose(window.hand.view(), Level.MEDIUM))
    again = Hand.deal("home", "steps")
    for action in window.hand.log:
        assert action == choose(again.view(), Level.MEDIUM)
        again.push(action)
    theirs = sum(one.before.position.mover for one in window.hand.played)
    assert theirs / 8 < steps < theirs / 2


def test_turning_card_after_card_that_fits_is_one_step(open_window):
    window = open_window(speed="step")
    window.sit(build(to_move=2, **KINGS, hand2="3D 3S AS QS QH", R2="9C"))
    assert next_wait(window) == "Clara finds a place for 3 cards."
