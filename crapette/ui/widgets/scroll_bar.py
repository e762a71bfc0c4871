"""The track and the thumb of a scroll bar."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect

from crapette.ui.art import theme
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.pointer import POINTER_EVENTS


class ScrollBar:
    def __init__(self, part: Callable[[], float], scroll_to: Callable[[float], object]) -> None:
        """`part` tells how far down the list is scrolled, from 0 to 1, and `scroll_to` sets it."""
        self._part, self._scroll_to = part, scroll_to
        self.track = Rect()
        """The track is empty while the whole list is on show."""
        self.share = 0.0
        """The share of the list that is on show."""
        self._held_at: int | None = None
        """How far below its top the pointer holds the thumb."""

    @property
    def thumb(self) -> Rect:
        track = self.track
        height = max(round(track.h * self.share), track.h // 7)
        return track.move_to(top=track.top + round(self._part() * (track.h - height)), h=height)

    def draw(self, pen: Pen) -> None:
        if self.track:
            ink = theme.MUTED if self._held_at is None else theme.GOLD
            for area, fill in ((self.track, theme.DEEP_WELL), (self.thumb, ink)):
                pen.plate(area.inflate(pen.px(16) - area.w, 0), fill, radius=8)

    def handle(self, event: Event) -> bool:
        """Return whether the pointer holds the thumb, so that the event is for nothing else."""
        if event.type not in POINTER_EVENTS:
            return False
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if pressed and self.track.collidepoint(event.pos):
            thumb = self.thumb
            on_thumb = thumb.collidepoint(event.pos)
            self._held_at = event.pos[1] - thumb.top if on_thumb else thumb.h // 2
        elif not (event.type == pygame.MOUSEMOTION and event.buttons[0] and self.track):
            self._held_at = None
        if self._held_at is not None:
            down = event.pos[1] - self._held_at - self.track.top
            self._scroll_to(down / max(1, self.track.h - self.thumb.h))
        return self._held_at is not None
