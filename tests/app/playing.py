"""Plays with the real mouse and keys, and reads what came of it from the saved files."""

import json
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from crapette.ai import Level, choose
from crapette.engine import END, TURN
from crapette.online.hosting import DATABASE
from crapette.online.server.guests import Guest
from crapette.online.server.table import ServerTable
from crapette.play.aids import CLASSIC
from crapette.storage.store import Store
from tests.app.looks import light_share, top_card, wait_for_table
from tests.app.program import window_of
from tests.app.screen import wait_for

SHORT_HAND = "short 40"
"""Under the modern rules against Easy, this deal soon ends with somebody going out."""
_AGAIN_AFTER = 3


def from_a_copy(home, name, read):
    """So that looking can neither repair nor disturb anything."""
    with tempfile.TemporaryDirectory() as copy:
        for path in (home / name, home / f"{name}-wal"):
            with suppress(FileNotFoundError):
                shutil.copy(path, copy)
        return read(Path(copy))


def stored(home, ask):
    def read(copy):
        with closing(Store(copy)) as store:
            return ask(store)

    return from_a_copy(home, "crapette.db", read)


def served_table(home, name):
    """The latest in a server's database, with the real cards."""

    def read(copy):
        with closing(sqlite3.connect(copy / name)) as database:
            for code, state in database.execute("SELECT * FROM tables ORDER BY rowid DESC"):
                actions = "SELECT action FROM actions WHERE code = ? ORDER BY number"
                log = [action for (action,) in database.execute(actions, [code])]
                return ServerTable.restore(code, json.loads(state), log, Guest)
        return None

    return from_a_copy(home, name, read)


def hosted_hand(home):
    def referee():
        table = served_table(home, DATABASE)
        return table and table.referee

    return wait_for("the deal", referee).hand


def saved_hand(home):
    games = stored(
        home, lambda store: [store.games.load(game.id) for game in store.games.unfinished()]
    )
    assert len(games) <= 1
    return games[0].hand if games and games[0] else None


def saved_log(home):
    hand = saved_hand(home)
    return hand and list(hand.log)


def finished_hand(home):
    (hand,) = wait_for("the history", lambda: stored(home, lambda store: store.history.latest(9)))
    assert not list(home.rglob("*.log")), "it wrote a crash log"
    return hand


def focused_window(process, screen):
    window_of(process, screen)
    # SDL may replace the window before it first draws.
    wait_for("a first frame", lambda: light_share(screen, screen.picture().get_rect()) > 0.01)
    window = window_of(process, screen)
    screen.xdotool("mousemove", 0, 0, "windowfocus", "--sync", window)
    return window


def dealt(screen, window, home):
    """The saved hand, once its cards lie on the table."""
    hand = wait_for("the saved hand", lambda: saved_hand(home))
    wait_for_table(screen, window, hand.position)
    return hand


def press(screen, window, *keys):
    """After a click on the top bar: Wine gives keys to one window, even across two screens."""
    area = screen.area(window)
    screen.xdotool("mousemove", area.centerx, area.top + 4, "click", 1, "key", *keys)


def make(screen, window, position, play, left_seat=0):
    if play in (TURN, END):
        press(screen, window, "space" if play is TURN else "e")
        return
    if play.target.place < 0:
        fits = position.foundation_for(position.top(play.source))
        play = play._replace(target=play.target._replace(place=fits))
    screen.drag(*(top_card(screen, window, position, pile, left_seat).center for pile in play))


def attempt(screen, window, position, play, made, left_seat=0):
    """Wait a while for `made`: a window that is still busy with the last play lets one pass."""
    make(screen, window, position, play, left_seat)
    again = time.monotonic() + _AGAIN_AFTER
    wait_for(play, lambda: made() or time.monotonic() > again)


def drag(screen, window, home, move):
    hand = dealt(screen, window, home)
    make(screen, window, hand.position, move)
    wait_for(f"{move} to be saved", lambda: saved_log(home) == [*hand.log, move])
    wait_for_table(screen, window, hand.position.after(move))


def play_first_seat(screen, window, home, stop_after=None):
    """Makes Medium's plays to the hand's end, or until it has so many actions.

    Returns those plays by their place in the log.
    """
    seen, ours = [], {}

    def over():
        return stored(home, lambda store: store.history.latest(1))

    def moved_on():
        """Plays if it is our turn, and says whether the hand has gone past `seen`."""
        hand = saved_hand(home)
        if hand is None or hand.result:
            return over()
        if hand.log != seen:
            seen[:] = hand.log
            return True
        # A dead turn ends by itself, and a play of ours would race it.
        if hand.position.mover == 0 and not CLASSIC.play(hand.position):
            play = ours[len(seen)] = choose(hand.view(), Level.MEDIUM)
            attempt(screen, window, hand.position, play, lambda: saved_log(home) != seen)
        return False

    # If the computer is to move, it first waits for a click.
    press(screen, window, "shift")
    while not (over() or (stop_after and len(seen) >= stop_after)):
        wait_for("the next play", moved_on, nap=0.1)
    return ours
