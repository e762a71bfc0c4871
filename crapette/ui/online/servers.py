"""The mailbox and the relay: whose they are, what they see, and a player's own."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event

from crapette.online.errors import OnlineError
from crapette.online.tunnel import Servers
from crapette.online.tunnel.servers import MAILBOX, RELAY, read_mailbox, read_relay
from crapette.ui.app import App
from crapette.ui.art import meetings
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.online import online_words
from crapette.ui.online.asking import LONGEST
from crapette.ui.online.panels import Alert, Poster
from crapette.ui.text.i18n import _
from crapette.ui.widgets.field import Field
from crapette.ui.widgets.focus import ENTER
from crapette.ui.widgets.widgets import Button, Note, Widget

_TOLD, _PUBLIC, _OWN = "told of servers", "public", "own"
_READERS = {MAILBOX: read_mailbox, RELAY: read_relay}


class ServersScreen(Form):
    """With `then` it is the notice before first use, and nothing is sent until it is accepted."""

    width = 900

    def __init__(self, app: App, then: Callable[[], object] | None = None) -> None:
        super().__init__(app)
        self._then, self._trouble = then, ""
        labels = {MAILBOX: _("Your own mailbox"), RELAY: _("Your own relay")}
        self._fields = {
            what: Field(
                label, app.store.online.get(what), self._typed, LONGEST, _("The public one")
            )
            for what, label in labels.items()
        }

    def title(self) -> str:
        return _("Before you play by code") if self._then else _("Mailbox and relay")

    def spoken(self) -> str:
        return f"{self.title()}. {self._whose()} {_seen()}"

    def rows(self) -> list[Line]:
        own: list[Line] = [*self._fields.values()]
        own.append(Alert(self._trouble) if self._trouble else self._in_use())
        words = [Note(self._whose(), Type.BODY), Note(_seen(), Type.BODY)]
        if not self._then:
            return [*words, *own]
        picture = partial(meetings.pair, self.app.profile.picture, rated=False)
        return [
            Poster(_("Your game stays private"), self._whose(), picture, 110),
            words[1],
            *self.folded(own),
        ]

    def footer(self) -> list[Widget]:
        return [Button(_("Next") if self._then else _("Done"), self._accept, "primary")]

    def first_focus(self) -> Widget:
        return self.widgets[self.widgets.index(self.back) - 1]

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in ENTER and isinstance(self.focus, Field):
            self._accept()
        else:
            super().handle(event)

    def _servers(self) -> Servers | None:
        return _chosen(lambda what: self._fields[what].value.strip())

    def _whose(self) -> str:
        if (servers := self._servers()) and not servers.public:
            return _(
                "A code works through a mailbox, where you find each other, and a relay, which"
                " carries the game. This computer uses ones that you or your club have chosen."
            )
        return _(
            "A code works through a mailbox, where you find each other, and a relay, which carries"
            " the game. They are not Crapette’s: the magic-wormhole project offers them to"
            " everybody, free and with no promise."
        )

    def _in_use(self) -> Note:
        both = _("Your friend must use the same two.")
        return Note("\n".join([both, "  ·  ".join(self._servers() or ())]).strip(), Type.CAPTION)

    def _typed(self, _text: str) -> None:
        self._trouble = ""
        self.refresh()

    def _accept(self) -> None:
        app, own = self.app, {}
        for what, field in self._fields.items():
            try:
                own[what] = _READERS[what](field.value) if field.value.strip() else ""
            except OnlineError as error:
                self._trouble, self.unfolded = online_words.trouble(error.code), True
                self.refresh()
                self.move_focus(next(one for one in self.widgets if isinstance(one, Alert)))
                self.move_focus(field)
                app.speak(self._trouble)
                return
        for what, address in own.items():
            app.store.online.set(what, address)
        if app.store.online.get(_TOLD) != _PUBLIC:
            app.store.online.set(_TOLD, _whose_now(app))
        app.close()
        if self._then:
            self._then()


def once_told(app: App, then: Callable[[], object]) -> None:
    if app.store.online.get(_TOLD) in (_PUBLIC, _whose_now(app)):
        then()
    else:
        app.open(ServersScreen(app, then))


def servers_button(app: App) -> Button:
    hint = _("Whose they are, what they can see, and how to use your own.")
    return Button(_("Mailbox and relay"), lambda: app.open(ServersScreen(app)), hint=hint)


def _chosen(own: Callable[[str], str]) -> Servers | None:
    try:
        return Servers.chosen(own)
    except OnlineError:
        return None


def _whose_now(app: App) -> str:
    servers = _chosen(app.store.online.get)
    return _OWN if servers and not servers.public else _PUBLIC


def _seen() -> str:
    return _(
        "The mailbox and the relay see the internet addresses of you and your friend, and when and"
        " how much you play. They cannot read your names, cards or messages."
    )
