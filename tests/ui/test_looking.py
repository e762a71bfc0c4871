"""Looking through a pile, and the magnifier."""

import pygame
import pytest

from crapette.ui.table.magnifier import magnified
from crapette.ui.table.spread import Spread, spread_out
from tests.positions import build
from tests.ui.driver import EASY, TWO_PEOPLE, Player, pile

pytestmark = pytest.mark.usefixtures("unpainted")

LONG = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H"


def sit(window, **piles):
    usual = {"W2": "9D 4C 7H", "H1": "9C 8D", "H2": "9S", "H5": LONG, "F": "3D", "R1": "5C 6C QC"}
    window.sit(build(**usual | piles), players=TWO_PEOPLE)


def on_show(window):
    assert isinstance(window.scene, Spread)
    return " ".join(str(card)[:2] for card in window.scene.cards)


def right_click(window):
    window.press("H1", button=3)
    window.release(button=3)


def long_press(window):
    window.press("H1")
    window.wait(1.2)
    window.release()


def glass(window):
    window.move("H1")
    window.wait(0.7)
    window.click(window.table.looking.glass.center)


def by_key(window):
    window.table.cursor.go_to(pile("H1"))
    window.key("z")


@pytest.mark.parametrize("way", [right_click, long_press, glass, by_key])
def test_every_way_spreads_the_pile_and_a_click_closes_it(window, way):
    sit(window)
    way(window)
    assert on_show(window) == "9C 8D"
    assert "Top card" in window.text
    window.click("H2")
    assert window.scene is window.table
    assert (window.table.drag.picked, window.log) == (None, [])


def test_a_plain_click_spreads_a_pile_that_cannot_be_picked_up(window):
    sit(window)
    window.click("W2")
    assert window.scene.spoken() == (
        "Waste (Bob)  ·  3 cards. From the top: the 7 of hearts; the 4 of clubs; the 9 of diamonds."
    )
    window.key("escape")
    window.click("H1")
    assert window.table.drag.picked


def test_dragging_such_a_pile_is_still_refused_with_a_reason(window):
    sit(window)
    window.drag("W2", "H2")
    assert window.scene is window.table
    window.read("That pile is your opponent’s.")


def test_a_drag_that_is_slow_to_start_still_moves_the_card(window):
    sit(window)
    window.press("H1")
    window.wait(2)
    window.move("H2")
    window.release()
    assert (window.scene, window.log) == (window.table, ["H1-H2"])


def test_a_slow_click_on_a_target_and_a_right_click_with_a_card_up_open_nothing(window):
    sit(window, H3="TD 9C")
    window.click("H1")
    window.press("H3", button=3)
    assert (window.scene, window.table.drag.picked) == (window.table, None)
    window.click("H1")
    window.press("H3")
    window.wait(2)
    window.release()
    assert (window.scene, window.log) == (window.table, ["H1-H3"])


def test_stepping_visits_every_pile_that_shows_a_card_and_never_a_face_down_one(window):
    sit(window)
    position, seen = window.hand.position, {}
    window.key("z")
    for _pile in position.piles():
        seen[window.scene.pile] = on_show(window)
        assert set(window.scene.cards) <= window.hand.state.seen
        window.key("right")
    assert set(seen) == {each for each in position.piles() if position.top(each) is not None}
    assert seen[pile("R1")] == "QC"
    here = window.scene.pile
    window.push("Next pile")
    window.key("left")
    assert window.scene.pile == here


def test_a_hand_cannot_be_looked_through(window):
    sit(window)
    window.move("hand1")
    window.press("hand1", button=3)
    window.key("z")
    assert window.scene is window.table
    window.read("No card lies face up here.")


def test_the_proof_timer_runs_on_under_a_spread(window):
    window.sit(build(R1="QD", F="JD"), players=TWO_PEOPLE, proof_seconds=15)
    window.play("turn")
    window.key("p")
    window.key("z")
    assert on_show(window)
    assert window.until(lambda: window.scene is window.table, frame=0.25) < 17
    assert window.log[-1] == "timeout"


def test_a_table_that_nobody_sits_at_can_be_looked_through(window):
    sit(window)
    window.play("turn", "end")
    window.key("a")
    again = window.scene
    window.app.pointer.end_double_click()
    window.click(again.board.card_area(pile("H1")).center)
    assert on_show(window) == "9C 8D"
    window.key("escape")
    assert window.scene is again


@pytest.mark.parametrize("count", [1, 2, 13, 35, 60, 156])
def test_any_number_of_cards_fits_with_every_index_showing(count):
    room = pygame.Rect(40, 100, 946, 350)
    places = spread_out(count, room, 250, 12)
    assert len(places) == count
    for number, place in enumerate(places):
        assert room.contains(place)
        assert place.move_to(w=place.w // 4).collidelist(places[number + 1 :]) == -1


@pytest.mark.parametrize("wanted", [True, False])
def test_the_magnifier_waits_for_a_rest_on_a_long_house_and_then_lets_the_window_sleep(
    open_window, wanted
):
    window = open_window(magnifier=wanted)
    sit(window)
    looking = window.table.looking
    window.move("H1")
    window.wait(0.7)
    assert looking.magnified is None
    window.move("H5")
    assert looking.magnified is None
    window.wait(1.5)
    assert looking.magnified == (pile("H5") if wanted else None)
    assert not window.step()
    window.press("H5")
    assert looking.magnified is None


def test_the_magnifier_does_not_open_under_a_pointer_that_was_left_lying(open_window):
    window = open_window(speed="slow")
    window.sit(build(to_move=2, H1=LONG, H5="AH AS", H6="KD AC"), players=(Player(), EASY))
    looking, (x, y) = window.table.looking, window.at("H1")
    while not window.table.view.my_move:
        window.move((x + len(window.log) % 2, y))
        window.wait(0.6)
        assert not (looking.magnified or looking.glass)
    window.move((x, y + 2))
    window.wait(2)
    assert not looking.magnified
    window.move((x, y + 30))
    window.wait(0.7)
    assert looking.magnified == pile("H1")


def test_the_magnifier_does_not_open_on_a_house_that_was_just_played_to(window):
    window.sit(build(H1="KS QH JS TH 9S 8H", H2="7S"), players=TWO_PEOPLE)
    window.play("H2-H1")
    window.wait(2)
    assert window.top("H1") == "7S" and not window.table.looking.magnified


def test_the_magnifier_follows_the_keyboard_cursor(window):
    sit(window)
    window.key("right")
    window.table.cursor.go_to(pile("H5"))
    window.wait(0.7)
    assert window.table.looking.magnified == pile("H5")


@pytest.mark.parametrize("size", [(1024, 600), (1024, 1400)])
@pytest.mark.parametrize(("rules", "players"), [("home", 2), ("home", 3), ("boussac", 2)])
def test_the_magnifier_is_larger_and_never_hides_its_house(open_window, size, rules, players):
    window = open_window(size)
    seats = (*TWO_PEOPLE, TWO_PEOPLE[0])[:players]
    for number in range(1, len(build(rules, players=players).houses) + 1):
        window.sit(build(rules, players=players, **{f"H{number}": LONG}), players=seats)
        board, house = window.table.board, pile(f"H{number}")
        frame, places = magnified(window.app.pen, board, house)
        assert window.app.pen.window.contains(frame)
        assert not frame.colliderect(board.pile_area(house))
        assert places[0].w > 1.3 * board.layout.card[0]
