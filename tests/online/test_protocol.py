"""The server as any other program meets it."""

import json
import re
import urllib.request

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from crapette.ai import Level, choose
from crapette.engine import TURN, UNDO, Hand, Options
from crapette.play.seeds import commitment
from tests.online.rig import private_table


def real_hand(server, rules):
    """The server's own hand, read from its database."""
    ((state,),) = server.rows("SELECT state FROM tables")
    state = json.loads(state)
    parts = [state["secret"], *(seat["contribution"] for seat in state["seats"])]
    return Hand.deal(rules, ":".join(parts), options=Options(strict=True))


@pytest.fixture
def table(server, wire):
    wires = wire(server, "Ada"), wire(server, "Bo")
    private_table(*wires, rules="home")
    return wires, real_hand(server, "home")


def play_until(wanted, wires, hand):
    while not wanted():
        action = choose(hand.view(), Level.EASY)
        assert wires[hand.position.mover].act(action, len(hand.log)) == "ok"
        hand.push(action)


@pytest.mark.parametrize("rules", ["modern", "home"])
def test_no_message_has_an_unseen_card_or_any_of_the_seed_before_the_end(server, wire, rules):
    wires = [wire(server, "Ada"), wire(server, "Bo")]
    private_table(*wires, rules=rules)
    hand, checked = real_hand(server, rules), set()
    while not hand.result:
        if len(hand.log) % 40 == 39:
            wires[0] = wire(server, "Ada", wires[0].token)
        for one in wires:
            one.sync()
            said = json.dumps(one.heard)
            cards = set(re.findall(r"\b[A2-9TJQK][CDHS][abc]\b", said))
            assert cards == set(map(str, hand.state.seen))
            assert not any(part in said for part in hand.seed.split(":"))
            checked |= cards
            one.heard[:] = [m for m in one.heard if m["type"] not in ("ok", "leaderboard")]
            one._read = len(one.heard)
        mover = wires[hand.position.mover]
        if hand.required:
            assert mover.act(TURN, len(hand.log)) == "illegal"
        action = choose(hand.view(), Level.EASY) if len(hand.log) < 130 else "resign 1"
        assert (wires[0] if action == "resign 1" else mover).act(action, len(hand.log)) == "ok"
        hand.push(action)
    wires[1].sync()
    assert len(checked) > 20
    assert wires[1].last("over")["seed"] == hand.seed
    assert wires[1].last("hand")["deal"] == commitment(hand.seed)


def test_a_skip_is_refused_without_naming_the_card(table):
    wires, hand = table
    play_until(lambda: hand.required and not hand.position.turned, wires, hand)
    mover = wires[hand.position.mover]
    mover.act(TURN, len(hand.log))
    error = mover.last("error")
    assert error["reason"] in ("foundation_first", "fill_empty_house")
    assert not re.search(r"[A2-9TJQK][CDHS]|[RWH]\d", error["text"])


def test_a_resent_action_applies_once_even_after_a_restart(table, server, wire):
    wires, hand = table
    mover, action = wires[hand.position.mover], choose(hand.view(), Level.EASY)
    assert [mover.act(action), mover.act(action)] == ["ok", "ok"]
    server.kill()
    server.start()
    again = wire(server, "Again", mover.token)
    again.sync()
    assert again.act(action) == "ok"
    assert server.rows("SELECT action FROM actions") == [(str(action),)]


def test_what_is_not_a_seats_to_do_is_refused(table, server, wire):
    wires, hand = table
    seat = hand.position.mover
    mover, other = wires[seat], wires[1 - seat]
    assert other.act("turn") == "not_your_turn"
    assert other.act(f"resign {seat + 1}") == "not_allowed"
    assert mover.act("assist") == "not_allowed"
    assert mover.act("timeout") == "illegal"
    assert mover.act("turn", seen=5) == mover.act("turn", seen=-1) == "stale"
    assert mover.ask("act", deal="other", seen=0, action="turn") == "stale"
    assert mover.ask("create") == mover.ask("seek", kind="quick") == "seated"
    assert mover.ask("ready", deal=mover.last("hand")["deal"]) == "not_allowed"
    assert wires[1].ask("computer", level="easy") == "not_allowed"
    assert wires[0].ask("computer", level="easy") == "table_full"
    # A released client at the table would not know this level.
    assert wires[0].ask("computer", level="keen") == "malformed"
    stranger = wire(server)
    assert stranger.ask("join", table=mover.last("table")["table"]) == "table_full"
    assert stranger.ask("act", deal="x", seen=0, action="turn") == "not_seated"
    assert server.rows("SELECT * FROM actions") == []
    play_until(lambda: hand.log[-1:] == [TURN], wires, hand)
    assert mover.act(UNDO, len(hand.log)) == "illegal"
    assert mover.last("error")["reason"] == "undo_past_reveal"


MALFORMED = [
    *["", "{", "[]", "null", "{}", "[" * 4000, "9" * 4000, b"\x00\xff", '{"type":[]}'],
    *map(
        json.dumps,
        [
            {"type": "hello"},
            {"type": "dance"},
            {"type": "create", "players": True},
            {"type": "create", "players": 4},
            {"type": "create", "rules": ["home"]},
            {"type": "create", "rules": {"houses": 99}},
            {"type": "create", "rules": {"name": "a\ud800"}},
            {"type": "create", "target": -1},
            {"type": "create", "turn_seconds": 29},
            {"type": "create", "strict": "no"},
            {"type": "create", "strict": False, "proof_seconds": 14},
            {"type": "create", "turn_seconds": float("nan")},
            {"type": "join", "table": {}},
            {"type": "seek", "kind": "private"},
            {"type": "seek", "kind": []},
            {"type": "computer", "level": {}},
            {"type": "act", "action": "fly", "seen": 0, "deal": ""},
            {"type": "act", "action": "turn", "seen": "0", "deal": ""},
            {"type": "leave"},
        ],
    ),
]


def test_bad_messages_get_an_error_and_harm_no_table(table, server, wire):
    vandal = wire(server)
    for text in MALFORMED:
        vandal.socket.send(text)
        error = vandal.next("error", "ok")
        assert (error.get("code"), 0 < len(error["text"]) < 200) == ("malformed", True), text
    assert vandal.ask("join", table="é" * 700) == "too_big"
    assert vandal.ask("leaderboard", id=7) == "ok"
    assert vandal.last("ok") == {"type": "ok", "id": 7}
    with pytest.raises(ConnectionClosed) as closed:
        vandal.ask("join", table="x" * 20_000)
    assert closed.value.rcvd.code == 1009
    wires, hand = table
    play_until(lambda: len(hand.log) == 3, wires, hand)


def test_a_hello_is_checked(server, wire):
    guest, hello = wire(server, hello=False), {"protocol": 1, "token": "a" * 32, "name": "Ada"}
    assert guest.ask("create") == "malformed"
    assert guest.ask("hello", **hello | {"protocol": 2}) == "version"
    assert guest.ask("hello", **hello | {"token": "short"}) == "malformed"
    for name in ("", " \t\u200b", "x" * 21):
        assert guest.ask("hello", **hello | {"name": name}) == "bad_name"
    guest.send(type="hello", **hello | {"name": " Zoe\u0308\n\u202eB\x00\ud800 "})
    assert guest.next("welcome")["name"] == "Zoë B"


def test_names_stay_text_and_tokens_are_stored_hashed(server, wire):
    name = "'); DROP TABLE x;--\""
    wires = wire(server, name), wire(server, "<b>{0}%s</b>")
    private_table(*wires)
    assert wires[1].last("table")["seats"][0]["name"] == name
    assert (name,) in server.rows("SELECT name FROM guests")
    stored = b"".join(file.read_bytes() for file in server.home.glob("*.sqlite*"))
    assert commitment(wires[0].token).encode() in stored
    assert wires[0].token.encode() not in stored


def test_too_many_messages_are_refused_and_then_the_connection_is_closed(serve, wire):
    server = serve(messages_per_second=5)
    flood, calm = wire(server), wire(server)
    with pytest.raises(ConnectionClosed):
        for _ in range(500):
            flood.ask("cancel")
    assert {m["code"] for m in flood.heard if m["type"] == "error"} == {"too_fast"}
    assert calm.ask("create") == "ok"


@pytest.mark.parametrize(
    ("limit", "code"),
    [("connections", "server_full"), ("connections_per_address", "address_limit")],
)
def test_connections_are_limited(serve, wire, limit, code):
    server = serve(**{limit: 2})
    first, _second = wire(server), wire(server)
    assert wire(server, hello=False).next("error")["code"] == code
    assert first.ask("create") == "ok"


@pytest.mark.parametrize(
    ("limit", "code"), [("tables", "server_full"), ("tables_per_address", "address_limit")]
)
def test_tables_are_limited(serve, wire, limit, code):
    server = serve(**{limit: 1})
    first, second = wire(server), wire(server)
    assert [first.ask("create"), second.ask("create")] == ["ok", code]
    first.ask("leave", table=first.last("table")["table"])
    assert second.ask("create") == "ok"


def test_only_behind_a_proxy_is_the_forwarded_address_believed(serve, wire):
    def forwarded(server, addresses):
        guest = wire(server, hello=False, additional_headers={"X-Forwarded-For": addresses})
        try:
            guest.send(type="hello", protocol=1, token=guest.token, name="Ada")
        except ConnectionClosed:
            return guest.next("error")["code"]
        return guest.next("welcome", "error").get("code")

    # Addresses kept for documentation, and only ever text in a header.
    tries = ["192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1"]
    proxied = serve("--behind-proxy", connections_per_address=1)
    assert [forwarded(proxied, one) for one in tries] == [None, None, "address_limit"]
    direct = serve(connections_per_address=1)
    assert [forwarded(direct, one) for one in tries[:2]] == [None, "address_limit"]


def test_a_browser_is_told_what_to_do_and_other_paths_are_not_found(server, wire):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(str(server.address).replace("ws", "http", 1)) as page:
        assert b"paste your link" in page.read()
    server.address = server.address._replace(path="/other")
    with pytest.raises(InvalidStatus, match="404"):
        wire(server)
