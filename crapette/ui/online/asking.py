"""Online screens that ask for something to be typed, and say what is wrong with it."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event

from crapette.online.errors import Code, OnlineError
from crapette.online.links import Address, read_address
from crapette.play.setup import MAX_NAME
from crapette.storage.people import NameTakenError
from crapette.ui.art import portraits
from crapette.ui.forms.form import Form, Line
from crapette.ui.online import online_words
from crapette.ui.online.live import Live
from crapette.ui.online.names import name_online
from crapette.ui.online.panels import Alert, Poster
from crapette.ui.online.play import OnlinePlay
from crapette.ui.online.session import SERVER
from crapette.ui.text.i18n import _
from crapette.ui.widgets.field import Field
from crapette.ui.widgets.focus import ENTER
from crapette.ui.widgets.widgets import Button, Widget

LONGEST = 400


class Asking(Live, Form):
    field: Field
    """It outlives a refresh, so that news from the network never disturbs the typing."""
    trouble = ""

    def field_rows(self) -> list[Line]:
        return [self.field, *([Alert(self.trouble)] if self.trouble else [])]

    def submit(self) -> None:
        """Enter was pressed in the field."""
        raise NotImplementedError

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in ENTER and self.focus is self.field:
            self.submit()
        else:
            super().handle(event)

    def typed(self, _text: str) -> None:
        if self.trouble:
            self.trouble = ""
            self.refresh()

    def complain(self, trouble: str) -> None:
        self.trouble = trouble
        self.refresh()
        # The sentence is below the field, and both must be in sight.
        self.move_focus(self.widgets[self.widgets.index(self.field) + 1])
        self.move_focus(self.field)
        self.app.speak(trouble)


class AskingForClub(Asking):
    def club_field(self) -> Field:
        address = self.app.store.online.get(SERVER)
        label = _("Address of the club’s server")
        return Field(label, address, self.typed, LONGEST, "play.example.org")

    def club(self) -> Address | None:
        """None if the address will not do, which the screen then says."""
        try:
            return read_address(self.field.value)
        except OnlineError as error:
            missing = _("Type the address first. Your club can give it to you.")
            self.complain(online_words.trouble(error.code) if self.field.value.strip() else missing)
            return None

    def leave(self) -> None:
        super().leave()
        self.app.store.online.set(SERVER, self.field.value.strip())


class NameScreen(Asking):
    """For somebody who has played without a name so far."""

    width = 760

    def __init__(self, play: OnlinePlay, then: Callable[[], object]) -> None:
        super().__init__(play.app)
        self._then = then
        self.field = Field(_("Your name"), "", self.typed, MAX_NAME)

    def title(self) -> str:
        return _("What is your name?")

    def spoken(self) -> str:
        return f"{self.title()} {self.widgets[0].label}"

    def rows(self) -> list[Line]:
        face = partial(portraits.person, self.app.profile.picture)
        return [
            Poster(_("The people you play with will see it."), "", face, 150),
            *self.field_rows(),
        ]

    def footer(self) -> list[Widget]:
        return [Button(_("Use this name"), self.submit, "primary")]

    def submit(self) -> None:
        app = self.app
        if not (name := name_online(self.field.value)):
            self.complain(online_words.trouble(Code.BAD_NAME))
            return
        try:
            app.store.people.rename(app.profile, name)
        except NameTakenError as taken:
            app.switch_profile(taken.owner)
        app.close()
        self._then()


def once_named(play: OnlinePlay, then: Callable[[], object]) -> None:
    if name_online(play.app.profile.name):
        then()
    else:
        play.app.open(NameScreen(play, then))
