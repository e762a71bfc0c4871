"""Draws what is printed on the table: mats, the foundations' tray, and a place for every pile."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from crapette.engine import Kind, Pile, RuleSet
from crapette.engine.position import foundation_pack, foundation_suit
from crapette.ui import art
from crapette.ui.art import theme
from crapette.ui.table.layout import Layout, Spot
from crapette.ui.widgets import shapes
from crapette.ui.widgets.pen import Pen

_PRINT = (255, 255, 255, 125)
_LIT_MAT, _LIT_EDGE = (255, 255, 255, 34), (255, 255, 255, 200)
_OTHER_EDGE = (255, 255, 255, 56)


def draw_cloth(pen: Pen, layout: Layout, rules: RuleSet, lit_seat: int) -> None:
    """The mat of `lit_seat` is drawn brighter than the others."""
    for bar, edge in ((layout.top_bar, "bottom"), (layout.bottom_bar, "top")):
        pen.canvas.shade(bar, theme.BAR_SHADE)
        line = Rect(0, 0, bar.w, pen.px(1)).move_to(**{edge: getattr(bar, edge)})
        pen.canvas.add(_rule(line.size), line.topleft)
    for border in layout.borders:
        pen.canvas.add(_rule(border.size), border.topleft)
    for seat, mat in layout.mats.items():
        if seat == lit_seat:
            pen.plate(mat, _LIT_MAT, _LIT_EDGE, radius=12, line=1.5)
        else:
            pen.plate(mat, theme.WELL, _OTHER_EDGE, radius=12)
    pen.plate(layout.tray, theme.TRAY, theme.BRASS, radius=10, line=2.5)
    for panel in layout.panels.values():
        pen.plate(panel, theme.DEEP_WELL, radius=10)
    for pile, spot in layout.spots.items():
        _draw_place(pen, pile, spot, rules)


def _draw_place(pen: Pen, pile: Pile, spot: Spot, rules: RuleSet) -> None:
    size = spot.first.size
    radius = round(size[0] * art.CORNER)
    if spot.direction:
        pen.canvas.add(_lane(spot.lane.size, radius, spot.direction), spot.lane.topleft)
    if pile.kind is Kind.FOUNDATION:
        pack = foundation_pack(pile.place) if rules.foundation_own_pack else None
        picture = _foundation(size, pen.px(1.5), foundation_suit(pile.place), pack)
    else:
        picture = shapes.plate(size, radius, theme.CLEAR, _PRINT, pen.px(1))
    pen.canvas.add(picture, spot.first.topleft)


@lru_cache(maxsize=2)
def _rule(size: tuple[int, int]) -> Surface:
    line = Surface(size, pygame.SRCALPHA)
    line.fill((*theme.GOLD, 90))
    return line


@lru_cache(maxsize=4)
def _lane(size: tuple[int, int], radius: int, direction: int) -> Surface:
    """The shading under a house, which fades in the direction that the house grows."""
    ramp = Surface((2, 1), pygame.SRCALPHA)
    ramp.fill((255, 255, 255, 40))
    ramp.set_at((0 if direction > 0 else 1, 0), (255, 255, 255, 255))
    lane = shapes.plate(size, radius, (0, 0, 0, 64)).copy()
    fade = pygame.transform.scale(pygame.transform.smoothscale(ramp, (size[0], 1)), size)
    lane.blit(fade, special_flags=pygame.BLEND_RGBA_MULT)
    return lane


@lru_cache(maxsize=12)
def _foundation(size: tuple[int, int], line: int, suit: int, pack: int | None) -> Surface:
    width, height = size
    place = shapes.plate(
        size, round(width * art.CORNER), theme.WELL, (*theme.GOLD, 120), line
    ).copy()
    sign = art.suit_sign(suit, round(height * 0.3), theme.GOLD)
    sign.set_alpha(220)
    middle = height * (0.5 if pack is None else 0.38)
    place.blit(sign, sign.get_rect(center=(width / 2, middle)))
    if pack is not None:
        side = round(height * 0.22)
        badge = shapes.plate((side, side), side // 2, theme.IVORY)
        mark = art.pack_sign(pack, round(side * 0.62))
        for part in (badge, mark):
            place.blit(part, part.get_rect(center=(width // 2, round(height * 0.74))))
    return place
