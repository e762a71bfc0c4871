"""Picking cards up and putting them down, by drag, by two clicks or by key."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Event, Rect

from crapette.engine import END, FOUNDATIONS, TURN, Kind, Move, Pile, Position, Refusal
from crapette.engine.cards import Cards
from crapette.engine.legality import refuse_play
from crapette.engine.runs import Run, plan_run, refuse_lifting
from crapette.ui.table.board import Board
from crapette.ui.table.source import Request
from crapette.ui.widgets.pointer import WOBBLE

_DRAG_STARTS = 5
_PUT_BACK = 0.7
_BARELY_MOVED = 0.5


@dataclass
class Picked:
    pile: Pile
    cards: Cards
    pressed_at: tuple[int, int] | None = None
    """Where the pointer took hold, for as long as its button is down."""
    selected_before: "Picked | None" = None
    carried_off: bool = False
    """Whether the pointer has left the cards' place by more than a wobble."""


class Drag:
    def __init__(
        self,
        board: Board,
        request: Callable[[Request], None],
        refuse: Callable[[Refusal, Pile], None],
    ) -> None:
        self.board, self._request, self._refuse = board, request, refuse
        self.picked: Picked | None = None
        self.aim: Pile | None = None
        """Where the dragged cards would go if they were let go now."""
        self.one_click = False
        self.may_end = False
        """Whether choosing the hand now ends the turn."""
        self._clicked_away: Pile | None = None
        self._last_press: tuple[Pile, Cards] | None = None
        self._targets: list[Pile] = []
        self._targets_of: tuple[Picked, Position] | None = None

    def cancel(self) -> None:
        self.picked = self.aim = None
        if self.board.held:
            self.board.let_go()

    def targets(self) -> list[Pile]:
        """Where the table lets the picked cards go. Skips count: it gives no sign of them."""
        position, picked = self.board.position, self.picked
        if picked is None:
            return []
        # Asking the rules about every pile is too much for each frame of a drag.
        if (picked, position) != self._targets_of:
            allowed = [pile for pile in self.board.piles() if self._allows(picked, pile)]
            fitting = position.foundation_for(picked.cards[0])
            self._targets_of = picked, position
            self._targets = [
                p for p in allowed if p.kind is not Kind.FOUNDATION or p.place == fitting
            ]
        return self._targets

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._move(event.pos, pressed=event.buttons[0])
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(event.pos, event.clicks)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.cancel()
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(event.pos)

    def choose(self, pile: Pile, length: int = 1) -> None:
        """Turn the hand, pick this pile's cards up, or put the picked ones on it."""
        picked = self.picked
        self.cancel()
        if pile == Pile(Kind.HAND, self.board.position.mover):
            self._request(END if self.may_end else TURN)
        elif picked is None:
            self._pick(pile, length)
        elif pile != picked.pile:
            self._put(picked, pile)

    def play_if_plain(self) -> None:
        """With one-click moves: play the picked cards, if there is no doubt where they go."""
        picked, position = self.picked, self.board.position
        if not (picked and self.one_click):
            return
        targets = self.targets()
        foundations = [pile for pile in targets if pile.kind is Kind.FOUNDATION]
        # One empty house is as good as another, unless the houses are somebody's own.
        empty = [pile for pile in targets if not position.cards(pile) and pile not in foundations]
        kinds = {pile.place in position.open_houses(): pile for pile in reversed(empty)}
        places = foundations or [pile for pile in targets if pile not in empty] + [*kinds.values()]
        if len(places) == 1:
            self.cancel()
            self._clicked_away = picked.pile
            self._put(picked, places[0])

    def send_to_foundation(self, pile: Pile) -> None:
        self.cancel()
        self._request(Move(pile, FOUNDATIONS))

    def _press(self, at: tuple[int, int], clicks: int) -> None:
        under = self.board.under(at)
        picked = self.picked
        if under is None or not (under[1] or picked or under[0].kind is not Kind.HOUSE):
            self.cancel()
            return
        pile, length = under
        clicked_away, self._clicked_away = self._clicked_away, None
        if clicks == 2 and pile == clicked_away:
            # The first click has played the card, and the second must not play the next.
            return
        # The same cards must be there both times, or the first click has played one.
        press = (pile, () if pile.kind is Kind.HAND else self.board.position.cards(pile))
        double = clicks == 2 and press == self._last_press
        self._last_press = press
        if double and pile.kind is Kind.HAND:
            if refuse_play(self.board.position, TURN):
                return
        elif double and length == 1:
            self.send_to_foundation(pile)
            return
        length = max(1, length)
        if picked and not refuse_lifting(self.board.position, pile, length):
            # Only the release tells a click on a target from the start of a new drag.
            self._pick(pile, length)
        else:
            self.choose(pile, length)
        if self.picked:
            self.picked.pressed_at, self.picked.selected_before = at, picked

    def _move(self, at: tuple[int, int], pressed: bool) -> None:
        picked = self.picked
        if picked is None or picked.pressed_at is None:
            return
        if not pressed:
            # The release went to another window.
            self.cancel()
        elif self.board.held or math.dist(at, picked.pressed_at) > self.board.layout.px(
            _DRAG_STARTS
        ):
            home = self.board.card_area(picked.pile, len(picked.cards))
            area = home.move(at[0] - picked.pressed_at[0], at[1] - picked.pressed_at[1])
            self.board.hold(picked.cards, area.topleft)
            self.aim = self._aim(picked, area, home)
            picked.carried_off |= not self._near_home(picked, at)

    def _release(self, at: tuple[int, int]) -> None:
        self._move(at, pressed=True)
        picked, aim, layout = self.picked, self.aim, self.board.layout
        if picked is None or picked.pressed_at is None:
            return
        if self.board.held and self._only_wobbled(picked, picked.pressed_at, at):
            self.aim = None
            self.board.let_go()
        picked.pressed_at = None
        if self.board.held:
            self.picked = self.aim = None
            if aim and layout.top_bar.union(layout.bottom_bar).collidepoint(at):
                self._put(picked, aim)
            self.board.let_go()
        elif (before := picked.selected_before) and before.pile != picked.pile:
            self.cancel()
            self._put(before, picked.pile)
        elif before and before.cards == picked.cards:
            self.cancel()
        else:
            self.play_if_plain()
        picked.selected_before = None

    def _near_home(self, picked: Picked, at: tuple[int, int]) -> bool:
        margin = 2 * self.board.layout.px(WOBBLE)
        home = self.board.card_area(picked.pile, len(picked.cards))
        return home.inflate(margin, margin).collidepoint(at)

    def _only_wobbled(self, picked: Picked, start: tuple[int, int], end: tuple[int, int]) -> bool:
        """A drag that stays by its own card is a click, unless it reaches a pile that takes it."""
        if picked.carried_off:
            return False
        home = self.board.card_area(picked.pile, len(picked.cards))
        area = home.move(end[0] - start[0], end[1] - start[1])
        lands = self.aim is not None and self._allows(picked, self.aim)
        return _overlap(area, home) > _BARELY_MOVED or not lands

    def _aim(self, picked: Picked, area: Rect, home: Rect) -> Pile | None:
        """The legal pile that the cards overlap most, or else any, so that a reason is given."""
        if _overlap(area, home) > _PUT_BACK:
            return None
        overlaps = {
            pile: share
            for pile in self.board.piles()
            if (share := _overlap(area, self.board.spot(pile).lane))
        }
        legal = [pile for pile in overlaps if self._allows(picked, pile)]
        best = max(legal or overlaps, key=overlaps.__getitem__, default=None)
        return None if best == picked.pile else best

    def _allows(self, picked: Picked, target: Pile) -> bool:
        position, move = self.board.position, Move(picked.pile, target)
        if len(picked.cards) == 1:
            return refuse_play(position, move) is None
        return not isinstance(plan_run(position, move, len(picked.cards)), Refusal)

    def _pick(self, pile: Pile, length: int) -> None:
        if refusal := refuse_lifting(self.board.position, pile, length):
            self._refuse(refusal, pile)
        else:
            self.picked = Picked(pile, self.board.position.cards(pile)[-length:])

    def _put(self, picked: Picked, target: Pile) -> None:
        if target.kind is Kind.FOUNDATION:
            self.board.prefer(target, picked.cards[0])
        move, length = Move(picked.pile, target), len(picked.cards)
        self._request(Run(move, length) if length > 1 else move)


def _overlap(card: Rect, other: Rect) -> float:
    shared = card.clip(other)
    return shared.w * shared.h / (card.w * card.h)
