"""The shelf in the window, by mouse, keys and speech."""

import pytest

from crapette.coach.trophies.names import Trophy
from crapette.ui.app.routes import Place
from tests.storage.test_trophies import no_comebacks, played  # noqa: F401
from tests.ui.driver import QUICK

pytestmark = pytest.mark.usefixtures("unpainted", "finding_trophies", "no_comebacks")


@pytest.fixture
def window(open_window):
    """A hand was won before there was a shelf."""
    window = open_window(**QUICK)
    window.store.games.save(played())
    return window


def open_shelf(window):
    window.app.go(Place.SHELF)
    window.until(lambda: not window.app.trophies.searching)
    window.step()


def test_earlier_hands_are_searched_only_after_the_launch(window):
    window.wait(1)
    assert not window.store.trophies.of(window.store.profile.id)
    window.until(lambda: not window.app.trophies.searching)
    assert Trophy.FIRST_WIN in window.store.trophies.of(window.store.profile.id)


def test_a_trophy_opens_its_moment_and_back_returns_to_it(window):
    open_shelf(window)
    assert "On your shelf: 6 of 21." in window.text
    window.push("All gone")
    assert "Today, against Nico." in window.text
    window.push("See the moment")
    assert window.table.view.position.reserves[0] == ()
    window.key("left")
    assert len(window.table.view.position.reserves[0]) == 1
    window.push("Back")
    assert "Play the last card of your reserve." in window.text


def test_every_trophy_is_reached_by_keys_and_spoken(window, monkeypatch):
    open_shelf(window)
    heard = []
    monkeypatch.setattr(window.app, "speak", lambda words, interrupt=True: heard.append(words))
    for key in ("down", "down", *["right"] * 6):
        window.key(key)
    assert heard[-1] == "A hundred wins. So far: 1 of 100. Win 100 hands."
    window.key("return")
    assert not window.widget("See the moment").enabled
    for key in ("up", "up", "return"):
        window.key(key)
    assert "Open house. Today, against Nico. Empty 4 houses in one turn." in heard
    assert window.table.view.position == played().hand.start


def test_a_trophy_outlasts_its_hand(window):
    open_shelf(window)
    window.store.database.write("DELETE FROM hands")
    window.push("See the moment")
    window.read("The trophy stays yours.")


def test_the_shelf_is_idle(window):
    open_shelf(window)
    window.wait(2, frame=0.5)
    assert not window.step()
