"""All that these tests know of how the window looks. The rest they learn from the saved files."""

import pygame

from crapette.engine import Kind, Pile
from crapette.ui.art import theme
from crapette.ui.table.arrangements import lay_out
from tests.app.screen import wait_for


def top_card(screen, window, position, pile, left_seat=0):
    area, length = screen.area(window), len(position.cards(pile))
    spot = lay_out(area.size, position.rules, position.players, left_seat=left_seat).spots[pile]
    return spot.card(max(0, length - 1), length).move(area.topleft)


def light_share(screen, area):
    light = pygame.mask.from_threshold(screen.picture().subsurface(area), "white", (70, 70, 70))
    return light.count() / (area.w * area.h)


def wait_for_table(screen, window, position, left_seat=0):
    """Until a card lies face up on every house that has one."""
    houses = [Pile(Kind.HOUSE, place) for place, cards in enumerate(position.houses) if cards]
    cards = [top_card(screen, window, position, house, left_seat) for house in houses]
    wait_for("the cards", lambda: all(light_share(screen, card) > 0.25 for card in cards))


def wait_for_lobby(screen, window):
    """Unlike the menu, it has no gold button. Unlike the dimmed wait before it, a gold title."""
    wait_for("the lobby", lambda: 0 < _gold_share(screen, screen.area(window)) < 0.02)


def wait_for_waiting_room(screen, window):
    """Unlike the lobby before it, it has a gold button at the bottom right."""
    area = screen.area(window)
    corner = area.scale_by(0.25, 0.1).move_to(bottomright=area.bottomright)
    wait_for("the waiting room", lambda: _gold_share(screen, corner) > 0.3)


def wait_for_question(screen, window):
    """A dialog over the table, with its gold answer."""
    wait_for("a question", lambda: _gold_share(screen, screen.area(window).scale_by(0.5)) > 0.04)


def _gold_share(screen, area):
    gold = pygame.mask.from_threshold(screen.picture().subsurface(area), theme.GOLD, (2, 2, 2))
    return gold.count() / (area.w * area.h)


def wait_for_result(screen, window):
    """Its gold button lies where the table has its plain Menu."""
    area = screen.area(window)
    button = (area.right - area.w // 40, area.bottom - area.h // 25)
    golds = (theme.GOLD, theme.GOLD_LIT)
    wait_for("the result", lambda: screen.picture().get_at(button)[:3] in golds)
