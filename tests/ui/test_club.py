"""Club evenings in the window."""

import multiprocessing
import subprocess
import sys
import time
from pathlib import Path

import pygame
import pytest

from crapette.ai import Level
from crapette.engine import Resign
from crapette.play.club.evening import DEALS
from crapette.play.club.ranking import Entrant
from crapette.play.club.self_play import play_out
from crapette.play.daily import margin
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.records import write_record
from crapette.storage.evenings import OwedHand
from crapette.ui.app import routes
from crapette.ui.club.screen import ClubScreen
from crapette.ui.game.result_actions import single
from crapette.ui.widgets import clipboard
from tests.club import be, play_deal, play_evening, regulars_play
from tests.ui.driver import QUICK

PATIENCE = 120


@pytest.fixture
def window(open_window):
    return open_window(**QUICK)


@pytest.fixture
def pasteboard(monkeypatch):
    held = [""]
    monkeypatch.setattr(clipboard, "write", lambda text: not held.append(text))
    monkeypatch.setattr(clipboard, "read", lambda: held[-1])
    return held


def enter(window):
    """Open the club on an evening that the regulars have played."""
    regulars_play(window.store, evening := window.store.evenings.upcoming())
    window.app.go_home()
    window.push("The club")
    return evening


def finish_hand(window, loser=1):
    window.table.request(Resign(loser))
    window.read("How did the others do?")


def owing(store, *levels):
    """An evening in which only the first deal of these regulars is still to be played."""
    regulars_play(store, evening := store.evenings.upcoming())
    for level in levels:
        store.database.write("DELETE FROM evening_hands WHERE deal = 1 AND level = ?", level.value)
    return evening


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_whole_evening_takes_only_enter_and_is_spoken(window):
    heard = []
    window.app.speak = lambda words, interrupt=True: heard.append(words)
    enter(window)
    for deal in DEALS:
        window.key("return")
        assert f"Club evening, deal {deal} of 3" in window.text
        finish_hand(window, loser=int(deal > 1))
        window.key("return")
        assert ["Vera is in the lead", "Your place: 4 of 8", "You win the evening!"][
            deal - 1
        ] in heard[-2]
    assert "8 points for the season" in window.text
    for _press in range(2):
        window.key("tab")
    assert heard[-1].startswith("Place 1. You. Total: +91. Deal 1, −91. Deal 2, +91. Deal 3, +91")
    window.push("The season")
    assert "After evening 1 of 8" in window.text
    window.key("return")
    assert {"Season 1, evening 2 of 8", "Three deals against Gustav"} <= {*window.text.split("\n")}


@pytest.mark.parametrize("label", ["The regulars", "Trophies"])
def test_the_club_leads_on_and_back(window, label):
    enter(window)
    window.push(label)
    assert window.scene.title() == label
    window.key("escape")
    assert isinstance(window.scene, ClubScreen)


@pytest.mark.usefixtures("unpainted")
def test_whoever_makes_a_regulars_choices_gets_that_regulars_score(window):
    evening = enter(window)
    window.key("return")
    window.play_well()
    claras = play_out(evening.setup_for(Player(level=Level.MEDIUM)), evening.seed(1))
    assert (window.hand.log, window.hand.result) == (claras.log, claras.result)


def test_the_eighth_evening_brings_the_cup(window):
    for _evening in range(7):
        play_evening(window.store)
    evening = enter(window)
    play_deal(window.store, evening), play_deal(window.store, evening)
    window.app.go(routes.Table(window.store.evenings.game(evening)))
    finish_hand(window)
    window.key("return")
    window.push("The season")
    assert "The cup is yours!" in window.text
    window.push("Done")
    assert "Season 2, evening 1 of 8" in window.text


def test_only_finished_deals_can_be_watched(window):
    evening = enter(window)
    play_deal(window.store, evening), play_deal(window.store, evening)
    window.app.go(routes.Place.CLUB)
    window.push("The evening so far")
    row = window.widget("Vera")
    assert row.figures == ["+30", "+30", "·"]
    window.click(row.columns.points[1].center)
    replay = window.scene.panel
    assert [hand.seed for hand in replay.record.hands] == [evening.seed(1), evening.seed(2)]
    assert (replay.number, replay.record.setup.players[0].level) == (1, Level.MASTER)


def test_a_damaged_hand_is_named_and_keeps_its_score(window):
    play_deal(window.store, enter(window))
    window.store.database.write("UPDATE evening_hands SET log = 'F1-R1'")
    window.app.go(routes.Place.CLUB)
    window.push("The evening so far")
    window.push("Watch Vera")
    assert "This hand cannot be shown" in window.text


def test_no_way_shows_the_household_a_deal_before_they_have_played_it(window):
    be(store := window.store, "Ann")
    evening = play_evening(store)
    (hand,) = store.history.latest(1)
    be(store, "Bob")
    for route in (
        routes.PastHand(hand),
        routes.Watch(single(hand), review=True),
        routes.Pasted(write_record(single(hand))),
        routes.Table(Game(Setup(), hand.seed)),
    ):
        window.app.go_home()
        window.app.go(route)
        window.step()
        assert "once you have played them" in window.text
    window.push("Go to the evening")
    assert ("Ann" in window.text, "91" in window.text) == (True, False)
    window.push("Ann")
    assert "Three deals to play" in window.text
    play_evening(store, evening)
    window.app.go(routes.PastHand(hand))
    window.step()
    assert "Club evening, deal 3 of 3" in window.text


def test_a_deal_cannot_be_restarted_for_nothing(window):
    evening = enter(window)
    window.push("Deal 1")
    window.key("escape")
    window.push("Restart")
    window.push("This deal again")
    assert window.game.hand.seed == evening.seed(1)
    assert window.store.evenings.game(evening).hand.seed == evening.seed(2)


def test_an_evening_goes_to_a_cousin_and_comes_back(tmp_path, open_window, pasteboard):
    window = open_window(**QUICK)
    be(window.store, "Ann")
    evening = play_evening(window.store, wins=2)
    window.app.go(routes.Place.CLUB)
    for label in ("All evenings", "Against Pia  ·  Modern rules", "Send to a friend"):
        window.push(label)
    assert "My score: +91." in pasteboard[-1]

    window = open_window(home=tmp_path / "cousin", **QUICK)
    be(window.store, "Zoé")
    window.app.club.start = lambda urgent="": None
    window.key("v", pygame.KMOD_CTRL)
    assert ("Ann" in window.text, "91" in window.text) == (True, False)
    assert play_evening(window.store) == evening
    window.push("Send to a friend")

    window = open_window(**QUICK)
    (tmp_path / "reply.txt").write_text(pasteboard[-1], encoding="utf-16")
    window.post(pygame.DROPFILE, file=str(tmp_path / "reply.txt"))
    assert "Zoé wins the evening" in window.text
    assert window.widget("Zoé").describe().startswith("Place 1. Zoé. guest. Total: +273")


def test_pasting_something_else_says_so(window, pasteboard):
    enter(window)
    window.push("Paste an evening")
    assert "There is no evening in what you pasted" in window.text
    window.key("escape")
    assert isinstance(window.scene, ClubScreen)


def test_the_regulars_really_play_and_the_table_follows(window):
    store = window.store
    evening = owing(store, Level.CASUAL, Level.EASY)
    window.app.go(routes.Place.CLUB)
    window.push("Play deal 1")
    finish_hand(window)
    window.key("return")
    wait_until(lambda: not store.evenings.next_owed() and not multiprocessing.active_children())
    window.read("You are in the lead")
    nico = Entrant.regular(Level.EASY)
    hand = play_out(evening.setup_for(Player(level=nico.level)), evening.seed(1))
    assert store.evenings.actions(evening, 1, nico) == tuple(hand.log)
    assert window.widget("Nico").placing.total == margin(hand.result)


def test_quitting_ends_the_process_and_the_hand_is_still_owed(open_window):
    window = open_window()
    evening = owing(window.store, Level.MASTER)
    window.app.club.start()
    wait_until(multiprocessing.active_children)
    window = open_window()
    assert multiprocessing.active_children() == []
    assert window.store.evenings.next_owed() == OwedHand(evening, 1, Level.MASTER)


def test_a_process_that_dies_is_reported_and_can_be_tried_again(window):
    play_deal(window.store, owing(window.store, Level.MASTER))
    window.app.go(routes.Place.CLUB)
    window.push("The evening so far")
    wait_until(multiprocessing.active_children)
    multiprocessing.active_children()[0].kill()
    wait_until(lambda: window.app.club.failed)
    window.read("has broken off")
    owing(window.store, Level.CASUAL)
    window.push("Try again")
    wait_until(lambda: not window.store.evenings.next_owed())
    window.read("You are in the lead")


KILLED = """
import pathlib, sys, time
from crapette.storage.store import Store
from crapette.ui.app.club_process import ClubProcess
store = Store(pathlib.Path(sys.argv[1]))
store.evenings.keep(store.evenings.upcoming())
(club := ClubProcess(store)).start()
while not club.changes:
    time.sleep(0.02)
print("playing", flush=True)
time.sleep(600)
"""


def test_a_window_that_is_killed_leaves_no_process_behind(tmp_path):
    command, root = [sys.executable, "-c", KILLED, tmp_path], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as parent:
        assert parent.stdout.readline() == "playing\n"
        parent.kill()
        # Its children share the pipe, which closes only when the last of them has ended.
        assert parent.communicate(timeout=PATIENCE)[0] == ""
