"""A line of typed text, with accents, input methods and paste."""

from bisect import bisect_left
from collections.abc import Callable

import pygame
from pygame import Event, Rect

from crapette.play.setup import printable
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.text.legible import is_blank, is_mark
from crapette.ui.widgets import clipboard, text
from crapette.ui.widgets.direction import reads_leftwards
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Row

COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI


class Field(Row):
    def __init__(
        self,
        label: str,
        value: str,
        change: Callable[[str], object],
        limit: int,
        placeholder: str = "",
        hint: str = "",
    ) -> None:
        super().__init__(label, hint)
        self.value = value
        self.change = change
        self.limit = limit
        self.placeholder = placeholder
        self._caret = len(value)
        self._composing = ""
        self._selected = False
        self._focused = False
        self._input_area: Rect | None = None

    def describe(self) -> str:
        return f"{self.label}: {self.placeholder if is_blank(self.value) else self.value}"

    def set_focus(self, focused: bool) -> None:
        # Elsewhere an input method would swallow the table's keys, and a held key play twice.
        self._focused, self._composing, self._input_area = focused, "", None
        self._selected = focused and bool(self.value)
        if focused:
            pygame.key.start_text_input()
            pygame.key.set_repeat(400, 40)
        else:
            pygame.key.stop_text_input()
            pygame.key.set_repeat()

    def draw_control(self, pen: Pen, lit: bool) -> None:
        self._place_input_method(pen)
        pen.plate(self.control, theme.NIGHT, theme.MUTED if lit else theme.EDGE)
        inside = pen.inset(self.control, 10, 1)
        before = self.value[: self._caret] + self._composing
        before, after = self._in_view(pen, before, self.value[self._caret :])
        shown = before + after
        size = text.fit(
            shown, "Semibold", pen.type_size(Type.LABEL), inside.size, pen.text_scale
        ).size
        mark = Rect(inside.x, 0, pen.px(2), size).move_to(centery=inside.centery)
        if self._selected:
            mark.w = min(inside.w, text.width(shown, "Semibold", size))
            pen.plate(pen.inset(mark, -3, -3), theme.CONTROL_LIT, radius=3)
        elif self._focused:
            mark.x += min(inside.w, text.caret(shown, len(before), "Semibold", size))
            pen.plate(mark, theme.GOLD, radius=1)
        words, ink = (self.placeholder, theme.FADED) if is_blank(shown) else (shown, theme.IVORY)
        pen.write(words, inside, Type.LABEL, ink, "left")

    def key(self, event: Event) -> bool:
        if event.type == pygame.TEXTEDITING:
            self._composing = printable(event.text[: 4 * self.limit])
        elif event.type == pygame.TEXTINPUT:
            self._composing = ""
            self._replace(self._caret, self._caret, event.text)
        elif not self._composing:
            return self._edit(event)
        return True

    def _in_view(self, pen: Pen, before: str, after: str) -> tuple[str, str]:
        """The part that is shown of the text before the caret, and of the text after it."""
        return before, after

    def _place_input_method(self, pen: Pen) -> None:
        """An input method opens its candidates beside this area, which SDL wants in points."""
        if self._focused and (area := pen.in_points(self.control)) != self._input_area:
            self._input_area = area
            pygame.key.set_text_input_rect(area)

    def _beside_caret(self, by: int) -> int:
        """The caret passes a letter and its marks in one step."""
        place = self._caret + by
        while 0 < place < len(self.value) and is_mark(self.value[place]):
            place += by
        return max(0, min(len(self.value), place))

    def _edit(self, event: Event) -> bool:
        caret, end = self._caret, len(self.value)
        right = -1 if reads_leftwards(self.value) else 1
        jumps = {
            pygame.K_LEFT: self._beside_caret(-right),
            pygame.K_RIGHT: self._beside_caret(right),
            pygame.K_HOME: 0,
            pygame.K_END: end,
        }
        if event.key in jumps:
            self._caret, self._selected = jumps[event.key], False
        elif event.key == pygame.K_BACKSPACE:
            self._replace(max(0, caret - 1), caret, "")
        elif event.key == pygame.K_DELETE:
            self._replace(caret, self._beside_caret(1), "")
        elif event.key == pygame.K_v and event.mod & COMMAND:
            self._replace(caret, caret, clipboard.read().strip())
        elif event.key == pygame.K_a and event.mod & COMMAND:
            self._selected = bool(self.value)
        else:
            return False
        return True

    def _replace(self, start: int, end: int, typed: str) -> None:
        if self._selected:
            start, end, self._selected = 0, len(self.value), False
        tail = self.value[end:]
        head = printable(self.value[:start] + typed[: 4 * self.limit])
        head = head[: max(0, self.limit - len(tail))]
        # An accent that meets a letter can make the text shorter or longer.
        self.value = printable(head + tail)[: self.limit]
        self._caret = min(len(head), len(self.value))
        self.change(self.value)


class BareField(Field):
    """A field for a sentence, with no label. The text slides to keep the caret in view."""

    def place(self, pen: Pen, area: Rect) -> None:
        self.area = self.slot = area

    def set_focus(self, focused: bool) -> None:
        super().set_focus(focused)
        self._selected = False

    def draw(self, pen: Pen, lit: bool) -> None:
        self.draw_control(pen, lit)

    def _in_view(self, pen: Pen, before: str, after: str) -> tuple[str, str]:
        size, room = pen.type_size(Type.LABEL), self.control.w - pen.px(24)

        def fits(words: str) -> bool:
            return text.width(words, "Semibold", size) <= room

        before = before[bisect_left(range(len(before)), True, key=lambda n: fits(before[n:])) :]
        end = bisect_left(range(len(after)), True, key=lambda n: not fits(before + after[: n + 1]))
        return before, after[:end]
