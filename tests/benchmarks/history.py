"""Times the screens that read the history: `python -m tests.benchmarks.history`.

It opens the real window on the current display, over a database of 10,000 hands, and times from a
click on the menu to the drawn frame. Each round is a new start.
"""

import argparse
import gc
import os
import random
import statistics
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tests.ui.opening import open_menu

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from crapette.ai import Level, choose
from crapette.engine import ASSIST, RULE_SETS
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.seeds import Origin
from crapette.play.setup import Player, Setup
from crapette.storage.games import put_hand
from crapette.storage.hands import StoredHand, setup_text
from crapette.storage.store import Store
from crapette.ui.app import App, routes
from crapette.ui.widgets import timing

DAYS = 1000
REVIEW = next(Path(__file__).parents[1].glob("*/fixtures/review-1.json"))
SCREENS = (("History",), ("Statistics", "Opponents", "Matches", "Coach"), ("Daily challenge",))


def whole_hands(count):
    for number in range(count):
        setup = Setup(rules=RULE_SETS[("modern", "home")[number % 2]])
        game = Game(setup, f"history {number}", origin=Origin.FRESH)
        if number == 0:
            game.push(ASSIST)
        while not game.hand.result:
            game.push(choose(game.hand.view(), Level.EASY))
        yield setup, StoredHand.of(game)


def fill(home, hands):
    """Copies of 12 whole hands, spread over 1,000 days, three levels and 50 named opponents.

    Every other one ends a match, and each has a review.
    """
    with closing(Store(home)) as store:
        store.people.rename(store.profile, "Ann")
    played, chance = list(whole_hands(12)), random.Random(0)
    opponents = [Player(level=level) for level in Level] * 50
    opponents += [Player(f"Guest {number}") for number in range(50)]
    kept = REVIEW.read_text()
    now, span = time.time_ns() // 1000, DAYS * 86_400 * 10**6
    with closing(Store(home)) as store, store.database.transaction():
        for number in range(hands):
            setup, record = chance.choice(played)
            setup = replace(setup, players=(Player("Ann"), chance.choice(opponents)))
            record = record._replace(
                game_id=f"{number:032}",
                commitment=f"{number:064}",
                saved_at=now - span * number // hands,
                sequence=now - span * number // hands,
                setup=setup_text(setup),
            )
            if number % (hands // DAYS) == 0:
                day = daily.today() - daily.DAY * (1 + number // (hands // DAYS))
                record = record._replace(game_id=daily.seed_for(day), origin=Origin.DAILY.value)
            elif number % 2:
                setup = replace(setup, hands=2)
                record = record._replace(setup=setup_text(setup), number=2, earlier=record.result)
            for seat, player in enumerate(setup.players):
                row = {"game_id": record.game_id, "seat": seat, "name": player.name}
                person = None if seat else store.profile.id
                store.database.put("seats", row | {"level": player.level, "person": person})
            put_hand(store.database, record)
            review = {"game_id": record.game_id, "number": record.number, "review": kept}
            store.database.put("reviews", review)


def click(app, label):
    """Milliseconds by the clock, and those of them that the window's thread had a processor."""
    at = next(widget for widget in app.scene.widgets if widget.label == label).area.center
    began, used = time.perf_counter(), time.thread_time()
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=at, button=1))
    app.step(timing.FRAME)
    took = 1000 * (time.perf_counter() - began), 1000 * (time.thread_time() - used)
    assert len(app.scenes) == 2
    assert label in [words for words, _fitted in app.pen.written]
    return took


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--rounds", type=int, default=50)
    chosen = parser.parse_args()
    times = {label: [] for path in SCREENS for label in path}
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder), 10_000)
        for _ in range(chosen.rounds):
            with closing(Store(Path(folder))) as store:
                store.change_settings(language="en")
                app = App(store, tuple(map(int, chosen.size.split("x"))))
                open_menu(app)
                # As at a real launch, the collector is spared all that came before the menu.
                gc.unfreeze()
                gc.collect()
                gc.freeze()
                for path in SCREENS:
                    if path[0] == "Statistics":
                        app.go(routes.Place.MORE)
                    for label in path:
                        app.step(timing.FRAME)
                        app.pointer.end_double_click()
                        times[label].append(click(app, label))
                    app.close()
                stored = store.history.count()
                app.shut_down()
    print(f"{stored} hands, {chosen.size} on {pygame.display.get_driver()}")
    for label, taken in times.items():
        clock, work = zip(*taken, strict=True)
        print(
            f"{label}: median {statistics.median(clock):.0f} ms, worst {max(clock):.0f} ms,"
            f" {sum(ms > 100 for ms in clock)} of {len(clock)} over 100 ms;"
            f" most processor time {max(work):.0f} ms"
        )


if __name__ == "__main__":
    main()
