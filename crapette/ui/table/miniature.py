"""A small picture of a saved game's table."""

import pygame
from pygame import Rect, Surface

from crapette.engine import Position
from crapette.storage.hands import SavedGame
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.deck import Deck
from crapette.ui.table.board import Board
from crapette.ui.table.cards import CardPainter
from crapette.ui.table.cloth import draw_cloth
from crapette.ui.table.seating import left_seat
from crapette.ui.widgets import shapes
from crapette.ui.widgets.pen import Pen

SHAPE = 1.9
"""A miniature's width over its height."""
_CORNER = 12
_Kind = tuple[tuple[int, int], object]
"""A size, and the look of the cloth and cards."""


class Miniature:
    """A picture that is bare cloth until `finish`, so that a screen need not wait for it."""

    def __init__(self, app: App, saved: SavedGame) -> None:
        self.app, self.saved = app, saved
        self.unreadable = False
        self._picture: Surface | None = None
        self._wanted: _Kind | None = None
        self._drawn: _Kind | None = None

    @property
    def due(self) -> bool:
        return self._wanted != self._drawn

    def draw(self, pen: Pen, area: Rect, lit: bool = False) -> None:
        cloth = theme.FELTS[self.app.settings.table]
        self._wanted = area.size, (cloth, self.app.deck.look)
        if self._picture and not self.due:
            pen.canvas.add(self._picture, area.topleft)
        else:
            pen.plate(area, cloth, radius=_CORNER)
        pen.plate(area, theme.CLEAR, theme.GOLD_LIT if lit else theme.BRASS, radius=_CORNER, line=2)

    def finish(self) -> None:
        if self._wanted and self.due:
            self._drawn, game = self._wanted, self.app.store.games.load(self.saved.id)
            self.unreadable = game is None
            self._picture = self._paint(game.hand.position, self._wanted[0]) if game else None

    def _paint(self, position: Position, size: tuple[int, int]) -> Surface:
        """The table as it is in a small window, without the bars."""
        app, rim = self.app, self.app.pen.px(5)
        width = size[0] - 2 * rim
        window = width, round(width * theme.MIN_SIZE[1] / theme.MIN_SIZE[0])
        seat = left_seat(self.saved.setup)
        pen, board = Pen(window), Board(position, window, left_seat=seat)
        cloth, table = theme.FELTS[app.settings.table], Surface(window)
        table.fill(cloth)
        draw_cloth(pen, board.layout, position.rules, seat)
        CardPainter(pen, Deck(app.deck.look), board).draw_piles()
        pen.canvas.paint(table)
        picture = shapes.plate(size, app.pen.px(_CORNER), cloth).copy()
        area, top = board.layout.area, board.layout.message_row.bottom
        shown = table.subsurface(area.move_to(top=top, h=area.bottom - top - 1))
        picture.blit(shown, shown.get_rect(center=picture.get_rect().center))
        mask = shapes.plate(size, app.pen.px(_CORNER), (255, 255, 255))
        picture.blit(mask, special_flags=pygame.BLEND_RGBA_MIN)
        return picture
