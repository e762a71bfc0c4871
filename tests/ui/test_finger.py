"""Touch screens, by the events that SDL makes of a finger."""

import pygame
import pytest

from crapette.engine import UNDO
from crapette.ui.app.routes import Place
from crapette.ui.table.spread import Spread
from crapette.ui.widgets.widgets import Row
from tests.positions import build
from tests.ui.driver import TWO_PEOPLE

DOWN, MOVE, UP = pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP
FINGER = {DOWN: pygame.FINGERDOWN, MOVE: pygame.FINGERMOTION, UP: pygame.FINGERUP}


def send(window, kind, at, touch=True):
    if touch:
        width, height = window.app.window.size
        pygame.event.post(pygame.Event(FINGER[kind], x=at[0] / width, y=at[1] / height))
    window.post(kind, pos=at, button=1, buttons=(1, 0, 0), touch=touch)


def tap(window, at):
    for kind in (DOWN, UP):
        send(window, kind, window.at(at))


def swipe(window, start, up, touch=True):
    send(window, DOWN, start, touch)
    for part in range(1, 11):
        send(window, MOVE, end := (start[0], start[1] - up * part // 10), touch)
    send(window, UP, end, touch)


@pytest.fixture
def two_moves_made(window):
    window.sit(build(R1="KC KH", H1="8S", H2="9D", H3="TC", H4="7H"), players=TWO_PEOPLE)
    positions = [window.hand.position]
    for play in ("H4-H1", "H2-H3"):
        window.play(play)
        positions.append(window.hand.position)
    window.wait(2)
    return positions


def undo_button(window):
    return window.table.bars.area_of(UNDO).center


@pytest.mark.parametrize("first", [True, False], ids=["touch first", "click first"])
@pytest.mark.parametrize("nested", [True, False], ids=["overlapping", "one after the other"])
@pytest.mark.parametrize("taps", [1, 2])
def test_a_tap_that_is_also_a_click_undoes_once(window, two_moves_made, first, nested, taps):
    order = [(DOWN, first), (UP, first)]
    order.insert(1 if nested else 2, (DOWN, not first))
    for kind, touch in [*order, (UP, not first)] * taps:
        send(window, kind, undo_button(window), touch)
    assert window.hand.position == two_moves_made[2 - taps]


def test_the_mouse_still_works_after_a_tap(window, two_moves_made):
    tap(window, undo_button(window))
    window.wait(0.6)
    window.click(undo_button(window))
    assert window.hand.position == two_moves_made[0]


def test_a_card_goes_by_two_taps_or_by_a_drag_that_comes_twice(window):
    window.sit(build(R1="KC 7H", H1="8S", H2="9D", H3="TC"), players=TWO_PEOPLE)
    tap(window, "R1")
    tap(window, "H1")
    for kind, pile in ((DOWN, "H2"), (MOVE, "H3"), (UP, "H3")):
        at = window.at(pile)
        for touch in (True, False):
            send(window, kind, at, touch)
    assert window.log == ["R1-H1", "H2-H3"]


def test_a_held_finger_spreads_a_pile_and_a_lifted_one_rests_on_nothing(window):
    window.sit(build(R1="KC 7H", H1="9D 8S"), players=TWO_PEOPLE)
    for kind in (MOVE, DOWN):
        send(window, kind, window.at("H1"))
    window.until(lambda: isinstance(window.scene, Spread), limit=3)
    send(window, UP, window.at("H1"))
    tap(window, window.widget("Close").area.center)
    for kind, pile in ((DOWN, "R1"), (MOVE, "H1"), (UP, "H1")):
        send(window, kind, window.at(pile))
    window.wait(1)
    assert window.log == ["R1-H1"]
    assert window.table.looking.glass is None


def test_a_swipe_scrolls_a_form_and_changes_nothing(window):
    window.app.go(Place.SETTINGS)
    settings = window.app.settings
    for _swipe in range(4):
        shown = [row for row in window.scene.widgets if row.area and isinstance(row, Row)]
        swipe(window, shown[-1].control.center, 300)
    assert window.widget("Speech").area and not window.widget("Text size").area
    for _swipe in range(4):
        swipe(window, (700, 120), -300)
    assert window.widget("Text size").area
    assert window.app.settings == settings


def test_a_short_swipe_within_a_control_does_not_press_it(window):
    window.app.go(Place.SETTINGS)
    swipe(window, window.widget("Text size").cells[-1].center, 36)
    assert window.app.settings.text_size == 100
    swipe(window, window.widget("Text size").cells[-1].center, 10)
    assert window.app.settings.text_size == 140


def test_a_mouse_does_not_swipe(window):
    window.app.go(Place.SETTINGS)
    before = [widget.area.copy() for widget in window.scene.widgets]
    swipe(window, (100, 450), 300, touch=False)
    assert [widget.area for widget in window.scene.widgets] == before
    window.wait(1)
    swipe(window, (100, 450), 300)
    assert not window.widget("Text size").area, "the same swipe by a finger"


def test_a_swipe_scrolls_the_list_of_moves_row_for_row(window):
    window.sit(players=TWO_PEOPLE)
    window.play_well(40)
    window.key("l")
    rows, scrolling = window.scene.rows, window.scene.scrolling
    expected = rows.beyond(rows.top, -3)
    assert expected != rows.top
    swipe(window, scrolling.area.center, -3 * scrolling.row_height)
    assert rows.top == expected
