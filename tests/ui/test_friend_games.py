"""Games with a friend through the window. The friend is a household with no window."""

import pygame
import pytest

from crapette.ai import Level, choose
from crapette.engine import TURN, Ending, Kind, Pile, Touch
from crapette.online.client.tracker import TableTracker
from crapette.online.hosting import DATABASE
from crapette.online.links import DEFAULT_PORT
from crapette.records import verify_record
from crapette.ui.online.starter import OnlineStarter
from crapette.ui.table.scene import TableScene
from tests.online.households import Household, befriend, in_this_process
from tests.online.rig import a_skip
from tests.ui.test_online import play, read, to_own_move, until

pytestmark = pytest.mark.usefixtures("unpainted")


@pytest.fixture
def friend(tmp_path, monkeypatch):
    in_this_process(monkeypatch)
    monkeypatch.setattr("crapette.ui.online.friends.once_told", lambda app, then: then())
    friend = Household(tmp_path / "elsewhere" / "Ann", "Ann")
    yield friend
    if friend.sessions:
        friend.quit()


def at_the_table(window, friend):
    def there():
        session = window.app.online and window.app.online.session
        return isinstance(window.scene, TableScene) and session.can_play and friend.game

    until(window, there, friend)
    window.settle()


def visit(window, friend, name="Bob"):
    window.store.people.rename(window.app.profile, name)
    guest, _host = befriend(friend.store, window.store)
    friend.invite(guest, target=0)
    window.push("Play online")
    window.push("Play with Ann")
    at_the_table(window, friend)


def host(window, friend):
    window.store.people.rename(window.app.profile, "Bob")
    friend.visit(befriend(window.store, friend.store)[1])
    window.push("Play online")
    window.push("Play with Ann")
    at_the_table(window, friend)


def to_the_menu(window):
    window.key("escape")
    window.push("Main menu")


def test_the_next_person_of_a_household_is_not_seated_as_the_first(friend, open_window):
    window = open_window()
    visit(window, friend)
    play(window, friend)
    log, bob = window.log, window.app.profile
    to_the_menu(window)
    assert window.scene.focus.label == "Continue" and "Online  ·  Home rules" in window.text
    assert "clock" not in window.text
    window.app.switch_profile(window.store.people.add("Cy"))
    window.app.go_home()
    assert "Continue" not in [widget.label for widget in window.scene.widgets]
    visit(window, friend, "Cy")
    assert [one.name for one in friend.store.friends.of(friend.store.profile.id)] == ["Cy", "Bob"]
    window = open_window()
    window.app.switch_profile(bob)
    window.push("Play online")
    assert "Your game is waiting" in window.text
    window.push("Play with Ann")
    friend.go_back(friend.tables[1])
    at_the_table(window, friend)
    assert window.log[: len(log)] == log and friend.session.company[0].name == "Bob"


def test_a_host_needs_no_fixed_port_and_is_told_of_a_damaged_file(friend, open_window, tmp_path):
    window = open_window()
    host(window, friend)
    assert window.app.online.hosting.address.port not in range(DEFAULT_PORT, DEFAULT_PORT + 10)
    play(window, friend)
    log, window = window.log, open_window()
    (tmp_path / DATABASE).write_text("not a database, though long enough to be one " * 99)
    window.push("Continue")
    at_the_table(window, friend)
    assert "was damaged" in " ".join(window.app.notices.waiting)
    assert window.log[: len(log)] == log and play(window, friend)


def test_with_the_host_away_the_table_is_shown_and_a_move_or_a_line_is_refused(friend, open_window):
    window = open_window()
    visit(window, friend)
    to_own_move(window, friend)
    log = window.log
    friend.quit()
    window = open_window()
    window.push("Continue")
    read(window, "Waiting for Ann…")
    window.settle()
    assert window.log == log and "goes on when Ann opens Crapette" in window.text
    window.perform(choose(window.hand.view(), Level.EASY))
    assert "Play goes on when everybody is back" in window.text
    window.settle()
    window.assert_settled()
    window.key("c")
    window.type("Hello?")
    window.key("return")
    assert "That was not sent" in window.app.notices.waiting[-1]
    assert window.app.online.session.draft == "Hello?"


def test_a_hosts_crash_in_a_proof_is_shown_and_stops_the_timer(friend, window):
    visit(window, friend)
    game = window.table.source.online
    while not (friend.game.my_move and (skip := a_skip(friend.game.hand))):
        if game.my_move:
            play(window)
        else:
            friend.move()
        until(window, lambda: game.steps == friend.game.steps and not friend.game.pending, friend)
    friend.move(skip)
    until(window, lambda: window.hand.log[-1:] == [skip], friend)
    window.settle()
    window.table.request(Touch(1))
    until(window, lambda: window.table.view.proof_left, friend)
    friend.crash()
    until(window, lambda: not window.app.online.session.connected)
    window.step()
    assert "Connection lost" in window.text or "closed the game" in window.text
    assert window.table.view.proof_left is window.table.source.client.proof_left is None


def test_a_turned_card_sets_off_at_once_and_shows_its_face_when_it_is_drawn(
    friend, window, monkeypatch
):
    visit(window, friend)
    game, board = window.table.source.online, window.table.board
    while not (game.my_move and choose(game.hand.view(), Level.EASY) is TURN):
        play(window) if game.my_move else friend.move()
        until(window, lambda: game.steps == friend.game.steps and not friend.game.pending, friend)
    window.settle()
    with monkeypatch.context() as slow_line:
        # On loopback the card can be drawn within the frame of the key.
        slow_line.setattr(window.table.source.client, "poll", list)
        window.key("space")
    sprite = board.turned_ahead
    assert sprite.goal == board.card_area(Pile(Kind.WASTE, 1)).topleft and not sprite.face_up
    until(window, lambda: game.hand.log[-1:] == [TURN], friend)
    assert (sprite.card, sprite.face_up) == (game.hand.position.wastes[1][-1], True)
    window.settle()
    window.assert_settled()


def test_a_draw_that_the_player_did_not_ask_for_waits_for_them(friend, window, monkeypatch):
    """As if the app had lost its note of the player's choice."""
    visit(window, friend)
    game = window.table.source.online
    while not (game.my_move and choose(game.hand.view(), Level.EASY) is TURN):
        play(window) if game.my_move else friend.move()
        until(window, lambda: game.steps == friend.game.steps and not friend.game.pending, friend)
    window.settle()
    steps = len(game.steps)
    with monkeypatch.context() as forgetful:
        forgetful.setattr(TableTracker, "link_for", lambda *_: {})
        window.key("space")
        until(window, lambda: "no record of you making: Turn a card." in window.text, friend)
        until(window, lambda: game.my_move, friend)
    assert len(game.steps) == steps
    window.wait(1)
    window.key("space")
    until(window, lambda: len(game.steps) > steps, friend)
    window.settle()
    window.assert_settled()


def test_a_game_left_from_the_list_is_told_at_the_next_launch_and_can_be_played_again(
    friend, open_window
):
    window = open_window()
    visit(window, friend)
    while len(window.log) < 12:
        play(window, friend)
    start = window.hand.start
    friend.quit()
    window = open_window()
    window.push("Quick Play")
    to_the_menu(window)
    window.push("Other games")
    assert "Ann, Bob" in window.text
    window.push("Leave")
    window.push("Leave")
    until(window, lambda: window.store.history.count())
    window = open_window()
    window.app.online = OnlineStarter(window.app)
    friend.start()
    friend.go_back()
    until(window, lambda: friend.history and not window.store.online_tables.ended(), friend)
    (hand,) = window.store.history.latest(9)
    assert (hand.result.ending, hand.log) == (Ending.RESIGNED, friend.history[0][2])
    window.push("History")
    window.key("return")
    window.push("Drawn together")
    assert "Nobody deals" in window.text and hand.commitment[:8] in window.text
    window.key("escape")
    window.push("Export hand")
    window.push("Copy to the clipboard")
    assert "drawn by the players" in verify_record(pygame.scrap.get_text())
    window.app.go_home()
    window.push("History")
    window.key("return")
    window.push("Play This Deal Again")
    assert window.hand.start.houses == start.houses and not window.game.setup.online
    window.play_well(3)
    assert window.hand.log
