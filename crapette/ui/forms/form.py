"""A page of rows. They grow with the text, and scroll when they do not all fit."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event, Rect

from crapette.ui.app import App
from crapette.ui.art.theme import Type
from crapette.ui.forms.page import Page
from crapette.ui.text.i18n import _
from crapette.ui.widgets.finger import Scrolling
from crapette.ui.widgets.pen import Pen, trimmed
from crapette.ui.widgets.scroll_bar import ScrollBar
from crapette.ui.widgets.widgets import CONTROL_HEIGHT, Button, Note, Widget

Line = Widget | Sequence[Widget]
"""A row, or several side by side."""

_GAP, _GUTTER = 8, 52


class Form(Page):
    """Subclasses describe the page as it stands now; `refresh` builds it again after a change."""

    centred = True
    """Whether rows that leave room to spare are moved down from the top."""
    starts_on_main_action = False
    """Whether the focus starts on the footer's last button, and not on the first row."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.unfolded = False
        self._lines: list[list[Widget]] = []
        self._actions: Sequence[Widget] = ()
        self._first = self._past = 0
        """The first line on show, and the one after the last."""
        self._last_first = 0
        """The line that comes first when the form is scrolled to its end."""
        self._said = ""
        self._bar = ScrollBar(lambda: self._first / self._last_first, self._scroll_to)
        self._up = Button("", partial(self._turn_page, -1), sign="up")
        self._down = Button("", partial(self._turn_page, 1), sign="down")
        self._more = Button("", partial(self._turn_page, 1), "quiet", sign="down")
        """It stands where the next row would begin, since bare cloth there looks like the end."""
        self._up.focusable = self._down.focusable = self._more.focusable = False

    def rows(self) -> Sequence[Line]:
        raise NotImplementedError

    def footer(self) -> Sequence[Widget]:
        return ()

    def help(self) -> str:
        """A sentence above the rows."""
        return ""

    def folded(self, rare: Sequence[Line]) -> list[Line]:
        """A More options button, and the `rare` rows once it has been pressed."""
        label, sign = (_("Fewer options"), "up") if self.unfolded else (_("More options"), "down")
        return [Button(label, self._unfold, sign=sign), *(rare if self.unfolded else ())]

    def room_left(self, pen: Pen, lines: Sequence[Sequence[Widget]]) -> int:
        """How tall one more line could be beside these, without scrolling."""
        body = self.frame(pen, self.footer())
        return body.h - self._help_height(pen, body) - sum(_heights(pen, body, lines))

    def spoken(self) -> str:
        return f"{self.title()}. {self.help()}"

    def first_focus(self) -> Widget:
        if self.starts_on_main_action and self._actions:
            return self._actions[-1]
        return next(widget for widget in self.widgets if widget.enabled)

    def refresh(self) -> None:
        self.arrange(self.app.pen)

    def arrange(self, pen: Pen) -> None:
        before, focus = self.widgets, self.focus
        self._lines = [[line] if isinstance(line, Widget) else [*line] for line in self.rows()]
        self._actions = self.footer()
        rows = [widget for line in self._lines for widget in line]
        self.widgets = [*rows, *self._actions, self.back, self._more, self._up, self._down]
        self.hovered = None
        self._lay_out(pen)
        if focus not in self.widgets:
            # The rows are made anew, so the focus goes by label, or else by place.
            twins = [widget for widget in self.widgets if focus and widget.label == focus.label]
            place = min(before.index(focus), len(rows) - 1) if focus in before else -1
            near = twins[0] if len(twins) == 1 else rows[place] if place >= 0 else None
            Page.move_focus(self, near or self.first_focus())

    def move_focus(self, widget: Widget | None) -> None:
        super().move_focus(widget)
        for number, line in enumerate(self._lines):
            if widget in line:
                self._first = min(self._first, number)
                self._lay_out(self.app.pen)
                while number >= self._past:
                    self._scroll(1)

    def update(self, seconds: float) -> None:
        if self.help() != self._said:
            self._lay_out(self.app.pen)

    def handle(self, event: Event) -> None:
        pages = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
        if event.type == pygame.MOUSEWHEEL:
            self._scroll(-event.y)
        elif event.type == pygame.KEYDOWN and event.key in pages:
            self._turn_page(pages[event.key])
        elif not self._bar.handle(event):
            if event.type == pygame.KEYDOWN and self.focus and not self.focus.area:
                # A key must not change what has been scrolled out of sight.
                self.move_focus(self.focus)
            super().handle(event)

    def draw_body(self, pen: Pen) -> None:
        if self._said:
            pen.write(self._said, self.help_area, Type.BODY)
        self._bar.draw(pen)

    def _lay_out(self, pen: Pen) -> None:
        body, gap = self.frame(pen, self._actions), pen.px(_GAP)
        self._said = self.help()
        tall = self._help_height(pen, body)
        self.help_area = body.move_to(h=tall - gap)
        body = trimmed(body, top=tall)
        heights = _heights(pen, body, self._lines)
        self._up.area, self._down.area, self.scrolling = Rect(), Rect(), None
        if (spare := body.h + gap - sum(heights)) >= 0:
            body = body.move(0, spare // 3 * self.centred)
            self.help_area = self.help_area.move(0, spare // 3 * self.centred)
        else:
            self._up.area = pen.box(_GUTTER - _GAP, 56).move_to(topright=body.topright)
            self._down.area = self._up.area.move_to(bottom=body.bottom)
            body.w -= pen.px(_GUTTER)
            heights = _heights(pen, body, self._lines)
            beside_bar = pen.window.move_to(w=body.right)
            self.scrolling = Scrolling(beside_bar, sum(heights) // len(heights), self._scroll)
        firsts = (n for n in range(len(heights)) if sum(heights[n:]) <= body.h + gap)
        self._last_first = next(firsts, max(0, len(heights) - 1))
        self._first = self._past = max(0, min(self._first, self._last_first))
        arrows = self._up.area.union(self._down.area)
        self._bar.track = pen.inset(arrows, 0, 60) if self._last_first else Rect()
        self._bar.share = 1 - self._last_first / max(1, len(heights))
        top = body.top
        for number, (line, height) in enumerate(zip(self._lines, heights, strict=True)):
            # A heading goes out of sight with the row below it.
            heads = isinstance(line[0], Note) and line[0].style is Type.HEADING
            fits = top + sum(heights[number : number + 1 + heads]) - gap <= body.bottom
            shown = number == self._past and (number == self._first or fits)
            areas = _shared(body.move_to(top=top, h=height - gap), line, gap)
            for widget, area in zip(line, areas, strict=True):
                widget.place(pen, area)
                widget.area = area if shown else Rect()
            self._past, top = self._past + shown, top + height * shown
        self._up.enabled, self._down.enabled = self._first > 0, self._past < len(self._lines)
        self._more.label, self._more.enabled = _("More below"), self._down.enabled
        more = body.move_to(top=top, h=pen.px(CONTROL_HEIGHT))
        self._more.area = more if self._down.enabled and body.contains(more) else Rect()
        self._down.tone = "lit" if self._down.enabled else "plain"

    def _help_height(self, pen: Pen, body: Rect) -> int:
        """The height of the sentence above the rows, with the gap below it."""
        said = self.help()
        return pen.measure(said, Type.BODY, body.w)[1] + pen.px(_GAP) if said else 0

    def _scroll(self, lines: int) -> None:
        self._first += lines
        self.hovered = None
        self._lay_out(self.app.pen)

    def _scroll_to(self, part: float) -> None:
        self._scroll(round(part * self._last_first) - self._first)

    def _turn_page(self, way: int) -> None:
        first = self._first
        self._scroll(self._past - first if way > 0 else -1)
        while way < 0 and self._first and self._past > first:
            self._scroll(-1)

    def _unfold(self) -> None:
        self.unfolded = not self.unfolded
        self.refresh()
        if self.unfolded:
            opened = next(n for n, line in enumerate(self._lines) if self.focus in line)
            self._scroll(opened - self._first)


def _heights(pen: Pen, body: Rect, lines: Sequence[Sequence[Widget]]) -> list[int]:
    """The height of each line, with the gap below it."""
    gap = pen.px(_GAP)
    placed = (zip(line, _shared(body, line, gap), strict=True) for line in lines)
    return [gap + max(widget.height(pen, area.w) for widget, area in line) for line in placed]


def _shared(area: Rect, line: Sequence[Widget], gap: int) -> list[Rect]:
    areas, left = [], area.left
    each = (area.w - gap * (len(line) - 1)) / sum(widget.share for widget in line)
    for widget in line:
        areas.append(area.move_to(left=left, w=int(each * widget.share)))
        left = areas[-1].right + gap
    return areas
