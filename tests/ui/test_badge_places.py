"""No place for a badge touches the ink that names a card, measured on the cards as drawn."""

from functools import cache

import pygame
import pytest
from pygame import Mask, Rect

from crapette.engine import Kind
from crapette.ui import art
from crapette.ui.art.faces import face
from crapette.ui.art.indexes import draw_indexes
from crapette.ui.art.style import RED
from crapette.ui.table.arrangements import lay_out
from crapette.ui.table.badge_places import badge_places
from tests.ui.test_layout import every_table

SIZES = [(1024, 600), (1024, 768), (1366, 768), (1920, 1080), (1024, 1366), (3840, 600)]


@pytest.fixture(autouse=True)
def display(window):
    """Cards can be drawn only while there is a window."""


@cache
def ink(size, on_top):
    """The upright indexes of both decks, and on a top card the large suit and rank between them."""
    dark = Mask(size)
    for rank in (1, 10, 12, 13):
        if on_top:
            large = pygame.Surface(size)
            large.fill("white")
            large.blit(face(rank, 2, 1, size, art.DeckStyle(large_index=True)))
            dark.draw(pygame.mask.from_threshold(large, RED, (60, 60, 60)), (0, 0))
            assert dark.count()
        for is_large in (True, False):
            indexes = pygame.Surface(size, pygame.SRCALPHA)
            draw_indexes(indexes, rank, 3, 1, art.DeckStyle(large_index=is_large))
            upright = indexes.subsurface(0, 0, size[0], size[1] * 7 // 10)
            dark.draw(pygame.mask.from_surface(upright), (0, 0))
    return dark


class FilledTable:
    """As much of a board as places badges, with every house so many cards long."""

    def __init__(self, layout, length):
        self.layout, self.length, self.spot = layout, length, layout.spots.__getitem__

    def depths(self, pile):
        return range(1, (self.length if pile.kind is Kind.HOUSE else 1) + 1)

    def card_area(self, pile, from_top=1):
        return self.spot(pile).card(self.length - from_top, self.length)

    def ink_in_sight(self, size):
        seen, whole = Mask(size), Mask(self.layout.card, fill=True)
        for pile in self.layout.spots:
            for from_top in reversed(self.depths(pile)):
                at = self.card_area(pile, from_top).topleft
                seen.erase(whole, at)
                seen.draw(ink(self.layout.card, from_top == 1), at)
        return seen


@every_table
def test_no_badge_hides_a_rank_a_suit_a_pack_or_a_caption(rules, players):
    for size in SIZES:
        for scale, length in ((1, 13), (1.4, 13), (1, 1), (1.4, 4)):
            table = FilledTable(lay_out(size, rules, players, text_scale=scale), length)
            layout, seen = table.layout, table.ink_in_sight(size)
            words = [layout.message_row, *layout.captions.values(), *layout.reserve_rows.values()]
            for pile in layout.spots:
                for from_top in table.depths(pile):
                    places = badge_places(table, pile, from_top)
                    assert Rect((0, 0), size).contains(places[0]), (size, pile)
                    for place in places:
                        hidden = seen.overlap_area(Mask(place.size, fill=True), place.topleft)
                        assert not hidden, (size, scale, pile, from_top)
                        assert place.collidelist(words) < 0, (size, scale, pile)
