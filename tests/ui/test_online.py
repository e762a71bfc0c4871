"""Playing online through the window, against real servers and clients on loopback."""

import time

import pygame
import pytest

from crapette.ai import Level, choose
from crapette.cli import main
from crapette.engine import RULE_SETS, Agree, Move, Resign, Touch
from crapette.online.client.updates import Finished
from crapette.online.errors import Code
from crapette.online.hosting import Host
from crapette.online.links import read_link
from crapette.online.messages import Stage, TableKind
from crapette.ui.table.scene import TableScene
from tests.online.relay import Relay
from tests.online.rig import PATIENCE, QUICK, Player, Server
from tests.ui.puppet import CODE

pytestmark = pytest.mark.usefixtures("unpainted")
CLUB = "Address of the club’s server"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), **QUICK, offer_seconds=0.3)
    yield server
    server.stop()
    assert server.errors == ""


@pytest.fixture
def bob(server, tmp_path):
    bob = Player(tmp_path / "Bob", server.address, "Bob")
    yield bob
    bob.close(5)


def until(window, done, *others):
    deadline = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline, window.text
        window.step(0.1)
        for other in others:
            other.frame()
        time.sleep(0.001)


def read(window, words, *others):
    until(window, lambda: words in window.text, *others)


def fill(window, label, text):
    window.push(label)
    window.type(text)


def enter_lobby(window):
    window.store.people.rename(window.app.profile, "Ann")
    window.push("Play online")


def find_a_match(window, address):
    enter_lobby(window)
    window.push("Find a match")
    fill(window, CLUB, str(address))


def invite(window, players="Two"):
    """To a table on this computer. Returns its link."""
    enter_lobby(window)
    window.push("Invite")
    window.push("Invite with a link")
    window.pick("Rules", "Home rules")
    window.pick("Length", "One hand")
    window.pick("Players", players)
    window.push("Open the table")
    read(window, "Waiting for players")
    window.push("Copy the invitation")
    return read_link(pygame.scrap.get_text())


def close_window(window):
    """As SDL reports it."""
    window.post(pygame.WINDOWCLOSE)
    window.post(pygame.QUIT)


def paste(window, text):
    pygame.scrap.put_text(text)
    window.key("v", pygame.KMOD_CTRL)


def dealt(window, *others):
    seated = lambda: isinstance(window.scene, TableScene) and not window.hand.result  # noqa: E731
    until(window, lambda: seated() and all(other.game for other in others), *others)
    until(window, lambda: window.app.online.session.can_play, *others)
    window.settle()


def join(window, bob, address=None, target=0):
    bob.create(RULE_SETS["home"], target=target)
    until(window, lambda: bob.link, bob)
    enter_lobby(window)
    paste(window, str(bob.link._replace(server=address or bob.server)))
    dealt(window, bob)


def to_own_move(window, *others):
    """The others play until the window is to move, or the hand is over."""

    def there():
        for other in others:
            other.move()
        return window.table.source.online.my_move or window.hand.result

    until(window, there, *others)


def play(window, *others):
    to_own_move(window, *others)
    if window.hand.result:
        return None
    done, action = len(window.hand.log), choose(window.hand.view(), Level.EASY)
    window.perform(action)
    until(window, lambda: action in window.hand.log[done:], *others)
    return action


def resign(window, *others):
    window.key("escape")
    window.push("Resign")
    window.push("Resign")
    read(window, "Main menu", *others)
    # The button that plays on waits for this message, which follows the result.
    until(window, lambda: window.app.online.session.seat.stage is Stage.ENDED, *others)
    assert "Fair deal" in window.text or "Drawn together" in window.text


def test_a_whole_hand_by_link_reaches_the_history_and_the_statistics(window, server, bob):
    enter_lobby(window)
    window.push("Invite")
    window.push("Use a club’s server")
    window.type(str(server.address))
    window.pick("Rules", "Home rules")
    window.pick("Length", "One hand")
    window.push("Open the table")
    read(window, "Waiting for players")
    window.key("return")
    bob.join(read_link(pygame.scrap.get_text()).table)
    dealt(window, bob)
    assert "Ann (you)" in window.text and bob.table.rules.name == "home"
    while play(window, bob):
        pass
    read(window, "Drawn together", bob)
    until(window, lambda: bob.got(Finished), bob)
    window.assert_settled()
    (kept,) = window.store.history.latest(9)
    assert list(kept.actions) == bob.game.hand.log
    window.push("Main menu")
    until(window, lambda: bob.table.seats[0].left, bob)
    window.push("Statistics")
    assert window.scene.statistics.players() == [window.app.profile.id]
    assert window.scene.tally.hands == 1
    window.key("escape")
    window.push("History")
    assert "Home rules  ·  online" in window.text
    window.key("return")
    window.push("Replay")
    assert window.scene.panel.stills[-1].result == kept.result
    window.push("Take over")
    assert (window.game.setup.online, window.game.level(1)) == (False, Level.MEDIUM)


def test_a_link_pasted_into_the_menu_asks_for_a_name_once(open_window, bob):
    window = open_window()
    bob.create(RULE_SETS["modern"])
    until(window, lambda: bob.link, bob)
    paste(window, f"Come and play!\n<{bob.link}>\nBob")
    assert "What is your name?" in window.text
    window.type("Ann")
    window.key("return")
    dealt(window, bob)
    assert bob.table.seats[1].name == window.app.profile.name == "Ann"
    resign(window, bob)
    window = open_window()
    assert window.scene.focus.label == "Quick Play"
    paste(window, f"{bob.server}#{CODE}")
    read(window, "That table has closed, or never existed")


def test_a_link_on_the_command_line(monkeypatch, capsys):
    starts = []
    monkeypatch.setattr("crapette.ui.launch.launch", lambda start, *_: starts.append(start) or 0)
    main([f"ws://127.0.0.1:9/#{CODE}"])
    assert starts == [read_link(f"127.0.0.1:9#{CODE}")]
    with pytest.raises(SystemExit, match="2"):
        main([f"ws://127.0.0.1:9/#{CODE[:9]}"])
    assert "no whole link" in capsys.readouterr().err


def test_mistakes_are_named_and_what_was_typed_is_remembered(open_window, server):
    window = open_window()
    enter_lobby(window)
    window.push("Join")
    pygame.scrap.put_text("")
    window.push("Paste")
    assert "Nothing has been copied yet" in window.text
    paste(window, f"ws://127.0.0.1/#{CODE[:9]}")
    assert "not one whole link" in window.text
    window.key("escape")
    window.push("Find a match")
    window.push("Quick Match")
    assert "Type the address first" in window.text
    window.type("what server?")
    assert "Type the address first" not in window.text
    window.push("Ranked")
    assert "That is not a server’s address" in window.text
    assert not window.app.online.session, "it connected without being asked"
    closed = Relay(server)
    closed.close()
    fill(window, CLUB, str(closed.address))
    window.push("Leaderboard")
    read(window, "Nobody answers there")
    window = open_window()
    window.push("Play online")
    assert "You play as Ann" in window.text
    window.push("Find a match")
    assert window.widget(CLUB).value == str(closed.address)
    window.key("escape")
    window.push("Invite")
    assert "on your club’s server" in window.text
    window.push("Use a club’s server")
    window.key("escape")
    window.push("Invite")
    assert "You will get a code" in window.text


def test_a_link_is_typed_in_groups_by_keys_alone_under_a_name_that_the_household_has(window, bob):
    ann = window.store.people.add("Ann")
    window.store.switch_profile(window.store.people.add("\u200b"))
    bob.create(RULE_SETS["modern"])
    until(window, lambda: bob.link, bob)
    window.push("Play online")
    window.key("right")
    window.key("return")
    window.type("ann")
    window.key("return")
    assert window.app.profile.id == ann.id
    code = bob.link.table.upper()
    window.type(f"127.0.0.1:{bob.server.port} {code[:13]} {code[13:-1]}")
    window.key("return")
    assert "not one whole link" in window.text
    window.type(code[-1])
    window.key("return")
    dealt(window, bob)
    assert bob.table.seats[1].name == "Ann"


def test_neither_the_opponent_nor_a_lost_connection_cancels_a_drag(window, server, bob):
    relay = Relay(server)
    try:
        join(window, bob, relay.address)
        to_own_move(window, bob)
        until(window, lambda: bob.game.steps == window.table.source.online.steps, bob)
        window.press("R2")
        window.move((500, 300))
        held = window.table.board.held
        bob.act(Touch(0))
        read(window, "The Touch fails", bob)
        until(window, lambda: not bob.game.pending, bob)
        bob.act(Agree(0))
        read(window, "An offer to count the cards", bob)
        relay.cut()
        read(window, "Connection lost. Reconnecting…")
        read(window, "You are connected again.")
        assert window.table.board.held == held != ()
        window.release("R2")
        window.push("Count the cards")
        window.push("Count the cards")
        read(window, "It was agreed to count", bob)
    finally:
        relay.close()


def test_undo_and_a_menu_that_pauses_nothing(window, bob):
    join(window, bob)
    while not (isinstance(play(window, bob), Move) and window.hand.undo_is_free()):
        pass
    before = window.hand.played[-1].before.position
    window.key("u")
    until(window, lambda: window.table.board.position == before)
    while window.game.actor == 1:
        play(window, bob)
    assert "Touch!" not in window.text, "strict play leaves nothing to catch"
    window.key("escape")
    assert "Bob to play. Time left: " in window.text and "does not stop" in window.text
    to_own_move(window, bob)
    read(window, "Your turn. Time left: ")
    window.key("escape")
    window.assert_settled()


def test_a_match_goes_on_after_a_restart_and_is_no_offline_game(open_window, bob):
    window = open_window()
    join(window, bob, target=1000)
    play(window, bob)
    log = window.log
    window = open_window()
    until(window, lambda: not bob.table.seats[1].connected, bob)
    window.key("return")
    dealt(window, bob)
    assert window.log[: len(log)] == log
    window.assert_settled()
    resign(window, bob)
    assert (window.store.history.count(), window.store.games.unfinished()) == (1, [])
    window.push("Next hand")
    read(window, "Waiting for Bob", bob)
    until(window, lambda: bob.got(Finished), bob)
    bob.ready()
    dealt(window, bob)
    assert "hand 2" in window.text


def test_the_menu_between_hands_keeps_the_seat_and_only_leaving_ends_the_match(window, bob):
    join(window, bob, target=1000)
    resign(window, bob)
    window.push("Main menu")
    until(window, lambda: bob.got(Finished), bob)
    bob.ready()
    assert window.app.online.tables
    window.key("return")
    read(window, "Bob is ready.", bob)
    window.push("Next hand")
    dealt(window, bob)
    assert window.game.hand_number == 2
    resign(window, bob)
    window.push("Leave the table")
    assert "The match ends unfinished" in window.text and not bob.table.seats[1].left
    window.push("Leave")
    until(window, lambda: bob.table.seats[1].left, bob)
    assert not window.app.online.tables


def test_quick_match_offers_a_computer_and_a_rematch(window, server):
    find_a_match(window, server.address)
    window.push("Quick Match")
    read(window, "Nobody has come yet")
    window.push("Play the computer")
    window.push("Nico")
    dealt(window)
    assert "Nico (Easy)" in window.text
    first = window.game.commitment
    resign(window)
    window.key("return")
    dealt(window)
    assert window.game.commitment != first


def test_taking_over_the_replay_of_a_finished_game_leaves_its_table(window, server, bob):
    join(window, bob)
    bob.act(Resign(bob.game.seat))
    read(window, "Rematch", bob)
    window.push("Replay")
    read(window, "Take over", bob)
    assert not bob.table.seats[1].left
    window.push("Take over")
    until(window, lambda: bob.table.seats[1].left, bob)
    assert window.hand.assisted


def test_enter_cancels_a_ranked_search(window, server):
    find_a_match(window, server.address)
    window.push("Ranked")
    read(window, "Your rating: 1200")
    assert window.scene.focus is window.widget("Cancel")
    window.key("return")
    assert CLUB in window.text


def test_ranked_changes_the_rating_and_the_leaderboard(window, server, bob):
    find_a_match(window, server.address)
    window.push("Ranked")
    read(window, "Your rating: 1200")
    bob.seek(TableKind.RANKED)
    dealt(window, bob)
    bob.act(Resign(bob.game.seat))
    read(window, "Your rating: 1216 (+16)", bob)
    assert "You win the hand!" in window.text
    window.push("Find another opponent")
    read(window, "Looking for an opponent")
    window.key("escape")
    window.push("Play online")
    window.push("Find a match")
    window.push("Leaderboard")
    read(window, "1\nAnn (you)\nHands won: 1 of 1\n1216\n2\nBob\nHands won: 0 of 1\n1184")


def test_a_host_fills_a_seat_with_a_computer_and_comes_back_after_quitting(open_window, tmp_path):
    window = open_window()
    link = invite(window, "Three")
    friend = Player(tmp_path / "Cy", link.server, "Cy")
    try:
        friend.join(link.table)
        read(window, "Cy", friend)
        window.push("Give a seat to the computer")
        window.push("Clara")
        dealt(window, friend)
        commitment = window.game.commitment
        window = open_window()
        window.push("Continue")
        dealt(window, friend)
        assert window.game.commitment == commitment
        resign(window, friend)
        window.push("Main menu")
        window.push("Play online")
        until(window, lambda: not window.app.online.hosting.players, friend)
        window.push("Stop hosting")
        until(window, lambda: friend.closing is Code.HOST_CLOSED, friend)
        assert "Stop hosting" not in window.text
    finally:
        friend.close(5)


def test_a_host_is_asked_before_quitting_only_while_somebody_depends_on_them(window, tmp_path):
    link = invite(window)
    close_window(window)
    assert window.app.running and "your invitation works only while" in window.text
    window.key("return")
    assert window.app.running and "Quit and close" not in window.text
    friend = Player(tmp_path / "Cy", link.server, "Cy")
    try:
        friend.join(link.table)
        dealt(window, friend)
        window.key("escape")
        window.push("Main menu")
        window.push("Quit")
        assert window.app.running and "the game stops for everybody" in window.text
        window.push("Quit")
        assert not window.app.running
    finally:
        friend.close(5)


def test_a_host_alone_with_the_computer_quits_unasked(window):
    invite(window)
    window.push("Give a seat to the computer")
    window.key("return")
    dealt(window)
    close_window(window)
    assert not window.app.running


def test_a_club_on_this_computer_is_not_stopped_under_its_players_unasked(window, tmp_path):
    enter_lobby(window)
    window.push("Find a match")
    window.push("Make this computer the club’s server")
    read(window, "The others type this address: 127.0.0.1:")
    hosting = window.app.online.hosting
    pair = [Player(tmp_path / name, hosting.address, name) for name in ("Cy", "Di")]
    try:
        for one in pair:
            one.seek(TableKind.QUICK)
        until(window, lambda: hosting.players == 2, *pair)
        window.push("Make this computer the club’s server")
        assert "Other people are playing" in window.text
        window.key("return")
        window.push("Leaderboard")
        read(window, "Nobody has finished a ranked hand", *pair)
        close_window(window)
        assert window.app.running and "Other people are playing" in window.text
    finally:
        for one in pair:
            one.close(5)


def test_a_guest_is_told_that_the_host_has_closed_and_plays_on_when_they_return(window, tmp_path):
    host = Host(tmp_path, bind="127.0.0.1", ports=[0])
    until(window, lambda: host.address)
    bob = Player(tmp_path / "Bob", host.address, "Bob")
    try:
        join(window, bob)
        assert window.table.view.clock
        host.stop(PATIENCE)
        read(window, "The host has closed the game.")
        assert "Play goes on if the host comes back" in window.text
        assert window.table.view.clock is None and "Connection lost" not in window.text
        host = Host(tmp_path, bind="127.0.0.1", ports=[bob.server.port])
        read(window, "You are connected again.", bob)
        assert play(window, bob) and window.table.view.clock
    finally:
        bob.close(5)
        host.stop(PATIENCE)
