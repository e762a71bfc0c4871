"""In the smallest window, with the longest names, every word and button has room."""

from itertools import combinations

import pytest

from crapette.engine import RULE_SETS
from crapette.play.setup import Player
from tests.positions import build
from tests.ui.driver import HARD, MEDIUM

PEOPLE = tuple(map(Player, ["Marie-Madeleine Roux", "Wolfgang Maximilian", "João da Conceição"]))


def assert_fits(window):
    window.step()
    assert [words for words, fitted in window.app.pen.written if not fitted.whole] == []
    widgets = window.scene.widgets
    assert all(window.app.pen.window.contains(widget.area) for widget in widgets)
    for one, other in combinations(widgets, 2):
        assert not one.area.colliderect(other.area), (one.label, other.label)


def test_the_set_up_screens(window):
    assert_fits(window)
    window.push("Play with a friend")
    window.pick("Players", "Three")
    window.pick("Third player", "Somebody else")
    assert_fits(window)
    for _ in RULE_SETS:
        window.push("Rules")
        window.move((0, 0))
        assert_fits(window)
    for label in ("All rule sets", "Our Family’s Rules"):
        window.push(label)
        assert_fits(window)


@pytest.mark.parametrize(
    ("rules", "players"),
    [("boussac", PEOPLE[:2]), ("home", PEOPLE), ("modern", (PEOPLE[0], MEDIUM, HARD))],
)
def test_the_table_and_the_score_sheet(window, rules, players):
    window.sit(build(rules, players=len(players)), players=players, target=1000)
    assert_fits(window)
    state = window.hand.state
    window.hand.state = state._replace(
        progress=state.progress._replace(idle_turns=state.progress.turns_left(state.position) - 3)
    )
    window.move((0, 0))
    assert "Blocked" in window.text
    assert_fits(window)
    window.key("escape")
    assert_fits(window)
    window.push(next(w.label for w in window.scene.widgets if "resign" in w.label.lower()))
    window.push("Resign")
    window.read("First to 1000")
    assert_fits(window)


def test_full_screen_and_back_keeps_the_cards_in_place(window):
    window.sit(build())
    for full in (True, False):
        window.key("f11")
        window.wait(1, frame=1 / 30)
        assert window.app.settings.full_screen is full
        assert window.table.board.layout.bottom_bar.bottomright == window.app.window.size
        window.assert_settled()
