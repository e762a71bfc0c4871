"""A hand won on the count is won on every screen."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from crapette.engine import ASSIST, Agree
from crapette.play.verdict import Verdict
from crapette.storage.statistics import Scope
from crapette.storage.store import Store
from tests.ui.driver import QUICK

pytestmark = pytest.mark.usefixtures("unpainted")


def count_the_cards(window, *, plays):
    window.sit(seed="verdict")
    window.play_well(plays)
    window.await_person()
    for action in (ASSIST, Agree(0), Agree(1)):
        window.game.push(action)
    return window.hand.result


@pytest.mark.parametrize(
    ("winner", "verdict"), [(0, Verdict.WON), (1, Verdict.LOST), (None, Verdict.DRAWN)]
)
def test_only_a_hand_without_a_winner_is_drawn(winner, verdict):
    assert Verdict.of(winner, 0) is verdict


def test_an_only_hand_with_a_hint_that_is_decided_on_the_count(open_window):
    window = open_window(**QUICK)
    result = count_the_cards(window, plays=8)
    assert result.stalemate and result.winner is not None
    won = result.winner == 0
    window.app.go_home()
    window.push("History")
    assert ("Won against Clara" if won else "Lost to Clara") in window.text
    assert "on the count" in window.text
    window.key("return")
    low, high = sorted(held.points for held in result.holdings)
    assert window.text.index(f"{low} left") < window.text.index(f"{high} left")
    assert ("You win the hand!" if won else "Clara wins the hand") in window.text
    window.app.go_home()
    window.push("Statistics")
    counts = f"Wins: {won:d}. Draws: 0. Losses: {not won:d}"
    assert "All hands" in window.text and counts in window.scene.spoken()
    window.push("Opponents")
    assert counts in window.scene.spoken()


def test_hands_that_a_release_stored_as_stalemates_are_won_and_lost(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "released/2204d4d/crapette.db", tmp_path)
    store = Store(tmp_path)
    hands, tally = store.history.latest(999), store.statistics.tally(Scope(None))
    store.close()
    assert any(hand.result.stalemate and hand.result.winner is not None for hand in hands)
    verdicts = (Verdict.of(hand.result.winner, seat) for hand in hands for seat in hand.setup.here)
    assert Counter(tally.outcomes) == Counter(verdicts)
