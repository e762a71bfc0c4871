"""Draws the cards: piles at rest, then those in the air, then those in the player's hand."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from crapette.engine import UNSEEN, Card, Kind, Pile
from crapette.engine.cards import PACK_SIZE
from crapette.ui import art
from crapette.ui.art import theme
from crapette.ui.art.deck import Deck, Size
from crapette.ui.table.board import Board
from crapette.ui.table.sprites import Point, Sprite, sprite_keys
from crapette.ui.widgets import shapes
from crapette.ui.widgets.pen import Pen

_LIFT = 1.06
_CARDS_PER_EDGE = 7
_MOST_EDGES = 4
_MOST_FOUNDATIONS = 12
_SHADOW = 125


class CardPainter:
    def __init__(self, pen: Pen, deck: Deck, board: Board) -> None:
        self.pen, self.deck, self.board = pen, deck, board
        self.size = board.layout.card
        self._moving = board.moving
        if ahead := board.turned_ahead:
            self._moving.append(ahead)
        self._away = {*board.held, *(sprite.card for sprite in self._moving)}

    def draw_piles(self) -> None:
        for pile in self.board.piles():
            self._draw_pile(pile)

    def draw_moving(self) -> None:
        # Of cards that travel as a block, only the uppermost can be seen.
        blocks = {
            (sprite.at, round(sprite.side, 2)): sprite
            for sprite in sorted(self._moving, key=_stacking)
        }
        for sprite in sorted(blocks.values(), key=_stacking):
            self._draw_in_air(sprite)
        for card in self.board.held:
            self._draw_held(self.board.sprites[card])

    def _draw_pile(self, pile: Pile) -> None:
        board = self.board
        cards = sprite_keys(board.position, pile)
        resting = [board.sprites[card] for card in cards if card not in self._away]
        if not resting:
            return
        if board.spot(pile).direction:
            for sprite in resting:
                self._shadow(sprite.at, 0)
                self.pen.canvas.add(self._picture(sprite, self.size), sprite.at)
            return
        top = resting[-1]
        edges = min(_MOST_EDGES, math.ceil((len(resting) - 1) / _CARDS_PER_EDGE))
        step = self.pen.px(0.8)
        x, y = top.at
        self._shadow((x, y + edges * step), 0)
        if edges:
            self.pen.canvas.add(_thickness(self.size, edges, step), top.at)
        picture = self._picture(top, self.size)
        self.pen.canvas.add(_gilded(picture) if pile.kind is Kind.FOUNDATION else picture, top.at)

    def _draw_in_air(self, sprite: Sprite) -> None:
        picture = self._picture(sprite, self.size)
        x, y = sprite.at
        if 0 < sprite.side < 1:
            width = max(2, round(self.size[0] * abs(math.cos(math.pi * sprite.side))))
            picture = pygame.transform.smoothscale(picture, (width, self.size[1]))
            x += (self.size[0] - width) / 2
            y -= math.sin(math.pi * sprite.side) * self.size[1] * 0.04
        elif sprite.delay <= 0:
            self._shadow(sprite.at, sprite.height)
        self.pen.canvas.add(picture, (x, y))

    def _draw_held(self, sprite: Sprite) -> None:
        width, height = self.size
        self._shadow(sprite.at, 1)
        lifted = self._picture(sprite, (round(width * _LIFT), round(height * _LIFT)))
        self.pen.centred(lifted, (sprite.at[0] + width // 2, sprite.at[1] + height // 2))

    def _shadow(self, at: Point, height: float) -> None:
        width = self.size[0]
        blur = max(1, round(width * (0.07 if height > 0.2 else 0.025)))
        drop = width * (0.015 + 0.09 * height)
        shadow = art.shadow(self.size, blur, _SHADOW)
        self.pen.canvas.add(shadow, (at[0] - 2 * blur, at[1] - 2 * blur + drop))

    def _picture(self, sprite: Sprite, size: Size) -> Surface:
        rules = self.board.position.rules
        if sprite.side > 0.5 and sprite.card < UNSEEN:
            return self.deck.face(sprite.card, rules, size)
        return self.deck.back(Card(sprite.pack * PACK_SIZE), rules, size)


def _stacking(sprite: Sprite) -> tuple[bool, bool, int]:
    # A pile that is being turned over keeps its old order until it is edge on.
    before_edge = (sprite.side > 0.5) != sprite.face_up
    return sprite.delay <= 0, sprite.flying, -sprite.depth if before_edge else sprite.depth


@lru_cache(maxsize=2 * _MOST_FOUNDATIONS)
def _gilded(face: Surface) -> Surface:
    """A card on a foundation. It is darker than those in play, and not only yellower."""
    gilded = face.copy()
    gilded.fill(theme.GILT, special_flags=pygame.BLEND_RGB_MULT)
    return gilded


@lru_cache(maxsize=_MOST_EDGES)
def _thickness(size: Size, edges: int, step: int) -> Surface:
    stack = Surface((size[0], size[1] + edges * step), pygame.SRCALPHA)
    for edge in range(edges, 0, -1):
        shade = theme.IVORY if edge % 2 == 0 else (188, 180, 162)
        stack.blit(shapes.plate(size, round(size[0] * art.CORNER), shade), (0, edge * step))
    return stack
