"""The one palette and type scale. Sizes are in units: pixels of a 1024x600 window."""

from enum import Enum

Colour = tuple[int, int, int]
Tint = tuple[int, int, int, int]

MIN_SIZE = (1024, 600)

NIGHT: Colour = (13, 20, 22)
PANEL: Colour = (22, 33, 36)
CONTROL: Colour = (44, 61, 64)
CONTROL_LIT: Colour = (60, 81, 84)
CHOSEN: Colour = (66, 60, 36)
EDGE: Colour = (92, 114, 114)
IVORY: Colour = (248, 243, 229)
MUTED: Colour = (190, 203, 198)
FADED: Colour = (132, 148, 146)
GOLD: Colour = (236, 194, 100)
GOLD_LIT: Colour = (250, 216, 136)
CRIMSON: Colour = (158, 34, 42)
CRIMSON_LIT: Colour = (184, 46, 54)
ROSE: Colour = (255, 132, 124)
ICE: Colour = (150, 214, 255)
WELL: Tint = (0, 0, 0, 38)
DEEP_WELL: Tint = (0, 0, 0, 84)
BUTTON_EDGE: Tint = (255, 255, 255, 36)
CLEAR: Tint = (0, 0, 0, 0)
TRAY: Colour = (24, 20, 14)
BRASS: Colour = (186, 148, 76)
GILT: Colour = (240, 221, 168)
BAR_SHADE = 176

FELTS: dict[str, Colour] = {
    "green": (26, 100, 70),
    "blue": (32, 82, 124),
    "burgundy": (112, 38, 52),
    "slate": (66, 78, 88),
}


class Type(Enum):
    """A size and a weight of Source Sans Pro."""

    DISPLAY = (72, "Bold")
    TITLE = (30, "Bold")
    HEADING = (21, "Semibold")
    LABEL = (17, "Semibold")
    BODY = (17, "Regular")
    CAPTION = (14.5, "Semibold")

    def __init__(self, size: float, weight: str) -> None:
        self.size = size
        self.weight = weight
