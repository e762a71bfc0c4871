"""The heads of a long house's cards, enlarged beside it."""

import math
from functools import lru_cache

from pygame import Rect, Surface

from crapette.engine import Kind, Pile
from crapette.ui.art import theme
from crapette.ui.art.deck import Deck
from crapette.ui.table.board import Board
from crapette.ui.widgets.pen import Pen

_LONG, _SHORT = 6, 2
_NARROW = 15
"""A covered card that shows fewer units than this is hard to read even in a short house."""
_WIDTH, _LEAST_GROWTH = 150, 1.6
"""An enlarged card is so many units wide, or so many times as wide as one on the table."""
_STEP, _HEAD = 0.27, 0.46
"""How much of a covered card's width shows, and how much of every card's height."""
_MARGIN, _AWAY = 7, 8


def hard_to_read(board: Board, pile: Pile) -> bool:
    length = len(board.position.cards(pile))
    if pile.kind is not Kind.HOUSE or length <= _SHORT:
        return False
    strip = math.dist(board.card_area(pile).topleft, board.card_area(pile, 2).topleft)
    return length >= _LONG or strip < board.layout.px(_NARROW)


def magnified(pen: Pen, board: Board, pile: Pile) -> tuple[Rect, list[Rect]]:
    """The frame, clear of the house, and in it each card from the bottom one up."""
    length, house = len(board.position.cards(pile)), board.pile_area(pile)
    margin, away, room = pen.px(_MARGIN), pen.px(_AWAY), pen.inset(pen.window, 4, 4)
    widths = 1 + (length - 1) * _STEP
    wanted = max(pen.px(_WIDTH), _LEAST_GROWTH * board.layout.card[0])
    width = int(min(wanted, (room.w - 2 * margin) / widths))
    card = Rect(0, 0, width, width * board.layout.card[1] // board.layout.card[0])
    frame = Rect(0, 0, width * widths, card.h * _HEAD).inflate(2 * margin, 2 * margin)
    frame = _least_in_the_way(board, frame, house.inflate(2 * away, 2 * away), room)
    places = [
        card.move(frame.left + margin + round(index * _STEP * width), frame.top + margin)
        for index in range(length)
    ]
    leftward = board.card_area(pile).left < board.card_area(pile, 2).left
    return frame, places[::-1] if leftward else places


def draw_magnified(pen: Pen, deck: Deck, board: Board, pile: Pile) -> None:
    frame, places = magnified(pen, board, pile)
    pen.plate(frame, theme.NIGHT, theme.GOLD, radius=12, line=2)
    for card, area in zip(board.position.cards(pile), places, strict=True):
        pen.canvas.add(_head(deck.face(card, board.position.rules, area.size)), area.topleft)


def _least_in_the_way(board: Board, frame: Rect, house: Rect, room: Rect) -> Rect:
    """The place for the frame that touches the house and hides least of the other cards."""
    lefts = (house.centerx - frame.w // 2, house.left, house.right - frame.w)
    places = [
        *(frame.move_to(left=left, bottom=house.top) for left in lefts),
        *(frame.move_to(left=left, top=house.bottom) for left in lefts),
        frame.move_to(midleft=house.midright),
        frame.move_to(midright=house.midleft),
    ]
    piles = [board.pile_area(pile) for pile in board.piles()]

    def cost(place: Rect) -> tuple[bool, int]:
        hidden = (
            place.clip(area) for area in (*piles, board.layout.top_bar, board.layout.bottom_bar)
        )
        return place.colliderect(house), sum(part.w * part.h for part in hidden)

    return min((place.clamp(room) for place in places), key=cost)


@lru_cache(maxsize=16)
def _head(face: Surface) -> Surface:
    return face.subsurface(0, 0, face.width, int(face.height * _HEAD))
