"""Tells the player about trouble with their files, on whatever screen they are."""

import pygame
from pygame import Event, Rect

from crapette.storage.notices import Notice, Trouble
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen


class NoticeBar:
    """Shows one notice at a time, until it is clicked or has had ample time to be read."""

    def __init__(self) -> None:
        self.waiting: list[str] = []
        self._age = 0.0
        self._area = Rect()

    @property
    def busy(self) -> bool:
        return bool(self.waiting)

    def add(self, words: str) -> None:
        self.waiting.append(words)

    def withdraw(self, words: str) -> None:
        if self.waiting[:1] == [words]:
            self._next()
        self.waiting = [other for other in self.waiting if other != words]

    def update(self, seconds: float) -> None:
        if self.waiting:
            self._age += seconds
            if self._age > 2 * timing.reading(self.waiting[0]):
                self._next()

    def dismiss(self, event: Event) -> bool:
        pressed = event.type == pygame.MOUSEBUTTONDOWN and self.busy
        hit = pressed and bool(self._area.collidepoint(event.pos))
        if hit:
            self._next()
        return hit

    def draw(self, pen: Pen) -> None:
        if not self.waiting:
            return
        inside = Rect((0, 0), pen.measure(self.waiting[0], Type.BODY, pen.px(860)))
        inside.midtop = (pen.window.centerx + pen.px(14), pen.px(16))
        self._area = pen.inset(inside, -30, -10).move(-pen.px(14), 0)
        pen.plate(self._area, theme.NIGHT, theme.GOLD, line=2)
        pen.sign("alert", (self._area.left + pen.px(24), self._area.centery), theme.GOLD, 22)
        pen.write(self.waiting[0], inside, align="left")

    def _next(self) -> None:
        del self.waiting[0]
        self._age, self._area = 0.0, Rect()


def notice_words(notice: Notice) -> str:
    match notice.trouble:
        case Trouble.BAD_SETTING:
            words = _("Line {line} of settings.toml (“{detail}”) is not valid, so it is ignored.")
        case Trouble.SETTINGS_DAMAGED:
            words = _("Your settings could not be read. The damaged file is kept as {path}")
        case Trouble.DATABASE_RESTORED if notice.path is None:
            words = _("Your saved games were missing, so the last good backup has been restored.")
        case Trouble.DATABASE_RESTORED:
            words = _(
                "Your saved games were damaged, so the last good backup has been restored."
                " The damaged file is kept as {path}"
            )
        case Trouble.DATABASE_RESET:
            words = _(
                "Your saved games were damaged and there is no backup."
                " The damaged file is kept as {path}"
            )
        case Trouble.NEWER_VERSION:
            words = _(
                "A newer Crapette wrote {path}, so it is left untouched."
                " You can play, but nothing is saved to it."
            )
        case Trouble.CANNOT_SAVE:
            words = _("Crapette cannot save ({detail}). You can play on, and it will keep trying.")
        case Trouble.SAVING_AGAIN:
            words = _("Saving works again.")
        case Trouble.GAME_UNREADABLE:
            words = _("That saved game could not be read. It has been left as it is.")
    return words.format(detail=notice.detail, line=notice.line, path=notice.path)
