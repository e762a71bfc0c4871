"""Redrawing a resized window over several frames. Its last picture is stretched meanwhile."""

from collections.abc import Callable, Iterator

import pygame
from pygame import Rect, Surface

from crapette.ui.art import deadline
from crapette.ui.widgets import timing
from crapette.ui.widgets.canvas import Canvas
from crapette.ui.widgets.pen import Pen

_MOST_PIXELS_AT_ONCE = 1920 * 1200
_MOST_TRIES = 30


class Resizing:
    """One resize, spread over frames. Each `yield` in its methods ends a frame."""

    def __init__(
        self,
        window: pygame.Window,
        old: Pen,
        rearrange: Callable[[], Pen],
        compose: Callable[[], None],
    ) -> None:
        self._window, self._rearrange, self._compose = window, rearrange, compose
        self._still_for = 0.0
        self._frames = self._follow(old)

    def step(self, seconds: float) -> bool:
        """Do one frame's share. False once there is no more."""
        self._still_for += seconds
        return next(self._frames, False)

    def finish(self) -> None:
        while self.step(timing.RESIZE_SETTLES):
            pass

    def _follow(self, old: Pen) -> Iterator[bool]:
        # The system has already thrown the window's own pixels away.
        picture = Surface(old.window.size, 0, self._window.get_surface())
        yield from _paint(old.canvas, picture)
        size = None
        while (surface := self._window.get_surface()).size != size:
            size, self._still_for = surface.size, 0.0
            pygame.transform.scale(picture, size, surface)
            self._window.flip()
            for _frame in self._redraw():
                yield True
                if self._window.get_surface().size != size:
                    break

    def _redraw(self) -> Iterator[bool]:
        while self._still_for < timing.RESIZE_SETTLES:
            yield True
        canvas = self._rearrange().canvas
        yield True
        for _try in range(_MOST_TRIES):
            if deadline.finishes_within(timing.FRAME, self._compose):
                break
            canvas.forget()
            yield True
        else:
            self._compose()
        canvas.end_frame()
        yield True
        yield from _paint(canvas, self._window.get_surface())
        self._window.flip()
        yield True


def _paint(canvas: Canvas, target: Surface) -> Iterator[bool]:
    tall = _MOST_PIXELS_AT_ONCE // target.width
    for top in range(0, target.height, tall):
        canvas.repaint(target, Rect(0, top, target.width, tall))
        yield True
