"""The frame of every screen but the table: Back and a title above, the main action below."""

from collections.abc import Sequence

from pygame import Rect

from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.scene import Scene
from crapette.ui.widgets.widgets import Button, Widget

_HEADER, _FOOTER, _MARGIN = 56, 64, 20


class Page(Scene):
    width = 984
    """The most units that its body takes."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app
        self.back = Button("", self.escape, sign="previous")
        """Back comes last among the widgets, so that the focus starts with the content."""

    def title(self) -> str:
        raise NotImplementedError

    def back_label(self) -> str:
        return _("Back")

    def frame(self, pen: Pen, actions: Sequence[Widget] = ()) -> Rect:
        """Place Back and the actions, of which the last is the main one, and return the body."""
        window = pen.window
        column = window.move_to(w=min(window.w - pen.px(2 * _MARGIN), pen.px(Page.width)))
        column.centerx = window.centerx
        self._header = window.move_to(h=pen.px(_HEADER))
        self._footer = window.move_to(h=pen.px(_FOOTER) if actions else 0).move_to(bottom=window.h)
        self.back.label = self.back_label()
        self.back.area = Rect(column.left, pen.px(7), self.back.width(pen, 110), pen.px(42))
        self._title = self._header.inflate(-2 * (self.back.area.right + pen.px(10)), 0)
        self.foot = pen.inset(self._footer.clip(column), 0, 8)
        line_up(pen, self.foot, actions)
        top = self._header.bottom + pen.px(12)
        body = Rect(0, top, min(column.w, pen.px(self.width)), self._footer.top - pen.px(12) - top)
        return body.move_to(centerx=window.centerx)

    def draw(self, pen: Pen) -> None:
        pen.canvas.add(self.app.felt, (0, 0))
        for bar in (self._header, self._footer):
            pen.canvas.shade(bar, theme.BAR_SHADE)
        pen.write(self.title(), self._title, Type.TITLE, theme.GOLD)
        self.draw_body(pen)
        super().draw(pen)

    def draw_body(self, pen: Pen) -> None:
        """Draw whatever in the body is not a widget."""

    def spoken(self) -> str:
        return self.title()

    def escape(self) -> None:
        self.app.close()


def line_up(pen: Pen, row: Rect, actions: Sequence[Widget]) -> None:
    """Place buttons from the left. If the last is the gold one, it goes to the right."""
    main = [isinstance(one, Button) and one.tone == "primary" for one in actions]
    widths = [one.width(pen, 240 if gold else 130) for one, gold in zip(actions, main, strict=True)]
    gap, left = pen.px(10), row.left
    share = min(1.0, (row.w - gap * (len(actions) - 1)) / max(1, sum(widths)))
    for action, width in zip(actions, widths, strict=True):
        action.area = row.move_to(left=left, w=int(width * share))
        left = action.area.right + gap
    if main and main[-1]:
        actions[-1].area.right = row.right
