"""Touch screens. SDL hands a finger over as the left button, in mouse events marked `touch`."""

import math
from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Event, Rect

_ECHO_SECONDS = 0.5


class Scrolling(NamedTuple):
    """A list that a swipe scrolls."""

    area: Rect
    row_height: int
    scroll: Callable[[int], object]
    """Scrolls the list by so many rows towards its end."""


class Finger:
    def __init__(self) -> None:
        self.touching = False
        """Whether the latest press came from a finger."""
        self._press: Event | None = None
        self._held = self._echoing = self._swiping = False
        self._since_release = 0.0
        self._scrolled = 0

    def update(self, seconds: float) -> None:
        self._since_release += seconds

    def is_echo(self, event: Event, wobble: int) -> bool:
        """Some systems report one tap both as a touch and as a click, in either order."""
        press, down = self._press, event.type == pygame.MOUSEBUTTONDOWN
        if press and _by_finger(event) != _by_finger(press):
            if not down:
                echo = self._echoing or self._held
                self._echoing &= event.type == pygame.MOUSEMOTION
                return echo
            recent = self._held or self._since_release < _ECHO_SECONDS
            if recent and math.dist(event.pos, press.pos) <= wobble:
                self._echoing = self.touching = True
                return True
        if down:
            self._press, self.touching, self._held = event, _by_finger(event), True
            self._echoing, self._swiping, self._scrolled = False, False, 0
        elif event.type == pygame.MOUSEBUTTONUP:
            self._held, self._since_release = False, 0.0
        return False

    def swipes(self, event: Event, scrolling: Scrolling | None) -> bool:
        """Scroll the list with the finger. True once the press can no longer be a tap."""
        if not (scrolling and self._press and self.touching):
            return False
        if event.type == pygame.MOUSEMOTION and not self._held:
            return False
        left, up = self._press.pos[0] - event.pos[0], self._press.pos[1] - event.pos[1]
        if abs(up) > max(event.wobble, abs(left)) and scrolling.area.collidepoint(self._press.pos):
            self._swiping = True
        if self._swiping and (rows := round(up / scrolling.row_height) - self._scrolled):
            self._scrolled += rows
            scrolling.scroll(rows)
        return self._swiping


def _by_finger(event: Event) -> bool:
    return getattr(event, "touch", False)
