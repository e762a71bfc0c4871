"""On macOS, Terminal and Finder must see the same saves. Only the platform's name is a Mac's."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from crapette.storage.home import home_directory, stray_folder

RELEASED = Path(__file__).parents[1] / "released" / "482c204"


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setattr("crapette.storage.home.sys", SimpleNamespace(platform="darwin"))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("CRAPETTE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "Library" / "Application Support" / "crapette"


def test_the_variable_is_not_followed(library, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "dots"))
    assert home_directory() == library


@pytest.mark.parametrize("folder", ["dots", ".config"], ids=["from Terminal", "from Finder"])
def test_saves_made_from_terminal_come_along_once(library, tmp_path, monkeypatch, launch, folder):
    stray = shutil.copytree(RELEASED, tmp_path / folder / "crapette")
    if folder == "dots":
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / folder))
    assert launch(home_directory()).settings.table == "slate"
    for name in ("guest-key.txt", "server.sqlite"):
        assert (library / name).read_bytes() == (stray / name).read_bytes()
    assert stray_folder(library) is None


def test_a_folder_in_the_library_is_not_replaced(library, tmp_path):
    stray = shutil.copytree(RELEASED, tmp_path / ".config" / "crapette")
    library.mkdir(parents=True)
    assert list(home_directory().iterdir()) == []
    assert stray_folder(library) == stray
