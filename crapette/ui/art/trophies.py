"""The trophies on their plinths, and the stars of a puzzle. Shared: copy one to draw on it."""

from functools import lru_cache
from string import Template
from typing import NamedTuple

import pygame
from pygame import Surface

from crapette.ai import Level
from crapette.coach.trophies.names import Trophy
from crapette.ui.art import portraits, theme
from crapette.ui.art.vector import css, parts, place, render, star

SHAPE = 100 / 120
"""A trophy's width over its height."""


class _Metal(NamedTuple):
    light: str
    middle: str
    dark: str


_METALS = (
    _Metal("#f6c08c", "#bc7038", "#4c2810"),
    _Metal("#ffffff", "#a4b0bc", "#343c48"),
    _Metal("#fff0b0", "#e0a428", "#5c3c08"),
)
_ENAMELS = {
    "paper": css(theme.IVORY),
    "ink": css(theme.NIGHT),
    "red": css(theme.CRIMSON_LIT),
    "blue": "#2a6ca3",
    "green": "#1e7850",
}
_ON_A_STEM = {
    *(Trophy.FIRST_WIN, Trophy.RESERVE_GONE, Trophy.PROVED_TOUCH, Trophy.MATCH_WON),
    *(Trophy.FAULTLESS, Trophy.BEAT_HARD, Trophy.COMEBACK, Trophy.TRAVELLER),
    *(Trophy.BEAT_MASTER, Trophy.WHOLE_CLUB, Trophy.CENTURY),
}
_MEDALLIONS = {Trophy.BEAT_HARD: (Level.HARD, 44), Trophy.BEAT_MASTER: (Level.MASTER, 48)}
"""Whose portrait is set in a trophy, and how far down its middle is."""
_PORTRAIT, _FAINT = 62, 110


@lru_cache(maxsize=2 * len(Trophy))
def trophy(which: Trophy, height: int, *, earned: bool = True) -> Surface:
    """One that is still to be earned is a faint grey picture of itself."""
    drawn, metal, scale = parts("trophies"), _METALS[which.shelf], height / 120
    figure = drawn["stem"] * (which in _ON_A_STEM) + drawn[which] + drawn["plinth"]
    body = (
        '<defs><linearGradient id="metal" gradientUnits="userSpaceOnUse"'
        ' x1="-42" y1="38" x2="38" y2="62">'
        '<stop offset="0" stop-color="$middle"/><stop offset="0.35" stop-color="$light"/>'
        '<stop offset="1" stop-color="$middle"/></linearGradient></defs>'
        '<g fill="url(#metal)" stroke="$dark" stroke-width="1.6" stroke-linejoin="round"'
        f' stroke-linecap="round">{figure}</g>'
    )
    painted = Template(body).substitute(_ENAMELS | metal._asdict())
    picture = render(painted, (-50, 0, 100, 120), (round(height * SHAPE), height))
    if which in _MEDALLIONS:
        level, down = _MEDALLIONS[which]
        face = portraits.character(level, round(_PORTRAIT * scale))
        picture.blit(face, face.get_rect(center=(picture.width // 2, round(down * scale))))
    if not earned:
        picture = pygame.transform.grayscale(picture)
        picture.fill((255, 255, 255, _FAINT), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@lru_cache(maxsize=8)
def stars(won: int, of: int, height: int) -> Surface:
    """A row of stars. Those not won are hollow, so that colour alone does not tell them apart."""
    shape = f'<path d="{star(5, 48, 22)}" stroke-width="6" stroke-linejoin="round" '
    full = f'{shape}fill="{css(theme.GOLD_LIT)}" stroke="{css(theme.GOLD)}"/>'
    hollow = f'{shape}fill="none" stroke="{css(theme.FADED)}"/>'
    body = "".join(place(full if n < won else hollow, 104 * n + 52, 55) for n in range(of))
    return render(body, (0, 0, 104 * of, 104), (height * of, height))
