import itertools
import math
from datetime import datetime
from types import SimpleNamespace

import pytest

from crapette.ui.text import i18n
from tests.ui.driver import Driver


@pytest.fixture(autouse=True)
def english_afterwards():
    """The language belongs to the process, so the next test would inherit it."""
    yield
    i18n.use("en")


@pytest.fixture(autouse=True)
def one_days_challenge(monkeypatch):
    """The same deal whenever the tests run, on a date that is long in every language."""

    class StoppedClock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2027, 9, 30, 12, tzinfo=tz)

    monkeypatch.setattr("crapette.play.daily.datetime", StoppedClock)


@pytest.fixture(autouse=True)
def any_machines_speed(monkeypatch):
    """A frame does the same work on a slow machine as on a fast one."""
    readings = itertools.count(step=0.005)
    clock = SimpleNamespace(perf_counter=lambda: next(readings))
    monkeypatch.setattr("crapette.ui.app.reviewer.time", clock)
    monkeypatch.setattr("crapette.ui.art.deck._FRAME_BUDGET", math.inf)
    monkeypatch.setattr("crapette.ui.art.deadline.time", SimpleNamespace(thread_time=lambda: 1))
    # A thread that outlived its window would hold the sound device during the next test.
    monkeypatch.setattr("crapette.ui.app.sound._CLOSE_WAIT", 60)
    monkeypatch.setattr("crapette.ui.app.speech._CLOSE_WAIT", 60)


@pytest.fixture
def open_window(tmp_path):
    """Opens the app at its menu, without a screen. Opening again is quitting and restarting."""
    opened = []

    def open_(size=(1024, 600), home=tmp_path, **settings):
        while opened:
            opened.pop().close()
        opened.append(Driver(home, size, **settings))
        return opened[0]

    yield open_
    for driver in opened:
        driver.close()


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture(autouse=True)
def reviews_only_when_asked(request, monkeypatch):
    """Reviewing every hand that a test finishes would add seconds to each."""
    if "reviewing_every_hand" not in request.fixturenames:
        monkeypatch.setattr("crapette.ui.app.reviewer.Reviewer.keep", lambda reviewer, hand: None)


@pytest.fixture
def reviewing_every_hand():
    """As the game does."""


@pytest.fixture(autouse=True)
def trophies_only_when_asked(request, monkeypatch):
    """Looking for a comeback would add half a second to each hand that a test wins."""
    if "finding_trophies" not in request.fixturenames:
        monkeypatch.setattr("crapette.ui.app.trophy_finder.TrophyFinder.poll", lambda *_: False)


@pytest.fixture
def finding_trophies():
    """As the game does."""


@pytest.fixture(autouse=True)
def luck_only_when_asked(request, monkeypatch):
    """Working out the luck would add a quarter of a second to each hand that a test finishes."""
    if "finding_luck" not in request.fixturenames:
        monkeypatch.setattr("crapette.ui.app.rater.Rater.poll", lambda *_: False)


@pytest.fixture
def finding_luck():
    """As the game does."""


@pytest.fixture
def unpainted(monkeypatch):
    """Frames are composed but not painted, for long games that never look at a pixel."""
    monkeypatch.setattr(
        "crapette.ui.widgets.canvas.Canvas.paint", lambda canvas, _: canvas.forget()
    )
