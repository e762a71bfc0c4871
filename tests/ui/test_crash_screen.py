"""The screen after an unexpected error."""

from pathlib import Path

from crapette.ui.app import routes
from crapette.ui.home.menu import Menu
from crapette.ui.widgets import clipboard


def test_it_gives_the_logs_place_and_leads_home(window, monkeypatch):
    copied, log = [], Path("logs", "crash.log")
    monkeypatch.setattr(clipboard, "write", copied.append)
    window.app.go(routes.Crash(log))
    window.step()
    assert str(log) in window.text
    assert window.scene.focus.label == "Main menu"
    window.push("Copy")
    assert copied == [str(log)]
    window.push("Main menu")
    assert isinstance(window.scene, Menu)


def test_it_says_when_there_is_no_log(window):
    window.app.go(routes.Crash(None))
    window.step()
    assert "No log could be written." in window.text
    window.key("return")
    assert isinstance(window.scene, Menu)
