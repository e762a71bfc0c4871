"""Everything by keyboard alone, with the focus in sight."""

import pygame
import pytest

from crapette.ai import Level, choose
from crapette.engine import END, TURN, Kind, Pile
from crapette.ui.app.sound import Cue
from crapette.ui.art import theme
from crapette.ui.home.menu import Menu
from crapette.ui.widgets.focus import ARROWS, neighbour
from tests.positions import build
from tests.ui.driver import MEDIUM, QUICK, TWO_PEOPLE, pile


def keys(window, *names):
    for name in names:
        window.key(name)


def tab_to(window, label):
    if isinstance(window.scene, Menu) and label not in [w.label for w in window.scene.widgets]:
        enter(window, "More")
    for _ in range(len(window.scene.widgets) + 1):
        if window.scene.focus and window.scene.focus.label == label:
            return
        window.key("tab")
    raise AssertionError(f"Tab never reaches {label}")


def enter(window, label):
    tab_to(window, label)
    window.key("return")


def steer(window, goal):
    """Take the cursor to a pile by the fewest arrows."""
    cursor, board = window.table.cursor, window.table.board
    if cursor.pile is None:
        window.key("left")
    places = {place: board.spot(place).first for place in board.piles()}
    routes, queue = {cursor.pile: []}, [cursor.pile]
    for here in queue:
        for key in ARROWS if goal not in routes else ():
            if (there := neighbour(places[here], places.items(), key)) and there not in routes:
                routes[there] = [*routes[here], pygame.key.name(key)]
                queue.append(there)
    keys(window, *routes[goal])
    assert cursor.pile == goal


def make(window, play):
    if play in (TURN, END):
        window.key("space" if play is TURN else "e")
        return
    steer(window, play.source)
    if play.target.kind is Kind.FOUNDATION:
        window.key("f")
    else:
        window.key("return")
        steer(window, play.target)
        window.key("return")


def ringed(window, area, reach=4):
    """Whether a light line runs just outside the area, above it and below."""
    screen = window.app.window.get_surface()
    return all(
        any(screen.get_at((area.centerx, y))[:3] == theme.IVORY for y in rows)
        for rows in (range(area.top - reach, area.top), range(area.bottom, area.bottom + reach))
    )


def assert_tab_shows_every_control(window):
    usable = [widget for widget in window.scene.widgets if widget.enabled and widget.focusable]
    visited = []
    for _ in usable:
        before = window.scene.focus
        window.key("tab")
        visited.append(window.scene.focus)
        assert ringed(window, visited[-1].control), visited[-1].label
        assert not (before and ringed(window, before.control)), before.label
    assert set(visited) == set(usable)


@pytest.mark.usefixtures("unpainted")
def test_a_whole_hand(open_window):
    window = open_window(**QUICK)
    window.key("return")
    window.await_person()
    while not window.hand.result:
        if window.scene is not window.table:
            enter(window, "Play on")
        else:
            done, play = len(window.hand.log), choose(window.hand.view(), Level.MEDIUM)
            make(window, play)
            assert window.hand.log[done : done + 1] == [play], window.text
        window.await_person()
    assert len(window.store.history.latest(9)) == 1
    enter(window, "Main menu")
    assert isinstance(window.scene, Menu)


@pytest.mark.parametrize(
    "path",
    [
        [],
        ["Play the computer"],
        ["Play with a friend"],
        ["Play the computer", "Find my rules"],
        ["Play the computer", "All rule sets", "Home rules", "Change"],
        ["Puzzles"],
        ["Rules"],
        ["Settings"],
        ["Keys"],
        ["More"],
        ["Who is playing?"],
        ["Who is playing?", "Add your name"],
    ],
    ids=lambda path: path[-1] if path else "menu",
)
def test_every_menu_is_entered_walked_and_left(window, path):
    for label in path:
        enter(window, label)
    assert len(window.app.scenes) == 1 + len(path)
    assert_tab_shows_every_control(window)
    keys(window, *["escape"] * len(path))
    assert isinstance(window.scene, Menu)


def test_the_tables_buttons_the_pause_a_question_the_result_and_saved_games(open_window):
    window = open_window(**QUICK)
    window.key("return")
    window.await_person()
    assert_tab_shows_every_control(window)
    enter(window, "Menu")
    assert_tab_shows_every_control(window)
    for _ in range(2):
        enter(window, "Main menu")
        enter(window, "Quick Play")
        window.key("escape")
    enter(window, "Resign")
    assert_tab_shows_every_control(window)
    enter(window, "Resign")
    window.read("Play Again")
    assert_tab_shows_every_control(window)
    window.key("escape")
    enter(window, "Other games")
    assert_tab_shows_every_control(window)


def test_a_game_is_set_up(window):
    enter(window, "Play with a friend")
    tab_to(window, "Rules")
    window.key("right")
    tab_to(window, "Name of player 1")
    window.type("Zoé")
    enter(window, "Deal")
    assert "Home rules" in window.text
    assert "Zoé" in window.text


def test_a_touch_is_called_and_proved(open_window):
    window = open_window(**QUICK)
    window.sit(build(H1="KC AH", H2="8S", R1="KD 7H"), players=TWO_PEOPLE)
    keys(window, "left", "return", "tab", "return")
    assert window.log == ["R1-H2"]
    window.key("p")
    assert "Proof: 60 s" in window.text
    ace = window.table.board.card_area(pile("H1"))
    assert not ringed(window, ace, 7)
    steer(window, pile("H1"))
    assert ringed(window, ace, 7)
    keys(window, "return", "tab", "return")
    assert "Ann missed the Ace of hearts" in window.text
    window.await_person()
    assert window.hand.position.mover == 1


@pytest.mark.usefixtures("unpainted")
@pytest.mark.parametrize(("rules", "players"), [("modern", 2), ("boussac", 2), ("home", 3)])
def test_arrows_reach_every_pile(window, rules, players):
    window.sit(build(rules, players=players), players=(*TWO_PEOPLE, MEDIUM)[:players])
    for place in window.hand.position.piles():
        steer(window, place)


def test_the_cursor_hides_no_pack_mark(window):
    window.sit(build("modern", F="AH"))
    ace = Pile(Kind.FOUNDATION, 2)
    area = window.table.board.card_area(ace)
    index = area.move_to(h=area.h // 2, w=area.w // 5).inflate(-2, -12)
    indexes = [index.move_to(left=area.left + 1), index.move_to(right=area.right - 7)]

    def look():
        screen = window.app.window.get_surface()
        return [pygame.image.tobytes(screen.subsurface(part), "RGB") for part in indexes]

    before = look()
    for place in (ace, Pile(Kind.FOUNDATION, ace.place + 4)):
        steer(window, place)
        assert look() == before


@pytest.mark.usefixtures("unpainted")
def test_enter_pressed_again_on_end_turn_does_not_call_touch(window):
    window.sit(build(W1="9H", turned=True))
    enter(window, "End turn")
    keys(window, "return", "return")
    assert window.log == ["end"]


@pytest.mark.usefixtures("unpainted")
def test_arrows_stop_at_the_ends_of_a_number_and_enter_goes_round(window):
    enter(window, "Settings")
    tab_to(window, "Volume")
    keys(window, *["left"] * 7)
    assert window.app.settings.volume == 10
    tab_to(window, "Text size")
    keys(window, *["right"] * 3)
    assert window.app.settings.text_size == 140
    window.key("return")
    assert window.app.settings.text_size == 100


@pytest.mark.usefixtures("unpainted")
def test_a_button_clicks_when_pressed_by_key_or_mouse(window):
    heard = []
    window.app.sounds.play = lambda cue, _volume: heard.append(cue)
    tab_to(window, "Settings")
    assert heard == []
    window.key("return")
    window.push("Back")
    assert heard == [Cue.CLICK] * 2
