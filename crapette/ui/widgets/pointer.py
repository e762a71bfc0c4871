"""Tells single clicks from double ones, with room for a slow or unsteady hand."""

import math
from collections.abc import Callable

import pygame
from pygame import Event

from crapette.ui.widgets import timing

POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
WOBBLE = 28
"""How far the pointer may stray, in layout units, and still mean the same place."""


class Pointer:
    def __init__(self, system_double_click: Callable[[], float]) -> None:
        self._system_double_click = system_double_click
        self._first_press: tuple[int, int] | None = None
        """The place of a press that may be the first half of a double click."""
        self._since_press = 0.0
        self._screen_changed = False

    def update(self, seconds: float) -> None:
        self._since_press += seconds

    def change_screen(self) -> None:
        self._screen_changed = True

    def end_double_click(self) -> None:
        self._first_press = None

    def take(self, event: Event, wobble: int) -> bool:
        """Give an event its `wobble` in pixels, and a press its `clicks`, 1 or 2.

        False if it was meant for a screen that has gone.
        """
        event.wobble = wobble
        first = self._first_press
        # Each of the two clicks may miss their common aim by a wobble.
        if first and math.dist(event.pos, first) > 2 * wobble:
            first = self._first_press = None
        if event.type != pygame.MOUSEBUTTONDOWN:
            return True
        left = event.button == pygame.BUTTON_LEFT
        double = left and first is not None and self._in_time()
        late = double and self._screen_changed
        event.clicks = 2 if double else 1
        self._first_press = event.pos if left and not double else None
        self._since_press, self._screen_changed = 0.0, False
        return not late

    def _in_time(self) -> bool:
        waited = self._since_press
        return waited <= timing.DOUBLE_CLICK or waited <= self._system_double_click()
