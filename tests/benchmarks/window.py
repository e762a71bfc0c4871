"""Measures how smooth the window is: `python -m tests.benchmarks.window [--size 3840x2160]`.

It opens the real window on the current display and plays in it. Memory is read from /proc, so that
part needs Linux.
"""

import argparse
import gc
import math
import os
import re
import tempfile
import time
from pathlib import Path

from crapette.ui.app import routes
from tests.ui.opening import open_menu

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS
from crapette.play.game import Game
from crapette.play.setup import Player, Setup
from crapette.storage.store import Store
from crapette.ui.app import App
from crapette.ui.widgets import timing
from tests.benchmarks.times import spread

HOME = RULE_SETS["home"]
PEOPLE = (Player(), Player())


def frame(app):
    """One frame at the real pace, and the milliseconds of work in it."""
    started = time.perf_counter()
    app.step(timing.FRAME)
    work = time.perf_counter() - started
    time.sleep(max(0, timing.FRAME - work))
    return 1000 * work


def sit_in_mid_hand(app, players, seed="benchmark", actions=120):
    game = Game(Setup(rules=HOME, players=players), seed)
    while len(game.hand.log) < actions and not game.hand.result:
        game.push(choose(game.hand.view(), Level.EASY))
    app.go(routes.Table(game))
    for _ in range(30):
        frame(app)
    return app.scene


def post(kind, **details):
    pygame.event.post(pygame.Event(kind, **details))


def dragging(app):
    table = sit_in_mid_hand(app, PEOPLE)
    board, window = table.board, app.pen.window
    move = next(play for play in table.source.game.hand.legal if hasattr(play, "source"))
    home = board.card_area(move.source)
    post(pygame.MOUSEBUTTONDOWN, pos=home.center, button=1)
    times, late = [], 0
    for tick in range(1200):
        x = round(window.centerx + 0.42 * window.w * math.sin(tick / 23))
        y = round(window.centery + 0.36 * window.h * math.cos(tick / 37))
        post(pygame.MOUSEMOTION, pos=(x, y), buttons=(1, 0, 0))
        times.append(frame(app))
        late += board.sprites[board.held[0]].at != home.move_to(center=(x, y)).topleft
    table.drag.cancel()
    print(f"dragging: {spread(times)}; {late} of {len(times)} frames behind the pointer")


def thinking(app):
    """Two Masters at the fastest pace, so that one is nearly always thinking."""
    app.change_settings(speed="fastest")
    think, pending = app.thinker.think, []
    app.thinker.think = lambda problem: pending.append(think(problem)) or pending[-1]
    busy, every = [], []
    for seed in range(4):
        table = sit_in_mid_hand(app, (Player(level=Level.MASTER),) * 2, str(seed), actions=60)
        for _ in range(600):
            if app.scene is not table:
                break
            unfinished = not pending[-1].done()
            every.append(frame(app))
            if unfinished or not pending[-1].done():
                busy.append(every[-1])
    app.thinker.think = think
    app.change_settings(speed="normal")
    print(f"computer's turn: {spread(every)} over {len(every)} frames")
    print(f"  of which it was thinking: {spread(busy)} over {len(busy)} frames")


def resizing(app):
    app.go_home()
    print(f"resizing the menu: {worst_of_a_resize(app)}")
    sit_in_mid_hand(app, PEOPLE)
    print(f"resizing the table: {worst_of_a_resize(app)}")


def worst_of_a_resize(app):
    width, height = app.window.size
    for _ in range(30):
        frame(app)
    times, used = [], []
    for part in (0.98, 0.95, 0.9, 0.8, 0.7, 0.6, None, 0.7, 0.8, 0.9, None, 0.6, None, 1, None):
        if part:
            app.window.size = (round(width * part), round(height * part))
        for _ in range(2 if part else 60):
            began = time.thread_time()
            times.append(frame(app))
            used.append(1000 * (time.thread_time() - began))
    return f"worst frame {max(times):.0f} ms by the clock, {max(used):.0f} ms of processor time"


def core_share(app, seconds=10):
    for _ in range(240):
        frame(app)
    pygame.time.set_timer(pygame.QUIT, 1000 * seconds, loops=1)
    used, started = time.process_time(), time.perf_counter()
    app.run()
    app.running = True
    return f"{100 * (time.process_time() - used) / (time.perf_counter() - started):.2f}% of a core"


def idling(app):
    sit_in_mid_hand(app, PEOPLE)
    print(f"idle: {core_share(app)}")
    sit_in_mid_hand(app, (Player(level=Level.HARD),) * 2)
    # A bare X server has no window manager to minimise with, so send what it would.
    post(pygame.WINDOWMINIMIZED)
    print(f"minimised on the computer's turn: {core_share(app)}")
    post(pygame.WINDOWRESTORED)


def resident_megabytes():
    return int(re.search(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def memory(app, hands=100):
    """Whole hands at the table, saved as usual, drawing a frame every few actions."""
    sizes = {}
    for number in range(1, hands + 1):
        rules = list(RULE_SETS.values())[number % 2]
        app.go(
            routes.Table(Game(Setup(rules=rules, players=PEOPLE, strict=True), f"memory {number}"))
        )
        table = app.scene
        while not table.source.game.hand.result:
            table.request(choose(table.source.game.hand.view(), Level.EASY))
            if len(table.source.game.hand.log) % 16 == 0:
                app.step(0.2)
        for _ in range(12):
            app.step(0.2)
        sizes[number] = resident_megabytes()
    steps = ", ".join(f"{sizes[n]:.0f} MB after {n}" for n in (10, hands // 2, hands))
    print(f"memory: {steps} hands; at most {max(sizes.values()):.0f} MB")


PARTS = {part.__name__: part for part in (dragging, thinking, idling, resizing, memory)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        store = Store(Path(home))
        app = App(store, tuple(map(int, chosen.size.split("x"))))
        open_menu(app)
        gc.freeze()  # As the launch does.
        print(f"{app.pen.window.w}x{app.pen.window.h} on {pygame.display.get_driver()}")
        for name in chosen.only:
            PARTS[name](app)
        app.shut_down()
        store.close()


if __name__ == "__main__":
    main()
