"""Join: the code or link to a friend's table, typed or pasted."""

import re
from functools import partial

import pygame
from pygame import Event

from crapette.online.client import Client
from crapette.online.codes import read_code
from crapette.online.errors import Code, OnlineError
from crapette.online.links import Link, meant_as_link, read_link
from crapette.play.setup import printable
from crapette.ui.art import meetings
from crapette.ui.forms.form import Line
from crapette.ui.online import online_words
from crapette.ui.online.asking import LONGEST, Asking
from crapette.ui.online.panels import Poster
from crapette.ui.online.play import OnlinePlay
from crapette.ui.online.servers import once_told, servers_button
from crapette.ui.online.tunnels import Visit
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.copying import asks_paste, paste_prompt
from crapette.ui.widgets.field import Field
from crapette.ui.widgets.widgets import Button, Widget

_SERVER = re.compile(r"\.\w+(?::\d|/?#)")


class JoinScreen(Asking):
    width = 860

    def __init__(self, play: OnlinePlay) -> None:
        super().__init__(play.app)
        self.play = play
        self._fill("")

    def title(self) -> str:
        return _("Join")

    def spoken(self) -> str:
        return f"{self.title()}. {_how()}"

    def rows(self) -> list[Line]:
        picture = partial(meetings.joining, self.app.profile.picture)
        poster = Poster(_("A friend has invited you"), _how(), picture, 120)
        return [poster, *self.field_rows(), *self.folded([servers_button(self.app)])]

    def footer(self) -> list[Widget]:
        paste = Button(_("Paste"), lambda: self.paste(clipboard.read()))
        return [paste, Button(_("Join"), self.submit, "primary")]

    def handle(self, event: Event) -> None:
        if asks_paste(event):
            self.paste(clipboard.read())
        else:
            super().handle(event)

    def paste(self, text: str) -> None:
        """A whole message will do, and a good code or link is followed at once."""
        try:
            shown = str(_read(text))
        except OnlineError:
            shown = printable(text[:LONGEST]).strip()
        self.move_focus(None)
        self._fill(shown)
        self.refresh()
        self._join(text)

    def submit(self) -> None:
        if self.field.value.strip():
            self._join(self.field.value)
        else:
            self.paste(clipboard.read())

    def complain(self, trouble: str) -> None:
        super().complain(trouble)
        # A link takes long to type, so the next key must mend it and not replace it.
        self.field.key(Event(pygame.KEYDOWN, key=pygame.K_END))

    def _fill(self, text: str) -> None:
        self.field = Field(_("Code or link"), text, self.typed, LONGEST, paste_prompt())
        self.field.stacked, self.trouble = True, ""

    def _join(self, text: str) -> None:
        try:
            way, seat = _read(text), self.play.seat
        except OnlineError as error:
            nothing = _("Nothing has been copied yet.")
            self.complain(online_words.trouble(error.code) if text.strip() else nothing)
            return
        if seat and isinstance(way, Link) and seat.table == way.table:
            self.play.back_to_seat()
        elif seat:
            self.complain(online_words.trouble(Code.SEATED))
        elif isinstance(way, Link):
            self.play.begin(way.server, partial(Client.join, table=way.table), back_to=way.table)
        else:
            once_told(self.app, lambda: self.play.visit(Visit(self.app.store, code=way)))


def _read(text: str) -> Link | str:
    """A link, or else a code. A mistyped link is still complained of as a link."""
    return read_link(text) if meant_as_link(text) or _SERVER.search(text) else read_code(text)


def _how() -> str:
    return _("Type the code that they tell you, or copy their whole message and paste it here.")
