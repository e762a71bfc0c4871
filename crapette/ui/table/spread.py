"""The face-up cards of one pile, spread out large over the table."""

import math
from functools import partial
from typing import Protocol

import pygame
from pygame import Event, Rect

from crapette.engine import Pile, Position
from crapette.engine.cards import Cards
from crapette.play.setup import Setup
from crapette.ui import art
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.table import keys
from crapette.ui.table.source import TableView
from crapette.ui.text import narration
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.scene import Scene
from crapette.ui.widgets.widgets import Button

_SCRIM = 110
_TALLEST, _ROW_GAP = 250, 12
_CLOSEST, _LOOSEST = 0.27, 1.07
"""The least and the most distance from one card to the next, in card widths."""
_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}


class SpreadTable(Protocol):
    view: TableView

    def update(self, seconds: float) -> None: ...

    def handle(self, event: Event) -> None: ...


def face_up(position: Position, pile: Pile) -> Cards:
    return position.cards(pile)[position.hidden(pile) :]


def spread_out(count: int, room: Rect, tallest: int, gap: int) -> list[Rect]:
    """A place for each card, in reading order, as large as leaves every index showing."""

    def height_in(rows: int) -> float:
        width = room.w / (1 + (math.ceil(count / rows) - 1) * _CLOSEST)
        return min(tallest, (room.h - (rows - 1) * gap) / rows, width / art.ASPECT)

    rows = max(range(1, count + 1), key=height_in)
    height, across = int(height_in(rows)), math.ceil(count / rows)
    width = int(height * art.ASPECT)
    step = min(_LOOSEST * width, (room.w - width) / max(1, across - 1))
    if step < width:
        # Half of the far index would make a 10 read as a 1.
        step = min(step, (1 - _CLOSEST) * width)
    block = Rect(0, 0, width + (across - 1) * step, rows * (height + gap) - gap)
    left, top = block.move_to(center=room.center).topleft
    places = (divmod(index, across) for index in range(count))
    return [Rect(left + n * step, top + row * (height + gap), width, height) for row, n in places]


class Spread(Scene):
    overlay = True

    def __init__(
        self, app: App, setup: Setup, table: SpreadTable, pile: Pile, press: Event | None = None
    ) -> None:
        """`press` opened the spread. If it turns into a drag, the table gets it back."""
        super().__init__()
        self.app, self.setup, self.table, self.pile, self._press = app, setup, table, pile, press
        self.widgets = [
            Button(_("Previous pile"), partial(self.step, -1)),
            Button(_("Close"), app.close, "primary"),
            Button(_("Next pile"), partial(self.step, 1)),
        ]
        self.focus = self.widgets[1]

    @property
    def cards(self) -> Cards:
        return face_up(self.table.view.position, self.pile)

    @property
    def busy(self) -> bool:
        return self.table.view.proof_left is not None

    def title(self) -> str:
        count, hidden = len(self.cards), self.table.view.position.hidden(self.pile)
        shown = ngettext("{count} card", "{count} cards", count).format(count=count)
        if hidden:
            shown = _("{shown} face up, {hidden} face down").format(shown=count, hidden=hidden)
        return f"{narration.place(self.setup, self.pile)}  ·  {shown}"

    def spoken(self) -> str:
        named = "; ".join(narration.card(self.setup, card) for card in reversed(self.cards))
        return f"{self.title()}. {_('From the top: {cards}.').format(cards=named)}"

    def escape(self) -> None:
        self.app.close()

    def step(self, way: int) -> None:
        position = self.table.view.position
        piles = [pile for pile in position.piles() if face_up(position, pile) or pile == self.pile]
        self.pile = piles[(piles.index(self.pile) + way) % len(piles)]
        self.app.speak(self.spoken())

    def arrange(self, pen: Pen) -> None:
        # Clear of the top bar, where a proof timer may be running.
        self._panel = pen.box(990, 508).move(0, -pen.px(4))
        inside = pen.inset(self._panel, 22, 14)
        self._title = inside.move_to(h=pen.px(42))
        foot = pen.box(200, 44).move_to(bottom=inside.bottom)
        for side, button in enumerate(self.widgets, start=-1):
            button.area = foot.move(side * pen.px(214), 0)
        top = self._title.bottom + pen.px(8)
        self._room = Rect(inside.left, top, inside.w, foot.top - pen.px(36) - top)

    def update(self, seconds: float) -> None:
        # Looking through a pile must not buy time for a proof.
        if self.busy:
            self.table.update(seconds)
            if not self.busy and self.app.scene is self:
                self.app.close()
        elif not self.cards:
            self.app.close()

    def draw(self, pen: Pen) -> None:
        pen.canvas.shade(pen.window.move(0, self._panel.top - pen.px(6)), _SCRIM)
        pen.plate(self._panel, theme.PANEL, (*theme.GOLD, 150), radius=16, line=1.2)
        pen.write(self.title(), self._title, Type.HEADING, theme.GOLD)
        if cards := self.cards:
            places = spread_out(len(cards), self._room, pen.px(_TALLEST), pen.px(_ROW_GAP))
            for card, area in zip(cards, places, strict=True):
                pen.canvas.add(self.app.deck.face(card, self.setup.rules, area.size), area.topleft)
            self._mark_top(pen, places[-1])
        super().draw(pen)

    def handle(self, event: Event) -> None:
        key = keys.meant(event) if event.type == pygame.KEYDOWN else None
        if key in _STEPS:
            self.step(_STEPS[key])
        elif key == keys.LOOK or self._clicks_elsewhere(event):
            self.app.close()
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self.step(-1 if event.y > 0 else 1)
        elif (press := self._press) and event.type == pygame.MOUSEMOTION and event.buttons[0]:
            if math.dist(event.pos, press.pos) > event.wobble:
                self.app.close()
                self.table.handle(press)
                self.table.handle(event)
        else:
            if event.type == pygame.MOUSEBUTTONUP:
                self._press = None
            super().handle(event)

    def _clicks_elsewhere(self, event: Event) -> bool:
        # The wheel presses buttons too.
        if event.type != pygame.MOUSEBUTTONDOWN or event.button > pygame.BUTTON_RIGHT:
            return False
        on_button = any(button.area.collidepoint(event.pos) for button in self.widgets)
        return not (on_button and event.button == pygame.BUTTON_LEFT)

    def _mark_top(self, pen: Pen, card: Rect) -> None:
        pen.ring(card, theme.GOLD_LIT, radius=card.w * art.CORNER / pen.unit, line=3.5)
        words = _("Top card")
        width = pen.measure(words, Type.LABEL)[0] + pen.px(24)
        label = Rect(0, 0, width, pen.px(28)).move_to(midtop=card.midbottom).clamp(self._panel)
        pen.plate(label, theme.GOLD_LIT, radius=14)
        pen.write(words, label, Type.LABEL, theme.NIGHT)
