"""The levels. Easy and Medium are data: how far each looks and what it cares about."""

from enum import StrEnum
from typing import NamedTuple

from crapette.ai.search import Effort
from crapette.ai.valuation import Weights


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Style(NamedTuple):
    effort: Effort
    shared_houses: Weights
    own_houses: Weights
    """Where seats take from their own houses only, which makes it a different game."""
    looks_past_gains: bool = False
    """Whether a line goes on after a card has left the houses or the mover's piles."""


PLAIN = Weights(
    move=3,
    reserve_card=200,
    talon_card=100,
    reserve_load=50,
    waste_load=50,
    foundation_card=40,
    space=60,
    space_for_reserve=60,
)
CAREFUL = Weights(
    move=3,
    reserve_card=320,
    talon_card=100,
    reserve_load=160,
    waste_load=110,
    foundation_card=20,
    space=235,
    space_for_reserve=375,
    keeping_turn=400,
    court_on_reserve=55,
    reserve_play_left=175,
    space_left=75,
    load_left=90,
)
WATCHFUL = Weights(
    move=10,
    reserve_card=200,
    talon_card=60,
    reserve_load=205,
    waste_load=130,
    foundation_card=-100,
    space=260,
    space_for_reserve=460,
    keeping_turn=300,
    court_on_reserve=95,
    house_card=15,
    short_house=115,
    king_house=140,
    nearly_home=20,
    others_space=140,
    reserve_play_left=270,
    space_left=140,
    load_left=120,
    learnt=1650,
)

STYLES = {
    Level.EASY: Style(Effort(breadth=1, limit=2000), PLAIN, PLAIN),
    Level.MEDIUM: Style(Effort(breadth=60, limit=2000), CAREFUL, WATCHFUL, looks_past_gains=True),
}
