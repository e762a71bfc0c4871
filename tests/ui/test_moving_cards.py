"""Dragging, clicking and runs, and what the table says when it refuses."""

import pygame
import pytest
from pygame import Rect

from crapette.engine import Reason, Refusal, Suit
from crapette.engine.duties import DUTIES
from crapette.ui.text.refusal_words import why_not
from tests.positions import build
from tests.ui.driver import TWO_PEOPLE, pile

pytestmark = pytest.mark.usefixtures("unpainted")

SEVEN = build(R1="KC 7H", H1="8S", H2="8C", H3="5D")


def card_on_screen(window, name):
    board = window.table.board
    return Rect(board.sprites[window.hand.position.cards(pile(name))[-1]].at, board.layout.card)


def test_a_dragged_card_follows_the_pointer_and_lands(window):
    window.sit(SEVEN)
    window.press("R1")
    for point in [(300, 200), (700, 420)]:
        window.move(point)
        assert card_on_screen(window, "R1").center == point
    assert window.log == []
    window.release("H1")
    assert window.log == ["R1-H1"]
    assert window.table.board.moving, "the next reserve card is seen to turn up"
    window.settle()
    window.assert_settled()
    assert "Reserve 1\n" in window.text


@pytest.mark.parametrize(
    ("upper", "lower", "share", "lands"),
    [("H1", "H2", 0.4, "H1"), ("H1", "H2", 0.6, "H2"), ("H2", "H3", 0.75, "H2")],
)
def test_a_drop_goes_to_the_legal_pile_it_overlaps_most(window, upper, lower, share, lands):
    window.sit(SEVEN)
    (x, top), (_, bottom) = window.at(upper), window.at(lower)
    window.drag("R1", (x, round(top + share * (bottom - top))))
    assert window.log == [f"R1-{lands}"]


def test_a_bad_drop_glides_back_with_its_reason(window):
    window.sit(SEVEN)
    window.drag("R1", "H3")
    assert "A house needs a black 4 here." in window.text
    assert window.at("R1")[0] < card_on_screen(window, "R1").centerx < window.at("H3")[0]
    window.settle()
    window.assert_settled()
    assert window.log == []


def test_putting_the_turned_card_back_does_not_end_the_turn(window):
    window.sit(SEVEN)
    window.click("hand1")
    window.settle()
    window.press("W1")
    window.move("H3")
    window.release("W1")
    window.click("W1")
    window.wait(1)
    window.click("W1")
    assert window.log == ["turn"]
    window.key("e")
    assert window.log == ["turn", "end"]


def test_click_then_click(window):
    window.sit(SEVEN)
    window.click("R1")
    assert "Now choose where it goes." in window.text
    window.click("H2")
    assert window.log == ["R1-H2"]


def test_a_selected_card_does_not_stop_another_from_being_dragged(window):
    window.sit(SEVEN)
    window.click("H3")
    window.wait(1)
    window.drag("R1", "H1")
    assert window.log == ["R1-H1"]


def test_a_double_click_plays_one_card_to_a_foundation(window):
    window.sit(build(H1="9C 2H AH"), players=TWO_PEOPLE)
    at = window.at("H1")
    for _ in range(2):
        window.click(at)
    assert window.log == ["H1-F"]


def test_a_double_click_on_the_hand_turns_one_card_quietly(window):
    window.sit(SEVEN)
    window.click("hand1")
    window.click("hand1")
    assert window.log == ["turn"]
    assert "end your turn first" not in window.text


def test_an_empty_hand_is_clicked_to_turn_the_waste_over(window):
    window.sit(build(hand1="", W1="5C 9D"))
    window.click("hand1")
    window.settle()
    assert window.top("W1") == "5C"
    window.assert_settled()


INTERRUPTIONS = {
    "focus loss": lambda window: window.post(pygame.WINDOWFOCUSLOST),
    "escape": lambda window: window.key("escape"),
    "right click": lambda window: window.press("H1", button=3),
    "resize": lambda window: window.resize((1100, 640)),
    "release outside": lambda window: window.release((-5, 300)),
    "release unseen": lambda window: window.post(
        pygame.MOUSEMOTION, pos=window.pointer, rel=(0, 0), buttons=(0, 0, 0)
    ),
}


@pytest.mark.parametrize("interrupt", INTERRUPTIONS.values(), ids=INTERRUPTIONS)
def test_an_interrupted_drag_moves_nothing(window, interrupt):
    window.sit(SEVEN)
    window.press("R1")
    window.move("H1")
    interrupt(window)
    window.release("H1")
    window.settle()
    assert window.scene is window.table
    assert window.log == []
    window.assert_settled()


@pytest.mark.parametrize("twin", ["F3", "F7"])
def test_an_ace_stays_on_the_twin_foundation_it_was_put_on(window, twin):
    window.sit(build(H1="9C 2H AH"), players=TWO_PEOPLE)
    aimed = window.at(twin)
    for _ in range(2):
        card = window.hand.position.cards(pile("H1"))[-1]
        window.drag("H1", aimed)
        window.settle()
        board = window.table.board
        assert Rect(board.sprites[card].at, board.layout.card).center == aimed


RUN = {"H1": "KD 8S 7H 6C", "H2": "9D"}
REFUSALS = [
    ({"R1": "5C", "H1": "8S"}, "R1 H1", "A house needs a red 7 here."),
    ({"rules": "zank", "R1": "5C", "H1": "QS"}, "R1 H1", "needs the Jack of spades here."),
    ({"rules": "modern", "R1": "5C", "H5": "AS"}, "R1 H5", "Nothing goes on an Ace"),
    ({"rules": "modern", "F": "AHa", "R1": "2Hb"}, "R1 F3", "That Ace is from the other pack."),
    ({"rules": "modern", "F": "2Ha", "R1": "3Hb"}, "R1 F3", "takes only the dot pack."),
    ({"R1": "5C"}, "R1 F3", "This foundation needs the Ace of hearts."),
    ({"F": "KS", "R1": "5C"}, "R1 F4", "This foundation is complete."),
    ({"R1": "5C"}, "R1 R1", "No foundation takes this card yet."),
    ({"F": "AH"}, "F3 H1", "A card never leaves a foundation."),
    ({"R1": "5C", "R2": "9C"}, "R1 R2", "the 8 of clubs or the 10 of clubs."),
    ({"R1": "5C", "R2": "KC"}, "R1 R2", "you need the Queen of clubs."),
    ({}, "R1 W2", "An empty pile cannot be loaded."),
    ({}, "R1 W1", "your own reserve or waste"),
    ({}, "R1 hand2", "No card goes on a hand."),
    ({}, "R2 H1", "That pile is your opponent’s."),
    ({}, "W1 H1", "There is no card to pick up here."),
    ({"rules": "modern"}, "H5 H1", "take only from your own"),
    ({"W1": "5C"}, "W1 H1", "Only the card you have just turned"),
    ({"rules": "modern", "W1": "5C"}, "W1 H1", "may go only to a foundation"),
    ({"rules": "boussac"}, "R1 R2", "you may load only a waste"),
    ({"rules": "boussac", "H2": ""}, "H1 H2", "takes only your reserve’s card"),
    ({"H1": ""}, "turn", "Fill your empty house first."),
    ({"W1": "5C", "turned": True}, "turn", "end your turn first"),
    ({"hand1": ""}, "turn", "You have no card left to turn."),
    ({}, "end", "Turn a card from your hand before"),
]


@pytest.mark.parametrize(("piles", "attempt", "sentence"), REFUSALS, ids=[r[2] for r in REFUSALS])
def test_a_refusal_is_explained(window, piles, attempt, sentence):
    window.sit(build(**piles))
    source, _, target = attempt.partition(" ")
    if not target:
        window.key({"turn": "space", "end": "e"}[attempt])
    elif source == target:
        window.click(source)
        window.click(source)
    else:
        window.drag(source, target)
    assert sentence in window.text
    assert all(fitted.whole for _, fitted in window.app.pen.written)
    assert window.log == []


def test_every_reason_a_player_can_meet_has_its_own_sentence():
    out_of_reach = {Reason.NO_SUCH_PILE, Reason.NO_SUCH_SEAT, Reason.SAME_PILE, Reason.NO_PROOF}
    card = SEVEN.houses[0][0]
    reasons = set(Reason) - out_of_reach - {Reason.FOUNDATION_FIRST, Reason.PLAY_OWED}
    sentences = {why_not(Refusal(reason, (7,), (Suit(0),), card)) for reason in reasons}
    sentences |= {why_not(Refusal(Reason.PLAY_OWED, duty=duty)) for duty in DUTIES}
    assert len(sentences - {why_not(Refusal(Reason.NO_SUCH_PILE))}) == len(reasons) + len(DUTIES)


def drag_run(window, length, target="H2"):
    start, held = window.at("H1", length), window.table.board.card_area(pile("H1"), length)
    x, y = window.at(target)
    window.drag(start, (x + start[0] - held.centerx, y))
    window.await_person()


def test_a_run_goes_through_free_houses_one_card_at_a_time(window):
    window.sit(build(**RUN, H3="", H4=""))
    drag_run(window, 3)
    assert window.log == ["H1-H3", "H1-H4", "H1-H2", "H4-H2", "H3-H2"]
    window.settle()
    window.assert_settled()


@pytest.mark.parametrize(
    ("length", "sentence"), [(3, "not enough free houses"), (4, "One card moves at a time")]
)
def test_a_run_that_cannot_move_stays_whole(window, length, sentence):
    window.sit(build(**RUN, H3=""))
    drag_run(window, length)
    assert sentence in window.text
    assert window.log == []


def test_a_run_stops_when_a_foundation_play_comes_up(window):
    window.sit(build(**RUN, H3="", H4="", F="6H"))
    drag_run(window, 3)
    assert window.log == ["H1-H3"]
    assert "The run stops here" in window.text
    assert not window.hand.state.turn.skips
