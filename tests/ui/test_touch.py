"""Skips, calls and proofs, as they look at the table."""

import re

import pytest

from crapette.ai import Level
from crapette.engine import FOUNDATIONS, RULE_SETS, Move, parse_action
from crapette.engine.moves import HOUSES
from crapette.play import computer_touch
from tests.positions import build
from tests.ui.driver import EASY, HARD, TWO_PEOPLE, Player

PILES = {"H1": "KC AH", "H2": "8S", "R1": "KD 7H", "H3": "5S 4D", "H4": "5C"}
ACE_WAITING = build(**PILES)
FOR_THREE = build(players=3, **PILES)


def call_on_a_skip(window, **setup):
    window.sit(ACE_WAITING, players=TWO_PEOPLE, **setup)
    window.play("R1-H2")
    window.key("p")


def test_a_skip_gives_no_sign(window):
    window.sit(ACE_WAITING, players=TWO_PEOPLE)
    window.play("R1-H2")
    assert window.log == ["R1-H2"]
    assert not re.search("Ace|skip|miss|must", window.text)
    window.wait(2, frame=0.25)
    with_skip, state = window.pixels(), window.hand.state
    window.hand.state = state._replace(turn=state.turn._replace(skips=()))
    window.move(window.pointer)
    looks_the_same = window.pixels() == with_skip
    assert looks_the_same


def test_a_call_rewinds_and_the_proof_wins_the_turn(window):
    call_on_a_skip(window)
    assert "Bob calls Touch!" in window.text
    assert "Proof: 60 s" in window.text
    assert window.table.board.moving
    window.settle()
    assert window.top("R1") == "7H"
    window.play("H3-H4", "H1-F")
    assert "Ann missed the Ace of hearts" in window.text
    window.await_person()
    window.settle()
    assert window.hand.position == ACE_WAITING._replace(mover=1)
    window.assert_settled()


def test_the_turn_is_handed_over_after_a_proof(window):
    call_on_a_skip(window)
    window.wait(2, frame=0.25)
    window.play("H1-F")
    window.read("Bob to play", limit=5)


def test_preparatory_moves_do_not_stop_the_timer(window):
    call_on_a_skip(window)
    window.read("Proof: 59 s")
    for _ in range(5):
        for play in ("H3-H4", "H4-H3"):
            window.play(play)
            window.wait(0.4)
    assert re.search("Proof: 5[45] s", window.text)


def test_a_skip_by_end_can_be_called_until_the_next_play(window):
    window.sit(build(W1="AH", turned=True), players=TWO_PEOPLE)
    window.play("end")
    assert "Bob to play" in window.text
    window.push("Touch! (P)")
    window.play("W1-F")
    window.await_person()
    assert (window.top("W1"), window.hand.position.mover) == ("AH", 1)


def test_a_skip_made_good_later_is_still_a_skip(window):
    window.sit(ACE_WAITING, players=TWO_PEOPLE)
    window.play("R1-H2", "H1-F")
    window.key("p")
    assert (window.top("H1"), window.top("R1")) == ("AH", "7H")


def test_only_the_reserve_proves_a_play_made_ahead_of_it(window):
    window.sit(build(H1="KC AH", R1="KD AS"), players=TWO_PEOPLE)
    window.play("H1-F")
    window.key("p")
    window.play("H1-F")
    assert "the card that had to go first" in window.text
    window.play("R1-F")
    assert "The reserve goes to a foundation first, so the Ace of spades had" in window.text


def test_a_proof_allows_only_card_moves(window):
    call_on_a_skip(window)
    window.click("hand1")
    assert "During a proof you can only move cards." in window.text
    window.key("e")
    assert window.log == ["R1-H2", "touch 2"]


def test_when_time_runs_out_play_resumes_where_it_was(window):
    call_on_a_skip(window, proof_seconds=15)
    window.play("H3-H4")
    assert 15 <= window.read("was not proved") <= 16.5
    assert window.hand.position == ACE_WAITING.after(parse_action("R1-H2"))


def test_a_pause_stops_the_timer_and_hides_the_table(window):
    call_on_a_skip(window, proof_seconds=15)
    window.read("Proof: 13 s")
    window.key("escape")
    paused = window.pixels()
    window.wait(60, frame=0.25)
    window.push("Back to the table")
    assert "Proof: 13 s" in window.text
    window.play("H3-H4")
    window.key("escape")
    table_hidden = window.pixels() == paused
    assert table_hidden


def test_giving_up_and_calling_a_second_skip(window):
    window.sit(ACE_WAITING, players=TWO_PEOPLE)
    window.play("R1-H2", "H3-H4")
    window.key("p")
    window.wait(1.5)
    window.push("Give up")
    assert window.top("H4") == "4D"
    window.key("p")
    assert (window.top("H2"), window.top("H4")) == ("7H", "5C")


def test_a_failed_call_can_cost_a_turn(window):
    window.sit(
        build(H1="9S 8H", H2="9C", W1="3C", turned=True), players=TWO_PEOPLE, lose_next_turn=True
    )
    window.play("H1-H2")
    window.key("p")
    window.key("p")
    assert "Ann skipped nothing. A failed call costs Bob a turn." in window.text
    window.play("end")
    assert window.log == ["H1-H2", "touch 2", "end"]
    assert "Bob loses this turn" in window.text
    assert window.hand.position.mover == 0


def test_a_call_made_too_early_does_not_swallow_the_right_one(window):
    window.sit(build(hand1="KC AH"), players=TWO_PEOPLE)
    window.play("turn")
    window.key("p")
    window.play("end")
    window.wait(0.5)
    window.key("p")
    assert window.log == ["turn", "touch 2", "end", "touch 2"]


@pytest.mark.parametrize(("players", "key", "seat"), [(2, "p", 2), (3, "b", 2), (3, "p", 3)])
def test_a_touch_key_works_while_the_other_is_dragging(window, players, key, seat):
    window.sit(build(players=players, **PILES), players=(*TWO_PEOPLE, Player("Cy"))[:players])
    window.play("R1-H2")
    window.press("H1")
    window.move("F3")
    window.key(key)
    window.release()
    window.settle()
    assert window.log == ["R1-H2", f"touch {seat}"]
    window.assert_settled()
    window.play("H1-F")
    assert window.hand.position.mover == seat - 1


def test_the_first_seat_has_a_key_too(window):
    window.sit(build(to_move=2, **PILES), players=TWO_PEOPLE)
    window.play("H3-H4")
    window.press("H1")
    window.move("F3")
    window.key("q")
    window.release()
    assert window.log == ["H3-H4", "touch 1"]


def test_strict_refuses_a_skip_without_naming_the_card(window):
    window.sit(ACE_WAITING, strict=True)
    window.play("R1-H2")
    assert "must go to a foundation first" in window.text
    assert "Ace" not in window.text
    assert "Touch" not in window.text
    assert window.log == []


@pytest.mark.parametrize("position", [ACE_WAITING, FOR_THREE], ids=["two", "three"])
def test_the_computer_takes_the_move_back_and_shows_the_missed_play(window, position):
    window.sit(position, players=(Player(), HARD, HARD)[: position.players])
    window.play("R1-H2")
    window.read("calls Touch!")
    assert window.top("R1") == "7H"
    assert window.read("You missed the Ace of hearts") >= 1
    assert window.top("F3") == "AH"
    assert window.log == ["R1-H2", "touch 2", "H1-F"]
    assert window.hand.position == position._replace(mover=1)


def test_a_ruling_stays_to_be_read_after_the_proof_has_gone_back(window):
    window.sit(seed="r36", rules=RULE_SETS["home"], players=(Player(), HARD))
    window.await_person()
    ace = next(house for house in HOUSES[:8] if str(window.hand.position.top(house))[:2] == "AH")
    window.perform(Move(ace, FOUNDATIONS))
    reason = "The reserve goes to a foundation first, so the Ace of spades had to be played."
    window.read(reason)
    window.until(lambda: not window.showing_proof)
    assert window.until(lambda: reason[:-1] not in window.text) > 3


def test_the_person_catches_a_computer_that_slips(window, monkeypatch):
    monkeypatch.setitem(computer_touch.SLIP_RATES, Level.EASY, 1)
    position = build(to_move=2, H1="KC AH", H2="TS", R2="KD 9H")
    window.sit(position, players=(Player(), EASY), slips=True)
    window.until(lambda: window.log == ["R2-H2"])
    window.push("Touch!")
    window.wait(4, frame=0.25)
    window.play("H1-F")
    assert window.log == ["R2-H2", "touch 1", "H1-F"]
    assert "Well spotted!" in window.text
    assert window.hand.position == position.at_turn_of(0)


@pytest.mark.parametrize(("third", "waits"), [(Player(), True), (EASY, False)])
def test_a_computer_waits_while_a_person_could_still_call(open_window, third, waits):
    window = open_window(speed="fastest")
    window.sit(build(players=3, W1="3C", turned=True), players=(Player(), EASY, third))
    window.play("end")
    window.click((500, 300))
    assert (window.until(lambda: len(window.log) > 1) >= 1.85) == waits


def test_a_click_meant_for_end_turn_does_not_give_up_the_other_players_proof(window):
    window.sit(ACE_WAITING, players=TWO_PEOPLE)
    window.play("turn")
    end_turn = window.widget("End turn").area.center
    window.key("p")
    window.wait(0.2)
    window.click(end_turn)
    assert window.log == ["turn", "touch 2"]


def test_a_double_click_on_give_up_does_not_end_the_other_players_turn(window):
    window.sit(ACE_WAITING, players=TWO_PEOPLE)
    window.play("turn")
    window.key("p")
    window.wait(2, frame=0.25)
    give_up = window.widget("Give up").area.center
    window.click(give_up)
    window.click(give_up)
    assert window.log == ["turn", "touch 2", "timeout"]


def test_a_lost_turn_passes_to_the_third_seat(window):
    position = build(players=3, H1="9S 8H", H2="9C", W1="3C", turned=True)
    window.sit(position, players=(*TWO_PEOPLE, Player("Cy")), lose_next_turn=True)
    window.play("end")
    window.key("b")
    assert "Bob loses this turn" in window.text
    assert "Cy to play" in window.text
