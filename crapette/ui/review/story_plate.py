"""The story of a hand, with a line below it for the coach's progress or advice."""

from collections.abc import Callable, Sequence

from pygame import Rect

from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Widget

_RIM, _GAP, _BAR = 16, 6, 6


class StoryPlate(Widget):
    def __init__(
        self, sentences: Sequence[str], note: str, progress: Callable[[], float] | None = None
    ) -> None:
        """With `progress`, a bar below the note shows how far the coach has got."""
        super().__init__(" ".join(sentences))
        self.sentences, self.note, self._progress = sentences, note, progress
        self.share, self.enabled = 1.2, False

    def describe(self) -> str:
        return f"{self.label} {self.note}".strip()

    def height(self, pen: Pen, width: int) -> int:
        room = width - 2 * pen.px(_RIM)
        words = pen.stack_height([(self.label, Type.BODY, theme.IVORY)], room)
        return words + self._foot(pen, room) + pen.px(_RIM + _GAP)

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        inside = pen.inset(self.area, _RIM, (_RIM + _GAP) / 2)
        above = inside.move_to(h=inside.h - self._foot(pen, inside.w))
        self._draw_story(pen, above)
        foot = Rect(inside.left, above.bottom + pen.px(_GAP), inside.w, self._note(pen, inside.w))
        if self.note:
            pen.write(self.note, foot, Type.CAPTION, theme.GOLD_LIT, "left")
        if self._progress:
            track = foot.move_to(top=foot.bottom + pen.px(3), h=pen.px(_BAR))
            pen.progress(track, self._progress(), theme.GOLD)

    def _draw_story(self, pen: Pen, area: Rect) -> None:
        """The type is large, and each sentence begins a line, as far as there is room."""
        gap = pen.px(_GAP)
        for style in (Type.HEADING, Type.BODY):
            heights = [pen.measure(one, style, area.w)[1] + gap for one in self.sentences]
            if sum(heights) - gap <= area.h:
                line = area.move_to(top=area.centery - (sum(heights) - gap) // 2, h=0)
                for sentence, height in zip(self.sentences, heights, strict=True):
                    pen.write(sentence, line.move_to(h=height - gap), style, align="left")
                    line.top += height
                return
        pen.write(self.label, area, Type.BODY, align="left")

    def _note(self, pen: Pen, width: int) -> int:
        return pen.measure(self.note, Type.CAPTION, width)[1]

    def _foot(self, pen: Pen, width: int) -> int:
        bar = pen.px(_BAR + 3) if self._progress else 0
        return self._note(pen, width) + pen.px(_GAP) + bar if self.note else 0
