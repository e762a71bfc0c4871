import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from crapette.play.game import Game
from crapette.storage.store import Store
from tests.storage import victim
from tests.storage.games import essence, troubles

KILLS = int(os.environ.get("CRAPETTE_KILLS", "6"))
PAUSES = [float(os.environ["CRAPETTE_PAUSE"])] if "CRAPETTE_PAUSE" in os.environ else [0, 0.002]


def spawn(home, game_id, pause):
    command = [sys.executable, "-m", "tests.storage.victim", str(home), game_id, str(pause)]
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2], bufsize=0
    )
    assert process.stdout.read(1) == b">"
    return process


def kill(process):
    """How many steps it had taken, and how many of them it knew to be on the disk."""
    assert process.poll() is None, "it should have been still playing"
    process.kill()
    said = process.communicate()[0]
    return said.count(b"."), said.count(b"!")


def lost_steps(store, game_id, taken):
    offered = [saved.id for saved in store.games.unfinished()]
    finished = [hand.hand_number for hand in store.history.latest(10**6) if hand.game_id == game_id]
    if game_id not in offered and not finished:
        return taken
    game = store.games.load(game_id)
    expected = Game(victim.SETUP, game_id, game_id=game_id)
    for _ in range(victim.steps_in(game) - 1):
        victim.step(expected)
    assert essence(game) == essence(expected)
    assert (game_id in offered) != game.over
    assert finished[::-1] == list(range(1, len(game.match.results) + 1))
    return max(0, taken - victim.steps_in(game))


def test_a_kill_loses_nothing_that_had_been_synced(tmp_path):
    chooser = random.Random()
    losses, steps = Counter(), 0
    for number in range(KILLS):
        # A new folder now and then, and some early kills, to hit the first start as well.
        home, game_id = tmp_path / str(number // 5), f"game-{number}"
        process = spawn(home, game_id, pause=chooser.choice(PAUSES))
        time.sleep(chooser.uniform(0, chooser.choice([0.03, 0.3, 0.3])))
        taken, synced = kill(process)
        store = Store(home)
        lost = lost_steps(store, game_id, taken)
        assert lost <= taken - synced
        assert troubles(store) == []
        store.close()
        losses[lost] += 1
        steps += taken
    print(f"\n{KILLS} kills in {steps} steps: by steps lost, {sorted(losses.items())}")
