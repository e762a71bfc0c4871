"""Cards of a new size are drawn a few to a frame, with stretched ones standing in meanwhile."""

import itertools
from types import SimpleNamespace

import pygame

from crapette.engine import RULE_SETS
from crapette.engine.cards import ALL_CARDS
from crapette.ui.art import deck as module


def test_a_frame_draws_what_it_has_time_for_and_the_rest_follow(window, monkeypatch):
    def frame(deck, size):
        deck.begin_frame()
        faces = [deck.face(card, RULE_SETS["home"], size) for card in ALL_CARDS[:5]]
        return [pygame.image.tobytes(face, "RGBA") for face in faces]

    # Each card takes a second, and a frame has time to start on two.
    monkeypatch.setattr(module, "time", SimpleNamespace(perf_counter=itertools.count().__next__))
    monkeypatch.setattr(module, "_FRAME_BUDGET", 1.5)
    deck, small, large = module.Deck(window.app.deck.look), (50, 70), (100, 140)
    sharp = frame(module.Deck(deck.look), large)
    frame(deck, small)
    assert not deck.unfinished, "a card that has no stand-in is always drawn"
    for drawn in (2, 4, 5):
        faces = frame(deck, large)
        assert [face in sharp for face in faces] == [number < drawn for number in range(5)]
        assert deck.unfinished == (drawn < 5)
