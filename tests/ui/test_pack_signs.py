"""Where a foundation takes only its own pack, no face-up card hides which pack it is from."""

import pygame
import pytest

from crapette.coach.puzzles.collection import collection
from crapette.coach.puzzles.puzzle import Goal
from crapette.engine import Card
from crapette.engine.cards import PACK_SIZE
from crapette.ui.puzzles.opening import open_next
from crapette.ui.table.open_reserve import tabs
from tests.ui.driver import QUICK


def longest_reserve_puzzle(rules):
    found = (p for p in collection() if p.goal is Goal.RESERVE and p.position.rules.name == rules)
    return max(found, key=lambda puzzle: len(puzzle.position.reserves[puzzle.seat]))


def with_other_packs(position):
    def twins(piles):
        return tuple(tuple(Card((c + PACK_SIZE) % (2 * PACK_SIZE)) for c in pile) for pile in piles)

    kinds = ("reserves", "hands", "wastes", "houses")
    built = twins(position.foundations)
    changed = {kind: twins(getattr(position, kind)) for kind in kinds}
    return position._replace(**changed, foundations=built[4:] + built[:4])


def tab_pictures(window, puzzle):
    window.app.go_home()
    open_next(window.app, [puzzle])
    window.settle()
    screen = window.app.window.get_surface()
    places = tabs(window.table.board, puzzle.seat)
    return [pygame.image.tobytes(screen.subsurface(place), "RGB") for place in places]


@pytest.mark.parametrize("text_size", [100, 140])
@pytest.mark.parametrize(("rules", "signed"), [("modern", True), ("home", False)])
def test_a_reserve_puzzle_shows_every_card_with_its_pack(open_window, rules, signed, text_size):
    window, puzzle = open_window(text_size=text_size, **QUICK), longest_reserve_puzzle(rules)
    shown = tab_pictures(window, puzzle)
    other = tab_pictures(window, puzzle._replace(position=with_other_packs(puzzle.position)))
    assert len(shown) == len(puzzle.position.reserves[puzzle.seat])
    assert [one != twin for one, twin in zip(shown, other, strict=True)] == [signed] * len(shown)
