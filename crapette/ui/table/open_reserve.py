"""An open reserve at a glance: a row of its cards' indexes, with the top one nearest the pile."""

from functools import lru_cache

from pygame import Rect, Surface

from crapette.engine import Card, Kind, Pile
from crapette.ui import art
from crapette.ui.art import theme
from crapette.ui.art.lettering import rank_mark
from crapette.ui.art.theme import Type
from crapette.ui.table.board import Board
from crapette.ui.widgets import shapes
from crapette.ui.widgets.pen import Pen

_WIDTH, _PACK_WIDTH, _GAP = 1.42, 0.5, 0.08
"""A tab's width, what a pack's sign adds to it, and the gap after it, in row heights."""


def tabs(board: Board, seat: int) -> list[Rect]:
    """The place of each reserve card's tab, from the top card on, as far as there is room."""
    row, pile = board.layout.reserve_rows[seat], Pile(Kind.RESERVE, seat)
    signed = board.position.rules.foundation_own_pack
    tab = row.move_to(w=round(row.h * (_WIDTH + _PACK_WIDTH * signed)))
    step = tab.w + round(row.h * _GAP)
    count = min(len(board.position.cards(pile)), (row.w - tab.w) // step + 1)
    if board.spot(pile).first.centerx > row.centerx:
        tab.right, step = row.right, -step
    return [tab.move(number * step, 0) for number in range(count)]


def draw_open_reserves(pen: Pen, board: Board, style: art.DeckStyle) -> None:
    signed = board.position.rules.foundation_own_pack
    for seat in board.layout.reserve_rows:
        cards, places = board.position.reserves[seat][::-1], tabs(board, seat)
        if len(places) < len(cards):
            more = places.pop()
            pen.plate(more, theme.NIGHT, radius=5)
            pen.write(f"+{len(cards) - len(places)}", more, Type.CAPTION)
        for card, place in zip(cards, places, strict=False):
            if board.sprites[card].delay <= 0:
                tab = _tab(card, place.size, style, card == cards[0], signed)
                pen.canvas.add(tab, place.topleft)


@lru_cache(maxsize=96)
def _tab(
    card: Card, size: tuple[int, int], style: art.DeckStyle, top: bool, signed: bool
) -> Surface:
    (width, height), ink = size, style.ink(card.suit)
    fill, edge = (theme.GOLD_LIT, theme.NIGHT) if top else (theme.IVORY, None)
    tab = shapes.plate(size, height // 5, fill, edge, max(1, height // 20)).copy()
    if signed:
        width -= round(height * _PACK_WIDTH)
        pack = art.pack_sign(card.pack, round(height * _PACK_WIDTH))
        tab.blit(pack, pack.get_rect(midleft=(width - height // 12, height / 2)))
    rank = rank_mark(style.label(card.rank), width * 5 // 12, height * 3 // 5, ink, True)
    sign = art.suit_sign(card.suit, width * 3 // 8, ink)
    tab.blit(rank, rank.get_rect(midtop=(width * 0.3, height // 5)))
    tab.blit(sign, sign.get_rect(center=(width * 0.74, height / 2)))
    return tab
