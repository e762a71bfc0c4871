"""The cards, cloth and marks of the illustrations, each drawn once."""

from functools import lru_cache, partial

import pygame
from pygame import Surface

from crapette.engine import Card, RuleSet
from crapette.ui import art
from crapette.ui.art import theme
from crapette.ui.art.deck import Deck, Look
from crapette.ui.art.style import Size
from crapette.ui.art.vector import paint, stroke, svg
from crapette.ui.rulebook.page import Mark
from crapette.ui.widgets.shapes import plate

_KEPT = 48
"""So many pictures of cards are kept, which is more than any one page shows."""
MARK_BOX = (48, 96)


class Pictures:
    """Each open book keeps its own pictures, so that closing it frees them."""

    def __init__(self, look: Look) -> None:
        self.card = lru_cache(_KEPT)(partial(_card, look))
        self.mark = lru_cache(len(Mark))(lambda mark, size: svg(_mark(mark), size, MARK_BOX))
        self.cloth = lru_cache(1)(_cloth)


def _card(
    look: Look, card: Card, rules: RuleSet, size: Size, hidden: bool, angle: float
) -> Surface:
    """The card with its shadow, centred on the card."""
    # A tilted card is drawn larger and scaled down, to keep its edges and letters crisp.
    zoom = 2 if angle and size[1] < 320 else 1
    size = (size[0] * zoom, size[1] * zoom)
    blur = max(2, size[0] // 30)
    deck, picture = Deck(look), art.shadow(size, blur, 120).copy()
    picture.blit(
        (deck.back if hidden else deck.face)(card, rules, size), (2 * blur, 2 * blur - blur // 2)
    )
    if not angle:
        return picture
    return pygame.transform.smoothscale_by(pygame.transform.rotozoom(picture, angle, 1), 1 / zoom)


def _cloth(felt: Surface, size: Size, radius: int) -> Surface:
    cloth = plate(size, radius, (255, 255, 255)).copy()
    patch = felt.subsurface(cloth.get_rect(center=felt.get_rect().center))
    cloth.blit(patch, special_flags=pygame.BLEND_RGB_MULT)
    return cloth


def _mark(mark: Mark) -> str:

    if mark is Mark.ARROW:
        return stroke("M8 48H39M29 38L40 48L29 58", theme.GOLD, 4.5)
    arrow = stroke("M9 70H38M30 61L39 70L30 79", theme.GOLD, 4.5)
    if mark is Mark.ALLOWED:
        disc = f'<circle cx="24" cy="34" r="18" {paint("fill", theme.IVORY)}/>'
        return arrow + disc + stroke("M15 35L21.5 41.5L33 27", theme.FELTS["green"], 4.5)
    square = (
        f'<rect x="7.5" y="17.5" width="33" height="33" rx="7" {paint("fill", theme.CRIMSON)}'
        f' {paint("stroke", theme.IVORY)} stroke-width="2"/>'
    )
    return arrow + square + stroke("M17 27L31 41M31 27L17 41", theme.IVORY, 4.5)
