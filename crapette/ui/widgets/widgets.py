"""Buttons and rows, for the mouse and the keyboard alike."""

from collections.abc import Callable
from typing import Literal

import pygame
from pygame import Event, Rect

from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.widgets.focus import ENTER
from crapette.ui.widgets.pen import Pen, trimmed

Tone = Literal["plain", "quiet", "lit", "primary", "alarm"]
CONTROL_HEIGHT, _PADDING = 42, 10

_TONES = {
    "plain": (theme.CONTROL, theme.CONTROL_LIT, theme.IVORY),
    "quiet": (theme.PANEL, theme.CONTROL, theme.IVORY),
    "lit": (theme.CHOSEN, theme.CONTROL_LIT, theme.GOLD_LIT),
    "primary": (theme.GOLD, theme.GOLD_LIT, theme.NIGHT),
    "alarm": (theme.CRIMSON, theme.CRIMSON_LIT, theme.IVORY),
}


class Widget:
    def __init__(self, label: str, hint: str = "") -> None:
        self.label = label
        self.hint = hint
        self.area = Rect()
        """The area is empty while the widget is scrolled out of sight."""
        self.enabled = self.focusable = True
        self.share = 1.0
        """Widgets side by side in a form divide the line's width in proportion to this."""
        self.pointer = (0, 0)
        """Where the pointer is, while it is over the widget."""

    @property
    def control(self) -> Rect:
        """The part that takes clicks and shows the focus."""
        return self.area

    def describe(self) -> str:
        return self.label

    def width(self, pen: Pen, least: float = 0) -> int:
        """The width in pixels that the widget would like, and at least `least` units."""
        return pen.px(least)

    def height(self, pen: Pen, width: int) -> int:
        """The height in pixels that the widget needs as a row of a form."""
        return pen.px(CONTROL_HEIGHT)

    def place(self, pen: Pen, area: Rect) -> None:
        """Lay the widget out as a row of a form, where its hint is written out."""
        self.area = area

    def draw(self, pen: Pen, lit: bool) -> None:
        raise NotImplementedError

    def click(self, at: tuple[int, int]) -> None:
        """The pointer was pressed at this point of the control, and released near it."""

    def key(self, event: Event) -> bool:
        """Take a key or text event while focused; False leaves it to the scene."""
        return False

    def set_focus(self, focused: bool) -> None:
        """The focus came or went."""


class Button(Widget):
    sign_only = False
    """Whether a sign stands in for the label, which is then only spoken."""

    def __init__(
        self,
        label: str,
        press: Callable[[], object],
        tone: Tone = "plain",
        *,
        hint: str = "",
        style: Type = Type.LABEL,
        sign: str = "",
    ) -> None:
        super().__init__(label, hint)
        self.sign, self._heights = sign, (0, 0)
        self.press = press
        self.tone: Tone = tone
        self.style = style

    def width(self, pen: Pen, least: float = 0) -> int:
        wanted = pen.measure(self.label, self.style)[0] + pen.px(52 if self.sign else 32)
        return max(pen.px(least), wanted)

    def height(self, pen: Pen, width: int) -> int:
        return sum(self._text_heights(pen, width)) + pen.px(26)

    def place(self, pen: Pen, area: Rect) -> None:
        self.area = area
        self._heights = self._text_heights(pen, area.w)

    def draw_plate(self, pen: Pen, lit: bool) -> theme.Colour:
        """Draw the button without its label, and return the ink that goes with it."""
        if not self.enabled:
            pen.plate(self.control, theme.PANEL, theme.CONTROL)
            return theme.FADED
        fill, lit_fill, ink = _TONES[self.tone]
        pen.plate(self.control, lit_fill if lit else fill, theme.BUTTON_EDGE)
        return ink

    def draw(self, pen: Pen, lit: bool) -> None:
        ink, room = self.draw_plate(pen, lit), pen.inset(self.control, 7, 1)
        if self._heights[1]:
            top = room.centery - sum(self._heights) // 2
            room = pen.inset(self.area, 14).move_to(top=top, h=self._heights[0])
            below = room.move_to(top=room.bottom, h=self._heights[1])
            soft = theme.MUTED if ink == theme.IVORY else ink
            pen.write(self.hint, below, Type.BODY, soft)
        if not self.sign:
            pen.write(self.label, room, self.style, ink)
        elif self.label and not self.sign_only:
            beside = trimmed(room, left=pen.px(22))
            placed = pen.write(self.label, beside, self.style, ink)
            pen.sign(self.sign, (placed.left - pen.px(14), room.centery), ink)
        else:
            pen.sign(self.sign, room.center, ink, 24)

    def _text_heights(self, pen: Pen, width: int) -> tuple[int, int]:
        room = width - pen.px(28 + 22 * bool(self.sign))
        hint = pen.measure(self.hint, Type.BODY, room)[1] if self.hint else 0
        return pen.measure(self.label, self.style, room)[1], hint

    def click(self, at: tuple[int, int]) -> None:
        self.press()

    def key(self, event: Event) -> bool:
        pressed = event.type == pygame.KEYDOWN and event.key in (*ENTER, pygame.K_SPACE)
        if pressed:
            self.press()
        return pressed


class IconButton(Button):
    sign_only = True


class Row(Widget):
    """A plate with a label, a sentence on what it does, and a control beside or below them."""

    stacked = False
    """Whether the control always goes below the label, and never beside it."""

    def __init__(self, label: str, hint: str = "") -> None:
        super().__init__(label, hint)
        self.slot = self._label = self._hint = Rect()

    @property
    def control(self) -> Rect:
        return self.slot if self.area else Rect()

    def control_size(self, pen: Pen, room: int) -> tuple[int, int]:
        return max(min(room, pen.px(200)), room * 11 // 20), pen.px(CONTROL_HEIGHT)

    def draw_control(self, pen: Pen, lit: bool) -> None:
        raise NotImplementedError

    def height(self, pen: Pen, width: int) -> int:
        self.place(pen, Rect(0, 0, width, 0))
        return self.slot.unionall([self._label, self._hint]).h + 2 * pen.px(_PADDING)

    def place(self, pen: Pen, area: Rect) -> None:
        self.area, inside = area, pen.inset(area, 14)
        width, height = self.control_size(pen, inside.w)
        beside, named = inside.w - width - pen.px(14), pen.measure(self.label, Type.LABEL)[0]
        below = self.stacked or beside < min(inside.w // 3, inside.w if self.hint else named)
        room = inside.w if below else beside
        label = Rect((0, 0), (room, pen.measure(self.label, Type.LABEL, room)[1]))
        hint = label.move_to(top=label.bottom, h=0)
        if below and named < room // 3:
            # One line holds both, which leaves more room for pictures.
            label.w, indent = named + 1, named + pen.px(16)
            hint.update(indent, 0, room - indent, 0)
        hint.h = pen.measure(self.hint, Type.BODY, hint.w)[1] if self.hint else 0
        tall = label.union(hint).h + (pen.px(6) + height if below else 0)
        corner = inside.left, area.centery - tall // 2
        self._label, self._hint = label.move(corner), hint.move(corner)
        self.slot = Rect(0, 0, width, height).move_to(midright=inside.midright)
        if below:
            self.slot = Rect(inside.left, corner[1] + tall - height, inside.w, height)

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        ink, soft = (theme.IVORY, theme.MUTED) if self.enabled else (theme.FADED, theme.FADED)
        pen.write(self.label, self._label, Type.LABEL, ink, "left")
        if self.hint:
            pen.write(self.hint, self._hint, Type.BODY, soft, "left")
        self.draw_control(pen, lit)


class Note(Widget):
    """Words on the cloth, among the rows of a form."""

    def __init__(self, words: str, style: Type = Type.LABEL) -> None:
        super().__init__(words)
        self.style, self.enabled = style, False

    def height(self, pen: Pen, width: int) -> int:
        return pen.measure(self.label, self.style, width)[1] + pen.px(8)

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.write(self.label, self.area, self.style)
