"""The regulars play their hands of club evenings in a process of its own, at a low priority.

A thread would share the interpreter with the window and with the computer at the table.
"""

import json
import threading
from contextlib import closing
from typing import Any

from crapette.play.setup import Player
from crapette.storage.crash import write_crash_log
from crapette.storage.evenings import OwedHand
from crapette.storage.store import Store

_LOOK_UP_EVERY = 0.1


class ClubProcess:
    """A thread gives the process one hand at a time and stores each, until none is owed."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.changes = 0
        """How often a hand was stored or play broke off, so that a screen can follow."""
        self.failed = False
        """Whether play has broken off. `start` tries again."""
        self._urgent = ""
        self._lock = threading.Lock()
        self._working = self._closing = False
        self._thread: threading.Thread | None = None

    def start(self, urgent: str = "") -> None:
        """Have every owed hand played, first those of the evening with the code `urgent`."""
        with self._lock:
            self._urgent = urgent or self._urgent
            if not self._working and self._store.evenings.next_owed():
                self._working, self.failed = True, False
                self._thread = threading.Thread(target=self._run, name="club", daemon=True)
                self._thread.start()

    def close(self) -> None:
        """Stop at once. The hand that is under way is played again at the next start."""
        self._closing = True
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        try:
            self._run_process()
        except (OSError, EOFError, RuntimeError) as error:
            write_crash_log(self._store.home, error)
            with self._lock:
                self._working, self.failed = False, True
            self.changes += 1

    def _run_process(self) -> None:
        # These are imported here, because the menu would wait for them.
        import multiprocessing

        from crapette.play.club.self_play import play_on_request

        # Spawning is the one method that works on every system and in the frozen app.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=play_on_request, args=(theirs,), daemon=True)
        with closing(ours):
            with closing(theirs):
                process.start()
            try:
                while hand := self._next_hand():
                    self._have_played(hand, ours)
            finally:
                process.kill()
                process.join()

    def _next_hand(self) -> OwedHand | None:
        with self._lock:
            hand = None if self._closing else self._store.evenings.next_owed(self._urgent)
            self._working = hand is not None
            return hand

    def _have_played(self, hand: OwedHand, pipe: Any) -> None:
        setup = hand.evening.setup_for(Player(level=hand.level))
        request = {"setup": setup.to_json(), "seed": hand.evening.seed(hand.deal)}
        pipe.send_bytes(json.dumps(request).encode())
        while not pipe.poll(_LOOK_UP_EVERY):
            if self._closing:
                return
        answer = json.loads(pipe.recv_bytes())
        if "error" in answer:
            raise RuntimeError(answer["error"])
        self._store.evenings.keep_hand(hand, answer["score"], answer["log"])
        self.changes += 1
