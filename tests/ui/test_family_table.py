"""The rules that families add, as they look and play at the table."""

from dataclasses import replace

import pytest

from crapette.engine import RULE_SETS, TURN, Hand, Kind, Pile
from crapette.engine.shuffle import deal
from crapette.play.game import Game
from crapette.play.setup import Setup
from crapette.ui.game.local import LocalSource
from crapette.ui.table.open_reserve import tabs
from crapette.ui.table.scene import TableScene
from crapette.ui.text import naming, narration
from tests.positions import build
from tests.ui.driver import EASY, HARD, QUICK, TWO_PEOPLE, Player, pile

HOME, STREIT = RULE_SETS["home"], RULE_SETS["streit"]
OPEN = replace(HOME, name="Ours", open_reserve=True)
# The rule, a table where it is owed, the proof, what the prompt asks for, and the ruling.
DUTIES = {
    "dig": (
        {"dig": 1},
        {"H1": "AH 8S", "H2": "9D"},
        ["H1-H2", "H1-F"],
        "uncover",
        "had to be uncovered",
    ),
    "load": (
        {"must_load": True},
        {"H1": "5H", "W2": "6H"},
        ["H1-W2"],
        "Ann should",
        "had to be loaded",
    ),
    "reserve": (
        {"must_play_reserve": True},
        {"R1": "KD 8S", "H2": "9D"},
        ["R1-H2"],
        "Ann’s reserve",
        "had to be played from the reserve",
    ),
    "fill": ({"must_fill": True}, {"H1": ""}, ["R1-H1"], "left empty", "could have filled"),
}


def ours(**changes):
    return replace(HOME, name="Ours", **changes)


@pytest.mark.usefixtures("unpainted")
@pytest.mark.parametrize("rules", ["french", "streit"])
def test_a_whole_hand_by_mouse(open_window, rules):
    window = open_window(**QUICK)
    window.sit(rules=RULE_SETS[rules], players=(Player(), EASY))
    window.play_well()
    window.until(lambda: window.scene is not window.table)
    assert window.hand.result
    window.assert_settled()


@pytest.mark.parametrize("duty", DUTIES)
def test_a_person_proves_a_touch_on_each_duty(window, duty):
    rule, piles, proof, asked, ruling = DUTIES[duty]
    position = build(ours(**rule), **piles)
    window.sit(position, players=TWO_PEOPLE)
    window.play("turn")
    window.key("p")
    window.settle()
    assert asked in window.table.view.prompt
    assert window.table.view.flagged == ()
    window.play(*proof)
    assert ruling in window.text
    window.await_person()
    assert window.hand.position == position._replace(mover=1)


@pytest.mark.parametrize("duty", DUTIES)
def test_the_computer_points_at_the_card_that_was_owed(window, duty):
    rule, piles, proof, _asked, ruling = DUTIES[duty]
    window.sit(build(ours(**rule), **piles), players=(Player(), HARD))
    window.play("turn")
    window.read("calls Touch!")
    assert len(window.table.view.flagged) == 1
    window.read(ruling)
    assert window.log == ["turn", "touch 2", *proof]


def test_only_the_owed_card_is_shown_as_required(open_window):
    window = open_window(show_required=True)
    window.sit(build(ours(dig=1), H1="AH 8S", H2="9D", H3="4C", H4="5H"), players=TWO_PEOPLE)
    assert [str(card)[:2] for card in window.table.view.flagged] == ["AH"]


def test_a_proof_by_loading_is_not_told_as_a_load(window):
    position = build(ours(must_load=True), to_move=2, H1="5H", W1="6H")
    setup = Setup(rules=position.rules, players=(Player(), EASY), slips=True)
    game = Game(setup, hand=Hand(position, setup.options))
    # Of its own accord a computer overlooks only foundation plays.
    game.push(TURN)
    window.app.go_home(then=TableScene(window.app, LocalSource(window.app, game)))
    window.push("Touch!")
    window.settle()
    window.click("R1")
    assert "with the cards of the player you caught" in window.text
    window.play("H1-W1")
    assert "Well spotted! Nico missed the 5 of hearts." in window.text
    assert "loads" not in window.text


def test_either_of_two_open_duties_proves_it(window):
    rules = ours(must_load=True, must_play_reserve=True)
    window.sit(build(rules, H1="5H", W2="6H", R1="KD 8S", H2="9D"), players=TWO_PEOPLE)
    window.play("turn")
    window.key("p")
    assert "Prove it: load a card, or play the reserve." in window.text


def test_under_french_rules_the_skip_stands_and_the_table_says_so(window):
    window.sit(build("french", H1="KC AH", H2="8S", R1="KD 7H"), players=TWO_PEOPLE)
    window.play("R1-H2")
    window.key("p")
    window.settle()
    window.play("H1-F")
    window.read("nothing is taken back")
    window.settle()
    assert (window.top("H1"), window.top("H2"), window.game.actor) == ("AH", "7H", 1)
    window.assert_settled()


def test_keys_and_speech_know_of_no_reserve(window):
    window.sit(rules=STREIT, players=TWO_PEOPLE)
    window.key("down")
    assert window.table.cursor.pile == Pile(Kind.WASTE, window.game.actor)
    for key in ["up"] * 4 + ["right"] * 7 + ["up"] * 4 + ["left"] * 7:
        window.key(key)
        assert window.table.cursor.pile.kind is not Kind.RESERVE
    assert "Reserve" not in window.text + narration.table(window.game.setup, window.hand.position)


def test_an_open_reserve_can_be_read_by_eye_mouse_keys_and_ear(window):
    window.sit(rules=OPEN, players=TWO_PEOPLE)
    setup, position = window.game.setup, window.hand.position
    assert [len(tabs(window.table.board, seat)) for seat in (0, 1)] == [13, 13]
    said = narration.contents(setup, position, pile("R2"))
    assert "; ".join(map(naming.card_name, reversed(position.reserves[1]))) in said
    window.click(tabs(window.table.board, 1)[5].center)
    assert window.scene.cards == position.reserves[1]
    window.key("escape")
    window.key("up")
    window.key("z")
    assert window.scene.cards == position.reserves[position.mover]


def test_a_row_that_cannot_hold_the_reserve_counts_the_rest(window):
    window.sit(rules=OPEN, players=(*TWO_PEOPLE, EASY))
    shown = len(tabs(window.table.board, 0)) - 1
    assert shown >= 7
    assert f"+{15 - shown}" in window.text


def test_a_closed_reserve_is_not_spelled_out(window):
    window.sit(rules=HOME, players=TWO_PEOPLE)
    assert not window.table.board.layout.reserve_rows
    assert narration.contents(window.game.setup, window.hand.position, pile("R2")).count(";") == 1


@pytest.mark.parametrize(
    ("rules", "tie", "why"),
    [
        ("home", False, "The lowest reserve card goes first."),
        ("french", False, "The highest reserve card goes first."),
        ("french", True, "so the houses decide."),
        ("modern", True, "so the suit decides."),
        ("streit", False, "The cards were cut for the first turn."),
    ],
)
def test_the_deal_says_who_starts_and_why(window, rules, tie, why):
    def fits(seed):
        tops = [card for cards in deal(RULE_SETS[rules], 2, seed).reserves for card in cards[-1:]]
        return not tops or (tops[0].suit != tops[1].suit and (tops[0].rank == tops[1].rank) == tie)

    seed = next(filter(fits, map(str, range(999))))
    window.sit(seed=seed, rules=RULE_SETS[rules], players=TWO_PEOPLE)
    said = f"{why} {TWO_PEOPLE[window.game.actor].name} starts."
    assert said in window.text
    assert said in window.table.spoken()
