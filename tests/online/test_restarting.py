"""A restarted server is the server that was not restarted: every request, in every stage."""

import asyncio
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Ending, Touch
from crapette.online.client.updates import Declined, Refused
from crapette.online.errors import OnlineError
from crapette.online.features import FEATURES
from crapette.online.messages import Forfeit, TableKind, decode, encode
from crapette.online.server import open_tables
from crapette.online.server.database import opened
from crapette.online.server.guests import key_of
from crapette.online.server.limits import Limits
from crapette.online.server.requests import RequestHandler
from tests.online.rig import REAL_GAME, a_skip, finish, private_table, sit, until

RELEASED = Path(__file__).parents[1] / "released" / "482c204" / "server.sqlite"
TOKENS = {"Ada": "a" * 32, "Bo": "b" * 32, "Cy": "c" * 32}


class Peer:
    address = "here"
    admission = None

    def __init__(self):
        self.heard = {}

    def tell(self, message):
        self.heard[message["type"]] = decode(encode(message | {"clock": None, "proof_clock": None}))

    def hang_up(self, error):
        pass


class ThinkingForEver:
    async def run(self, table, job):
        await asyncio.Event().wait()


class Club:
    """The server without its sockets. A step is a name and a request, such as `Bo join`."""

    def __init__(self, database):
        self.tables = open_tables.OpenTables(database, ThinkingForEver(), Limits())
        self.handler = RequestHandler(database, self.tables, Limits())
        self.guests = {}
        self.reconnect()

    def reconnect(self):
        """What everybody is told on connecting. Twice, so that all see the others there."""
        for name, token in [*TOKENS.items()] * 2:
            hello = {"type": "hello", "protocol": 1, "token": token, "name": name}
            hello["features"] = list(FEATURES)
            self.guests[name] = self.handler.greet(Peer(), hello)
        return {name: dict(guest.peer.heard) for name, guest in self.guests.items()}

    def take(self, step):
        name, request = step.split(" ", 1)
        guest = self.guests[name]
        table = self.tables.by_code.get(guest.table or self.guests["Ada"].table)
        if request == "is skipped against":
            return self._skip_against(table, table.place_of(guest))
        if request == "runs out of time":
            if table and table.deadline:
                table.deadline = 0
            return self.handler.tick()
        try:
            return self.handler.handle(guest, self._requests(guest, table)[request])
        except OnlineError as error:
            return error.code

    def _skip_against(self, table, caller):
        hand = table.referee.hand
        while hand.position.mover == caller or not (skip := a_skip(hand)):
            play = choose(hand.view(), Level.EASY)
            self.tables.act(table, hand.position.mover, play, len(hand.log))
        self.tables.act(table, hand.position.mover, skip, len(hand.log))

    def _requests(self, guest, table):
        referee, code = table and table.referee, table.code if table else ""
        seat = table.place_of(guest) + 1 if guest.table else 1
        deal = {"deal": referee.commitment if referee else ""}
        act = {"type": "act", "seen": len(referee.steps) if referee else 0, **deal}
        pledge = guest.peer.heard.get("table", {}).get("pledge") or ""
        play = referee.hand.legal[-1] if referee and referee.hand.legal else "end"
        return {
            "create": {"type": "create", "rules": "home", "target": 150, "turn_seconds": 90},
            "create for three": {"type": "create", "rules": {"name": "Ours"}, "players": 3},
            "invite": {"type": "create", "rules": "home", "turn_seconds": 0} | REAL_GAME,
            "say": {"type": "say", "text": "Grüß dich", "nonce": 1},
            "timeout": act | {"action": "timeout"},
            "join": {"type": "join", "table": code},
            "quick": {"type": "seek", "kind": "quick"},
            "ranked": {"type": "seek", "kind": "ranked"},
            "cancel": {"type": "cancel"},
            "computer": {"type": "computer", "level": "easy"},
            "contribute": {"type": "contribute", "pledge": pledge, "contribution": guest.key},
            "play": act | {"action": str(play)},
            **{word: act | {"action": f"{word} {seat}"} for word in ("touch", "agree", "resign")},
            "undo": act | {"action": "undo"},
            "ready": {"type": "ready", **deal},
            "leave": {"type": "leave", "table": code},
            "leaderboard": {"type": "leaderboard"},
        }


@asynccontextmanager
async def club(path):
    with opened(path) as database:
        running = Club(database)
        yield running
        running.tables.stop()
        database.finish()
        await database.run()


DEAL = ["Ada contribute", "Bo contribute"]
PLAYING = ["Ada create", "Bo join", *DEAL, "Ada play", "Bo play"]
NEXT_HAND = ["Ada resign", "Ada ready", "Bo ready"]
THREE = ["Ada create for three", "Bo join", "Cy join", *DEAL, "Cy contribute"]
SKIPPED = ["Ada invite", "Bo join", *DEAL, "Ada is skipped against"]
RANKED = ["Ada ranked", "Bo ranked", *DEAL]
STAGES = {
    "nobody seated": (None, []),
    "searching": (None, ["Ada quick"]),
    "waiting": ("waiting", ["Ada create for three", "Bo join"]),
    "dealing": ("dealing", ["Ada create", "Bo join"]),
    "one has contributed": ("dealing", ["Ada create", "Bo join", "Ada contribute"]),
    "playing": ("playing", [*PLAYING, "Ada touch", "Bo touch", "Bo agree"]),
    "playing a computer": ("playing", ["Ada create", "Ada computer", "Ada contribute"]),
    "dealing without a clock": ("dealing", ["Ada invite", "Bo join", "Bo say"]),
    "after a skip": ("playing", SKIPPED),
    "proving": ("playing", [*SKIPPED, "Ada touch"]),
    "a turn to lose": ("playing", [*SKIPPED, "Ada touch", "Ada timeout"]),
    "three playing": ("playing", THREE),
    "ranked": ("playing", RANKED),
    "between hands": ("ended", [*PLAYING, "Ada resign", "Ada ready"]),
    "dealing the second hand": ("dealing", [*PLAYING, *NEXT_HAND, "Bo contribute"]),
    "match over": ("ended", [*PLAYING, *NEXT_HAND, *DEAL, "Ada resign", "Bo ready"]),
    "rated": ("ended", [*RANKED, "Bo resign"]),
    "one has left": ("ended", [*THREE, "Cy leave"]),
}
REQUESTS = [
    *["create", "join", "quick", "ranked", "cancel", "computer", "contribute", "play", "touch"],
    *["agree", "resign", "undo", "ready", "leave", "leaderboard", "runs out of time"],
    *["timeout", "say"],
]
# Their answers depend on what no message shows, such as who has called Touch.
AFTERWARDS = ["Ada touch", "Bo touch", "Ada undo", "Ada ready", "Bo create", "Ada create"]


@pytest.mark.parametrize("stage", STAGES)
def test_a_restart_after_any_request_changes_nothing(tmp_path, stage):
    async def check(step):
        path, (called, steps) = tmp_path / f"{step}.sqlite", STAGES[stage]
        with opened(path) as database:
            first = Club(database)
            for earlier in steps:
                first.take(earlier)
            assert first.guests["Ada"].peer.heard.get("table", {}).get("stage") == called
            first.take(step)
            database.finish()
            await database.run()
            told = first.reconnect()
            answers = list(map(first.take, AFTERWARDS))
            first.tables.stop()
        async with club(path) as restarted:
            assert restarted.reconnect() == told, step
            assert list(map(restarted.take, AFTERWARDS)) == answers, step

    for request in REQUESTS:
        for name in ("Ada", "Bo"):
            asyncio.run(check(f"{name} {request}"))


def test_a_match_has_a_limit_of_hands(tmp_path, monkeypatch):
    async def answers():
        async with club(tmp_path / "server.sqlite") as running:
            draw = ["Ada agree", "Bo agree", "Ada ready", "Bo ready"]
            return list(map(running.take, ["Ada create", "Bo join", *DEAL, *draw, *DEAL, *draw]))

    monkeypatch.setattr(open_tables, "MAX_HANDS", 2)
    assert asyncio.run(answers()) == [None] * 12 + ["not_allowed"] * 2


def test_the_winner_gets_the_hand_that_the_other_left_before_a_restart(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    sit(ada, bo, rules=RULE_SETS["home"])
    ada.close(5)
    bo.leave()
    until(lambda: not bo.table, bo)
    server.kill()
    server.start()
    ada = player(server, "Ada")
    ada.connect()
    (end,) = finish(ada, playing=False)
    result = end.verdict.game.hand.result
    assert (end.verdict.flaw, end.forfeit) == (None, Forfeit.LEFT)
    assert (result.ending, result.winner) == (Ending.RESIGNED, 0)
    ada.seek(TableKind.QUICK)
    until(lambda: ada.queue or ada.got(Refused), ada)
    assert ada.got(Refused) == []


def test_a_computer_answers_an_offer_that_was_made_before_a_restart(server, player):
    ada = player(server, "Ada")
    ada.create(RULE_SETS["modern"])
    ada.add_computer(Level.EASY)
    until(lambda: ada.game and ada.game.my_move, ada)
    server.kill()
    server.rows(
        "INSERT INTO actions VALUES (?, ?, 'agree 1')", ada.table.code, len(ada.game.steps) + 1
    )
    server.start()
    until(lambda: ada.got(Declined), ada)
    assert ada.got(Declined) == [Declined(1)]


def test_touch_is_once_a_turn_across_a_restart(server, wire):
    wires = [wire(server), wire(server)]
    private_table(*wires)
    seat = 2 - wires[0].last("hand")["opening"]["to_move"]
    assert wires[seat].act(Touch(seat)) == "ok"
    server.kill()
    server.start()
    caller = wire(server, token=wires[seat].token)
    caller.sync()
    assert caller.act(Touch(seat), seen=1) == "not_allowed"


def test_a_guest_is_freed_from_a_table_whose_seed_format_1_lost(server, wire):
    server.stop()
    shutil.copy(RELEASED, server.database)
    token = "7" * 32
    assert server.rows("SELECT count(*) FROM tables WHERE instr(state, ?)", key_of(token)) == [(1,)]
    server.start()
    di = wire(server, "Di", token)
    assert (di.welcome["table"], di.ask("seek", kind="quick")) == (None, "ok")
    assert server.rows("SELECT count(*) FROM tables") == [(4,)]
