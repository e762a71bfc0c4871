"""Small pictures, made of cards, for the things that a player chooses between."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from crapette.engine import RuleSet
from crapette.play.variants import built_in, nearest
from crapette.ui import art
from crapette.ui.art import theme
from crapette.ui.art.deck import SHARED_BACK, Look
from crapette.ui.art.examples import example
from crapette.ui.art.signs import suit_shape
from crapette.ui.art.theme import Colour
from crapette.ui.art.vector import css, place, render, star

_PAPER, _GOLD, _INK = css(theme.IVORY), css(theme.GOLD), css(theme.NIGHT)


def _disc(fill: str, path: str = "", ink: str = _PAPER) -> str:
    drawn = f'<path d="{path}" fill="{ink}" fill-rule="evenodd"/>' if path else ""
    return f'<circle r="44" fill="{fill}"/>{drawn}'


def _flag(first: str, middle: str, last: str, turn: int = 0) -> str:
    band = "M-14.7-41.5A44 44 0 0 0-14.7 41.5Z"
    return _disc(middle) + "".join(
        f'<path transform="rotate({turn + half})" d="{band}" fill="{ink}"/>'
        for half, ink in ((0, first), (180, last))
    )


_HOUSE = "M0-31L32-2H23V26H7V7H-7V26H-23V-2H-32Z"
_BOOK = "M-2-15Q-16-25-31-20V20Q-16 15-2 25ZM2-15Q16-25 31-20V20Q16 15 2 25Z"
_TOWER = "M-2-38H2Q4-2 23 30H12Q0 8-12 30H-23Q-4-2-2-38ZM-3-2L-6 8H6L3-2Z"
_RULE_SETS = {
    "modern": ("#3,#3,#3 AH0", _disc("#00808c", star(4, 35, 11))),
    "home": ("#0,#1 QS,JH", _disc("#b4601e", _HOUSE)),
    "zank": ("9H,8H,7H,6H,5H", _disc("#5a3c8c", _BOOK)),
    "boussac": ("9S 4D JH 6C / 2H QC 7D TS", _disc(_PAPER, _TOWER, _INK)),
    "french": ("!KH 3S", _flag("#1c469c", _PAPER, "#d8283a")),
    "streit": ("0 8C,7D", _flag("#111111", "#d8282a", "#f6c800", 90)),
}
"""For each rule set, cards that show what is peculiar to it, and a badge."""
_OUR_OWN = _disc(css(theme.CRIMSON_LIT)) + place(suit_shape(2, _PAPER), 0, 2, 0.56)
_RIM = f'<circle r="46" fill="none" stroke="{_GOLD}" stroke-width="6"/>'
RULES_SHAPE = 1.8
"""The width of a rule set's picture over its height."""


@lru_cache(maxsize=64)
def rule_set(rules: RuleSet, height: int, look: Look) -> Surface:
    """A rule set's picture. A family's own has the nearest known set's cards, and a heart."""
    known = built_in(rules)
    line, badge = _RULE_SETS[(known or nearest(rules).rules).name]
    picture = Surface((round(height * RULES_SHAPE), height), pygame.SRCALPHA)
    cards, side = example(line, height, look), round(height * 0.56)
    disc = render((badge if known else _OUR_OWN) + _RIM, (-50, -50, 100, 100), (side, side))
    right = min(picture.width, (picture.width + cards.width) // 2 + side // 3)
    picture.blit(cards, (max(0, right - cards.width - side * 2 // 3), 0))
    picture.blit(disc, disc.get_rect(bottomright=(right, height)))
    return picture


@lru_cache(maxsize=2)
def badges(height: int) -> Surface:
    """Four badges together, for the button that leads to all the rule sets."""
    four = (*(_RULE_SETS[name][1] for name in ("home", "french", "boussac")), _OUR_OWN)
    body = "".join(place(one + _RIM, n % 2 * 104, n // 2 * 104) for n, one in enumerate(four))
    return render(body, (-50, -50, 204, 204), (height, height))


@lru_cache(maxsize=4)
def card_back(back: str, height: int) -> Surface:
    size = _card_size(height)
    return _fanned([art.back(back, pack, size) for pack in (0, 1, SHARED_BACK)])


@lru_cache(maxsize=4)
def faces(style: art.DeckStyle, height: int) -> Surface:
    cards = ((9, 0), (12, 2), (8, 1), (7, 3))
    return _fanned([art.face(*card, None, _card_size(height), style) for card in cards])


@lru_cache(maxsize=4)
def cloth(colour: Colour, height: int) -> Surface:
    swatch = Surface((2 * height, height), pygame.SRCALPHA)
    pygame.draw.rect(swatch, colour, swatch.get_rect(), border_radius=height // 6)
    return swatch


def _card_size(height: int) -> tuple[int, int]:
    return round(height * art.ASPECT), height


def _fanned(cards: Sequence[Surface]) -> Surface:
    step = round(cards[0].width * 0.28)
    fan = Surface((step * (len(cards) - 1) + cards[-1].width, cards[0].height), pygame.SRCALPHA)
    for number, card in enumerate(cards):
        fan.blit(card, (number * step, 0))
    return fan
