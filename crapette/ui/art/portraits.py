"""Round portraits of the computer's characters and of people. Shared: copy one to draw on it."""

from enum import Enum
from functools import lru_cache
from string import Template
from typing import NamedTuple

import pygame
from pygame import Surface

from crapette.ai import Level
from crapette.ui.art import deadline
from crapette.ui.art.courts import COMMON_INKS, complexion, outlined, sunburst
from crapette.ui.art.style import Colour
from crapette.ui.art.vector import css, mix, parts, place, render


class Mood(Enum):
    CALM = "calm"
    PLEASED = "pleased"
    RUEFUL = "rueful"


class _Character(NamedTuple):
    part: str
    skin: str
    hair_colour: str
    brow: str
    lips: str
    cloth: Colour
    ground: Colour


class _Animal(NamedTuple):
    part: str
    collar: str
    cloth: Colour
    ground: Colour


_RED, _NAVY, _GREEN, _WHITE = (176, 32, 48), (44, 60, 108), (40, 104, 76), (255, 250, 240)
_PLUM = (120, 56, 124)
_CHARACTERS = {
    Level.BEGINNER: _Character("pia", "fair", "blond", "#9a6420", "#c03848", _RED, (150, 204, 228)),
    Level.CASUAL: _Character(
        "gustav", "tan", "brown", "#4a2a18", "#2a1c26", _GREEN, (228, 132, 84)
    ),
    Level.EASY: _Character("nico", "fair", "auburn", "#7c3814", "#2a1c26", _WHITE, (140, 196, 150)),
    Level.KEEN: _Character("rita", "fair", "auburn", "#7c3814", "#b01428", _PLUM, (196, 172, 228)),
    Level.MEDIUM: _Character("clara", "tan", "black", "#2a1c26", "#b01428", _RED, (240, 196, 104)),
    Level.STRONG: _Character(
        "samir", "brown", "black", "#2a1c26", "#4c1418", _WHITE, (72, 164, 168)
    ),
    Level.HARD: _Character("bruno", "fair", "white", "#4c5060", "#2a1c26", _NAVY, (128, 156, 204)),
    Level.MASTER: _Character("vera", "brown", "grey", "#2a1c26", "#6c1420", _NAVY, (226, 150, 140)),
}
# A name is given a picture before anybody has chosen one, so none may be a man's or a woman's.
_ANIMALS = (
    _Animal("fox", "ruff", _GREEN, (124, 184, 176)),
    _Animal("owl", "lace", _NAVY, (150, 140, 204)),
    _Animal("cat", "points", _RED, (238, 164, 142)),
    _Animal("dog", "chain", _RED, (132, 180, 224)),
    _Animal("rabbit", "points", _NAVY, (220, 124, 152)),
    _Animal("bear", "ermine", _RED, (176, 204, 124)),
    _Animal("frog", "ruff", _RED, (244, 208, 116)),
    _Animal("lion", "ermine", _NAVY, (96, 132, 196)),
    _Animal("panda", "gorget", _GREEN, (224, 100, 84)),
    _Animal("stag", "ruff", _NAVY, (88, 156, 112)),
    _Animal("sheep", "points", _GREEN, (188, 140, 196)),
    _Animal("penguin", "ruff", _RED, (244, 164, 84)),
)
PEOPLE = len(_ANIMALS)

_RADIUS, _MIDDLE = 44, 60
_BOX = (-_RADIUS, _MIDDLE - _RADIUS, 2 * _RADIUS, 2 * _RADIUS)


@lru_cache(maxsize=48)
def character(level: Level, side: int, mood: Mood = Mood.CALM) -> Surface:
    who, own = _CHARACTERS[level], parts("characters")
    figure = (
        own[f"{who.part}-back"]
        + parts("heads")["neck"]
        + parts("robes")["body"]
        + own[f"{who.part}-dress"]
        + own["face"]
        + own[mood.value]
        + own[f"{who.part}-front"]
    )
    inks = complexion(who.skin, who.hair_colour) | {"brow": who.brow, "lips": who.lips}
    body = _painted(place(figure, -1, 0), who.cloth, who.ground, inks)
    return _framed(render(body, _BOX, (side, side)))


@lru_cache(maxsize=96)
def person(picture: int, side: int) -> Surface:
    who, robes = _ANIMALS[picture % PEOPLE], parts("robes")
    dress = '<path fill="$main" d="M-12 84H14L18 124H-16Z"/>' + robes["body"] + robes[who.collar]
    body = _painted(place(dress, -1, -6) + parts("animals")[who.part], who.cloth, who.ground, {})
    half = render(body, (0, _BOX[1], _RADIUS, _BOX[3]), ((side + 1) // 2, side))
    whole = Surface((side, side), pygame.SRCALPHA)
    whole.blit(pygame.transform.flip(half, True, False))
    whole.blit(half, (side - half.width, 0))
    return _framed(whole)


@lru_cache(maxsize=2)
def stranger(side: int) -> Surface:
    """The portrait of somebody who has no picture yet."""
    outline = '<circle cy="50" r="16"/><circle cy="104" r="33"/>'
    body = f'<circle cy="{_MIDDLE}" r="70" fill="#5c7272"/><g fill="#becbc6">{outline}</g>'
    return _framed(render(body, _BOX, (side, side)))


def _painted(figure: str, cloth: Colour, ground: Colour, inks: dict[str, str]) -> str:
    deadline.check()
    body = f'<circle cy="{_MIDDLE}" r="70" fill="$ground"/>' + sunburst(30) + outlined(figure)
    return Template(body).substitute(
        COMMON_INKS | inks,
        main=css(cloth),
        deep=mix(cloth, (20, 0, 16), 0.42),
        accent=css(cloth),
        ground=css(ground),
        glow=mix(ground, _WHITE, 0.3),
    )


def _framed(image: Surface) -> Surface:
    inside, rim = _frame(image.size)
    image.blit(inside, special_flags=pygame.BLEND_RGBA_MIN)
    image.blit(rim)
    return image


@lru_cache(maxsize=2)
def _frame(size: tuple[int, int]) -> tuple[Surface, Surface]:
    circle = f'<circle cy="{_MIDDLE}" r="{_RADIUS - 1.5}" stroke-width="3" '
    rim = circle + f'fill="none" stroke="{COMMON_INKS["gold"]}"/>'
    return render(circle + 'fill="#fff"/>', _BOX, size), render(rim, _BOX, size)
