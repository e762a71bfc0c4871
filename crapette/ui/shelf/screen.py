"""The trophies in their cabinet, and beside it the story of the one that is chosen."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect

from crapette.coach.trophies.career import MILESTONES, Career
from crapette.coach.trophies.names import ON_A_SHELF, Trophy
from crapette.storage.hands import UNREADABLE
from crapette.storage.trophies import Earned
from crapette.ui.app import App, routes
from crapette.ui.art import theme, trophies
from crapette.ui.art.theme import Type
from crapette.ui.forms.page import Page
from crapette.ui.game.result_actions import single
from crapette.ui.text import characters, dates, naming, trophy_words
from crapette.ui.text.i18n import _
from crapette.ui.widgets.focus import ENTER
from crapette.ui.widgets.pen import Paragraph, Pen, split, trimmed
from crapette.ui.widgets.widgets import Button, Widget

_STORY, _GAP, _BOARD, _LARGE, _TALLEST = 300, 14, 12, 230, 520
_BACK, _WOOD, _LIT = (44, 29, 20), (128, 84, 46), (255, 226, 160, 46)
_ROWS = {pygame.K_UP: -ON_A_SHELF, pygame.K_DOWN: ON_A_SHELF}


class _Place(Widget):
    """A trophy's place on a shelf. A click only chooses it, and Enter also opens its moment."""

    def __init__(self, trophy: Trophy, watch: Callable[[], None]) -> None:
        super().__init__(trophy_words.name(trophy), trophy_words.deed(trophy))
        self.trophy, self._watch = trophy, watch
        self.earned = self.chosen = False
        self.story = ""

    def describe(self) -> str:
        return f"{self.label}. {self.story.rstrip('.')}"

    def key(self, event: Event) -> bool:
        if pressed := event.type == pygame.KEYDOWN and event.key in (*ENTER, pygame.K_SPACE):
            self._watch()
        return pressed

    def draw(self, pen: Pen, lit: bool) -> None:
        if lit or self.chosen:
            pen.plate(self.area, _LIT)
        height = min(self.area.h - pen.px(4), round((self.area.w - pen.px(2)) / trophies.SHAPE))
        picture = trophies.trophy(self.trophy, height, earned=self.earned)
        pen.canvas.add(picture, picture.get_rect(midbottom=self.area.midbottom).topleft)


class ShelfScreen(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.trophies.look()
        self._places = [_Place(trophy, self._watch) for trophy in Trophy]
        self._moment = Button(_("See the moment"), self._watch, "primary")
        self.widgets = [*self._places, self._moment, self.back]
        self._read()
        latest = next(reversed(self._earned), Trophy.FIRST_WIN)
        self._chosen = self._places[list(Trophy).index(latest)]
        self.move_focus(self._chosen)

    def title(self) -> str:
        return _("Trophies")

    def spoken(self) -> str:
        return f"{self.title()}. {self._total()}"

    def arrange(self, pen: Pen) -> None:
        body = self.frame(pen, [self._moment])
        body = body.move_to(h=min(body.h, pen.px(_TALLEST))).move_to(centery=body.centery)
        self._cabinet = body.move_to(w=body.w - pen.px(_STORY + _GAP))
        self._story = trimmed(body, left=self._cabinet.w + pen.px(_GAP))
        inside, board = pen.inset(self._cabinet, _BOARD, _BOARD), pen.px(_BOARD)
        self._shelves = split(inside, len(Trophy) // ON_A_SHELF, board, down=True)
        rows = [trimmed(pen.inset(shelf, 5), top=pen.px(8)) for shelf in self._shelves]
        areas = [area for row in rows for area in split(row, ON_A_SHELF, 0)]
        for place, area in zip(self._places, areas, strict=True):
            place.area = area

    def update(self, seconds: float) -> None:
        if self._news != self.app.trophies.news:
            self._read()
            self.move_focus(self.focus)

    def move_focus(self, widget: Widget | None) -> None:
        super().move_focus(widget)
        if isinstance(widget, _Place):
            self._chosen = widget
        for place in self._places:
            place.chosen = place is self._chosen
        self._moment.enabled = self._chosen.earned

    def handle(self, event: Event) -> None:
        step = _ROWS.get(event.key) if event.type == pygame.KEYDOWN else None
        if step is None:
            super().handle(event)
        elif self.focus is not self._chosen:
            self.move_focus(self._chosen)
        elif 0 <= (to := self._places.index(self._chosen) + step) < len(self._places):
            self.move_focus(self._places[to])
        else:
            self.move_focus(self._moment if step > 0 and self._moment.enabled else self.back)

    def draw_body(self, pen: Pen) -> None:
        pen.plate(self._cabinet, _WOOD, theme.TRAY, radius=10)
        for shelf in self._shelves:
            pen.plate(shelf, _BACK, theme.TRAY, radius=3)
        pen.plate(self._story, theme.PANEL, (*theme.GOLD, 70), radius=14)
        chosen, inside = self._chosen, pen.inset(self._story, 14, 12)
        words: list[Paragraph] = [
            (chosen.label, Type.HEADING, theme.GOLD_LIT),
            (chosen.hint, Type.BODY, theme.IVORY),
            (" ", Type.CAPTION, theme.IVORY),
            (chosen.story, Type.BODY, theme.GOLD_LIT if chosen.earned else theme.MUTED),
        ]
        written = pen.stack_height(words, inside.w)
        # In steps, so that the picture keeps its size from one trophy to the next where it can.
        tall = min(pen.px(_LARGE), (inside.h - written - pen.px(8)) // pen.px(40) * pen.px(40))
        picture = trophies.trophy(chosen.trophy, tall, earned=chosen.earned)
        pen.centred(picture, (inside.centerx, inside.top + tall // 2))
        below = Rect(inside.left, inside.top + tall + pen.px(8), inside.w, written)
        pen.write_stack(words, below, "centre")
        room = self.foot.move_to(w=self._moment.area.left - pen.px(_GAP) - self.foot.left)
        pen.write(self._total(), room, Type.BODY, align="left")

    def _read(self) -> None:
        app = self.app
        self._news, self._earned = app.trophies.news, app.store.trophies.of(app.profile.id)
        career = app.trophies.careers.get(app.profile.id, Career())
        for place in self._places:
            earned = self._earned.get(place.trophy)
            place.earned = earned is not None
            place.story = _when(earned) if earned else _so_far(place.trophy, career)

    def _total(self) -> str:
        said = _("On your shelf: {count} of {total}.")
        said = said.format(count=len(self._earned), total=len(Trophy))
        if self.app.trophies.is_behind:
            return f"{said} {_('Your earlier hands are still being looked through.')}"
        return said if self._earned else f"{said} {_('Assisted and practice hands do not count.')}"

    def _watch(self) -> None:
        if not (earned := self._earned.get(self._chosen.trophy)):
            return
        hand = self.app.store.trophies.hand(earned)
        try:
            record = single(hand) if hand else None
        except UNREADABLE:
            record = None
        if record:
            self.app.go(routes.Watch(record, done=earned.done))
        else:
            self.app.notify(_("That hand is no longer in the history. The trophy stays yours."))


def _when(earned: Earned) -> str:
    names = [
        characters.name(player.level) if player.level else naming.person_name(player.name, seat + 1)
        for seat, player in earned.against.items()
    ]
    day = dates.day_of(earned.time)
    return _("{day}, against {names}.").format(day=day, names=", ".join(names))


def _so_far(trophy: Trophy, career: Career) -> str:
    milestone = MILESTONES.get(trophy)
    if milestone and (count := milestone.reached(career)):
        return _("So far: {count} of {total}.").format(count=count, total=milestone.needed)
    return _("Still to come.")
