"""Rows that hold a value, each with the control that fits it."""

import math
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import pygame
from pygame import Event, Rect, Surface

from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.text.i18n import _
from crapette.ui.widgets.focus import ARROWS, ENTER
from crapette.ui.widgets.pen import Pen, split, trimmed
from crapette.ui.widgets.widgets import CONTROL_HEIGHT, Row

T = TypeVar("T")

_GAP = 6
_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_SPACE: 1} | dict.fromkeys(ENTER, 1)


class Choice(Row, Generic[T]):
    """A choice of one from a few values, all of them on show."""

    def __init__(
        self,
        label: str,
        options: Sequence[tuple[T, str]],
        value: T,
        change: Callable[[T], object],
        hint: str = "",
    ) -> None:
        super().__init__(label, hint)
        self.options = options
        self.chosen = [option for option, _name in options].index(value)
        self.change = change
        self.cells: list[Rect] = []
        """Where a click chooses each option."""

    def describe(self) -> str:
        return f"{self.label}: {self.options[self.chosen][1]}"

    def control_size(self, pen: Pen, room: int) -> tuple[int, int]:
        widest, gap = self._widest(pen), pen.px(_GAP)
        lines = math.ceil(len(self.options) / max(1, (room + gap) // (widest + gap)))
        self._across = math.ceil(len(self.options) / lines)
        width = min(room, self._across * (widest + gap) - gap)
        return width, lines * (self._cell_height(pen, room) + gap) - gap

    def place(self, pen: Pen, area: Rect) -> None:
        super().place(pen, area)
        gap, lines = pen.px(_GAP), math.ceil(len(self.options) / self._across)
        rows = split(self.control, lines, gap, down=True)
        self.cells = [cell for row in rows for cell in split(row, self._across, gap)]
        del self.cells[len(self.options) :]

    def draw_control(self, pen: Pen, lit: bool) -> None:
        for number, cell in enumerate(self.cells):
            chosen = number == self.chosen
            ink = self._draw_cell(pen, cell, chosen, lit and cell.collidepoint(self.pointer))
            room = pen.inset(cell, 6, 1)
            if chosen:
                pen.sign("tick", (room.left + pen.px(10), room.centery), ink, 16)
                room = trimmed(room, left=pen.px(18))
            pen.write(self.options[number][1], room, Type.LABEL, ink)

    def click(self, at: tuple[int, int]) -> None:
        self.choose(min(range(len(self.cells)), key=lambda n: _distance(self.cells[n], at)))

    def key(self, event: Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in _STEPS:
            return False
        # The arrows stop at the ends, so that turning the volume down never turns it right up.
        number = self.chosen + _STEPS[event.key]
        self.choose(number if event.key in ARROWS else number % len(self.options))
        return True

    def choose(self, number: int) -> None:
        if number != self.chosen and 0 <= number < len(self.options):
            self.chosen = number
            self.change(self.options[number][0])

    def _widest(self, pen: Pen) -> int:
        return max(pen.measure(name, Type.LABEL)[0] for _option, name in self.options) + pen.px(42)

    def _cell_height(self, pen: Pen, room: int) -> int:
        return pen.px(CONTROL_HEIGHT)

    def _draw_cell(self, pen: Pen, cell: Rect, chosen: bool, lit: bool) -> theme.Colour:
        """Draw an option's plate, and return the ink that goes with it."""
        if not self.enabled:
            pen.plate(cell, theme.PANEL, theme.EDGE if chosen else theme.CONTROL)
            return theme.FADED
        if chosen:
            pen.plate(cell, theme.CHOSEN, theme.GOLD, line=2)
            return theme.GOLD_LIT
        pen.plate(cell, theme.CONTROL_LIT if lit else theme.CONTROL)
        return theme.IVORY


class PictureChoice(Choice[T]):
    """Cards to choose from, each a picture over its name."""

    stacked = True

    def __init__(
        self,
        label: str,
        options: Sequence[tuple[T, str]],
        value: T,
        change: Callable[[T], object],
        picture: Callable[[T, int], Surface],
        hint: str = "",
        tall: float = 80,
    ) -> None:
        """`picture` draws an option at a height in pixels, which is `tall` units."""
        super().__init__(label, options, value, change, hint)
        self._picture, self._tall = picture, tall

    def draw_control(self, pen: Pen, lit: bool) -> None:
        for number, ((option, name), cell) in enumerate(zip(self.options, self.cells, strict=True)):
            if not cell:
                continue
            chosen = number == self.chosen
            ink = self._draw_cell(pen, cell, chosen, lit and cell.collidepoint(self.pointer))
            top = cell.top + pen.px(8)
            picture = self._picture(option, pen.px(self._tall))
            pen.centred(picture, (cell.centerx, top + pen.px(self._tall) // 2))
            below = top + pen.px(self._tall + 2)
            room = Rect(cell.left, below, cell.w, cell.bottom - pen.px(4) - below)
            pen.write(name, pen.inset(room, 6), Type.LABEL, ink)
            if chosen:
                pen.tick_badge(pen.inset(cell, 6, 6))

    def _widest(self, pen: Pen) -> int:
        drawn = [self._picture(option, pen.px(self._tall)).width for option, _name in self.options]
        words = [word for _option, name in self.options for word in name.split()]
        return max(*drawn, *(pen.measure(word, Type.LABEL)[0] for word in words), 0) + pen.px(16)

    def _cell_height(self, pen: Pen, room: int) -> int:
        width = (room + pen.px(_GAP)) // self._across - pen.px(_GAP + 12)
        names = max(pen.measure(name, Type.LABEL, width)[1] for _option, name in self.options)
        return pen.px(self._tall + 16) + names


class Switch(Choice[bool]):
    """A choice of on or off, which a click anywhere on its row changes."""

    def __init__(
        self, label: str, on: bool, change: Callable[[bool], object], hint: str = ""
    ) -> None:
        super().__init__(label, [(False, _("Off")), (True, _("On"))], on, change, hint)

    @property
    def control(self) -> Rect:
        return self.area

    def control_size(self, pen: Pen, room: int) -> tuple[int, int]:
        self._across = 2
        return self._widest(pen) + pen.px(12), pen.px(34)

    def draw_control(self, pen: Pen, lit: bool) -> None:
        track, on = self.slot, self.chosen and self.enabled
        fill = theme.GOLD if on else theme.CONTROL_LIT if lit else theme.CONTROL
        ink = theme.NIGHT if on else theme.IVORY if self.enabled else theme.FADED
        edge = None if on else theme.EDGE
        pen.plate(track, fill if self.enabled else theme.PANEL, edge, radius=17)
        knob = pen.box(26, 26).move_to(midleft=(track.left + pen.px(4), track.centery))
        room = track.move_to(w=track.w - pen.px(40)).move(pen.px(32), 0)
        if self.chosen:
            knob.right, room.left = track.right - pen.px(4), track.left + pen.px(8)
        pen.plate(knob, ink, radius=13)
        pen.write(self.options[self.chosen][1], room, Type.LABEL, ink)

    def click(self, at: tuple[int, int]) -> None:
        self.choose(1 - self.chosen)


class Stepper(Choice[T]):
    """A choice of too many values to show. Its left end steps down, and its right end up."""

    signs = ("minus", "plus")

    def control_size(self, pen: Pen, room: int) -> tuple[int, int]:
        wanted = self._widest(pen) + pen.px(2 * CONTROL_HEIGHT - 20)
        return min(room, wanted), pen.px(CONTROL_HEIGHT)

    def place(self, pen: Pen, area: Rect) -> None:
        Row.place(self, pen, area)

    @property
    def ends(self) -> tuple[Rect, Rect]:
        less = self.control.move_to(w=self.control.h)
        return less, less.move_to(right=self.control.right)

    def draw_control(self, pen: Pen, lit: bool) -> None:
        control = self.control
        pen.plate(control, theme.NIGHT)
        for by, sign, end in zip((-1, 1), self.signs, self.ends, strict=True):
            leads_on = self.enabled and 0 <= self.chosen + by < len(self.options)
            fill = theme.CONTROL_LIT if lit and end.collidepoint(self.pointer) else theme.CONTROL
            pen.plate(end, fill if leads_on else theme.PANEL)
            pen.sign(sign, end.center, theme.IVORY if leads_on else theme.EDGE)
        ink = theme.GOLD_LIT if self.enabled else theme.FADED
        pen.write(self.options[self.chosen][1], control.inflate(-2 * control.h, 0), Type.LABEL, ink)

    def click(self, at: tuple[int, int]) -> None:
        self.choose(self.chosen + (-1 if at[0] < self.control.centerx else 1))


def number_choice(
    label: str,
    numbers: Sequence[int],
    value: int,
    name: Callable[[int], str],
    change: Callable[[int], object],
    hint: str = "",
) -> Choice[int]:
    """The present value is always on offer, even if it lies between the steps."""
    return Stepper(label, [(n, name(n)) for n in sorted({*numbers, value})], value, change, hint)


def _distance(cell: Rect, at: tuple[int, int]) -> float:
    return math.dist(Rect(at, (1, 1)).clamp(cell).topleft, at)
