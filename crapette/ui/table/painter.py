"""Draws the table from the cloth up."""

from pygame import Rect

from crapette.engine import Kind, Pile
from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.table.board import Board
from crapette.ui.table.cards import CardPainter
from crapette.ui.table.cloth import draw_cloth
from crapette.ui.table.drag import Drag
from crapette.ui.table.marks import Marks
from crapette.ui.table.open_reserve import draw_open_reserves
from crapette.ui.table.seating import own_seat
from crapette.ui.table.source import TableView
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets import text
from crapette.ui.widgets.pen import Pen

_FROST = 110
_OWNER_WIDTH = 140


class Painter:
    def __init__(self, app: App, setup: Setup, board: Board, drag: Drag) -> None:
        self.app, self.setup, self.board, self.drag = app, setup, board, drag
        self._own_seat = own_seat(setup)
        self._caption_height = 0

    def arrange(self, pen: Pen) -> None:
        """All captions take the size at which the longest fits."""
        weight, size = Type.CAPTION.weight, pen.type_size(Type.CAPTION)
        fitted = (
            text.fit(_caption(pile, 33), weight, size, area.size, pen.text_scale)
            for pile, area in self.board.layout.captions.items()
        )
        self._caption_height = text.line_height(min(caption.size for caption in fitted))

    def draw_cloth(self, pen: Pen, view: TableView) -> None:
        board = self.board
        layout, position = board.layout, board.position
        pen.canvas.add(self.app.felt, (0, 0))
        if view.proving:
            pen.canvas.shade(layout.area, _FROST)
            pen.plate(layout.area, (*theme.ICE, 26), theme.ICE, radius=2, line=3)
        draw_cloth(pen, layout, position.rules, self._lit_seat)
        if view.actor is not None:
            pen.plate(layout.panels[position.mover], theme.CLEAR, theme.GOLD, radius=10, line=2)

    def draw_cards(self, pen: Pen, view: TableView) -> None:
        board, layout = self.board, self.board.layout
        owners = [self._draw_owner(pen, seat, lit=seat == self._lit_seat) for seat in layout.mats]
        marks = Marks(
            pen, board, [*owners, *layout.captions.values(), *layout.reserve_rows.values()]
        )
        self._mark(marks, view)
        for pile, area in layout.captions.items():
            self._draw_caption(pen, pile, area)
        draw_open_reserves(pen, board, self.app.deck.look.style)
        CardPainter(pen, self.app.deck, board).draw_piles()
        marks.draw_badges()

    def draw_cursor(self, pen: Pen, area: Rect) -> None:
        marks = Marks(pen, self.board)
        marks.cursor(area)
        marks.draw_badges()

    def draw_moving(self, pen: Pen) -> None:
        CardPainter(pen, self.app.deck, self.board).draw_moving()

    @property
    def _lit_seat(self) -> int:
        """The seat whose mat is lit. Where people share the screen, it is the mover's."""
        return self.board.position.mover if self._own_seat is None else self._own_seat

    def _mark(self, marks: Marks, view: TableView) -> None:
        if self.drag.picked:
            marks.picked(self.drag, self.drag.targets(), self.app.settings.show_targets)
        else:
            over = bool(view.trail) and view.trail[-1].seat != view.position.mover
            marks.trail(view.trail, self.setup.here, over)
            marks.pointer(view.pointed, view.flagged)
        marks.flags(view.flagged)
        marks.hint(view.line)

    def _draw_owner(self, pen: Pen, seat: int, *, lit: bool) -> Rect:
        """Write whose houses these are in the first lane with room, and return the place."""
        board = self.board
        for place in board.position.houses_of(seat):
            house = Pile(Kind.HOUSE, place)
            spot = board.spot(house)
            end = pen.inset(spot.lane, 10, 4)
            area = end.move_to(w=max(pen.px(_OWNER_WIDTH), end.w - 2 * spot.first.w))
            if spot.direction > 0:
                area.right = end.right
            if not area.colliderect(board.card_area(house).union(spot.first)):
                break
        else:
            return Rect()
        if seat == self._own_seat:
            return pen.write(_("Your houses"), area, Type.HEADING)
        name = naming.player_name(self.setup, seat)
        if self.setup.players[seat].level:
            # A computer's number must not begin a line.
            name = name.replace(" ", "\xa0")
        whose = _("{name}’s houses").format(name=name)
        return pen.write(whose, area, Type.LABEL, theme.IVORY if lit else theme.MUTED)

    def _draw_caption(self, pen: Pen, pile: Pile, area: Rect) -> None:
        position = self.board.position
        count = len(position.cards(pile))
        turned = position.turned and pile == Pile(Kind.WASTE, position.mover)
        ink = theme.GOLD_LIT if turned else theme.IVORY
        line = area.move_to(h=self._caption_height).move_to(centery=area.centery)
        pen.write(_caption(pile, count), line, Type.CAPTION, ink)
        if pile.kind is Kind.HAND and not count and position.wastes[pile.place]:
            pen.sign("again", self.board.card_area(pile).center, theme.MUTED, 40)


def _caption(pile: Pile, count: int) -> str:
    return f"{naming.pile_name(pile.kind)}\xa0{count}"
