"""One sprite a card, always heading for where the engine says the card is."""

import math
from collections.abc import Sequence

from crapette.engine import UNSEEN, Card, Kind, Pile, Position
from crapette.engine.cards import PACK_SIZE, Cards
from crapette.ui.widgets import timing

Point = tuple[float, float]


def sprite_keys(position: Position, pile: Pile) -> Cards:
    """A pile's cards, with a number of its own for each `UNSEEN` one, which goes by its place."""
    cards = position.cards(pile)
    if not (unseen := cards.count(UNSEEN)):
        return cards
    first = UNSEEN + 1 + PACK_SIZE * (2 * pile.place + (pile.kind is Kind.HAND))
    return (*map(Card, range(first, first + unseen)), *cards[unseen:])


class Sprite:
    def __init__(self, card: Card, at: Point) -> None:
        self.card = card
        self.pack = card.pack
        """The pack whose back it shows, which is known even of a card that nobody has seen."""
        self.at = at
        self.goal = at
        self.face_up = False
        self.side = 0.0
        """0 shows the back and 1 the face; between them the card is turning."""
        self.depth = 0
        """Its place in its pile, which orders cards that fly together."""
        self.delay = 0.0
        self._start = at
        self._age = 0.0
        self.duration = 0.0
        """How many seconds its flight takes."""
        self._ease = timing.ease_out

    @property
    def flying(self) -> bool:
        return self.at != self.goal

    @property
    def resting(self) -> bool:
        return self.at == self.goal and self.side == self.face_up

    @property
    def height(self) -> float:
        """How far the card is off the table, from 0 to 1."""
        if not self.flying or self.delay > 0:
            return 0.0
        return math.sin(math.pi * self._age / self.duration)

    def head_for(self, goal: Point, card_width: int, *, dropped: bool = False) -> None:
        if goal == self.goal and not dropped:
            return
        far = min(1.0, math.dist(self.at, goal) / (8 * card_width))
        self._start, self.goal, self._age = self.at, goal, 0.0
        self.duration = timing.MOVE + far * (timing.LONG_MOVE - timing.MOVE)
        # A dropped card is already in motion; any other has to get going first.
        self._ease = timing.ease_out if dropped else timing.ease_in_out

    def settle(self) -> None:
        self.at, self.side, self.delay = self.goal, float(self.face_up), 0.0

    def update(self, seconds: float) -> None:
        if self.delay > 0:
            self.delay -= seconds
            return
        turn = seconds / timing.FLIP
        self.side = min(1.0, self.side + turn) if self.face_up else max(0.0, self.side - turn)
        if self.flying:
            self._age += seconds
            if self._age >= self.duration:
                self.at = self.goal
            else:
                part = self._ease(self._age / self.duration)
                (x, y), (to_x, to_y) = self._start, self.goal
                self.at = (x + (to_x - x) * part, y + (to_y - y) * part)


def fly_together(run: Sequence[Sprite]) -> None:
    """Cards that have just set off take the same time, so their fan holds all the way."""
    longest = max(sprite.duration for sprite in run)
    for sprite in run:
        sprite.duration = longest
