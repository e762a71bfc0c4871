"""Plays in a real window. CRAPETTE_APP names a download or executable to play instead."""

from contextlib import closing

import pygame
import pytest

from crapette.engine import Ending, parse_action
from crapette.storage.store import Store
from tests.app.playing import (
    SHORT_HAND,
    dealt,
    drag,
    finished_hand,
    focused_window,
    play_first_seat,
    saved_log,
)
from tests.app.program import close
from tests.app.screen import wait_for

SEED = "a"
FIRST, SECOND = parse_action("H3-R2"), parse_action("R1-H3")


def test_a_dragged_card_is_saved_and_the_hand_continues(program, screen, home, tmp_path):
    def photograph(name):
        pygame.image.save(screen.picture(), tmp_path / f"{name}.png")

    arguments = ("--rules", "modern", "--vs", "human", "--seed", SEED)
    with program.running(screen, home, *arguments) as process:
        try:
            drag(screen, focused_window(process, screen), home, FIRST)
        finally:
            photograph("1-dragged")
        close(process, screen)
    assert saved_log(home) == [FIRST]

    with program.running(screen, home) as process:
        try:
            window = focused_window(process, screen)
            photograph("2-menu")
            screen.xdotool("key", "Return")
            drag(screen, window, home, SECOND)
        finally:
            photograph("3-continued")
        close(process, screen)
    assert saved_log(home) == [FIRST, SECOND]
    assert not list(home.rglob("*.log")), "it wrote a crash log"


def test_a_whole_hand_is_played_against_the_computer(program, screen, home, tmp_path):
    if not program.folder:
        pytest.skip("CRAPETTE_APP names no download; tests/ui plays the source's hands faster")

    def covered():
        """The result lies over the table, or has taken its place."""
        same = pygame.mask.from_threshold(screen.picture(), "black", (4, 4, 4), at_the_deal)
        return area.w * area.h * 0.6 < same.get_size()[0] * same.get_size()[1] - same.count()

    with closing(Store(home)) as store:
        store.change_settings(speed="fastest")
    arguments = ("--rules", "modern", "--vs", "easy", "--seed", SHORT_HAND)
    with program.running(screen, home, *arguments) as process:
        try:
            window = focused_window(process, screen)
            area = screen.area(window)
            dealt(screen, window, home)
            at_the_deal = screen.picture()
            ours = play_first_seat(screen, window, home)
            wait_for("the result", covered)
        finally:
            pygame.image.save(screen.picture(), tmp_path / "result.png")
        close(process, screen)
    hand = finished_hand(home)
    assert (hand.seed, hand.result.ending) == (SHORT_HAND, Ending.OUT)
    assert len(ours) > 50
    assert {number: hand.actions[number] for number in ours} == ours
