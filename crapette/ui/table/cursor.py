"""Playing by keyboard: a cursor that the arrow keys move from pile to pile."""

import pygame
from pygame import Event, Rect

from crapette.engine import Kind, Pile
from crapette.engine.runs import refuse_lifting
from crapette.ui.table import keys
from crapette.ui.table.board import Board
from crapette.ui.table.drag import Drag
from crapette.ui.widgets.focus import ARROWS, ENTER, neighbour


class Cursor:
    def __init__(self, board: Board, drag: Drag) -> None:
        self.board, self.drag = board, drag
        self.pile: Pile | None = None
        """The pile under the cursor, or None while the player uses the mouse."""
        self.length = 1
        """How many cards of a run the cursor selects."""

    @property
    def area(self) -> Rect | None:
        if self.pile is None:
            return None
        return self.board.card_area(self.pile).union(self.board.card_area(self.pile, self.length))

    @property
    def _start(self) -> Pile:
        position = self.board.position
        return Pile(Kind.RESERVE if position.rules.reserve_size else Kind.WASTE, position.mover)

    def go_to(self, pile: Pile | None) -> None:
        self.pile, self.length = pile, 1

    def steer(self, event: Event, to_targets: bool) -> bool:
        """Take a key that only moves the cursor, which works on anybody's turn."""
        position = self.board.position
        if event.key in ARROWS and self.pile:
            places = [(pile, self.board.spot(pile).first) for pile in self.board.piles()]
            self.go_to(neighbour(self.board.spot(self.pile).first, places, event.key) or self.pile)
        elif event.key in ARROWS:
            self.go_to(self._start)
        elif event.key == pygame.K_TAB and to_targets and (targets := self.drag.targets()):
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            place = targets.index(self.pile) + step if self.pile in targets else 0
            self.go_to(targets[place % len(targets)])
        elif event.key in keys.RUN_LENGTH and self.pile:
            length = self.length + keys.RUN_LENGTH[event.key]
            within = 1 <= length <= len(position.cards(self.pile))
            if within and not refuse_lifting(position, self.pile, length):
                self.length = length
        else:
            return False
        return True

    def play(self, event: Event) -> bool:
        """Take a key that picks up, puts down or plays to a foundation."""
        source = self.drag.picked.pile if self.drag.picked else self.pile
        if event.key in ENTER and self.pile:
            self.drag.choose(self.pile, self.length)
            self.drag.play_if_plain()
        elif event.key == keys.TO_FOUNDATION and source:
            self.drag.send_to_foundation(source)
        elif event.key in (*ENTER, keys.TO_FOUNDATION):
            self.go_to(self._start)
        else:
            return False
        return True
