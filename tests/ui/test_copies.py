"""Saving a copy of everything and bringing one in, through the window."""

import shutil
from pathlib import Path

import pygame
import pytest

from crapette.ui.settings import copy_places
from crapette.ui.text.i18n import _

SAMPLE = Path(__file__).parents[1] / "storage" / "fixtures" / "copy-1.crapette"


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """A home folder of our own, and no drive."""
    folder = tmp_path / "user"
    for name in ("Documents", "Downloads"):
        (folder / name).mkdir(parents=True)
        monkeypatch.setattr(f"platformdirs.user_{name.lower()}_path", lambda to=name: folder / to)
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: folder / "Desktop")
    monkeypatch.setattr(Path, "home", lambda: folder)
    monkeypatch.delenv("CRAPETTE_HOME", raising=False)
    monkeypatch.setattr(copy_places, "drives", list)
    return folder


def to_copies(window):
    window.push(_("Settings"))
    window.push(_("A copy of everything"))
    return window


def test_to_a_new_computer_on_a_stick(open_window, tmp_path, monkeypatch):
    (stick := tmp_path / "STICK").mkdir()
    monkeypatch.setattr(copy_places, "drives", lambda: [stick])
    window = open_window(home=tmp_path / "old", text_size=120)
    window.store.people.rename(window.app.profile, "Ann")
    window.push("Quick Play")
    log = window.log
    window.app.go_home()
    window.step()
    to_copies(window).push("Save a copy of everything")
    window.push("On the drive STICK")
    (copy,) = stick.iterdir()
    assert f"Saved as {copy.name}" in window.text

    window = to_copies(open_window(home=tmp_path / "new"))
    window.push("Bring in a copy")
    window.push(copy.name)
    assert "People: 1\nGames: 1" in window.text
    window.app.go_home()
    window.step()
    assert (window.app.profile.name, window.app.pen.text_scale) == ("Ann", 1.2)
    window.push("Continue")
    assert window.log[: len(log)] == log


def test_by_keys_alone_to_documents_and_back(window, user):
    to_copies(window).key("return")
    assert len(list((user / "Documents" / "Crapette").iterdir())) == 1
    for key in ("return", "down", "return", "return"):
        window.key(key)
    assert "Everything in it was here already." in window.text


def test_a_copy_in_any_folder_is_reached_without_typing(window, user):
    (user / "Photos" / "2027").mkdir(parents=True)
    shutil.copy(SAMPLE, user / "Photos" / "2027")
    to_copies(window).push("Bring in a copy")
    assert "No copy was found" in window.text
    for label in ("Look in another folder", "Downloads", "Up one folder", "Photos", "2027"):
        window.push(label)
    window.push(SAMPLE.name)
    assert window.store.history.count() == 20


@pytest.mark.parametrize("language", ["en", "fr", "de", "pt"])
def test_every_page_fits_in_the_largest_text(open_window, user, language):
    window = to_copies(open_window(language=language, text_size=140))
    window.store.people.rename(window.app.profile, "Ann")
    shutil.copy(SAMPLE, user / "Downloads")
    for label in (_("Save a copy of everything"), _("Back"), _("Bring in a copy"), SAMPLE.name):
        window.push(label)
        assert [words for words, fitted in window.app.pen.written if not fitted] == []
    assert _("The copy has been brought in") in window.text


def test_a_dropped_copy_is_offered_and_not_yet_brought_in(window):
    window.post(pygame.DROPFILE, file=str(SAMPLE))
    window.step()
    assert window.store.history.count() == 0
    window.push(SAMPLE.name)
    assert window.store.history.count() == 20


def test_a_foreign_file_gets_a_clear_message(window, user):
    (user / "Downloads" / "letter.crapette").write_text("Dear Ann")
    to_copies(window).push("Bring in a copy")
    window.push("letter.crapette")
    assert "“letter.crapette” is not a copy made by Crapette." in window.text


def test_a_folder_that_cannot_be_written_is_named(window, user):
    (user / "Documents" / "Crapette").write_text("in the way")
    to_copies(window).push("Save a copy of everything")
    assert "The copy was not saved" in window.text and "Documents" in window.text
