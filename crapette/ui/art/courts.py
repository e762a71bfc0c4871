"""The twelve court cards, dressed from the parts in assets/cards/."""

from functools import cache
from string import Template
from typing import NamedTuple

import pygame

from crapette.ui.art.signs import suit_shape
from crapette.ui.art.stock import PANEL, panel_rect
from crapette.ui.art.style import BLACK, CLUBS, DIAMONDS, HEARTS, JACK, KING, QUEEN, SPADES, Colour
from crapette.ui.art.vector import css, mix, parts, place, polar, render

_SKINS = {
    "fair": ("#fde3c8", "#f2c4a0"),
    "tan": ("#f0c496", "#dca574"),
    "brown": ("#cf9666", "#b57a4e"),
}
_HAIR_COLOURS = {
    "white": ("#f4f1ea", "#a9a8b0"),
    "grey": ("#b9bdc8", "#7a8092"),
    "blond": ("#f0cc78", "#bd8a30"),
    "auburn": ("#b0521f", "#e08a48"),
    "brown": ("#6b3e24", "#a8703f"),
    "black": ("#322a36", "#6f6680"),
}
COMMON_INKS = {
    "line": "#2a1c26",
    "gold": "#eab744",
    "brass": "#bd8526",
    "ivory": "#fffaf0",
    "steel": "#c3ccdb",
    "leaf": "#4d7a4a",
}


class _Sitter(NamedTuple):
    headwear: str
    hair: str
    hair_colour: str
    skin: str
    collar: str
    motif: str
    prop: str
    facing: int  # 1 looks right, -1 left


_CAST = {
    (KING, CLUBS): _Sitter("trefoil-crown", "square", "black", "brown", "yoke", "cross", "mace", 1),
    (KING, DIAMONDS): _Sitter(
        "turret-crown", "pointed", "auburn", "fair", "chain", "lozenge", "axe", -1
    ),
    (KING, HEARTS): _Sitter(
        "arched-crown", "flowing", "white", "fair", "ermine", "spark", "sceptre", 1
    ),
    (KING, SPADES): _Sitter(
        "spiked-crown", "forked", "grey", "tan", "ermine", "chevron", "sword", -1
    ),
    (QUEEN, CLUBS): _Sitter(
        "petal-coronet", "plait", "auburn", "fair", "bodice", "leaf", "fan", -1
    ),
    (QUEEN, DIAMONDS): _Sitter("kokoshnik", "coils", "black", "brown", "lace", "drop", "mirror", 1),
    (QUEEN, HEARTS): _Sitter(
        "pearl-tiara", "waves", "blond", "fair", "bodice", "sprig", "rose", -1
    ),
    (QUEEN, SPADES): _Sitter("ray-diadem", "veil", "black", "fair", "lace", "scallop", "lily", 1),
    (JACK, CLUBS): _Sitter("hunting-cap", "locks", "blond", "fair", "points", "tooth", "arrow", 1),
    (JACK, DIAMONDS): _Sitter("toque", "curls", "black", "tan", "points", "check", "pennant", -1),
    (JACK, HEARTS): _Sitter("plumed-beret", "page", "brown", "fair", "ruff", "stripe", "lute", 1),
    (JACK, SPADES): _Sitter("helmet", "cropped", "brown", "tan", "gorget", "spot", "halberd", -1),
}

_HALF_WIDTH, _HALF_HEIGHT = PANEL[0] / 2, PANEL[1] / 2
_CLOTH = [
    (x + row % 2 * 5, 110 + row * 8)
    for row in range(3)
    for x in (-50, -40, -30, -20, 18, 28, 48)
    if (row, abs(x) // 10) != (0, 5)
]


def complexion(skin: str, hair_colour: str) -> dict[str, str]:
    inks = (*_SKINS[skin], *_HAIR_COLOURS[hair_colour])
    return dict(zip(("skin", "shade", "hair", "strand"), inks, strict=True))


def outlined(figure: str) -> str:
    return f'<g stroke="$line" stroke-linejoin="round" stroke-linecap="round">{figure}</g>'


@cache
def sunburst(radius: int) -> str:
    """The halo behind a head, with rays beyond this radius."""
    rays = "".join(f"M0 0L{polar(53, a - 4)}L{polar(53, a + 4)}Z" for a in range(-135, 136, 15))
    return place(f'<path d="{rays}" fill="$glow"/><circle r="{radius}" fill="$glow"/>', 0, 58)


def _inks(sitter: _Sitter, suit: int, ink: Colour) -> dict[str, str]:
    warm = suit in (DIAMONDS, HEARTS)
    # Pure black cloth would swallow the outlines.
    cloth = (40, 48, 78) if ink == BLACK else ink
    return COMMON_INKS | {
        "main": css(cloth),
        "deep": mix(cloth, (20, 0, 16), 0.42),
        "accent": "#e8684f" if warm else "#4a70b4",
        "ground": "#eea48e" if warm else "#93abcf",
        "glow": "#f7c6ac" if warm else "#bfcfe5",
        **complexion(sitter.skin, sitter.hair_colour),
    }


def _figure(sitter: _Sitter, rank: int) -> str:
    heads, hair, robes = parts("heads"), parts("hair"), parts("robes")
    cloth = "".join(place(robes[sitter.motif], x, y) for x, y in _CLOTH)
    person = (
        hair[f"{sitter.hair}-back"]
        + heads["neck"]
        + robes["body"]
        + f'<g fill="$gold" stroke="none">{cloth}</g>'
        + robes[sitter.collar]
        + heads["woman" if rank == QUEEN else "man"]
        + hair[f"{sitter.hair}-front"]
        + parts("headwear")[sitter.headwear]
    )
    # The sitter stands a little off centre to make room for what the hand holds.
    figure = place(person, -5, 0) + place(parts("props")[sitter.prop] + heads["hand"], -1, 0)
    return f'<g transform="scale({sitter.facing} 1)">{outlined(figure)}</g>'


def _upper_half(rank: int, suit: int, ink: Colour) -> str:
    sitter = _CAST[rank, suit]
    frame = f'x="{0.8 - _HALF_WIDTH}" y=".8" width="{PANEL[0] - 1.6}" height="{PANEL[1]}" rx="9"'
    body = (
        f'<rect {frame} fill="$ground"/>'
        + sunburst(38)
        + _figure(sitter, rank)
        + f'<path d="M-60 {_HALF_HEIGHT - 3}h120v6h-120Z" fill="$gold" stroke="$line"/>'
        + f'<rect {frame} fill="none" stroke="$main" stroke-width="1.6"/>'
    )
    return Template(body).substitute(_inks(sitter, suit, ink))


def _clasp(suit: int, ink: Colour) -> str:
    body = '<circle r="15" fill="$gold" stroke="$line"/><circle r="12" fill="$ivory"/>'
    return Template(body).substitute(COMMON_INKS) + place(suit_shape(suit, css(ink)), 0, 0, 0.17)


def draw_court(card: pygame.Surface, rank: int, suit: int, ink: Colour) -> None:
    panel = panel_rect(card.size)
    box = (-_HALF_WIDTH, 0, PANEL[0], _HALF_HEIGHT)
    half = render(_upper_half(rank, suit, ink), box, (panel.width, (panel.height + 1) // 2))
    card.blit(half, panel)
    card.blit(pygame.transform.flip(half, True, True), (panel.x, panel.bottom - half.height))
    spot = panel.inflate(-2 * (panel.width // 4), -2 * (panel.height * 2 // 5))
    width, height = PANEL[0] * spot.width / panel.width, PANEL[1] * spot.height / panel.height
    card.blit(render(_clasp(suit, ink), (-width / 2, -height / 2, width, height), spot.size), spot)
