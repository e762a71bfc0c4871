"""Every game that has a finished hand, newest first. Only the rows on show are read."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event, Rect

from crapette.storage.hands import FinishedHand
from crapette.ui.app import App, routes
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.forms.page import Page
from crapette.ui.history.no_hands import NoHands, play_button
from crapette.ui.history.rows import HistoryRow, row_height
from crapette.ui.text import naming
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.copying import asks_paste
from crapette.ui.widgets.finger import Scrolling
from crapette.ui.widgets.pen import Pen, split, trimmed
from crapette.ui.widgets.scroll_bar import ScrollBar
from crapette.ui.widgets.widgets import Button, Note, Widget

_WHEEL_ROWS = 2


class MatchScreen(Form):
    """The hands of one match."""

    centred = False

    def __init__(self, app: App, last: FinishedHand) -> None:
        super().__init__(app)
        self.last, self.hands = last, app.store.history.hands_of(last.game_id)
        self.whole = HistoryRow(app, last, lambda: None, whole=True)
        self.whole.enabled = False

    def title(self) -> str:
        return naming.match_name(self.last.setup)

    def spoken(self) -> str:
        return self.whole.describe()

    def rows(self) -> list[Line]:
        app = self.app
        hands = [HistoryRow(app, one, partial(app.go, routes.PastHand(one))) for one in self.hands]
        return [self.whole, Note(_("Hand by hand")), *hands]


class HistoryScreen(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.first = self.length = self.room = 0
        self.rows: Sequence[Widget] = []
        self._games: list[str] = []
        self._bar = ScrollBar(lambda: self.first / (self.length - self.room), self._scroll_to)

    def title(self) -> str:
        return _("History")

    def spoken(self) -> str:
        empty = self._invitation()
        said = self._extent() if self.length else f"{empty.label}. {empty.hint}"
        return f"{self.title()}. {said}"

    def arrange(self, pen: Pen) -> None:
        self._games = self.app.store.history.game_ids()
        self.length = len(self._games)
        self._lay_out(pen)

    def _lay_out(self, pen: Pen) -> None:
        hint = _("Open a hand that someone sent you: Ctrl+V, or drop its file on the window.")
        paste = Button(_("Paste a record"), self._paste, hint=hint)
        if not self.length:
            empty, play = self._invitation(), play_button(self.app)
            body = self.frame(pen, [paste, play])
            empty.area = body.move_to(h=empty.height(pen, body.w)).move_to(center=body.center)
            self.widgets, self.focus, self.rows = [empty, paste, play, self.back], play, []
            return
        place = self.widgets.index(self.focus) if self.focus in self.widgets else 0
        body, gap = self.frame(pen, [paste]), pen.px(6)
        self.room = (body.h + gap) // (row_height(pen) + gap)
        self.first = max(0, min(self.first, self.length - self.room))
        hands = self.app.store.history.last_hands(self._games[self.first : self.first + self.room])
        self.rows = [self._row(hand) for hand in hands]
        newer = Button(_("Newer"), partial(self._scroll, -self.room), sign="up")
        older = Button(_("Older"), partial(self._scroll, self.room), sign="down")
        newer.enabled, older.enabled = self.first > 0, self.first + self.room < self.length
        footer = [paste, *([newer, older] if self._scrolls else [])]
        self.frame(pen, footer)
        self.widgets = [*self.rows, *footer, self.back]
        self.focus, self.hovered = self.widgets[min(place, len(self.widgets) - 1)], None
        self._caption = trimmed(self.foot, left=footer[-1].area.right + pen.px(12) - self.foot.x)
        track = body.move_to(left=body.right - pen.px(24), w=pen.px(32))
        self._bar.track = track if self._scrolls else Rect()
        self._bar.share = self.room / self.length
        body.w -= pen.px(28) * self._scrolls
        for row, area in zip(self.rows, split(body, self.room, gap, down=True), strict=False):
            row.area = area
        self.scrolling = Scrolling(body, row_height(pen) + gap, self._scroll)

    def draw_body(self, pen: Pen) -> None:
        if self.length:
            pen.write(self._extent(), self._caption, Type.BODY, theme.MUTED, "right")
        self._bar.draw(pen)

    @property
    def _scrolls(self) -> bool:
        return self.length > self.room

    def _row(self, hand: FinishedHand) -> HistoryRow:
        app = self.app
        if hand.hand_number > 1:
            return HistoryRow(app, hand, lambda: app.open(MatchScreen(app, hand)), whole=True)
        show = partial(app.go, routes.PastHand(hand))
        return HistoryRow(app, hand, show, whole=hand.setup.is_match)

    def _invitation(self) -> NoHands:
        return NoHands(
            _("The table is set"),
            _("Every hand that you finish will be listed here, to watch again or to learn from."),
        )

    def handle(self, event: Event) -> None:
        if asks_paste(event):
            self._paste()
        elif event.type == pygame.MOUSEWHEEL:
            self._scroll(-_WHEEL_ROWS * event.y)
        elif event.type == pygame.KEYDOWN and (rows := self._rows_for(event.key)):
            self._scroll(rows)
        elif not self._bar.handle(event):
            super().handle(event)

    def _rows_for(self, key: int) -> int:
        """How many rows this key scrolls. An arrow key scrolls only from the edge of the list."""
        if key == pygame.K_UP and self.first and self.focus in self.rows[:1]:
            return -1
        if key == pygame.K_DOWN and self.first + self.room < self.length:
            return int(self.focus in self.rows[-1:])
        pages = {pygame.K_PAGEUP: -self.room, pygame.K_PAGEDOWN: self.room}
        return (pages | {pygame.K_HOME: -self.length, pygame.K_END: self.length}).get(key, 0)

    def _scroll_to(self, part: float) -> None:
        self._scroll(round(part * (self.length - self.room)) - self.first)

    def _scroll(self, rows: int) -> None:
        if (first := max(0, min(self.first + rows, self.length - self.room))) != self.first:
            self.first = first
            self._lay_out(self.app.pen)

    def _extent(self) -> str:
        extent = ngettext(
            "{first}–{last} of {count} game", "{first}–{last} of {count} games", self.length
        )
        last = self.first + len(self.rows)
        return extent.format(first=self.first + 1, last=last, count=self.length)

    def _paste(self) -> None:
        self.app.go(routes.Import(clipboard.read()))
