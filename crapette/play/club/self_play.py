"""A hand between computers, played as the table would play it, and the process that does so."""

import json
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing import parent_process
from typing import Any

from crapette.engine import Hand, Touch
from crapette.play import computer_touch
from crapette.play.computer_plays import next_plays
from crapette.play.daily import margin
from crapette.play.game import Game
from crapette.play.setup import Setup

_NICENESS = 10
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def play_out(setup: Setup, seed: str) -> Hand:
    """Each computer sees only its view, and slips and calls Touch as it does against a person."""
    game = Game(setup, seed)
    hand = game.hand
    while not hand.result:
        if (caller := computer_touch.catcher(hand, setup)) is not None:
            game.push(Touch(caller))
            continue
        level = game.level(game.actor)
        assert level, "every seat has a computer"
        for play in next_plays(hand.view(), level, computer_touch.oversight(hand, setup)):
            game.push(play)
    return hand


def play_on_request(pipe: Any) -> None:
    """Run as a process: answer each set-up and seed with the hand's score and log, as JSON."""
    # Ctrl-C in a terminal is for the window, which then stops this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _lower_priority()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(json.dumps(_answer(json.loads(pipe.recv_bytes()))).encode())


def _answer(request: dict[str, Any]) -> dict[str, object]:
    try:
        hand = play_out(Setup.from_json(request["setup"]), request["seed"])
    except Exception:
        # Otherwise the Windows app would show the traceback in a box of its own.
        return {"error": traceback.format_exc()}
    assert hand.result
    return {"score": margin(hand.result), "log": "".join(f"{action}\n" for action in hand.log)}


def _end_with_parent() -> None:
    """A window that is killed cannot stop this process, which may be in the middle of a hand."""
    if parent := parent_process():
        parent.join()
        os._exit(0)


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)
