"""A hand that is going nowhere ends without tedium."""

import pytest

from crapette.ai import Level, choose
from crapette.engine import Ending, Hand
from crapette.ui.table.source import Command
from tests.positions import build
from tests.ui.driver import QUICK, TWO_PEOPLE
from tests.ui.puppet import Puppet, person

pytestmark = pytest.mark.usefixtures("unpainted")

# The 8 can go back and forth for ever, and no other card can move.
HOUSES = ["9S 8H", "9C", "5C", "5S", "5C", "5S", "JC", "JS"]
STUCK = {f"H{n}": cards for n, cards in enumerate(HOUSES, start=1)}
STUCK |= {"R1": "2D", "hand1": "KC KS KC KS 2C 2S 2C", "hand2": "KH KD KH KD 2H 9D"}
LATE_ACE = {"hand1": "AH KC KS KC KS 2C 2S 2C 2S 9D"}


def block(open_window, piles=None, **setup):
    window = open_window(**QUICK)
    window.sit(build(**STUCK | (piles or {})), **setup)
    while window.log.count("end") < 12:
        assert "Blocked" not in window.text and "Run on" not in window.text
        window.play("turn", "end")
        window.await_person()
    window.step()
    return window


def run_out(window):
    window.until(lambda: not window.table.view.running_on, frame=1 / 30)


def test_the_table_says_who_leads_and_offers_two_ways_out(open_window):
    window = block(open_window, players=TWO_PEOPLE)
    for _turn in range(3):
        assert "Blocked: Ann leads by" in window.text
        tones = [window.widget(label).tone for label in ("Run on", "Count the cards")]
        assert tones == ["primary", "plain"]
        window.play("turn", "end")


def test_enter_runs_on_to_the_end_and_says_so(open_window):
    window = block(open_window)
    window.key("return")
    run_out(window)
    assert "Nobody could get any further" in window.text
    assert window.hand.result.ending is Ending.NO_PROGRESS and not window.hand.assisted


def test_it_stops_at_progress_and_undo_goes_back_before_it(open_window):
    window = block(open_window, LATE_ACE)
    before = window.hand.position
    window.push("Run on")
    run_out(window)
    assert "After 7 turns, you could play the Ace of hearts." in window.text
    assert window.log[-1] == "W1-F" and "Blocked" not in window.text
    window.key("u")
    assert window.hand.position == before and not window.hand.assisted
    assert window.widget("Run on")


def test_a_play_made_by_hand_after_it_is_undone_first(open_window):
    window = block(open_window, LATE_ACE | {"H7": "JC 2H"})
    before = window.hand.position
    window.push("Run on")
    run_out(window)
    stopped = window.hand.position
    window.settle()
    window.play("H7-F")
    window.key("u")
    assert window.hand.position == stopped
    window.key("u")
    assert window.hand.position == before


@pytest.mark.parametrize("stop", [lambda w: w.click("H3"), lambda w: w.key("escape")])
def test_a_click_or_a_key_stops_it_but_not_the_second_half_of_a_double_click(open_window, stop):
    window = block(open_window)
    for _click in range(2):
        window.click(window.table.bars.area_of(Command.RUN_ON).center)
    assert window.widget("Stop")
    stop(window)
    assert "Stopped after" in window.text and window.scene is window.table
    window.await_person()
    stopped = window.log
    window.wait(3, frame=0.25)
    assert window.log == stopped and not window.hand.result


def test_enter_still_picks_a_card_up_once_the_cursor_is_on_the_cards(open_window):
    window = block(open_window)
    window.key("left")
    window.key("return")
    assert window.table.drag.picked and not window.table.view.running_on


def test_two_people_must_agree_to_run_on_and_to_go_back(open_window):
    window = block(open_window, LATE_ACE, players=TWO_PEOPLE)
    before = window.hand.position
    window.push("Run on")
    window.push("Play on")
    window.wait(1)
    assert window.hand.position == before
    window.push("Run on")
    window.push("We agree")
    run_out(window)
    window.key("u")
    assert window.hand.position != before
    window.push("We agree")
    assert window.hand.position == before and not window.hand.assisted


def test_two_people_agree_to_count(open_window):
    window = block(open_window, players=TWO_PEOPLE)
    window.push("Count the cards")
    assert "Ann would win, and score" in window.text
    window.push("We agree")
    assert window.hand.result.ending is Ending.AGREED and window.hand.result.winner == 0


def test_the_computer_offers_once_without_stopping_play_and_agrees_when_asked(open_window):
    window = block(open_window, {"hand1": "KC KS KC KS 2C 2S"})
    assert "Clara offers to count the cards." in window.text and window.scene is window.table
    window.wait(10, frame=0.25)
    window.play("turn", "end")
    window.await_person()
    window.wait(1, frame=0.25)
    assert "offers" not in window.text
    window.key("n")
    assert window.scene.focus.label == "Play on"
    window.push("Count the cards")
    assert window.hand.result.ending is Ending.AGREED


def test_a_computer_that_is_behind_with_cards_unseen_plays_on(open_window):
    window = block(open_window, {"hand2": "2D 9D KH KD KH KD 2H 9D"})
    window.push("Count the cards")
    assert "Clara sees a way forward" in window.text and "offers" not in window.text
    assert not window.hand.result


def blocked_deal(rules):
    for number in range(200):
        hand = Hand.deal(rules, f"blocked {number}")
        while not (hand.result or hand.state.progress.blocked):
            hand.push(choose(hand.view(), Level.EASY))
        if not hand.result:
            return hand
    raise AssertionError("no hand was blocked")


def test_the_offer_is_there_after_continue_and_undo_still_goes_back_before_run_on(open_window):
    hand, window = blocked_deal("modern"), open_window(**QUICK)
    window.sit(seed=hand.seed, players=TWO_PEOPLE)
    for action in hand.log:
        window.table.request(action)
    window = open_window()
    window.push("Continue")
    window.push("Run on")
    window.push("We agree")
    window.wait(0.2)
    window.click("H3")
    assert len(window.log) > len(hand.log) + 1
    window = open_window()
    window.push("Continue")
    window.key("u")
    if window.scene is not window.table:
        window.push("We agree")
    assert window.hand.position == hand.position


def test_online_it_plays_my_seat_alone(open_window):
    hand, window = blocked_deal("modern"), open_window(**QUICK)
    puppet, seat = Puppet(window, strict=False), hand.position.mover
    sitters = person("Ann"), person("Bob")
    puppet.deal(*sitters, seed=hand.seed, seat=seat, log=hand.log, rules="modern")
    window.push("Run on")
    while window.game.actor == seat and window.table.view.running_on:
        window.until(lambda: puppet.game.pending)
        puppet.confirm()
    window.wait(1)
    assert len(window.log) > len(hand.log) and puppet.game.pending is None
