"""The daily challenge: the chosen day against its par, the calendar and the streak."""

from datetime import date
from functools import partial

import pygame
from pygame import Event, Rect, Surface

from crapette.engine import Result, RuleSet
from crapette.play import daily
from crapette.play.seeds import Origin
from crapette.play.verdict import Verdict
from crapette.storage.challenges import DailyAttempt
from crapette.ui.app import App, routes
from crapette.ui.art import portraits, theme
from crapette.ui.art.theme import Type
from crapette.ui.deals import calendar
from crapette.ui.forms.page import Page
from crapette.ui.game import par
from crapette.ui.text import characters, dates, deal_words, naming
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.text.naming import DOT
from crapette.ui.widgets.badges import badge
from crapette.ui.widgets.choices import Choice
from crapette.ui.widgets.focus import ENTER
from crapette.ui.widgets.pen import Paragraph, Pen, split, trimmed
from crapette.ui.widgets.widgets import CONTROL_HEIGHT, Button, IconButton, Widget

_FACE = 84


class DailyScreen(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.month = calendar.Month(daily.today(), self._choose)
        self.earlier = IconButton(_("Earlier"), partial(self._turn, -1), sign="previous")
        self.later = IconButton(_("Later"), partial(self._turn, 1), sign="next")
        self.play = Button("", self._play, "primary")
        self.par: Result | None = None
        self._picked: RuleSet | None = None
        """The rules, once they have been chosen on this screen."""

    @property
    def busy(self) -> bool:
        return self.par is None or self.month.today != daily.today()

    def title(self) -> str:
        return _("Daily challenge")

    def spoken(self) -> str:
        said = (self.title(), *self._streaks(), self.month.describe(), self._par_spoken())
        return ". ".join([*filter(None, said), self._explanation()])

    def arrange(self, pen: Pen) -> None:
        month, store = self.month, self.app.store
        month.attempts = store.challenges.attempts(month.day)
        self.streak = store.challenges.streak(month.today)
        self._first = month.attempts.get(month.day)
        choice = self._offer_rules()
        self.par = store.challenges.par(month.day, self.rules)
        month.hint = self._par_spoken()
        self.earlier.enabled = month.day.replace(day=1) > calendar.EARLIEST
        self.later.enabled = month.day < month.today.replace(day=1)
        footer = self._day_buttons()
        self.widgets = [self.earlier, self.later, month, *choice, *footer, self.back]
        if self.focus not in self.widgets:
            label = self.focus.label if self.focus else None
            twins = (one for one in (*choice, *footer) if one.label == label)
            self.focus = next(twins, footer[-1])
        body = self.frame(pen, footer)
        for row in choice:
            row.place(pen, body.move_to(h=row.height(pen, body.w)))
            body = trimmed(body, top=row.area.h + pen.px(8))
        self._card, side = split(body, 2, pen.px(10))
        self._streak = side.move_to(h=pen.line_height(Type.HEADING) + pen.px(20))
        self._calendar = trimmed(side, top=self._streak.h + pen.px(8))
        inside = pen.inset(self._calendar, 10, 10)
        self._name = inside.move_to(h=pen.px(CONTROL_HEIGHT))
        self.earlier.area = self._name.move_to(w=pen.px(64))
        self.later.area = self.earlier.area.move_to(right=inside.right)
        month.place(pen, trimmed(inside, top=self._name.h + pen.px(8)))

    @property
    def attempt(self) -> DailyAttempt | None:
        """The day's first attempt, if it was played by the rules on show."""
        return self._first if self._first and self._first.rules == self.rules else None

    def update(self, seconds: float) -> None:
        month = self.month
        if (today := daily.today()) != month.today:
            shown = today if month.day == month.today else month.day
            month.today = today
            self._choose(shown)
        if self.par is None and not par.working(self.app):
            self.par = par.par_of(self.app, month.day, self.rules)
            self.app.speak(self._par_spoken(), interrupt=False)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in ENTER and self.focus is self.month:
            self._play()
        else:
            super().handle(event)

    def draw_body(self, pen: Pen) -> None:
        for panel in (self._card, self._streak, self._calendar):
            pen.plate(panel, theme.PANEL, radius=12)
        pen.write(dates.month(self.month.day), pen.inset(self._name, 70), Type.HEADING)
        line, (now, best) = pen.inset(self._streak, 16, 4), self._streaks()
        line.w = pen.write(best, line, Type.BODY, theme.MUTED, "right").left - line.left
        pen.write(now, line, Type.HEADING, theme.GOLD_LIT, "left")
        self._draw_card(pen)

    def _draw_card(self, pen: Pen) -> None:
        month, attempt, profile = self.month, self.attempt, self.app.profile
        inside, gap = pen.inset(self._card, 16, 10), pen.px(8)
        this_year = month.day.year == month.today.year
        day = dates.with_weekday(month.day) if this_year else dates.full(month.day)
        line = inside.move_to(h=pen.line_height(Type.HEADING))
        pen.write(day, line, Type.HEADING, theme.GOLD_LIT)
        notes = self._notes()
        heights = [pen.measure(said, style, inside.w)[1] for said, style, _ink in notes]
        least = pen.line_height(Type.HEADING) + pen.line_height(Type.CAPTION) + pen.px(14)
        room = inside.bottom - line.bottom - sum(heights) - 4 * gap
        line = line.move_to(top=line.bottom + gap, h=max(least, min(room // 2, pen.px(112))))
        side = pen.px(_FACE / pen.text_scale)
        _draw_result(
            pen,
            line,
            portraits.person(profile.picture, side),
            profile.name or _("You"),
            deal_words.outcome(attempt) if attempt else _("Not played"),
            calendar.marks_of(attempt)[0] if attempt else "",
        )
        line = line.move_to(top=line.bottom + gap)
        _draw_result(
            pen,
            line,
            portraits.character(daily.LEVEL, side),
            _("Par: {name} in your seat").format(name=characters.name(daily.LEVEL)),
            deal_words.result_line(self.par) if self.par else _("Playing it now…"),
            Verdict.of(self.par.winner, 0).word if self.par else "",
        )
        spare = max(0, inside.bottom - line.bottom - sum(heights))
        top = line.bottom + spare // 2
        for (said, style, ink), height in zip(notes, heights, strict=True):
            area = inside.move_to(top=top, h=min(height, inside.bottom + gap - top))
            pen.write(said, area, style, ink)
            top = area.bottom + spare // 12

    def _notes(self) -> list[Paragraph]:
        notes = [(self._explanation(), Type.BODY, theme.MUTED)]
        if attempt := self.attempt:
            notes[:0] = [
                (deal_words.against_par(attempt, self.par), Type.HEADING, theme.GOLD_LIT),
                (DOT.join(deal_words.qualifiers(attempt)), Type.LABEL, theme.IVORY),
            ]
        return [note for note in notes if note[0]]

    def _offer_rules(self) -> list[Widget]:
        """Settle which rules are on show. Returns the row that chooses them, if one is needed."""
        first, usual = self._first, self.app.store.setups.usual().rules
        played = [first.rules] if first else []
        offered = list(dict.fromkeys([usual, daily.STANDARD, *played]))
        unfinished = bool(first and not first.hand)
        wanted = (None if unfinished else self._picked, *played, usual)
        self.rules = next(rules for rules in wanted if rules and rules in offered)
        options = [(rules, naming.rules_name(rules)) for rules in offered]
        choice = Choice(_("Rules"), options, self.rules, self._pick)
        choice.enabled = not unfinished
        return [choice] if offered[1:] else []

    def _pick(self, rules: RuleSet) -> None:
        self._picked = rules
        self.arrange(self.app.pen)

    def _day_buttons(self) -> list[Widget]:
        app, attempt = self.app, self.attempt
        self.play.label = _("Continue") if attempt else _("Play")
        self.play.tone = "primary"
        if not (attempt and (hand := attempt.hand)):
            return [self.play]
        self.play.label, self.play.tone = _("Repeat for practice"), "plain"
        share = par.ShareButton(app, attempt)
        share.tone = "primary"
        return [
            Button(_("Show the hand"), partial(app.go, routes.PastHand(hand))),
            self.play,
            share,
        ]

    def _streaks(self) -> tuple[str, str]:
        now, best = self.streak
        return (
            ngettext("Streak: {count} day", "Streak: {count} days", now).format(count=now),
            ngettext("Best: {count} day", "Best: {count} days", best).format(count=best),
        )

    def _par_spoken(self) -> str:
        return par.sentence(self.attempt, self.par)

    def _explanation(self) -> str:
        attempt, today = self.attempt, self.month.today
        if attempt and not attempt.hand:
            return _("Your first attempt is the one that counts. It goes on where you left it.")
        if self._first and not attempt:
            other = _("You played this day by other rules ({rules}), so this is practice.")
            return other.format(rules=naming.rules_name(self._first.rules))
        if attempt and attempt.origin is Origin.KNOWN:
            return _("You had already played this deal, so it does not add to the streak.")
        if self.month.day != today:
            if attempt:
                return _("This was your first attempt. A repeat does not change it.")
            return _("You can still play this day. It gets its mark, but does not mend a streak.")
        if not attempt:
            today_is = _("{rules}: the same deal for everybody. Finish it to add to your streak.")
            return today_is.format(rules=naming.rules_name(self.rules))
        return _("The next deal comes at midnight.")

    def _turn(self, months: int) -> None:
        self._choose(calendar.months_on(self.month.day, months))
        self.app.speak(dates.month(self.month.day))

    def _choose(self, day: date) -> None:
        self.month.day = min(max(day, calendar.EARLIEST), self.month.today)
        self._picked = None
        self.arrange(self.app.pen)

    def _play(self) -> None:
        game = self.app.store.challenges.game(self.month.day, daily.today(), self.rules)
        self.app.go(routes.Table(game))


def _draw_result(pen: Pen, area: Rect, face: Surface, who: str, how: str, sign: str) -> None:
    pen.plate(area, theme.NIGHT, radius=10)
    pen.centred(face, (area.left + pen.px(10) + face.width // 2, area.centery))
    left = area.left + face.width + pen.px(24)
    small, large = pen.line_height(Type.CAPTION), pen.line_height(Type.HEADING)
    line = Rect(left, area.centery - (small + large) // 2, area.right - pen.px(8) - left, small)
    wrapped = pen.measure(how, Type.HEADING, line.w)[1]
    if small + wrapped <= area.h:
        large, line.top = wrapped, area.centery - (small + wrapped) // 2
    pen.write(who, line, Type.CAPTION, theme.MUTED, "left")
    pen.write(how, line.move_to(top=line.bottom, h=large), Type.HEADING, align="left")
    if sign:
        at = area.left + face.width + pen.px(2), area.centery + face.height // 3
        pen.centred(badge(sign, pen.px(26)), at)
