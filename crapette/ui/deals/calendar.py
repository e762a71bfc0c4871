"""A month of daily challenges, each with the sign of how it went."""

from calendar import Calendar, monthrange
from collections.abc import Callable, Mapping
from datetime import date, timedelta

import pygame
from pygame import Event, Rect

from crapette.engine import Ending
from crapette.play.seeds import Origin
from crapette.play.verdict import Verdict
from crapette.storage.challenges import DailyAttempt
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.text import dates, deal_words
from crapette.ui.text.i18n import _
from crapette.ui.widgets.badges import badge
from crapette.ui.widgets.pen import Pen, split, trimmed
from crapette.ui.widgets.widgets import Widget

EARLIEST = date(2000, 1, 1)
_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_UP: -7, pygame.K_DOWN: 7}
_MONTHS = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}


def marks_of(attempt: DailyAttempt) -> list[str]:
    """The names of an attempt's badges: how it ended, and then what sets it apart."""
    result = attempt.hand.result if attempt.hand else None
    if result is None:
        ending = "unfinished"
    elif result.ending is Ending.RESIGNED:
        ending = "resigned"
    else:
        ending = Verdict.of(result.winner, 0).word
    late = attempt.origin is not Origin.DAILY
    return [ending, *["assisted"] * attempt.assisted, *["late"] * late]


def months_on(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


class Month(Widget):
    """A calendar, in which the arrow keys choose a day, and Page Up and Page Down a month."""

    def __init__(self, today: date, choose: Callable[[date], None]) -> None:
        super().__init__(_("Calendar"))
        self.today = self.day = today
        self.attempts: Mapping[date, DailyAttempt] = {}
        self.choose = choose
        self.cells: dict[date, Rect] = {}

    def describe(self) -> str:
        attempt = self.attempts.get(self.day)
        said = [deal_words.outcome(attempt), *deal_words.qualifiers(attempt)] if attempt else []
        return f"{dates.full(self.day)}: {', '.join(said) or _('Not played')}"

    def place(self, pen: Pen, area: Rect) -> None:
        self.area = area
        tall = pen.line_height(Type.CAPTION) + pen.px(2)
        self._weekdays = split(area.move_to(h=tall), 7, pen.px(4))
        grid = trimmed(area, top=tall)
        weeks = Calendar(dates.first_weekday()).monthdatescalendar(self.day.year, self.day.month)
        self.cells = {
            day: cell
            for week, row in zip(weeks, split(grid, len(weeks), pen.px(4), down=True), strict=True)
            for day, cell in zip(week, split(row, 7, pen.px(4)), strict=True)
            if day.month == self.day.month
        }

    def draw(self, pen: Pen, lit: bool) -> None:
        names, first = dates.short_weekdays(), dates.first_weekday()
        weekdays = names[first:] + names[:first]
        for name, area in zip(weekdays, self._weekdays, strict=False):
            pen.write(name, area, Type.CAPTION, theme.MUTED)
        for day, cell in self.cells.items():
            self._draw_day(pen, day, cell)

    def click(self, at: tuple[int, int]) -> None:
        for day, cell in self.cells.items():
            if cell.collidepoint(at) and day <= self.today:
                self.choose(day)

    def key(self, event: Event) -> bool:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key in _STEPS:
            self.choose(self.day + timedelta(days=_STEPS[key]))
        elif key in _MONTHS:
            self.choose(months_on(self.day, _MONTHS[key]))
        elif key == pygame.K_HOME:
            self.choose(self.today)
        else:
            return False
        return True

    def _draw_day(self, pen: Pen, day: date, cell: Rect) -> None:
        attempt, chosen = self.attempts.get(day), day == self.day
        if chosen:
            pen.plate(cell, theme.CHOSEN, theme.GOLD, radius=6, line=2.5)
        elif day <= self.today:
            pen.plate(cell, theme.CONTROL, theme.IVORY if day == self.today else None, radius=6)
        ink = theme.GOLD_LIT if chosen else theme.IVORY if day <= self.today else theme.FADED
        if not attempt:
            pen.write(str(day.day), cell, Type.LABEL, ink)
            return
        number = pen.inset(cell, 5)
        pen.write(str(day.day), number, Type.LABEL, ink, "left")
        ending, *others = marks_of(attempt)
        middle = cell.right - pen.px(18)
        pen.centred(badge(ending, pen.px(26)), (middle, cell.centery - pen.px(6) * bool(others)))
        for place, name in enumerate(others):
            at = middle + pen.px(8) - pen.px(16) * place, cell.centery + pen.px(12)
            pen.centred(badge(name, pen.px(16)), at)
