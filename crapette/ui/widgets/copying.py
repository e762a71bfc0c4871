"""Widgets that copy to the clipboard and paste from it."""

import pygame
from pygame import Event, Rect

from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.field import COMMAND
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import CONTROL_HEIGHT, Button, Tone


def asks_paste(event: Event) -> bool:
    if event.type != pygame.KEYDOWN:
        return False
    shift_insert = event.key == pygame.K_INSERT and event.mod & pygame.KMOD_SHIFT
    return bool(shift_insert or (event.key == pygame.K_v and event.mod & COMMAND))


def paste_prompt() -> str:
    return _("Type it, or paste it with Ctrl+V")


class CopyButton(Button):
    """A button that copies a text, and says so until the focus moves on."""

    def __init__(self, label: str, text: str, tone: Tone = "plain", *, hint: str = "") -> None:
        super().__init__(label, self._copy, tone, hint=hint)
        self.text, self._name = text, label

    def set_focus(self, focused: bool) -> None:
        self.label = self._name

    def _copy(self) -> None:
        self.label = _("Copied") if clipboard.write(self.text) else _("Could not copy")


class CopyRow(CopyButton):
    """A named value on a plate, with a button that copies it."""

    def __init__(self, name: str, shown: str, text: str, hint: str = "") -> None:
        super().__init__(_("Copy"), text, hint=hint)
        self.name, self.shown = name, shown
        self._paragraphs = (name, Type.LABEL, theme.IVORY), (shown, Type.CAPTION, theme.MUTED)
        self._button = self._text = Rect()

    @property
    def control(self) -> Rect:
        return self._button if self.area else Rect()

    def describe(self) -> str:
        return f"{self.label}. {self.name}: {self.shown}"

    def height(self, pen: Pen, width: int) -> int:
        self.place(pen, Rect(0, 0, width, 0))
        return max(self._button.h, pen.stack_height(self._paragraphs, self._text.w)) + pen.px(16)

    def place(self, pen: Pen, area: Rect) -> None:
        self.area, inside = area, pen.inset(area, 14)
        wide = max(pen.px(110), self.width(pen))
        self._button = Rect(0, 0, wide, pen.px(CONTROL_HEIGHT)).move_to(midright=inside.midright)
        self._text = inside.move_to(w=inside.w - wide - pen.px(14))

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        pen.write_stack(self._paragraphs, self._text)
        super().draw(pen, lit)
