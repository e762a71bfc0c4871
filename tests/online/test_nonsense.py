"""Whatever one side puts in a field, the other side neither crashes nor passes it on."""

import json
import re
import threading
from collections import deque

import pytest

from crapette.ai import Level
from crapette.engine import RULE_SETS, Resign
from crapette.online.client import Client
from crapette.online.client.guest_key import GuestKey, Identity
from crapette.online.client.tracker import TableTracker
from crapette.online.client.updates import Finished, Queued
from crapette.online.errors import Code, OnlineError
from crapette.online.links import Address
from crapette.online.messages import TableKind, encode, read_name, result_to_json
from crapette.online.server.guests import Guest
from crapette.online.server.table import ServerSeat, ServerTable
from tests.online.rig import impostor, private_table, sit, until

ACCENTS = "a" + "\u0301\u0316" * 100_000
ODD = [None, True, -1, 0, 7, 10**400, 1.5, "", "x", "\ud800", "\u200b", [], [[]], {}, {"\ud800": 1}]


def variants(value, odd):
    """The value with each of its parts in turn left out, or replaced by each odd one."""
    yield from odd
    if isinstance(value, dict):
        for key, part in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: changed} for changed in variants(part, odd))
    elif isinstance(value, list) and value:
        yield value[1:]
        yield from ([changed, *value[1:]] for changed in variants(value[0], odd))


@pytest.mark.parametrize(
    ("sent", "name"),
    [
        ("\u202eAda\u2066", "Ada"),
        ("Ada" + " " * 3000, "Ada"),
        ("e\u0301" * 20, "é" * 20),
        ("x" + "\u0316" * 19, "x" + "\u0316" * 19),
        ("\u3164", "\u3164"),
        ("👩\u200d👧", "👩\u200d👧"),
    ],
)
def test_a_name_that_the_release_took_is_still_taken(sent, name):
    assert read_name(sent) == name


@pytest.mark.parametrize("sent", ["\u200b", "\u202e\u202e", "\ud800", ACCENTS], ids=range(4))
def test_a_name_of_nothing_or_too_much_is_refused(sent):
    with pytest.raises(OnlineError) as raised:
        read_name(sent)
    assert raised.value.code is Code.BAD_NAME


def test_no_field_of_a_request_is_a_fault_in_the_server(server, wire):
    ada, bo = wire(server, "Ada"), wire(server, "Bo")
    private_table(ada, bo)
    deal, table = ada.last("hand")["deal"], ada.last("table")
    requests = [
        {"type": "create", "rules": {"name": "x"}, "players": 2, "target": 0, "turn_seconds": 30},
        {"type": "join", "table": table["table"], "id": 1},
        {"type": "seek", "kind": "quick"},
        {"type": "computer", "level": "easy", "seat": 2},
        {"type": "contribute", "pledge": table["pledge"], "contribution": "0" * 32},
        {"type": "act", "deal": deal, "seen": 0, "action": "assist"},
        {"type": "ready", "deal": deal},
        {"type": "leave", "table": "other"},
    ]
    texts = [json.dumps(one) for request in requests for one in variants(request, ODD)]
    for depth in range(950, 1000):
        texts.append(f'{{"type":"create","rules":{{"houses":{"[" * depth}{"]" * depth}}}}}')
    codes = set()
    for number, text in enumerate(texts):
        # Or it would be closed for so many errors.
        if number % 90 == 0:
            ada.socket.close()
            ada = wire(server, "Ada", ada.token)
        ada.socket.send(text)
        codes.add(ada.next("ok", "error").get("code"))
    expected = {None, "malformed", "seated", "no_such_table", "table_full", "stale", "not_allowed"}
    assert codes == expected
    assert bo.act("resign 2") == "ok"


def test_a_request_with_a_lone_surrogate_is_refused_and_the_next_is_served(server, player):
    ada, bo = player(server, "Ada"), player(server, "Bo")
    ada.join("\ud800")
    sit(ada, bo, rules=RULE_SETS["home"])
    assert ada.updates[1].error.code is Code.NO_SUCH_TABLE


def conversation():
    """One of each message that a server sends."""
    ada = Guest("key", "Ada")
    seats = [
        ServerSeat("Ada", guest=ada, contribution="1"),
        ServerSeat(level=Level.EASY, contribution="0"),
    ]
    rules = RULE_SETS["home"]
    table = ServerTable(
        kind=TableKind.RANKED, rules=rules, target=500, clock=9, seats=seats, secret="5"
    )
    table.deal().push(Resign(0))
    earlier = [result_to_json(table.result)]
    referee = table.deal()
    referee.push(referee.hand.legal[-1])
    dealt = [table.table_message(ada), table.hand_message() | {"earlier": earlier}]
    referee.push(Resign(0))
    said = [
        {"type": "welcome", "table": table.code} | ada.standing(),
        {"type": "queue", "kind": "quick", "computer": False},
        *dealt,
        {"type": "declined", "seat": 2},
        {"type": "action", "number": 2, "clock": 5} | referee.steps[-1].to_json(),
        table.over_message() | {"ratings": [[1200, 1184], [1200, 1216]]},
        table.table_message(ada),
        {"type": "leaderboard", "leaders": [ada.standing() | {"rank": 1}], "you": ada.standing()},
        {"type": "unseated", "why": "left"},
        {"type": "error", "code": "illegal", "text": "no", "reason": "hand_over"},
    ]
    return [json.loads(encode(message)) for message in said]


def updates_from(texts):
    """What a window would be handed, up to the error that ends the connection."""
    client = Client(Identity(GuestKey(b"key"), "Ada", Address("here")), Address("here"))
    connection = client._connection
    connection._resume = lambda tracker: None
    tracker = TableTracker(client.server, GuestKey(b"key"), client._notices.append, deque().append)
    found = []
    try:
        for text in texts:
            connection._receive(text, tracker)
            while new := client.poll():
                found += new
            if client.game:
                assert len(client.game.known.match.totals) == len(client.table.seats)
    except OnlineError as error:
        found.append(str(error))
    return found


@pytest.mark.parametrize("place", range(len(conversation())))
def test_no_field_of_a_servers_message_reaches_the_window_unchecked(place):
    said = conversation()
    texts = list(map(json.dumps, said))
    honest = updates_from(texts)
    assert (honest[-1], sum(isinstance(one, Finished) for one in honest)) == ("no", 1)
    changed = [json.dumps(one, ensure_ascii=False) for one in variants(said[place], [ACCENTS])]
    changed += map(json.dumps, variants(said[place], ODD))
    for text in [*changed, '{"type":' + "[" * 100_000]:
        for update in updates_from([*texts[:place], text, *texts[place + 1 :]]):
            shown = repr(update)
            assert len(shown) < 2000, text[:300]
            assert isinstance(update, str) or not re.search(r"\\ud800|0{100}", shown), text[:300]


def test_a_server_that_never_stops_talking_is_read_a_little_at_a_time(player):
    sent = threading.Event()

    def chatter(socket):
        socket.recv()
        socket.send(json.dumps(conversation()[0]))
        for _ in range(3000):
            socket.send('{"type":"queue","kind":"quick","computer":false}')
        sent.set()
        list(socket)

    with impostor(chatter) as address:
        ada = player(address, "Ada")
        ada.connect()
        until(lambda: sent.is_set() and len(ada._notices) > 1000)
        assert (len(ada._notices), len(ada.frame())) == (1001, 50)
        until(lambda: len(ada.got(Queued)) == 3000, ada)
        ada.close(5)
