"""A resized window is redrawn over several frames, and ends as if it had opened at that size."""

import time
from xml.etree import ElementTree

import pygame
import pytest

from crapette.resources import ASSETS
from crapette.ui.art import deadline
from crapette.ui.art.vector import parts
from tests.positions import build

LARGE, LARGER = (1300, 800), (2300, 1300)


@pytest.mark.parametrize("frames_between", [1, 8, 11])
def test_the_menu_ends_as_it_would_have_opened(open_window, monkeypatch, frames_between):
    # Drawing is broken off by the real clock, and 60 frames are enough for every try.
    monkeypatch.setattr(deadline, "time", time)
    window = open_window()
    window.resize(LARGE)
    for _frame in range(frames_between):
        window.step()
    window.resize(LARGER)
    window.wait(6)
    resized = window.pixels()
    assert resized == open_window(LARGER).pixels()


def test_the_old_picture_fills_the_window_meanwhile(window):
    surface = window.app.window.get_surface
    corner = surface().get_at((1023, 599))
    window.resize(LARGE)
    window.step()
    assert window.app.pen.window.size == (1024, 600)
    assert surface().get_at((LARGE[0] - 1, LARGE[1] - 1)) == corner


def test_a_window_that_has_shown_nothing_takes_its_size_at_once(window):
    window.app.pen.canvas.forget()
    window.resize(LARGE)
    assert window.app.pen.window.size == LARGE


def test_a_key_does_not_wait_for_it(window):
    window.sit(build())
    window.resize(LARGE)
    window.post(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
    assert window.log == ["turn"]
    assert window.table.board.layout.bottom_bar.bottomright == LARGE


def test_drawing_is_broken_off_only_while_there_is_a_deadline():
    assert not deadline.finishes_within(-0.001, deadline.check)
    deadline.check()
    assert deadline.finishes_within(60, deadline.check)


@pytest.mark.parametrize("sheet", sorted((ASSETS / "cards").glob("*.svg")), ids=lambda p: p.stem)
def test_each_sheet_is_cut_into_the_groups_that_xml_finds(sheet):
    groups = {group.get("id"): group for group in ElementTree.parse(sheet).getroot()}
    cut = {name: ElementTree.fromstring(text) for name, text in parts(sheet.stem).items()}
    assert {name: [one.attrib for one in group.iter()] for name, group in cut.items()} == {
        name: [one.attrib for one in group.iter()] for name, group in groups.items()
    }
