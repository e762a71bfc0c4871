"""Real windows play online: one hosts, and another or a computer takes the second seat."""

from contextlib import closing

import pygame
import pytest

from crapette.ai import Level, choose
from crapette.engine import END, Ending
from crapette.storage.store import Store
from crapette.ui.online.invite import BY_LINK
from tests.app.looks import (
    wait_for_lobby,
    wait_for_question,
    wait_for_result,
    wait_for_table,
    wait_for_waiting_room,
)
from tests.app.playing import attempt, finished_hand, focused_window, hosted_hand, press, stored
from tests.app.program import close, new_home
from tests.app.screen import Screen, wait_for


def named(folder, name):
    folder.mkdir()
    home = new_home(folder)
    with closing(Store(home)) as store:
        store.people.rename(store.profile, name)
        store.online.set(BY_LINK, "yes")
        store.change_settings(reduced_motion=True)
    return home


def host_a_game(screen, window, home):
    screen.xdotool("key", "Tab", "Tab", "Tab", "Return")
    wait_for_lobby(screen, window)
    screen.xdotool("key", "Return", "Return")
    (table,) = wait_for(
        "the table", lambda: stored(home, lambda store: store.online_tables.going(store.profile.id))
    )
    wait_for_waiting_room(screen, window)
    return f"ws://127.0.0.1:{table.port}/#{table.code}"


def play_into_the_second_turn(home, seats):
    """`seats` has the screen and window of each person. Returns the hand as the server has it."""

    def done():
        hand = hosted_hand(home)
        if hand.log.count(END) >= 2 or END in hand.log[:-3]:
            return hand
        if (seat := hand.position.mover) in seats:
            screen, window = seats[seat]
            wait_for_table(screen, window, hand.position, left_seat=seat)
            play = choose(hand.view(), Level.EASY)
            attempt(
                screen, window, hand.position, play, lambda: hosted_hand(home).log != hand.log, seat
            )
        return None

    return wait_for("the second turn", done)


def resign(screen, window):
    press(screen, window, "Escape", "Down", "Down", "Return", "Right", "Return")
    wait_for_result(screen, window)


@pytest.fixture
def other_screen(screen, tmp_path):
    other = Screen(tmp_path / "other screen")
    yield other
    other.close()


def test_two_windows_play_each_other(program, screen, other_screen, tmp_path):
    ann, bob = named(tmp_path / "ann", "Ann"), named(tmp_path / "bob", "Bob")
    with program.running(screen, ann) as host:
        window = focused_window(host, screen)
        link = host_a_game(screen, window, ann)
        with program.running(other_screen, bob, link) as guest:
            try:
                other = focused_window(guest, other_screen)
                seats = {0: (screen, window), 1: (other_screen, other)}
                played = play_into_the_second_turn(ann, seats)
                pygame.image.save(screen.picture(), tmp_path / "1-playing.png")
                screen.ask_to_close(window)
                wait_for_question(screen, window)
                press(screen, window, "Return")
                resign(other_screen, other)
                wait_for_result(screen, window)
            finally:
                pygame.image.save(screen.picture(), tmp_path / "2-host.png")
                pygame.image.save(other_screen.picture(), tmp_path / "3-guest.png")
            close(guest, other_screen)
        close(host, screen)
    hands = [finished_hand(home) for home in (ann, bob)]
    assert hands[0].actions == hands[1].actions
    for seat, hand in enumerate(hands):
        assert hand.setup.drawn
        # A window ends a turn by itself when nothing can be played, which may have come after.
        assert list(hand.actions[:-1]) in (played.log, [*played.log, END])
        assert (hand.result.ending, hand.result.winner) == (Ending.RESIGNED, 0)
        assert hand.setup.online_seat == seat


def test_a_computer_takes_the_empty_seat(program, screen, tmp_path):
    ann = named(tmp_path / "ann", "Ann")
    with program.running(screen, ann) as host:
        try:
            window = focused_window(host, screen)
            host_a_game(screen, window, ann)
            screen.xdotool("key", "Left", "Left", "Return", "Return")
            played = play_into_the_second_turn(ann, {0: (screen, window)})
            resign(screen, window)
        finally:
            pygame.image.save(screen.picture(), tmp_path / "host.png")
        close(host, screen)
    hand = finished_hand(ann)
    assert (hand.setup.drawn, hand.setup.computers) == (True, [1])
    # A server whose worker cannot start falls back on other plays than the computer's own.
    replayed = hand.setup.deal(hand.seed)
    for action in played.log:
        if replayed.position.mover == 1:
            assert action == choose(replayed.view(), Level.MEDIUM)
        replayed.push(action)
