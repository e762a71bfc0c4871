"""The pictures of the main menu and of the first questions. Each is drawn at a height in pixels."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from crapette.ui import art
from crapette.ui.art import deadline, theme
from crapette.ui.art.deck import Look
from crapette.ui.art.examples import example
from crapette.ui.art.signs import suit_shape
from crapette.ui.art.theme import Colour
from crapette.ui.art.vector import css, render
from crapette.ui.widgets import shapes, typeset

_FAN = {-26: None, -13: (1, 3), 0: (13, 1), 13: (12, 0), 26: (11, 2)}
"""The rank and suit at each angle, after a card that is face down."""
_LARGEST_BACK = (round(480 * art.ASPECT), 480)
_PAPER, _GOLD, _RED = css(theme.IVORY), css(theme.GOLD), css(theme.CRIMSON_LIT)


@lru_cache(maxsize=3)
def fan(height: int, look: Look) -> Surface:
    tall = round(height / 1.3)
    cards = [(angle, _fan_card(angle, tall, look)) for angle in _FAN]
    deadline.check()
    picture = Surface((round(tall * 2.4), height), pygame.SRCALPHA)
    for angle, card in cards:
        x = picture.width / 2 + tall * 1.35 * math.sin(math.radians(angle))
        y = tall * 0.53 + tall * 1.35 * (1 - math.cos(math.radians(angle)))
        picture.blit(card, card.get_rect(center=(x, y)))
    return picture.subsurface(picture.get_bounding_rect())


@lru_cache(maxsize=len(_FAN))
def _fan_card(angle: int, tall: int, look: Look) -> Surface:
    deadline.check()
    size, face = (round(tall * art.ASPECT), tall), _FAN[angle]
    if face:
        card = art.face(*face, None, size, look.style)
    else:
        # The pattern is slow to draw large, and lies mostly under the other cards.
        drawn = min(size, _LARGEST_BACK)
        card = pygame.transform.smoothscale(art.back(look.back, 0, drawn), size)
    lifted = art.shadow(size, max(1, tall // 40), 130).copy()
    lifted.blit(card, card.get_rect(center=lifted.get_rect().center).move(0, -tall // 80))
    return pygame.transform.rotozoom(lifted, -angle, 1)


@lru_cache(maxsize=4)
def group(faces: Sequence[Surface], step: int) -> Surface:
    """Portraits that overlap, each in front of the last."""
    side = faces[0].height
    picture = Surface((side + step * (len(faces) - 1), side), pygame.SRCALPHA)
    for place, face in enumerate(faces):
        picture.blit(face, (place * step, 0))
    return picture


@lru_cache(maxsize=2)
def globe(height: int) -> Surface:
    """A globe with a card on each side of it."""
    cards = "".join(
        f'<g transform="translate({x} {y}) rotate({turn})">'
        f'<rect x="-16" y="-22" width="32" height="44" rx="4" fill="{_PAPER}" stroke="#968c78"/>'
        f'<g transform="scale(0.22)">{suit_shape(suit, ink)}</g></g>'
        for x, y, turn, suit, ink in ((-52, 22, -14, 2, _RED), (52, -22, 14, 3, "#1c2230"))
    )
    body = (
        f'<circle r="47" fill="#2a6ca3" stroke="{_GOLD}" stroke-width="4"/>'
        f'<g fill="none" stroke="{css(theme.ICE)}" stroke-width="2.2"><ellipse rx="21" ry="45"/>'
        '<path d="M0-45V45M-45 0H45M-37-26Q0-16 37-26M-37 26Q0 16 37 26"/></g>'
    )
    return render(body + cards, (-75, -50, 150, 100), (height * 3 // 2, height))


@lru_cache(maxsize=2)
def calendar_leaf(day: int, height: int) -> Surface:
    body = (
        f'<rect x="6" y="14" width="88" height="85" rx="9" fill="#bcb4a2"/>'
        f'<rect x="6" y="8" width="88" height="86" rx="9" fill="{_PAPER}"/>'
        f'<path d="M6 34V17Q6 8 15 8H85Q94 8 94 17V34Z" fill="{_RED}"/>'
        f'<path d="M29 4V19M71 4V19" stroke="{_GOLD}" stroke-width="7" stroke-linecap="round"/>'
    )
    leaf = render(body, (0, 0, 100, 100), (height, height))
    return _lettered(leaf, str(day), height * 0.5, theme.NIGHT, 0.62)


@lru_cache(maxsize=2)
def puzzle(height: int, look: Look) -> Surface:
    """A house of three cards, with a question mark for the next."""
    cards, asked = example("9C,8H,7S", height, look), mark("?", height * 3 // 5)
    picture = Surface((cards.width + asked.width // 3, height), pygame.SRCALPHA)
    picture.blit(cards, (0, 0))
    picture.blit(asked, asked.get_rect(bottomright=picture.size))
    return picture


@lru_cache(maxsize=8)
def greeting(words: str, height: int) -> Surface:
    body = (
        '<path d="M26 2H154Q178 2 178 26V52Q178 76 154 76H70L38 99L44 76H26Q2 76 2 52V26Q2 2 26 2Z"'
        f' fill="{_PAPER}"/>'
    )
    bubble = render(body, (0, 0, 180, 100), (round(height * 1.8), height))
    return _lettered(bubble, words, height * 0.36, theme.CRIMSON, 0.38)


@lru_cache(maxsize=8)
def letters(percent: int, height: int) -> Surface:
    paper = shapes.plate((round(height * 1.5), height), height // 8, theme.IVORY).copy()
    return _lettered(paper, "Aa", height * 0.38 * (percent / 100) ** 2, theme.NIGHT, 0.48)


@lru_cache(maxsize=4)
def mark(words: str, height: int) -> Surface:
    """A sign in a gold ring, of a portrait's size."""
    ring = f'<circle r="47" fill="{css(theme.CONTROL)}" stroke="{_GOLD}" stroke-width="4"/>'
    disc = render(ring, (-50, -50, 100, 100), (height, height))
    return _lettered(disc, words, height * 0.66, theme.GOLD_LIT, 0.48)


def _lettered(ground: Surface, words: str, size: float, ink: Colour, down: float) -> Surface:
    line = typeset.picture(words, "Bold", max(1, round(size)), ink, 0)
    ground.blit(line, line.get_rect(center=(ground.width / 2, ground.height * down)))
    return ground
