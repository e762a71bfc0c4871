"""The buttons of a replay, and their row."""

from collections.abc import Callable, Sequence

from pygame import Rect

from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.widgets.pen import Pen, trimmed
from crapette.ui.widgets.widgets import Button


class SignButton(Button):
    """A button that shows arrows, and a bar if they lead to an end. Its label is only spoken."""

    def __init__(
        self, label: str, press: Callable[[], object], way: int, arrows: int = 1, bar: bool = False
    ) -> None:
        super().__init__(label, press)
        self._way, self._arrows, self._bar = way, arrows, bar

    def draw(self, pen: Pen, lit: bool) -> None:
        ink = self.draw_plate(pen, lit)
        x, y = self.area.center
        step = self._way * pen.px(8)
        x -= step * (self._arrows + self._bar - 1) // 2
        for arrow in range(self._arrows):
            pen.sign("next" if self._way > 0 else "previous", (x + arrow * step, y), ink)
        if self._bar:
            pen.plate(pen.box(2.5, 14).move_to(center=(x + step, y)), ink, radius=1)


class TwoLineButton(Button):
    """A heading over a sentence."""

    def __init__(self, label: str, detail: str, press: Callable[[], object]) -> None:
        super().__init__(label, press)
        self.detail = detail
        self.marked = False
        """Whether the line of play that it stands for is being shown."""

    def describe(self) -> str:
        return f"{self.label}. {self.detail}"

    def draw(self, pen: Pen, lit: bool) -> None:
        fill = theme.CONTROL_LIT if lit else theme.CONTROL
        pen.plate(self.area, fill, theme.GOLD if self.marked else theme.BUTTON_EDGE)
        inside = pen.inset(self.area, 12, 2)
        heading = inside.move_to(h=pen.px(24))
        rest = trimmed(inside, top=heading.h)
        if self.marked:
            pen.sign("next", (heading.left + pen.px(5), heading.centery), theme.GOLD_LIT, 15)
            heading = trimmed(heading, left=pen.px(16))
        pen.write(self.label, heading, Type.CAPTION, theme.GOLD_LIT, "left")
        pen.write(self.detail, rest, Type.BODY, align="left")


def place_in_bar(
    pen: Pen, bar: Rect, left: Sequence[Button], right: Sequence[Button], widest: int = 150
) -> Rect:
    """Put the buttons at the two ends of the bar, and return the room between them."""
    row, gap = pen.inset(bar, 8, 6), pen.px(6)
    for button in (*left, *reversed(right)):
        wanted = pen.measure(button.label, button.style)[0] + pen.px(24)
        width = max(pen.px(84), min(wanted, pen.px(widest)))
        button.area = row.move_to(w=pen.px(46) if isinstance(button, SignButton) else width)
        if button in left:
            row.left += button.area.w + gap
        else:
            button.area.right = row.right
        row.w -= button.area.w + gap
    return row
