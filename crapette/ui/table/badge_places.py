"""Where a badge may lie on a card without hiding anything that names the card.

That is its lower corners. The indexes fill both edges down to `_BELOW_INDEX`, and the large-index
deck has its suit and rank down the middle, between the two `_CORNER`s.
"""

from pygame import Rect

from crapette.engine import Kind, Pile
from crapette.ui.table.board import Board

_CORNER = 0.24
"""The width of a free corner, as a share of the card's width."""
_BELOW_INDEX = 0.62
"""Where the index ends, as a share of the card's height."""
_ON_TOP_CARD, _ON_COVERED_CARD = 0.42, 0.31
"""A badge's width, in card widths."""
_PAST_THE_CARD, _PAST_THE_LANE = 10, 7
"""How many units a badge may stick out."""


def corners(card: Rect, side: int) -> tuple[Rect, Rect]:
    """The places in a card's lower left and right corners. Each sticks out sideways."""
    side = min(side, int(card.h * (1 - _BELOW_INDEX)))
    badge, inside = Rect(0, card.bottom - side, side, side), int(card.w * _CORNER)
    return badge.move_to(right=card.left + inside), badge.move_to(left=card.right - inside)


def badge_places(board: Board, pile: Pile, from_top: int = 1) -> tuple[Rect, Rect]:
    """Two places on a card, the better one first."""
    card, direction = board.card_area(pile, from_top), board.spot(pile).direction
    if from_top == 1:
        out = board.layout.px(_PAST_THE_CARD)
        if direction:
            lane = board.spot(pile).lane
            free = lane.right - card.right if direction > 0 else card.left - lane.left
            out = min(out, free + board.layout.px(_PAST_THE_LANE))
        side = min(round(card.w * _ON_TOP_CARD), int(card.w * _CORNER) + out)
        left, right = corners(card, side)
        # Where it sticks out, there should be neither another card nor the window's edge.
        outward = direction or card.centerx - board.layout.area.centerx
        inward = pile.kind not in (Kind.HOUSE, Kind.FOUNDATION)
        return (right, left) if (outward > 0) != inward else (left, right)
    # Only a strip of this card shows, so neighbours take the upper and the lower place in turn.
    strip = abs(board.card_area(pile, from_top - 1).left - card.left)
    side = round(card.w * _ON_COVERED_CARD)
    middle = card.left + strip // 2 if direction > 0 else card.right - strip // 2
    lower = Rect(0, 0, side, side).move_to(midbottom=(middle, card.bottom))
    upper = lower.move_to(top=card.top + round(card.h * _BELOW_INDEX))
    return (upper, lower) if from_top % 2 else (lower, upper)
