"""The strip under a lesson's table: the topic, what the coach says, and the way on."""

from pygame import Rect

from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.table.layout import Layout
from crapette.ui.table.panel import Panel
from crapette.ui.text.i18n import _
from crapette.ui.tutorial.lesson import LessonSource
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget

_STRIP, _STRIP_GROWS = 84, 48
"""The strip has room for three lines, at any size of text."""


class Coach(Panel):
    def __init__(self, source: LessonSource) -> None:
        self.source = source
        self.height = round(_STRIP + _STRIP_GROWS * (source.app.pen.text_scale - 1))
        self.onward = Button(_("Next"), source.advance, "primary")
        self._onward_area = Rect()

    def widgets(self) -> list[Widget]:
        self.onward.enabled = not self.source.local.touch_under_way
        self.onward.label = self.source.onward_label
        self.onward.area = self._onward_area.move_to(w=self.onward.width(self.source.app.pen, 124))
        self.onward.area.right = self._onward_area.right
        return [self.onward] if self.source.step.is_read else []

    def first_focus(self) -> Widget | None:
        return self.onward if self.source.step.is_read else None

    def spoken(self) -> str:
        return self.source.spoken()

    def arrange(self, pen: Pen, layout: Layout) -> None:
        self._panel = pen.inset(layout.strip, 6, 4)
        inside = pen.inset(self._panel, 16, 3)
        self._topic = inside.move_to(w=pen.px(190))
        self._onward_area = pen.box(0, 44).move_to(midright=inside.midright)
        self._says: Rect = inside.move_to(left=self._topic.right + pen.px(14)).clip(inside)

    def draw(self, pen: Pen, about: Widget | None) -> None:
        if self.source.game.hand.result:
            return  # The result's sheet may lie here, and says the same.
        step, topic = self.source.step, self._topic
        pen.plate(self._panel, theme.PANEL, theme.GOLD, radius=12, line=1.5)
        pen.write(step.topic, topic.move_to(h=topic.h - pen.px(14)), Type.HEADING, theme.GOLD)
        track = pen.box(150, 6).move_to(midbottom=(topic.centerx, topic.bottom - pen.px(8)))
        pen.progress(track, self.source.progress, theme.GOLD)
        taken = self.onward.area.w + pen.px(14) if step.is_read else 0
        pen.write(step.says, self._says.move_to(w=self._says.w - taken), align="left")
