"""Asking for a person's name, picture and text size."""

from collections.abc import Callable

import pygame
from pygame import Event

from crapette.play.setup import MAX_NAME
from crapette.storage.settings import Settings
from crapette.ui.app import App
from crapette.ui.art import portraits
from crapette.ui.forms.form import Form, Line
from crapette.ui.text import characters
from crapette.ui.text.i18n import _
from crapette.ui.widgets.choices import PictureChoice, Switch
from crapette.ui.widgets.field import Field
from crapette.ui.widgets.focus import ENTER
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Widget

Reading = dict[str, str | bool]
"""The settings, by name, that go with the size of text."""
_USUAL = Settings()


def text_sizes(now: int) -> list[tuple[int, str]]:
    sizes = {100: _("Normal"), 120: _("Large"), 140: _("Largest")}
    return sorted(({now: f"{now}\xa0%"} | sizes).items())


def reading_of(settings: Settings) -> Reading:
    return {"large_index": settings.large_index, "speed": settings.speed}


def easier_reading(text_size: int) -> Reading:
    """The settings that are offered with this size of text."""
    is_large = text_size > _USUAL.text_size
    return reading_of(Settings(large_index=True, speed="slow") if is_large else _USUAL)


def reading_rows(text_size: int, now: Reading, change: Callable[..., object]) -> list[Line]:
    """The switches that are offered with large text. `change` takes settings by name."""
    indexes = Switch(
        _("Large numbers on the cards"), bool(now["large_index"]), lambda on: change(large_index=on)
    )
    pace = Switch(
        _("A slower pace"),
        now["speed"] == "slow",
        lambda on: change(speed="slow" if on else _USUAL.speed),
    )
    return [[indexes, pace]] if text_size > _USUAL.text_size else []


class NameForm(Form):
    """A form that holds a name and a picture until `submit`."""

    def __init__(self, app: App, name: str, picture: int) -> None:
        super().__init__(app)
        self.name, self.picture = name, picture

    def submit(self) -> None:
        raise NotImplementedError

    def name_rows(self, hint: str = "") -> list[Widget]:
        return [
            Field(_("Name"), self.name, self._set_name, MAX_NAME, hint=hint),
            _Portraits(self.picture, self._set_picture),
        ]

    def handle(self, event: Event) -> None:
        entered = event.type == pygame.KEYDOWN and event.key in ENTER
        # The field keeps an Enter that belongs to an input method.
        if entered and isinstance(self.focus, Field) and not self.focus.key(event):
            self.submit()
        else:
            super().handle(event)

    def _set_name(self, name: str) -> None:
        self.name = name

    def _set_picture(self, picture: int) -> None:
        self.picture = picture


class _Portraits(PictureChoice[int]):
    """The pictures that a person can choose from. Their names are only spoken."""

    def __init__(self, picture: int, change: Callable[[int], object]) -> None:
        unnamed = [(number, "") for number in range(portraits.PEOPLE)]
        super().__init__(_("Picture"), unnamed, picture % len(unnamed), change, portraits.person)

    def describe(self) -> str:
        return f"{self.label}: {characters.picture_name(self.chosen)}"

    def _cell_height(self, pen: Pen, room: int) -> int:
        return pen.px(self._tall + 16)
