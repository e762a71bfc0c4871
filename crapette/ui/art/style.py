"""Proportions, inks and the player's choices about the deck."""

from dataclasses import dataclass

Colour = tuple[int, int, int]
Size = tuple[int, int]

ASPECT: float = 0.70
"""A card's width over its height."""
INDEX_STRIP: float = 0.215
"""Share of the width, at each edge, that holds everything needed to identify a card."""
CORNER: float = 0.07
"""The radius of a card's corners, as a share of its width."""

# All art is laid out on a card of this many units.
WIDTH = 200
HEIGHT = 286

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
ACE, JACK, QUEEN, KING = 1, 11, 12, 13

RED: Colour = (192, 22, 42)
BLACK: Colour = (24, 26, 38)
ORANGE: Colour = (190, 68, 0)
BLUE: Colour = (20, 62, 150)
PACK_COLOURS: tuple[Colour, ...] = ((0, 128, 140), (176, 118, 0), (128, 66, 190))


@dataclass(frozen=True)
class DeckStyle:
    """How faces are drawn. `court_letters` names the jack, queen and king, in that order."""

    large_index: bool = False
    four_colour: bool = False
    court_letters: str = "JQK"

    def ink(self, suit: int) -> Colour:
        # Houses build in alternating colour, so four colours still form a warm and a dark pair.
        return ((BLUE, ORANGE, RED, BLACK) if self.four_colour else (BLACK, RED, RED, BLACK))[suit]

    def label(self, rank: int) -> str:
        if rank >= JACK:
            return self.court_letters[rank - JACK]
        return "A" if rank == ACE else str(rank)
