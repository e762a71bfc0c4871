"""Where everything lies on the table. `arrangements.lay_out` works it out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import Rect

from crapette.engine import Pile
from crapette.engine.cards import KING

WIDEST_STEP = 0.3
"""The most of its width that a covered card shows in a house."""


class Spot(NamedTuple):
    first: Rect
    """Where the pile's bottom card lies."""
    lane: Rect
    """All the room the pile may take."""
    direction: int = 0
    """The way a house fans: -1 is left, 1 is right, and 0 is a squared pile."""

    def card(self, index: int, length: int) -> Rect:
        if not self.direction:
            return self.first.copy()
        room = (self.lane.w - self.first.w) / (max(length, KING) - 1)
        return self.first.move(
            self.direction * round(index * min(room, WIDEST_STEP * self.first.w)), 0
        )


@dataclass
class Layout:
    unit: float
    top_bar: Rect
    bottom_bar: Rect
    strip: Rect
    """Room for a lesson's words or a replay's graph; of no height in a real game."""
    area: Rect
    """The cloth between the bars."""
    message_row: Rect = field(default_factory=Rect)
    """The top of the cloth, between the portraits. It is kept for words: no card lies there."""
    card: tuple[int, int] = (0, 0)
    spots: dict[Pile, Spot] = field(default_factory=dict)
    """A seat has no spot for a reserve where the rules deal none."""
    captions: dict[Pile, Rect] = field(default_factory=dict)
    tray: Rect = field(default_factory=Rect)
    """What the foundations lie on."""
    panels: dict[int, Rect] = field(default_factory=dict)
    """The panel that each seat's reserve, waste and hand lie on."""
    mats: dict[int, Rect] = field(default_factory=dict)
    """The mat that each seat's houses lie on, under rules that keep them for their owner."""
    reserve_rows: dict[int, Rect] = field(default_factory=dict)
    """The row in which each seat's open reserve is shown."""
    name_plates: dict[int, Rect] = field(default_factory=dict)
    portraits: dict[int, Rect] = field(default_factory=dict)
    borders: list[Rect] = field(default_factory=list)
    """Lines between two seats' houses, where neither foundations nor mats part them."""

    @property
    def title(self) -> Rect:
        """The top bar between the names."""
        name_ends = min(plate.right for plate in self.name_plates.values())
        return self.top_bar.inflate(-2 * (name_ends + self.px(6)), 0)

    def px(self, units: float) -> int:
        return max(1, round(units * self.unit))
