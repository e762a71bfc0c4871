"""The hand's moves in words, down one side of the table."""

from functools import partial

import pygame
from pygame import Event, Rect

from crapette.engine import Card
from crapette.play.game import Game
from crapette.play.journal import last_watched
from crapette.play.told_moves import Did
from crapette.ui.app import App
from crapette.ui.app.routes import Clock
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.dialog import draw_panel
from crapette.ui.replay import move_list_words
from crapette.ui.replay.move_rows import MoveRows, RowPlace
from crapette.ui.replay.turn_again import TurnAgain
from crapette.ui.table import keys
from crapette.ui.text.i18n import _
from crapette.ui.widgets import shapes
from crapette.ui.widgets.finger import Scrolling
from crapette.ui.widgets.focus import ENTER
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.scene import Scene
from crapette.ui.widgets.scroll_bar import ScrollBar
from crapette.ui.widgets.widgets import Button, IconButton, Widget

_ROW, _WHEEL_ROWS = 42, 2
_CALLS = (Did.CALL, Did.FAIL_TO_PROVE, Did.CALL_WRONGLY, Did.LOSE_TURN)


class Lines(Widget):
    def __init__(self, app: App, game: Game) -> None:
        super().__init__(_("Moves"))
        self.app, self.setup = app, game.setup
        self.rows = MoveRows(game.journal)

    def describe(self) -> str:
        move = self.rows.move_at(chosen := self.rows.chosen)
        said = self._heading(chosen), move_list_words.line(self.setup, move) if move else ""
        return ". ".join(filter(None, said))

    def click(self, at: tuple[int, int]) -> None:
        for number, place in enumerate(self.rows.shown):
            if self._row_area(number).collidepoint(at):
                self.rows.choose(place)

    def draw(self, pen: Pen, lit: bool) -> None:
        rows = self.rows
        shown = {place: self._row_area(number) for number, place in enumerate(rows.shown)}
        first, *rest = (area for place, area in shown.items() if place.turn == rows.chosen.turn)
        pen.plate(first.unionall(rest), theme.CONTROL, theme.GOLD, radius=6, line=1.5)
        for place, area in shown.items():
            if not place.row and place.turn != rows.chosen.turn:
                pen.plate(pen.inset(area, 0, 1), theme.NIGHT, radius=6)
            if place == rows.chosen:
                pen.sign("next", (area.left + pen.px(9), area.centery), theme.GOLD_LIT, 13)
            self._draw_row(pen, place, area)
        if rows.top.row:
            # Some of this turn lies above.
            heading = self._row_area(0)
            pen.sign("up", (heading.centerx, heading.bottom - pen.px(5)), theme.MUTED, 14)

    def _row_area(self, number: int) -> Rect:
        height = self.area.h // self.rows.room
        return self.area.move_to(top=self.area.top + number * height, h=height)

    def _heading(self, place: RowPlace) -> str:
        turn = self.rows.journal[place.turn]
        return "" if place.row else move_list_words.turn_title(self.setup, turn)

    def _draw_row(self, pen: Pen, place: RowPlace, area: Rect) -> None:
        move, heading = self.rows.move_at(place), self._heading(place)
        picture = pen.box(27, 36).move_to(midleft=(area.left + pen.px(17), area.centery))
        left = picture.right + pen.px(10) if move else picture.left
        room = area.move_to(left=left, w=area.right - pen.px(4) - left)
        if move and move.card is not None:
            self._draw_card(pen, move.card, picture, several=move.length > 1)
        elif move and move.did in _CALLS:
            pen.plate(pen.box(24, 24).move_to(center=picture.center), theme.CRIMSON, radius=12)
            pen.sign("alert", picture.center, theme.IVORY, 16)
        if move and not heading:
            first, second = move_list_words.halves(self.setup, move)
        else:
            first, second = heading, move_list_words.line(self.setup, move) if move else ""
        if second:
            room.h = room.h // 2 + pen.px(1)
            lower = room.move(0, room.h - pen.px(3))
            pen.write(second, lower, Type.CAPTION, theme.MUTED, "left")
        pen.write(first, room, Type.LABEL, theme.GOLD_LIT if heading else theme.IVORY, "left")

    def _draw_card(self, pen: Pen, card: Card, area: Rect, *, several: bool) -> None:
        """Draw only a card's rank and suit, since a whole face this small could not be read."""
        style = self.app.deck.look.style
        ink = style.ink(card.suit)
        for behind in (5, 2.5) if several else ():
            pen.plate(area.move(pen.px(behind), 0), theme.IVORY, theme.NIGHT, radius=3)
        pen.plate(area, theme.IVORY, theme.NIGHT, radius=3)
        pen.write(style.label(card.rank), area.move_to(h=pen.px(21)), Type.LABEL, ink)
        suit = shapes.suit_sign(card.suit, pen.px(13), ink)
        pen.centred(suit, (area.centerx, area.bottom - pen.px(10)))


class MoveList(Scene):
    overlay = True

    def __init__(self, app: App, game: Game, clock: Clock) -> None:
        super().__init__()
        self.app, self.game, self.clock = app, game, clock
        self.lines = Lines(app, game)
        self.rows = rows = self.lines.rows
        self.bar = ScrollBar(lambda: rows.part, rows.scroll_to_part)
        self._up = IconButton(_("Earlier moves"), lambda: rows.scroll(-(rows.room // 2)), sign="up")
        self._down = IconButton(_("Later moves"), lambda: rows.scroll(rows.room // 2), sign="down")
        self._again = Button(_("Show that turn again"), self._show_again, "primary")
        self._close = Button(_("Close"), app.close)
        self.widgets = [self.lines, self._again, self._close, self._up, self._down]
        self.focus = self.lines
        self.arrange(app.pen)
        watched = last_watched(game.journal, game.watcher)
        theirs = (place for place in self.rows.in_view if place.turn == watched)
        self.rows.chosen = next(theirs, self.rows.chosen)

    def spoken(self) -> str:
        return f"{_('Moves')}. {_('Up and down go by moves, Page Up and Page Down by turns.')}"

    def escape(self) -> None:
        self.app.close()

    def arrange(self, pen: Pen) -> None:
        growth = (1 + pen.text_scale) / 2
        self._panel = pen.inset(pen.window, 0, 4).move_to(w=pen.px(350 * growth))
        self._panel.right = pen.window.right - pen.px(4)
        inside = pen.inset(self._panel, 10, 10)
        head = inside.move_to(h=pen.px(38))
        self._close.area = head.move_to(w=pen.px(96 * growth)).move_to(right=head.right)
        self._title = pen.inset(head.move_to(w=head.w - self._close.area.w), 6)
        self._again.area = inside.move_to(h=pen.px(44)).move_to(bottom=inside.bottom)
        self._status = inside.move_to(h=pen.px(30) if self.game.setup.online else 0)
        self._status.bottom = self._again.area.top - pen.px(4)
        top = head.bottom + pen.px(9)
        body = Rect(inside.left, top, inside.w, self._status.top - pen.px(5) - top)
        self.lines.area = body.move_to(w=body.w - pen.px(36))
        self._up.area = pen.box(30, 40).move_to(topright=body.topright)
        self._down.area = self._up.area.move_to(bottom=body.bottom)
        self.bar.track = pen.inset(self._up.area.union(self._down.area), 0, 44)
        self.rows.room = body.h // pen.px(_ROW * growth)
        self.rows.scroll(0)
        self.scrolling = Scrolling(self.lines.area, pen.px(_ROW * growth), self.rows.scroll)

    def update(self, seconds: float) -> None:
        journal = self.game.journal
        if not journal:
            self.app.close()
        elif journal[-1] is not self.rows.journal[-1]:
            self.rows.follow(journal)

    def draw(self, pen: Pen) -> None:
        draw_panel(pen, self._panel)
        pen.write(_("Moves"), self._title, Type.HEADING, theme.GOLD, "left")
        if status := move_list_words.online_status(self.game, self.clock()):
            pen.write(status, self._status, Type.LABEL, theme.GOLD_LIT)
        if self.rows.lowest_top != RowPlace(0):
            self.bar.draw(pen)
        super().draw(pen)

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.rows.scroll(-_WHEEL_ROWS * event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and _misses(event, self._panel):
            self.app.close()
        elif not (self.bar.handle(event) or (event.type == pygame.KEYDOWN and self._key(event))):
            super().handle(event)

    def _key(self, event: Event) -> bool:
        rows, key = self.rows, keys.meant(event)
        turn, row = rows.chosen
        moves = {
            pygame.K_UP: partial(rows.choose, rows.beyond(rows.chosen, -1)),
            pygame.K_DOWN: partial(rows.choose, rows.beyond(rows.chosen, 1)),
            pygame.K_PAGEUP: partial(rows.choose_turn, turn - (not row)),
            pygame.K_PAGEDOWN: partial(rows.choose_turn, turn + 1),
            pygame.K_HOME: partial(rows.choose_turn, 0),
            pygame.K_END: partial(rows.choose, rows.last),
        }
        if key in moves:
            moves[key]()
            self.move_focus(self.lines)
        elif key == keys.MOVES:
            self.app.close()
        elif key == keys.AGAIN or (key in ENTER and self.focus is self.lines):
            self._show_again()
        else:
            return False
        return True

    def _show_again(self) -> None:
        # Closed first, so that one step leads back to the game.
        self.app.close()
        TurnAgain(self.app, self.game, self.rows.journal, self.rows.chosen.turn, self.clock).open()


def _misses(press: Event, panel: Rect) -> bool:
    # The wheel presses buttons too.
    return press.button <= pygame.BUTTON_RIGHT and not panel.collidepoint(press.pos)
