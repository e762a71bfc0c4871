"""What every download must do before it is released. These run on Windows and macOS too."""

import json
import sys
import time
from types import SimpleNamespace

from crapette import __version__
from crapette.online.links import read_address
from tests.app.playing import saved_hand
from tests.app.screen import wait_for
from tests.online.rig import Wire
from tests.online.wormholes import Wormholes

MOST_ACTIONS, DEALING_SECONDS = 2000, 5


def test_it_is_this_version(program, home):
    with program.piped(home, "--version") as process:
        assert process.stdout.read().split() == ["crapette", __version__]


def test_the_window_opens_and_deals(program, home, request):
    on_screen = {}
    if sys.platform == "linux":
        on_screen["DISPLAY"] = request.getfixturevalue("screen").display

    def crash_logs():
        return [log.read_text(encoding="utf-8") for log in home.rglob("*.log")]

    def settled():
        return saved_hand(home) or crash_logs() or process.poll() is not None

    with program.piped(home, "--vs", "hard", "--seed", "a", **on_screen) as process:
        wait_for("the deal", settled, nap=0.5)
        # The hand is saved before the table is first drawn.
        time.sleep(DEALING_SECONDS)
        assert (process.poll(), crash_logs()) == (None, [])
    assert saved_hand(home).seed == "a"


def test_the_engine_plays_a_whole_hand(program, home):
    def ask(op, **fields):
        print(json.dumps({"op": op, **fields}), file=engine.stdin, flush=True)
        reply = json.loads(engine.stdout.readline())
        assert reply["ok"], reply
        return reply

    with program.piped(home, "engine") as engine:
        state = ask("deal", rules="modern", seed="short 40")
        for _action in range(MOST_ACTIONS):
            if state["result"]:
                break
            state = ask("act", action=ask("choose", level="medium", seed=1)["action"])
    assert state["phase"] == "over"


def test_a_guest_reaches_its_server_by_a_code(program, home):
    """Twisted and its compiled helpers are imported only by the tunnel's own process."""
    with (
        Wormholes() as wormholes,
        program.piped(home, "serve", "--invite", "--port=0", **wormholes.variables) as host,
    ):
        code = next(line.split()[1] for line in host.stdout if line.startswith("code: "))
        with program.piped(home, "tunnel", code, **wormholes.variables) as tunnel:
            guest = Wire(SimpleNamespace(address=read_address(next(tunnel.stdout))))
            with guest.socket:
                assert guest.ask("create") == "not_allowed"
