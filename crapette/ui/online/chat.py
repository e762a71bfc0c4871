"""Chat: a panel beside the cards, which closes as soon as something has been said."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Rect

from crapette.online.chat import MAX_TEXT, Phrase
from crapette.online.errors import OldServerError
from crapette.online.features import CHAT
from crapette.online.messages import TableKind, one_line
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.dialog import draw_panel
from crapette.ui.online import chat_words, online_words
from crapette.ui.online.session import Session
from crapette.ui.text.i18n import _
from crapette.ui.text.legible import is_blank
from crapette.ui.widgets.choices import Switch
from crapette.ui.widgets.field import BareField
from crapette.ui.widgets.finger import Scrolling
from crapette.ui.widgets.focus import ENTER
from crapette.ui.widgets.pen import Pen, split
from crapette.ui.widgets.scene import Scene
from crapette.ui.widgets.widgets import CONTROL_HEIGHT, Button, Widget

_WIDTH, _GAP = 430, 6
_PAGES = {pygame.K_PAGEUP: 1, pygame.K_PAGEDOWN: -1}


def open_chat(app: App, session: Session) -> None:
    if session.client and (CHAT in session.client.server_features or not session.client.me):
        app.open(ChatScreen(app, session))
    else:
        app.notify(online_words.explain(OldServerError({CHAT})))


class _Lines(Widget):
    """The latest at the foot. It takes the focus so that it can be read aloud."""

    def __init__(self, lines: Callable[[], list[tuple[str, theme.Colour]]]) -> None:
        super().__init__(_("What has been said"))
        self._lines, self._back = lines, 0

    def describe(self) -> str:
        return " ".join(words for words, _ink in self._shown()[-3:]) or self.label

    def scroll(self, back: int) -> None:
        self._back = max(0, min(self._back + back, len(self._lines()) - 1))

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.NIGHT)
        room = pen.inset(self.area, 10, 6)
        for words, ink in reversed(self._shown()):
            tall = min(pen.measure(words, Type.BODY, room.w)[1], self.area.h - pen.px(12))
            if tall > room.h + 1:
                break
            pen.write(words, room.move_to(top=room.bottom - tall, h=tall), Type.BODY, ink, "left")
            room.h -= tall + pen.px(4)

    def _shown(self) -> list[tuple[str, theme.Colour]]:
        return self._lines()[: -self._back or None]


class ChatScreen(Scene):
    overlay = True

    def __init__(self, app: App, session: Session) -> None:
        super().__init__()
        self.app, self.session = app, session
        self._lines = _Lines(self._said)
        self._phrases = [Button(chat_words.phrase(key), partial(self._say, key)) for key in Phrase]
        keep = partial(setattr, session, "draft")
        self._field = BareField(_("Message"), session.draft, keep, MAX_TEXT, _("Type a message"))
        self._send = Button(_("Send"), self._send_draft, "primary")
        self._mute = Switch(_("Mute the others"), session.muted, session.mute)
        self._close = Button(_("Close"), self.escape)
        self._typed = bool(session.seat and session.seat.kind is TableKind.PRIVATE)
        typing = [self._field, self._send] if self._typed else []
        self.widgets = [self._lines, *self._phrases, *typing, self._mute, self._close]
        self.focus = self._field if self._typed else self._phrases[0]

    def spoken(self) -> str:
        return f"{_('Chat')}. {self._lines.describe() if self._said() else ''}"

    def escape(self) -> None:
        self.app.close()

    def arrange(self, pen: Pen) -> None:
        wide, gap, tall = _WIDTH * (1 + pen.text_scale) / 2, pen.px(_GAP), pen.px(CONTROL_HEIGHT)
        self._panel = pen.window.move_to(w=pen.px(wide)).move_to(right=pen.window.right)
        room = pen.inset(self._panel, 12, 10)

        def from_the_foot(height: int) -> Rect:
            room.h -= height + gap
            return room.move_to(top=room.bottom + gap, h=height)

        head = room.move_to(h=tall)
        self._close.area = head.move_to(w=self._close.width(pen, 96)).move_to(right=head.right)
        self._title = head.move_to(w=head.w - self._close.area.w)
        self._mute.place(pen, from_the_foot(self._mute.height(pen, room.w)))
        if self._typed:
            row = from_the_foot(tall)
            self._send.area = row.move_to(w=self._send.width(pen, 96)).move_to(right=row.right)
            self._field.place(pen, row.move_to(w=row.w - self._send.area.w - gap))
        pairs = len(self._phrases) // 2
        rows = split(from_the_foot(pairs * (tall + gap) - gap), pairs, gap, down=True)
        cells = (cell for row in rows for cell in split(row, 2, gap))
        for button, cell in zip(self._phrases, cells, strict=True):
            button.area = cell
        self._lines.area = room.move_to(top=head.bottom + gap, h=room.h - tall - gap)
        line = pen.type_size(Type.BODY) * 3 // 2
        self.scrolling = Scrolling(self._lines.area, line, lambda rows: self._lines.scroll(-rows))

    def draw(self, pen: Pen) -> None:
        draw_panel(pen, self._panel)
        pen.write(_("Chat"), self._title, Type.HEADING, theme.GOLD, "left")
        super().draw(pen)

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEWHEEL:
            self._lines.scroll(event.y)
        elif key in _PAGES:
            self._lines.scroll(_PAGES[event.key])
        elif pressed and not self._panel.collidepoint(event.pos):
            self.escape()
        elif key in ENTER and self.focus is self._field:
            # An input method that is still composing takes the key itself.
            if not self._field.key(event):
                self._send_draft()
        else:
            super().handle(event)

    def _said(self) -> list[tuple[str, theme.Colour]]:
        session, table = self.session, self.session.seat
        if not table or not session.client:
            return []
        lines = [
            (chat_words.line(table, said), theme.MUTED if said.seat == table.seat else theme.IVORY)
            for said in session.client.chat
            if session.hears(said)
        ]
        older = _("{name} has an older Crapette, which shows no chat.")
        deaf = (one for one in session.company if not one.chat)
        return [*lines, *((older.format(name=one.name), theme.GOLD_LIT) for one in deaf)]

    def _send_draft(self) -> None:
        # It stays the draft until the server repeats it, so a refused line is not lost.
        if not is_blank(self.session.draft):
            self._say(one_line(self.session.draft))

    def _say(self, words: Phrase | str) -> None:
        assert self.session.client
        if self.session.connected:
            self.session.client.say(words)
        else:
            self.app.notify(online_words.not_sent())
        self.app.close()
