"""The scroll bar of the list of moves."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect

from crapette.ui.art import theme
from crapette.ui.replay.move_rows import MoveRows, RowPlace
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button


class _Arrow(Button):
    """Its label is only spoken."""

    def __init__(self, label: str, press: Callable[[], object], sign: str) -> None:
        super().__init__(label, press)
        self._sign = sign

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.CONTROL_LIT if lit else theme.CONTROL, (255, 255, 255, 36))
        pen.sign(self._sign, self.area.center, theme.IVORY)


class ScrollBar:
    def __init__(self, rows: MoveRows) -> None:
        self.rows = rows
        self.buttons = [
            _Arrow(_("Earlier moves"), lambda: rows.scroll(-(rows.room // 2)), "up"),
            _Arrow(_("Later moves"), lambda: rows.scroll(rows.room // 2), "down"),
        ]
        self.track = self._thumb = Rect()
        self._held_at: int | None = None
        """How far below its top the pointer holds the thumb."""

    @property
    def thumb(self) -> Rect:
        return self._thumb.move(0, round(self.rows.part * (self.track.h - self._thumb.h)))

    def place(self, pen: Pen, area: Rect) -> None:
        up, down = self.buttons
        up.area = area.move_to(h=pen.px(40))
        down.area = up.area.move_to(bottom=area.bottom)
        self.track = pen.inset(area, 0, 44)
        self._thumb = self.track.move_to(h=pen.px(56))

    def draw(self, pen: Pen) -> None:
        pen.plate(self.track, theme.NIGHT)
        if self.rows.lowest_top != RowPlace(0):
            pen.plate(pen.inset(self.thumb, 4, 3), theme.MUTED)

    def handle(self, event: Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            thumb = self.thumb
            hold = event.pos[1] - thumb.top if thumb.collidepoint(event.pos) else thumb.h // 2
            self._held_at = hold if self.track.collidepoint(event.pos) else None
        elif event.type != pygame.MOUSEMOTION:
            return False
        elif not event.buttons[0]:
            self._held_at = None
        if self._held_at is not None:
            down = event.pos[1] - self._held_at - self.track.top
            self.rows.scroll_to_part(down / (self.track.h - self._thumb.h))
        return self._held_at is not None
