"""The table with nobody at it: a source that shows one still, and the panel that goes with it."""

import math
from collections.abc import Callable

import pygame
from pygame import Event, Rect

from crapette.play.setup import Setup
from crapette.play.stills import Still
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.replay.graph import line_key
from crapette.ui.table.layout import Layout
from crapette.ui.table.name_plates import draw_pill, name_pill
from crapette.ui.table.panel import Panel
from crapette.ui.table.scene import TableScene
from crapette.ui.table.source import Command, Jumped, News, NewsQueue, Request, TableView
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Widget


class StillSource:
    def __init__(self, app: App, setup: Setup, still: Still) -> None:
        self.app, self.setup, self.still = app, setup, still
        self.pace = 1
        self.top_speed = math.inf
        self._news = NewsQueue()

    @property
    def speed(self) -> float:
        return min(timing.SPEEDS[self.app.settings.speed] * self.pace, self.top_speed)

    def show(self, still: Still, *, glide: bool = True) -> None:
        self.still = still
        if not glide:
            self._news.append(Jumped())

    def view(self) -> TableView:
        still = self.still
        return TableView(
            still.position,
            actor=None if still.result else still.position.mover,
            proving=still.proving,
            trail=still.trail,
            flagged=still.spotlight,
            speed=self.speed,
        )

    def request(self, request: Request) -> None:
        if request is Command.MENU:
            self.app.close()

    def update(self, seconds: float) -> None:
        """Nothing moves by itself here: the panel says when to show the next still."""

    def take_news(self) -> list[News]:
        return self._news.take()


class StillPanel(Panel):
    """A panel that writes each player's name and count above the table."""

    keyed = False
    """Whether each name shows its line in the graph."""

    def __init__(self, app: App, setup: Setup, still: Still) -> None:
        self.app, self.setup = app, setup
        self.source = StillSource(app, setup, still)

    @property
    def still(self) -> Still:
        return self.source.still

    def open(self) -> None:
        self.app.open(TableScene(self.app, self.source, self))

    def heading(self) -> str:
        raise NotImplementedError

    def shortcuts(self) -> dict[int, Callable[[], object]]:
        """Keys that work wherever the focus is."""
        raise NotImplementedError

    def arrange(self, pen: Pen, layout: Layout) -> None:
        self._layout, self.title_area = layout, layout.title

    def draw(self, pen: Pen, about: Widget | None) -> None:
        pen.canvas.shade(self._layout.strip, theme.BAR_SHADE)
        for seat, area in self._layout.name_plates.items():
            self._draw_name(pen, seat, area)
        self.draw_heading(pen)

    def draw_heading(self, pen: Pen) -> None:
        pen.write(self.heading(), self.title_area, Type.CAPTION, theme.MUTED)

    def handle(self, event: Event) -> bool:
        command = self.shortcuts().get(event.key) if event.type == pygame.KEYDOWN else None
        if command:
            command()
        return command is not None

    def _draw_name(self, pen: Pen, seat: int, area: Rect) -> None:
        name = naming.player_title(self.setup, seat)
        key = pen.px(36) if self.keyed else 0
        # The number stands alone where its word would squeeze the name.
        for counted in (_("count {number}"), "{number}"):
            widest = pen.measure(counted.format(number=100), Type.CAPTION)[0]
            width = pen.measure(name, Type.LABEL)[0] + widest + key + pen.px(22)
            if width <= area.w:
                break
        count = counted.format(number=self.still.counts[seat])
        pill = name_pill(pen, area, width)
        draw_pill(pen, pill)
        inside = pen.inset(pill, 10, -3)
        if self.keyed:
            sample = line_key(seat, (pen.px(30), pen.px(8)), pen.px(2))
            pen.centred(sample, (inside.left + pen.px(14), inside.centery))
        room = inside.move_to(left=inside.left + key, w=inside.w - key - widest)
        pen.write(name, room, Type.LABEL, align="left")
        pen.write(count, inside, Type.CAPTION, theme.GOLD, "right")
