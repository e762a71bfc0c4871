"""Two real windows at a club's table without a clock: a line of chat, and a proved Touch."""

import pygame

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Touch
from crapette.online.client.guest_key import GuestKey
from tests.app.looks import wait_for_table
from tests.app.playing import attempt, focused_window, press, served_table, stored
from tests.app.screen import Screen, wait_for
from tests.app.test_real_online import named
from tests.online.rig import Player, Server, a_skip, until


def table_of(server):
    return served_table(server.home, server.database.name)


def own_key(store):
    return GuestKey.of(store.profile.key)


def play_up_to_a_skip(server, homes):
    """Without the windows, as the same two guests. Returns the table's link."""
    ann, bob = both = [
        Player(home, server.address, home.parent.name, key=stored(home, own_key)) for home in homes
    ]
    ann.create(RULE_SETS["modern"], turn_seconds=0, strict=False)
    until(lambda: ann.link, ann)
    bob.join(ann.table.code)
    until(lambda: ann.game and ann.game.my_move and a_skip(ann.game.hand), *both, playing=True)
    for one in both:
        one.close(5)
    return str(ann.link)


def test_a_touch_is_proved_between_two_windows(program, screen, tmp_path):
    homes = [named(tmp_path / name, name) for name in ("Ann", "Bob")]
    server, screens = Server(tmp_path / "club"), [screen, Screen(tmp_path / "other screen")]

    def hand():
        return table_of(server).referee.hand

    def make(seat, play):
        before = hand()

        def made():
            return hand().log != before.log

        while not made():
            attempt(screens[seat], windows[seat], before.position, play, made, seat)

    def photograph(name):
        for seat, one in enumerate(screens):
            pygame.image.save(one.picture(), tmp_path / f"{name}-{seat}.png")

    try:
        link = play_up_to_a_skip(server, homes)
        with (
            program.running(screens[0], homes[0], link) as ann,
            program.running(screens[1], homes[1], link) as bob,
        ):
            windows = [focused_window(ann, screens[0]), focused_window(bob, screens[1])]
            for seat in (0, 1):
                wait_for_table(screens[seat], windows[seat], hand().position, left_seat=seat)
            press(screens[1], windows[1], "c", "sleep", 1, "key", "u", "space", "e", "Return")
            assert [line.text for line in wait_for("a line", lambda: table_of(server).chat)] == [
                "u e"
            ]
            make(0, a_skip(hand()))
            photograph("1-skipped")
            press(screens[1], windows[1], "q")
            wait_for("the call", lambda: hand().log[-1] == Touch(1))
            photograph("2-called")
            make(1, choose(hand().view(), Level.EASY))
            photograph("3-proved")
            assert (hand().state.proof, hand().position.mover) == (None, 1)
            for seat in (0, 1):
                wait_for_table(screens[seat], windows[seat], hand().position, left_seat=seat)
    finally:
        photograph("4-end")
        screens[1].close()
        server.stop()
    assert server.errors == ""
