"""Buttons and captions with pictures."""

from collections.abc import Callable

from pygame import Rect, Surface

from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.widgets.pen import Paragraph, Pen, trimmed
from crapette.ui.widgets.widgets import Button, Widget

Picture = Callable[[int], Surface]
"""A function that draws a picture at a height in pixels."""

_RIM = 10


class Tile(Button):
    """A picture over its label, and perhaps a short line below that."""

    label_type, detail_type, detail_ink, margin = Type.LABEL, Type.CAPTION, theme.GOLD_LIT, 6

    def __init__(
        self,
        label: str,
        press: Callable[[], object],
        picture: Picture,
        detail: str = "",
        hint: str = "",
    ) -> None:
        super().__init__(label, press, hint=hint)
        self.picture, self.detail = picture, detail
        self.ticked = False
        self.tall = 96
        """The most units that its picture takes."""
        self.words_height = 0
        """The room kept for its words. Tiles in a row get the same, to keep pictures level."""

    def describe(self) -> str:
        return f"{self.label}, {self.detail}" if self.detail else self.label

    def text_heights(self, pen: Pen, width: int) -> tuple[int, int]:
        room = width - 2 * pen.px(self.margin)
        detail = pen.measure(self.detail, self.detail_type, room)[1] if self.detail else 0
        return pen.measure(self.label, self.label_type, room)[1], detail

    def height(self, pen: Pen, width: int) -> int:
        return pen.px(self.tall + 3 * _RIM) + sum(self.text_heights(pen, width))

    def place(self, pen: Pen, area: Rect) -> None:
        self.area, self._heights = area, self.text_heights(pen, area.w)

    def draw(self, pen: Pen, lit: bool) -> None:
        if self.ticked:
            pen.plate(self.area, theme.CHOSEN, theme.GOLD, radius=14, line=2)
            pen.tick_badge(pen.inset(self.area, 8, 8))
        else:
            fill = theme.CONTROL if lit else theme.PANEL
            edge = (*theme.GOLD, 220 if lit else 70) if self.enabled else None
            pen.plate(self.area, fill, edge, radius=14)
        inside, (named, detailed) = pen.inset(self.area, self.margin, _RIM), self._heights
        room = max(self.words_height, named + detailed)
        tall = min(inside.h - room - pen.px(6), pen.px(self.tall))
        middle = inside.top + (inside.h - room - pen.px(4)) // 2
        picture = self.picture(tall)
        if picture.width > inside.w:
            picture = self.picture(picture.height * inside.w // picture.width)
        pen.centred(picture, (inside.centerx, middle))
        line = inside.move_to(top=inside.bottom - room, h=named)
        ink = theme.GOLD_LIT if self.ticked else theme.IVORY
        pen.write(self.label, line, self.label_type, ink)
        if self.detail:
            below = line.move_to(top=line.bottom, h=detailed)
            pen.write(self.detail, below, self.detail_type, self.detail_ink)


class Badge(Button):
    """A button with a small picture before its label."""

    def __init__(
        self, label: str, press: Callable[[], object], picture: Picture, hint: str = ""
    ) -> None:
        super().__init__(label, press, hint=hint)
        self.picture = picture

    def width(self, pen: Pen, least: float = 0) -> int:
        return super().width(pen, least) + pen.px(34)

    def draw(self, pen: Pen, lit: bool) -> None:
        area = self.area
        self.draw_plate(pen, lit)
        pen.centred(self.picture(area.h - pen.px(6)), (area.left + area.h // 2, area.centery))
        room = area.move_to(left=area.left + area.h, w=area.w - area.h - pen.px(8))
        pen.write(self.label, room, Type.LABEL)


class Caption(Widget):
    """A label above a sentence, on a plate and perhaps beside a picture. It cannot be pressed."""

    picture_height, rim, fill = 96, _RIM, theme.PANEL

    def __init__(self, label: str, hint: str = "", picture: Picture | None = None) -> None:
        super().__init__(label, hint)
        self.picture, self.enabled = picture, False

    def paragraphs(self) -> list[Paragraph]:
        return [(self.label, Type.LABEL, theme.IVORY), (self.hint, Type.BODY, theme.MUTED)]

    def height(self, pen: Pen, width: int) -> int:
        text = pen.stack_height(self.paragraphs(), self._text_area(pen, Rect(0, 0, width, 0)).w)
        return max(text, pen.px(self.picture_height * bool(self.picture))) + 2 * pen.px(self.rim)

    def draw(self, pen: Pen, lit: bool) -> None:
        text = self._text_area(pen, self.area)
        pen.plate(self.area, self.fill, radius=12)
        pen.write_stack(self.paragraphs(), text)
        if self.picture:
            middle = (self.area.left + text.left) // 2, self.area.centery
            pen.centred(self.picture(pen.px(self.picture_height)), middle)

    def _text_area(self, pen: Pen, area: Rect) -> Rect:
        indent = self.picture(pen.px(self.picture_height)).width + pen.px(20) if self.picture else 0
        return trimmed(pen.inset(area, 14), left=indent)
