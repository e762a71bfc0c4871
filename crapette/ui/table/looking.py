"""The ways to take a closer look at a pile, at any table."""

import math

import pygame
from pygame import Event, Rect

from crapette.engine import Kind, Pile
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.table import keys
from crapette.ui.table.badge_places import corners
from crapette.ui.table.cursor import Cursor
from crapette.ui.table.magnifier import draw_magnified, hard_to_read
from crapette.ui.table.open_reserve import tabs
from crapette.ui.table.reporter import Reporter
from crapette.ui.table.spread import Spread, SpreadTable, face_up
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing
from crapette.ui.widgets.pen import Pen

_GLASS = 30


class Looking:
    def __init__(self, app: App, table: SpreadTable, cursor: Cursor, reporter: Reporter) -> None:
        self.app, self.table, self.reporter = app, table, reporter
        self.cursor, self.drag, self.board = cursor, cursor.drag, cursor.board
        self._pointer: tuple[int, int] | None = None
        """Where the pointer is, or None while the player uses the keys."""
        self._pile: Pile | None = None
        """The pile that the pointer or the cursor is on, if it has covered cards."""
        self._rested = 0.0
        self._position = self.board.position
        self._left_at: tuple[int, int] | Pile | None = None
        """Where the pointer or the cursor was when a card last moved, until it is moved away."""
        self._glass_left = False
        self._press: Event | None = None
        """A press on a pile with covered cards, for as long as it may become a long press."""
        self._pressed_for = 0.0
        self._handed_back: Event | None = None

    @property
    def busy(self) -> bool:
        return bool(self._press or (self._pile and self._rested < timing.REST))

    @property
    def glass(self) -> Rect | None:
        """The place of the magnifying-glass button, on the pile where the pointer rests."""
        pile = self._resting_on
        return self._glass_on(pile, self._glass_left) if pile and self._pointer else None

    @property
    def magnified(self) -> Pile | None:
        pile = self._resting_on
        wanted = pile and self.app.settings.magnifier and hard_to_read(self.board, pile)
        return pile if wanted else None

    def leave(self) -> None:
        self._pointer = self._pile = self._press = None

    def update(self, seconds: float) -> None:
        pile = self._pile_at(self._pointer) if self._pointer else self.cursor.pile
        if self._position != self.board.position or self._computer_is_playing:
            self._position, self._left_at = self.board.position, self._pointer or pile
        elif not self._pointer and pile != self._left_at:
            self._left_at = None
        # What merely lies under a pointer that was left there is not being looked at.
        if not pile or not self._has_covered(pile) or self.drag.picked or self._left_at:
            pile = None
        if pile != self._pile:
            self._pile, self._rested = pile, 0.0
        elif pile and self._rested < timing.REST:
            self._rested += seconds
            # The glass avoids the pointer, or it would take a press meant for the card.
            self._glass_left = self._glass_on(pile, False).collidepoint(self._pointer or (-1, -1))
        self._pressed_for += seconds
        if (press := self._press) and self._pressed_for >= timing.LONG_PRESS:
            self._press = None
            if not self.board.held and (pile := self._pile_at(press.pos)):
                self._open(pile, press)

    def draw(self, pen: Pen) -> None:
        if house := self.magnified:
            draw_magnified(pen, self.app.deck, self.board, house)
        if glass := self.glass:
            lit = self._pointer and glass.collidepoint(self._pointer)
            fill, ink = (theme.GOLD_LIT, theme.NIGHT) if lit else (theme.NIGHT, theme.IVORY)
            pen.plate(glass, fill, theme.GOLD, radius=_GLASS / 2, line=1.5)
            pen.sign("glass", glass.center, ink, 19)

    def handle(self, event: Event) -> bool:
        """Return True to keep the event from the table."""
        if event.type == pygame.KEYDOWN:
            if keys.meant(event) == keys.LOOK:
                self._look_by_key()
                return True
            self._pointer = None
        elif event.type == pygame.MOUSEMOTION:
            self._pointer, press, left_at = event.pos, self._press, self._left_at
            if (
                isinstance(left_at, Pile)
                or math.dist(event.pos, left_at or event.pos) > event.wobble
            ):
                self._left_at = None
            if press and (not event.buttons[0] or math.dist(event.pos, press.pos) > event.wobble):
                self._press = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event is not self._handed_back:
            return self._pressed(event)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._press = None
        elif event.type in (pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST):
            self.leave()
        return False

    @property
    def _computer_is_playing(self) -> bool:
        view = self.table.view
        seats = self.reporter.setup.players
        return view.busy and view.actor is not None and seats[view.actor].level is not None

    @property
    def _resting_on(self) -> Pile | None:
        pile = self._pile
        rests = pile and self._rested >= timing.REST and not self.drag.picked
        return pile if pile and rests and self._has_covered(pile) else None

    def _has_covered(self, pile: Pile) -> bool:
        return len(face_up(self.board.position, pile)) > 1

    def _glass_on(self, pile: Pile, left: bool) -> Rect:
        on_left, on_right = corners(self.board.card_area(pile), self.board.layout.px(_GLASS))
        return on_left if left else on_right

    def _pile_at(self, point: tuple[int, int]) -> Pile | None:
        if (glass := self.glass) and glass.collidepoint(point):
            return self._pile
        under = self.board.under(point)
        return under[0] if under and self.board.pile_area(under[0]).collidepoint(point) else None

    def _open_reserve_at(self, point: tuple[int, int]) -> Pile | None:
        for seat in self.board.layout.reserve_rows:
            if any(tab.collidepoint(point) for tab in tabs(self.board, seat)):
                return Pile(Kind.RESERVE, seat)
        return None

    def _pressed(self, event: Event) -> bool:
        reserve = self._open_reserve_at(event.pos)
        if reserve and event.button <= pygame.BUTTON_RIGHT and not self.drag.picked:
            return self._open(reserve)
        pile, glass = self._pile_at(event.pos), self.glass
        if not pile or self.drag.picked:
            return False
        if event.button == pygame.BUTTON_RIGHT:
            return self._open(pile)
        if event.button != pygame.BUTTON_LEFT or not self._has_covered(pile):
            return False
        if (glass and glass.collidepoint(event.pos)) or (
            event.clicks == 1 and self._only_to_look_at(pile)
        ):
            return self._open(pile, event)
        self._press, self._pressed_for = event, 0.0
        return False

    def _only_to_look_at(self, pile: Pile) -> bool:
        """Whether a click could mean nothing else. In another's turn it means "go on"."""
        view = self.table.view
        theirs = pile.kind is not Kind.HOUSE and pile.place != view.position.mover
        return not view.seated or (view.my_move and (pile.kind is Kind.FOUNDATION or theirs))

    def _look_by_key(self) -> None:
        position = self.board.position
        fullest = max(self.board.piles(), key=lambda pile: len(face_up(position, pile)))
        pile = (self._pointer and self._pile_at(self._pointer)) or self.cursor.pile or fullest
        if not self._open(pile):
            self.reporter.explain(_("No card lies face up here."), self.board.card_area(pile))

    def _open(self, pile: Pile, press: Event | None = None) -> bool:
        if not face_up(self.board.position, pile):
            return False
        self._handed_back = press
        self.app.open(Spread(self.app, self.reporter.setup, self.table, pile, press))
        return True
