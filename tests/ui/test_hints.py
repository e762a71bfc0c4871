"""Hint, through the window."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.ai import Level, choose
from crapette.coach.hints import Hint, hint
from crapette.engine import TURN, Hand, Move, parse_action
from crapette.engine.events import CardMoved
from crapette.engine.turns import moved_event
from crapette.ui.art import theme
from crapette.ui.table.badge_places import badge_places
from crapette.ui.table.marks import later_cards
from crapette.ui.text import advice
from tests.ai.test_choices import STUCK, early_table
from tests.coach.test_reasons import check_truth, line
from tests.strategies import RULES, quick
from tests.ui.driver import TWO_PEOPLE, pile

TWO_MOVES = {"H1": "9S 8H", "H2": "TC 9C", "H3": "JS TD"} | STUCK


def ask(window, **piles):
    window.sit(early_table(**piles))
    window.push("Hint")
    window.push("Hint")
    window.step()
    window.key("h")


def marks(window):
    pointed, position = window.table.view.pointed, window.hand.position
    if isinstance(pointed, Move):
        return pointed.source, moved_event(position, pointed).target
    return pile(f"hand{position.mover + 1}") if pointed is TURN else None, None


def test_a_hint_is_asked_about_once_and_marks_the_hand(window):
    window.sit(early_table(**TWO_MOVES), players=TWO_PEOPLE)
    window.key("h")
    window.push("Play on")
    assert not window.hand.assisted
    assert marks(window) == (None, None)
    window.key("h")
    window.push("Hint")
    assert window.log == ["assist"]
    assert "assisted" in window.text
    window.key("h")
    assert window.scene is window.table
    assert window.log == ["assist"]


def test_the_line_stays_up_while_it_is_followed(window):
    ask(window, **TWO_MOVES)
    assert "(3 moves)" in window.text
    assert marks(window) == (pile("H1"), pile("H2"))
    window.play("H1-H2")
    assert "(2 moves)" in window.text
    assert marks(window) == (pile("H1"), pile("H3"))
    window.play("H1-H3")
    assert marks(window)[1] == pile("H1")
    window.drag(*marks(window))
    assert marks(window) == (None, None)


def test_another_play_takes_it_down(window):
    ask(window, **TWO_MOVES)
    window.play("end")
    assert marks(window) == (None, None)
    assert "moves)" not in window.text
    assert not window.widget("Hint").enabled


def test_it_points_at_the_very_foundation_and_at_the_hand(window):
    ask(window, H1="QD AH")
    assert marks(window) == (pile("H1"), pile("F3"))
    window.play("H1-F")
    window.key("h")
    assert marks(window) == (pile("hand1"), None)
    assert "Turn a card" in window.text


def test_only_a_required_play_gets_the_red_flag(window):
    def flagged():
        badge = badge_places(window.table.board, marks(window)[0])[0]
        beside_the_sign = (badge.centerx + window.app.pen.px(8), badge.centery)
        return window.app.window.get_surface().get_at(beside_the_sign)[:3] == theme.CRIMSON

    ask(window, H1="QD AH")
    assert flagged()
    ask(window, **TWO_MOVES)
    assert not flagged()


def test_an_assisted_hand_stays_so_after_a_restart(open_window):
    window = open_window()
    window.sit(players=TWO_PEOPLE)
    window.push("Hint")
    window.push("Hint")
    window = open_window()
    window.push("Continue")
    assert window.hand.assisted


def test_a_nudge_comes_first_and_marks_no_card(window):
    window.sit(early_table(**TWO_MOVES))
    window.push("Hint")
    window.push("Hint")
    window.step()
    assert "Look for" in window.text
    assert "Ask for the hint again" in window.text
    assert (marks(window), window.table.view.line) == ((None, None), ())
    window.play("H1-H2")
    assert "Look for" in window.text
    window.key("h")
    assert marks(window) == (pile("H1"), pile("H3"))


@pytest.mark.parametrize(
    "ending", [lambda window: window.key("h"), lambda window: window.play("turn")]
)
def test_the_tip_to_ask_again_goes_with_the_nudge(window, ending):
    window.sit(early_table(**TWO_MOVES))
    window.push("Hint")
    window.push("Hint")
    window.step()
    assert "Ask for the hint again" in window.text
    ending(window)
    window.step()
    assert "Ask for the hint again" not in window.text


def check_marks_and_sentence(position, shown):
    """Against the cards that the engine moves when the line is played."""
    hand, moved = Hand(position), []
    for play in shown.plays:
        moved += [event.card for event in hand.push(play) if isinstance(event, CardMoved)]
    marked = later_cards(position, shown.plays)
    assert [card for card, _pile, _step in marked] == list(dict.fromkeys(moved))[1:]
    steps = [step for _card, _pile, step in marked if step]
    assert steps == list(range(2, 2 + len(steps)))
    for card, place, step in marked:
        assert card in position.cards(place)
        assert not step or moved[step - 1] == card
    assert (f"({len(moved)} moves)" in advice.hint(shown)) == (len(moved) > 1)
    check_truth(shown.reason, position, shown.plays, ())


def follow_hint(view):
    position, shown = view.position, hint(view)
    for done, play in enumerate(shown.plays):
        check_marks_and_sentence(position, Hint.of(position, shown.plays[done:]))
        position = position.after(play)


@quick(6)
@given(RULES, st.integers(0, 999))
def test_marks_and_sentence_match_the_line_all_along_it(rules, seed):
    hand = Hand.deal(rules, str(seed), rules.max_players if seed % 4 == 0 else 2)
    while not hand.result and len(hand.log) < 120:
        if len(hand.log) % 15 == seed % 15:
            follow_hint(hand.view())
        hand.push(choose(hand.view(), Level.EASY))


def test_chevrons_stop_where_a_card_moves_again():
    position = early_table(H1="TC 9H 8S", H2="TS", H3="", H4="JD")
    plays = tuple(map(parse_action, ["H1-H3", "H1-H2", "H3-H2", "H1-H4", "R1-H1"]))
    assert [step for *_, step in later_cards(position, plays)] == [2, 0, 0]
    check_marks_and_sentence(position, Hint.of(position, plays))


def test_the_hint_that_once_numbered_its_cards_1_2_3_5():
    log = (Path(__file__).parent / "fixtures" / "hint-with-a-card-moved-twice.txt").read_text()
    hand = Hand.deal("home", "ebb6fdbf7419196e8d0c4f3fdad4f01c")
    for action in log.split():
        hand.push(parse_action(action))
    position, plays = hand.position, line("H5-H6 H7-H5 H7-H2 H5-H2 R1-H6")
    assert len(hand.log) == 90
    assert [step for *_, step in later_cards(position, plays)] == [2, 3, 0]
    check_marks_and_sentence(position, Hint.of(position, plays))
    follow_hint(hand.view())
