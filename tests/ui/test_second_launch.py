"""What the open window does with the request of a later launch."""

import contextlib
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from crapette.cli import main
from crapette.storage import opening
from crapette.ui import launch, navigation
from crapette.ui.app import routes

SAMPLE = Path(__file__).parents[1] / "records" / "fixtures" / "record-1.txt"


@pytest.fixture
def handed_over(tmp_path, monkeypatch):
    """The routes that an open window takes for a later launch with these arguments."""

    def hand_over(*arguments, meanwhile=lambda: None):
        waiting, gone = [], []

        def second(home, request):
            waiting.append(json.loads(json.dumps(request)))
            return contextlib.nullcontext(False)

        with monkeypatch.context() as patch:
            patch.setattr(opening, "only_window", second)
            assert main(arguments) == 0
        meanwhile()
        monkeypatch.chdir(tmp_path.parent)
        monkeypatch.setattr(launch, "take_request", lambda home: waiting.pop() if waiting else None)
        monkeypatch.setattr(navigation, "go", lambda app, route: gone.append(route))
        assert main([]) == 0
        return gone

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CRAPETTE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(launch, "run_guarded", lambda app: app.step(0))
    # Later tests still need the fonts.
    monkeypatch.setattr(pygame, "quit", lambda: None)
    return hand_over


def test_a_plain_launch_changes_no_screen(handed_over):
    assert handed_over() == []


def test_a_code(handed_over):
    assert handed_over("472-910-666") == [routes.Online("472-910-666")]


@pytest.mark.parametrize("deleted", [False, True])
def test_a_record_named_from_another_folder(handed_over, tmp_path, deleted):
    file = Path(shutil.copy(SAMPLE, tmp_path))
    meanwhile = file.unlink if deleted else file.touch
    assert handed_over(file.name, meanwhile=meanwhile) == [routes.Import(file)]


def test_a_deal(handed_over):
    [table] = handed_over("--rules", "home", "--seed", "Жанна")
    assert (table.game.setup.rules.name, table.game.hand.seed) == ("home", "Жанна")


def test_a_window_that_does_not_answer_is_reported(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CRAPETTE_HOME", str(tmp_path))
    monkeypatch.setattr("crapette.storage.one_window.PATIENCE", 0)
    monkeypatch.setattr(pygame.display, "message_box", lambda *_, **__: 0)
    (tmp_path / "settings.toml").write_text('language = "en"')
    with opening.only_window(tmp_path, {}):
        assert main([]) == 1
    assert "already open" in capsys.readouterr().err


def test_on_a_mac_with_two_folders_the_stray_games_are_brought_in_once(tmp_path, monkeypatch):
    def unfinished():
        games = []
        monkeypatch.setattr(
            launch, "run_guarded", lambda app: games.extend(app.store.games.unfinished())
        )
        assert main([]) == 0
        return games

    monkeypatch.setattr("crapette.storage.home.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(pygame, "quit", lambda: None)
    monkeypatch.delenv("CRAPETTE_HOME", raising=False)
    for name in ("HOME", "USERPROFILE", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    assert unfinished() == []
    shutil.copytree(SAMPLE.parents[2] / "released" / "482c204", tmp_path / "crapette")
    assert unfinished()
    monkeypatch.delattr("crapette.copies.bring_in_folder")
    assert unfinished()
