"""The first launch, the main menu and the people of a household."""

import shutil
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pygame
import pytest

from crapette.ai import Level, choose
from crapette.cli import main
from crapette.engine import END, RULE_SETS, Resign
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.storage.store import Store
from crapette.ui import launch
from crapette.ui.home.first_run import welcome
from crapette.ui.home.menu import Menu
from crapette.ui.text import i18n
from tests.storage.games import play
from tests.ui.driver import HARD, MEDIUM, QUICK

RELEASED = Path(__file__).parents[1] / "released" / "482c204"


@pytest.fixture
def start(open_window):
    """As `crapette` does."""

    def start(**settings):
        window = open_window(**QUICK | settings)
        welcome(window.app)
        window.step()
        return window

    yield start
    i18n.use("en")


@pytest.fixture
def first(start):
    return start(tutorial_offered=False)


@pytest.fixture
def ann(window):
    window.push("Who is playing?")
    add(window, "Ann", "Add your name")
    window.push("Done")
    return window


def add(window, name, button="Add a person"):
    window.push(button)
    window.type(name)
    window.push("Save")


def gold(window):
    (button,) = (one for one in window.scene.widgets if getattr(one, "tone", "") == "primary")
    return button


def clicks_to_a_first_card(window):
    """By always taking the gold button, and then dragging a card, or else turning one."""
    presses, press = [], window.press
    window.press = lambda *where: (presses.append(where), press(*where))
    while isinstance(window.scene, Menu) or "Question" in window.text:
        window.push(gold(window).label)
    window.await_person()
    done = len(window.log)
    mine = (window.hand.required or window.hand.legal)[0]
    window.perform(mine)
    assert window.hand.log[done] == mine != END
    return len(presses)


@pytest.mark.usefixtures("unpainted")
def test_a_first_card_moves_in_four_clicks_and_later_in_two(start, first):
    assert clicks_to_a_first_card(first) == 4
    window = start()
    assert gold(window).label == "Continue"
    assert clicks_to_a_first_card(window) == 2
    window.table.request(Resign(0))
    window = start()
    assert gold(window).label == "Quick Play"
    assert clicks_to_a_first_card(window) == 2


def test_the_answers_are_kept(start, first):
    first.pick("Text size", "Largest")
    first.push("Next")
    first.type(" Zoé ")
    first.click(first.widget("Picture").cells[7].center)
    assert first.widget("Picture").describe() == "Picture: lion"
    first.push("Next")
    first.pick("Rules", "Home rules")
    first.push("Back")
    first.push("Next")
    first.push("Play")
    setup = first.game.setup
    assert (setup.rules, setup.players) == (RULE_SETS["home"], (Player("Zoé"), MEDIUM))
    first.store.flush()
    assert first.app.settings.tutorial_offered
    app = start().app
    assert (app.profile.name, app.profile.picture) == ("Zoé", 7)
    assert app.settings.text_size == 140
    assert app.store.setups.usual().target == 300


def test_by_keys_in_another_language_to_the_lesson(first):
    for key in ("up", "up", "up", "right"):
        first.key(key)
    assert "Bienvenue" in first.text
    for key in ("left", "down", "down", "down", "return"):
        first.key(key)
    first.type("Ann")
    first.key("return")
    for label, keys in (("Rules", ["right"] * len(RULE_SETS)), ("Learn to play", [])):
        for _ in first.scene.widgets:
            if first.scene.focus.label != label:
                first.key("tab")
        assert first.scene.focus.label == label
        for key in keys:
            first.key(key)
    first.key("return")
    assert "The aim" in first.text
    assert first.app.profile.name == "Ann"


@pytest.mark.parametrize("answered", range(3))
def test_the_questions_can_be_skipped(first, answered):
    for _ in range(answered):
        first.push("Next")
    first.push("Skip the questions")
    welcome(first.app)
    assert isinstance(first.scene, Menu)
    assert first.app.store.setups.usual() == Setup()


def test_only_the_first_launch_asks(tmp_path, monkeypatch):
    def skip(app):
        seen.append(type(app.scene).__name__)
        app.scene.escape()

    seen = []
    monkeypatch.setenv("CRAPETTE_HOME", str(tmp_path))
    monkeypatch.setattr(launch, "run_guarded", skip)
    # Later tests still need the fonts.
    monkeypatch.setattr(pygame, "quit", lambda: None)
    assert main([]) == main([]) == 0
    assert seen == ["FirstRun", "Menu"]


def test_somebody_who_upgrades_is_asked_nothing(start, tmp_path):
    for name in ("settings.toml", "crapette.db"):
        shutil.copy(RELEASED / name, tmp_path)
    window = start(speech=False, full_screen=False)
    assert gold(window).label == "Continue"
    assert {"Zoé", "0 – 33", "against Bruno"} <= set(window.text.splitlines())


def test_quick_play_shows_and_deals_my_usual_game(ann):
    assert {"Ann", "Clara (Medium)"} <= set(ann.text.splitlines())
    zank = RULE_SETS["zank"]
    ann.app.store.setups.remember_usual(
        Setup(rules=zank, players=(Player("Ann"), HARD), target=300)
    )
    ann.app.go_home()
    ann.step()
    assert {"Bruno (Hard)", "Zank-Patience  ·  One hand"} <= set(ann.text.splitlines())
    ann.push("Quick Play")
    assert ann.game.setup == Setup(rules=zank, players=(Player("Ann"), HARD))
    ann.table.request(Resign(0))
    assert ann.store.statistics.players() == [ann.store.profile.id]


@pytest.mark.parametrize("opponent", ["hard", "human"])
def test_the_command_line_uses_my_name(ann, tmp_path, monkeypatch, opponent):
    ann.store.flush()
    monkeypatch.setenv("CRAPETTE_HOME", str(tmp_path))
    monkeypatch.setattr(launch, "run_guarded", lambda app: None)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    assert main(["--rules", "home", "--vs", opponent]) == 0
    with closing(Store(tmp_path)) as store:
        (saved,) = store.games.unfinished()
    assert [player.name for player in saved.setup.players] == ["Ann", ""]


def test_continue_shows_the_table_as_it_was_left(window):
    def picture(game):
        window.store.games.save(game)
        window.app.go_home()
        window.wait(2)
        assert not window.step(), "an idle menu goes on drawing"
        area = window.scene.widgets[-1].area
        return pygame.image.tobytes(window.app.window.get_surface().subsurface(area), "RGB")

    game = Game(Setup(), "a")
    dealt = picture(game)
    assert picture(Game(Setup(), "a")) == dealt
    assert picture(play(game, 1)) != dealt
    window.click(window.scene.widgets[-1].area.center)
    assert window.game.id == game.id


def test_the_streak_is_on_the_days_tile(window):
    for ago in (1, 2):
        day = daily.today() - timedelta(days=ago)
        game = window.store.challenges.game(day, day)
        while not game.hand.result:
            game.push(choose(game.hand.view(), Level.EASY))
        window.store.games.save(game)
    window.app.go_home()
    assert window.widget("Daily challenge").describe() == "Daily challenge, Streak: 2 days"


def test_each_person_has_their_own_text_size_and_game_to_continue(ann):
    ann.push("Quick Play")
    ann.app.go_home()
    ann.push("Ann")
    ann.push("Add a person")
    ann.type("Bob")
    ann.pick("Text size", "Largest")
    ann.push("Save")
    ann.push("Done")
    assert (gold(ann).label, ann.app.pen.text_scale) == ("Quick Play", 1.4)
    for label in ("Bob", "Ann", "Done"):
        ann.push(label)
    assert (gold(ann).label, ann.app.pen.text_scale) == ("Continue", 1)


@pytest.mark.parametrize(
    ("name", "why"), [(" ", "Please type a name"), ("\u200b", "Please"), ("ANN", "belongs to Ann")]
)
def test_a_name_that_will_not_do_is_explained(ann, name, why):
    ann.push("Ann")
    add(ann, name)
    assert why in ann.text
    assert [profile.name for profile in ann.store.people.present()] == ["Ann"]


def test_enter_saves_a_name_unless_an_input_method_is_composing(ann):
    ann.push("Ann")
    ann.push("Add a person")
    ann.type("小")
    ann.post(pygame.TEXTEDITING, text="yun")
    ann.key("return")
    ann.type("运")
    ann.key("return")
    assert ann.app.profile.name == "小运"


def test_renaming_and_removing(ann):
    ann.push("Ann")
    assert "Remove" not in ann.text
    add(ann, "Bob")
    add(ann, "Robert", "Change name or picture")
    for label in ("Remove", "Keep", "Remove"):
        ann.push(label)
    assert "Remove Robert?" in ann.text
    ann.push("Remove")
    assert (
        [profile.name for profile in ann.store.people.present()]
        == [ann.app.profile.name]
        == ["Ann"]
    )
    assert "Robert" not in ann.text


def test_somebody_removed_comes_back_as_they_were(ann):
    ann.push("Ann")
    ann.push("Add a person")
    ann.type("Bob")
    ann.click(ann.widget("Picture").cells[9].center)
    ann.pick("Text size", "Largest")
    for label in ("Save", "Remove", "Remove"):
        ann.push(label)
    add(ann, "Bob")
    assert (ann.app.profile.picture, ann.app.settings.text_size) == (9, 140)


def test_nameless_hands_go_to_a_person_only_after_a_question(window):
    window.store.people.add("Bob")
    window.push("Quick Play")
    window.table.request(Resign(0))
    window.app.go_home()
    for label in ("Who is playing?", "Bob", "No"):
        window.push(label)
    assert window.app.profile.name == ""
    window.push("Bob")
    window.push("Yes")
    assert window.store.statistics.players() == [window.store.people.named("Bob").id]


def test_a_saved_game_is_discarded_only_after_a_question(window):
    window.sit()
    window.app.go_home()
    for label in ("Unfinished games", "Discard", "Keep", "Discard", "Discard"):
        assert len(window.store.games.unfinished()) == 1
        window.push(label)
    assert (window.store.games.unfinished(), gold(window).label) == ([], "Quick Play")
