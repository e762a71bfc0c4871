from itertools import combinations

import pygame
import pytest

from crapette.ai import Level
from crapette.storage.people import PICTURES
from crapette.ui.art.portraits import PEOPLE, Mood, character, person


def unlike(one, other):
    """The share of pixels that plainly differ."""
    same = pygame.mask.from_threshold(one, (0, 0, 0), (40, 40, 40, 255), other).count()
    return 1 - same / (one.width * one.height)


def test_everybody_can_be_told_apart_at_the_smallest_size():
    assert PEOPLE == PICTURES
    faces = [person(n, 32) for n in range(PEOPLE)] + [character(level, 32) for level in Level]
    assert min(unlike(*pair) for pair in combinations(faces, 2)) > 0.3


@pytest.mark.parametrize("level", Level)
def test_a_mood_changes_the_expression_and_nothing_else(level):
    for pair in combinations([character(level, 32, mood) for mood in Mood], 2):
        assert 0.02 < unlike(*pair) < 0.2


@pytest.mark.parametrize("side", [32, 33, 200])
def test_a_portrait_is_a_solid_disc(side):
    for face in (person(3, side), character(Level.EASY, side)):
        assert face.size == (side, side)
        assert face.get_at((0, 0)).a == 0
        assert all(face.get_at((x, side // 2)).a == 255 for x in range(side // 8, side * 7 // 8))
