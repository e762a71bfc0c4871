"""A burst of suit signs, for a Touch and for a win."""

import math
import random
from typing import NamedTuple

from pygame import Rect

from crapette.engine import Suit
from crapette.ui.art import theme
from crapette.ui.art.theme import Colour
from crapette.ui.widgets import shapes, timing
from crapette.ui.widgets.pen import Pen

_INKS: tuple[Colour, ...] = (theme.GOLD, theme.GOLD_LIT, theme.IVORY, (226, 72, 76))
_SIDES = (14, 20, 28)
_DRAG = 2.2
_FADES_OVER = 16


class _Spark(NamedTuple):
    angle: float
    reach: float
    suit: Suit
    ink: Colour
    side: int
    delay: float


class Flourish:
    def __init__(
        self, sparks: int, reach: float, lasts: float, fall: float = 0, bursts: int = 1
    ) -> None:
        luck = random.Random(sparks)
        self._sparks = [
            _Spark(
                (number + luck.random()) * math.tau / sparks,
                reach * luck.uniform(0.45, 1),
                luck.choice(list(Suit)),
                luck.choice(_INKS),
                luck.choice(_SIDES),
                burst * timing.BETWEEN_BURSTS,
            )
            for burst in range(bursts)
            for number in range(sparks)
        ]
        self._lasts, self._fall, self._age = lasts, fall, 0.0
        self._ends = lasts + (bursts - 1) * timing.BETWEEN_BURSTS

    @property
    def busy(self) -> bool:
        return self._age < self._ends

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, pen: Pen, centre: tuple[int, int], clear_of: Rect | None = None) -> None:
        """Sparks fade away before they reach `clear_of`."""
        if not self.busy:
            return
        for spark in self._sparks:
            age = self._age - spark.delay
            if not 0 <= age < self._lasts:
                continue
            flown, fallen = (1 - math.exp(-_DRAG * age)) * pen.unit, self._fall * age**2 * pen.unit
            alpha = round(255 * min(1, 3 * (1 - age / self._lasts)))
            x = centre[0] + math.cos(spark.angle) * spark.reach * flown
            y = centre[1] + math.sin(spark.angle) * spark.reach * flown * 0.6 + fallen
            side, shown = pen.px(spark.side), 1.0
            if clear_of:
                across = max(clear_of.left - x, x - clear_of.right)
                gap = max(across, clear_of.top - y, y - clear_of.bottom) - side / 2 - 1
                shown = min(1, gap / pen.px(_FADES_OVER))
            pen.centred(shapes.suit_sign(spark.suit, side, spark.ink), (x, y), round(alpha * shown))
