"""The rules that families add, at the table."""

from dataclasses import replace

import pytest

from crapette.engine import RULE_SETS, Resign
from crapette.play.setup import Setup
from crapette.ui.text import narration
from tests.positions import build
from tests.ui.driver import TWO_PEOPLE

HOME = RULE_SETS["home"]
DUTIES = {
    "dig": (
        build("streit", R1="", R2="", H1="KD AC 4S", H3="5H"),
        ["H1-H3", "H1-F"],
        "the Ace of clubs, which had to be uncovered",
        "must be uncovered first",
    ),
    "load": (
        build(replace(HOME, name="ours", must_load=True), H1="KD 8C", R2="2D 9C"),
        ["H1-R2"],
        "the 8 of clubs, which had to be loaded",
        "must be loaded first",
    ),
    "reserve": (
        build(replace(HOME, name="ours", must_play_reserve=True), R1="3D 4C", H3="5H"),
        ["R1-H3"],
        "the 4 of clubs, which had to be played from the reserve",
        "The reserve must be played first",
    ),
}


@pytest.mark.parametrize("duty", DUTIES)
def test_a_touch_is_proved_on_each_duty(window, duty):
    position, proof, ruling, _refusal = DUTIES[duty]
    window.sit(position, players=TWO_PEOPLE)
    window.play("turn")
    window.key("p")
    window.settle()
    window.play(*proof)
    assert f"Ann missed {ruling}" in window.text
    window.await_person()
    assert window.hand.position == position.at_turn_of(1)


@pytest.mark.parametrize("duty", DUTIES)
def test_strict_play_names_the_duty_but_not_the_card(window, duty):
    position, _proof, ruling, refusal = DUTIES[duty]
    window.sit(position, players=TWO_PEOPLE, strict=True)
    window.play("turn")
    assert (window.log, refusal in window.text) == ([], True)
    assert ruling.split(",")[0] not in window.text


def test_under_french_rules_the_cards_stay_after_a_touch(window):
    window.sit(build("french", H1="KC AH", H2="8S", R1="KD 7H"), players=TWO_PEOPLE)
    window.play("R1-H2")
    window.key("p")
    window.settle()
    window.play("H1-F")
    window.read("nothing is taken back")
    window.await_person()
    window.settle()
    assert (window.top("H2"), window.top("H1"), window.hand.position.mover) == ("7H", "AH", 1)
    window.assert_settled()


def test_a_match_of_two_hands_can_be_drawn(window):
    window.sit(rules=HOME, players=TWO_PEOPLE, hands=2, alternate=True)
    first = window.hand.position.mover
    assert "hand 1 of 2" in window.text
    window.table.source.request(Resign(0))
    window.read("Most points in 2 hands")
    window.wait(1)
    window.push("Next hand")
    window.settle()
    assert window.hand.position.mover == 1 - first
    window.table.source.request(Resign(1))
    window.read("The match is drawn")


def test_speech_reads_an_open_reserve_and_passes_over_a_missing_one():
    position = build(replace(HOME, name="ours", open_reserve=True), R1="AH 4S")
    said = narration.table(Setup(rules=position.rules), position)
    assert "the 4 of spades; the Ace of hearts; 2 cards" in said
    streit = Setup(rules=RULE_SETS["streit"])
    assert "Reserve" not in narration.table(streit, streit.deal("x").position)
