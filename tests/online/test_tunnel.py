"""Tunnels through the real mailbox and relay, on loopback."""

import json
import multiprocessing
import os
import secrets
import socket
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from websockets.sync.client import connect

from crapette.engine import RULE_SETS
from crapette.online.client.updates import Reconnecting
from crapette.online.codes import new_code
from crapette.online.errors import Code
from crapette.online.hosting import Host
from crapette.online.links import Address, read_address
from crapette.online.tunnel import Greeting, Pairing, Tunnel, TunnelPlan, Way, retries
from tests.online.relay import Relay
from tests.online.rig import PATIENCE, ROOT, Player, Wire, finish, until
from tests.online.wormholes import Wormholes, certified

NO_MAILBOX = "ws://127.0.0.1:1/v1"
"""A port that is never handed out, where a free one could go to another test's server."""


@pytest.fixture(scope="module")
def wormholes():
    with Wormholes("--motd=Closed on\nSunday") as wormholes:
        yield wormholes


@pytest.fixture
def dig(wormholes):
    tunnels = []

    def dig(servers=wormholes.servers, **plan):
        tunnels.append(Tunnel(TunnelPlan(servers, **plan)))
        return tunnels[-1]

    yield dig
    for wait in (0, PATIENCE):
        for tunnel in tunnels:
            tunnel.stop(wait)


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path, bind="127.0.0.1", ports=[0])
    until(lambda: host.address)
    yield host
    host.stop(PATIENCE)


@pytest.fixture
def command(wormholes, tmp_path):
    started = []

    def command(*words, **variables):
        env = os.environ | wormholes.variables | {"CRAPETTE_HOME": str(tmp_path)} | variables
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        line = [sys.executable, "-m", "crapette", *words]
        started.append(subprocess.Popen(line, cwd=ROOT, env=env, **pipes))
        return started[-1]

    yield command
    for process in started:
        process.kill()
        process.communicate(timeout=PATIENCE)


def code_of(tunnel):
    until(lambda: tunnel.code or tunnel.error)
    assert not tunnel.error
    return tunnel.code


def error_of(tunnel):
    until(lambda: tunnel.error)
    return tunnel.error.code


def opened(*tunnels):
    until(lambda: all(one.open for one in tunnels) or any(one.error for one in tunnels))
    assert [one.error for one in tunnels] == [None] * len(tunnels)


def with_another_secret(code):
    return f"{code[:8]}{new_code()[8:]}0"


def admitted(host, guest, table="", **options):
    """As a tunnel would bring a guest in."""
    stream = socket.create_connection(("127.0.0.1", host.tunnel_port))
    stream.sendall(f"{guest} {table}\n".encode())
    return Wire(host, guest, sock=stream, **options)


def test_the_two_commands_carry_a_game_and_say_when_the_host_has_gone(command, wire):
    serving = command("serve", "--invite", "--port=0")
    ann = wire(SimpleNamespace(address=read_address(serving.stdout.readline())), "Ann")
    label, code = serving.stdout.readline().split()
    assert label == "code:"
    visiting = command("tunnel", *code.split("-"))
    bob = wire(SimpleNamespace(address=read_address(visiting.stdout.readline())), "Bob")
    assert bob.ask("join") == "no_such_table"
    assert ann.ask("create") == bob.ask("join") == "ok"
    ann.contribute(), bob.contribute(), ann.sync()
    assert bob.act("resign 2") == "ok" and ann.next("over")["result"]["winner"] == 1
    # Its pipes close only when the tunnel's own process has ended too.
    serving.kill()
    assert "says: Closed on Sunday" in serving.communicate(timeout=PATIENCE)[1]
    assert visiting.communicate(timeout=PATIENCE)[1].endswith("tunnel: the host has gone\n")
    assert visiting.returncode == 1


def test_the_commands_say_plainly_what_is_wrong(command):
    away = {"CRAPETTE_MAILBOX": NO_MAILBOX}
    cases = {
        command("tunnel", "7-purple-sausages"): "no code found",
        command("tunnel", "273-487-905"): "they must update",
        command("tunnel", new_code()): "nobody answers to that code",
        command("tunnel", new_code(), **away): "cannot reach the mailbox",
        command("serve", "--invite", "--port=0", **away): "cannot reach the mailbox",
        command("tunnel", new_code(), CRAPETTE_RELAY="what?"): "write the relay like",
    }
    for process, why in cases.items():
        errors = process.communicate(timeout=PATIENCE)[1]
        assert why in errors and "Traceback" not in errors and process.returncode == 1


def test_a_code_outlives_a_wrong_try_and_works_once(dig, host):
    inviting = dig(way=Way(host.tunnel_port), greeting=Greeting("Ann", 3, "ab"))
    code = code_of(inviting)
    assert error_of(dig(code=with_another_secret(code))) is Code.WRONG_CODE
    visiting = dig(code=code, greeting=Greeting("Bob", 5))
    opened(inviting, visiting)
    assert (inviting.other, visiting.other) == (Greeting("Bob", 5), Greeting("Ann", 3, "ab"))
    assert inviting.pairing == visiting.pairing and not inviting.code
    assert error_of(dig(code=code)) is Code.NO_SUCH_CODE
    assert not {"twisted", "wormhole"} & {*sys.modules}


def test_three_wrong_tries_spoil_a_code(dig):
    inviting = dig(way=Way(1))
    code = code_of(inviting)
    for _ in range(3):
        assert not inviting.error
        assert error_of(dig(code=with_another_secret(code))) is Code.WRONG_CODE
    assert error_of(inviting) is Code.CODE_SPOILT


def _invite_briefly(plan, parent):
    from crapette.online.tunnel import connector, process

    connector.CODE_SECONDS = 0.5
    process.run(plan, parent)


def _invite_and_name_an_address(plan, parent):
    from wormhole._dilation.manager import Manager

    from crapette.online.tunnel import process

    named = {"type": "direct-tcp-v1", "hostname": "127.0.0.1", "port": plan.way.port}
    send = Manager.send_hints
    Manager.send_hints = lambda self, _: send(self, [named, {"type": "relay-v1", "hints": [named]}])
    process.run(plan, parent)


def test_a_code_expires(dig, monkeypatch):
    monkeypatch.setattr("crapette.online.tunnel.tunnel._work", _invite_briefly)
    assert error_of(dig(way=Way(1))) is Code.CODE_EXPIRED


def test_no_address_that_the_other_end_names_is_tried(dig, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as named:
        with monkeypatch.context() as patch:
            patch.setattr("crapette.online.tunnel.tunnel._work", _invite_and_name_an_address)
            inviting = dig(way=Way(named.getsockname()[1]))
        opened(inviting, dig(code=code_of(inviting)))
        named.setblocking(False)
        with pytest.raises(BlockingIOError):
            named.accept()


def test_a_mailbox_that_refuses_is_quoted(dig):
    with Wormholes("--signal-error=Please use another") as refusing:
        tunnel = dig(refusing.servers, way=Way(1))
        assert (error_of(tunnel), str(tunnel.error)) == (Code.MAILBOX_REFUSES, "Please use another")


def test_a_guest_reaches_one_table_as_one_guest(host, wire):
    ann, cy = wire(host, "Ann"), wire(host, "Cy")
    assert ann.ask("create", players=3) == cy.ask("create") == "ok"
    ours, other = ann.last("table")["table"], cy.last("table")["table"]
    bob = admitted(host, "bob", ours, token=ann.token)
    assert bob.welcome["table"] is None, "the host's token does not make a guest the host"
    assert bob.ask("create") == bob.ask("seek", kind="quick") == "not_allowed"
    assert bob.ask("join", table=other) == "no_such_table"
    assert bob.ask("join") == "ok" and bob.last("table")["table"] == ours
    assert bob.ask("computer", level="easy", seat=3) == "not_allowed"
    second = admitted(host, "bob", ours, hello=False)
    assert second.ask("hello", protocol=1, token=secrets.token_hex(16), name="Di") == "not_allowed"
    # An invitation that names no table is for the first that its guest joins.
    di = admitted(host, "di")
    assert di.ask("join", table=other) == di.ask("leave", table=other) == "ok"
    assert di.ask("join", table=ours) == "no_such_table"
    assert ann.ask("computer", level="easy", seat=3) == "ok"


def test_a_guest_who_uses_up_their_connections_takes_nobody_elses(host, wire):
    crowd = [admitted(host, "bob", hello=False) for _ in range(33)]
    assert crowd[-1].next("error")["code"] == "address_limit"
    assert admitted(host, "cy").welcome and wire(host).welcome


def test_a_hand_survives_restarts_of_everything(dig, host, wormholes, player, tmp_path):
    def play_on():
        goal = len(ann.game.steps) + 6
        until(lambda: len(bob.game.steps) >= goal, ann, bob, playing=True)

    def restart(*services):
        losses = len(bob.got(Reconnecting))
        for service in services:
            service.restart()
        until(lambda: len(bob.got(Reconnecting)) > losses, ann, bob)
        play_on()

    def visit(**plan):
        tunnel = dig(**plan)
        opened(tunnel)
        return tunnel, Player(tmp_path / "Bob", tunnel.address, "Bob", tunnel.pairing.guest)

    ann = player(host, "Ann")
    ann.create(RULE_SETS["home"], target=0)
    until(lambda: ann.table, ann)
    way = Way(host.tunnel_port, ann.table.code)
    inviting = dig(way=way)
    visiting, bob = visit(code=code_of(inviting))
    try:
        bob.join("")
        until(lambda: ann.game and bob.game, ann, bob)
        game = bob.game.known.id
        play_on()
        restart(wormholes.relay)
        restart(wormholes.mailbox, wormholes.relay)
        inviting.stop(PATIENCE)
        dig(way=way, pairing=inviting.pairing)
        play_on()
        bob.close(5)
        visiting.stop(PATIENCE)
        visiting, bob = visit(pairing=visiting.pairing)
        bob.connect()
        until(lambda: bob.game, ann, bob)
        play_on()
        bob.leave()
        (finished,) = finish(ann, playing=False)
        assert bob.game.known.id == game and finished.verdict.flaw is None
        assert bob.game.steps[:30] == ann.game.steps[:30]
    finally:
        bob.close(5)


def test_friends_meet_past_a_claim_that_never_spoke(dig, wormholes):
    pairing = Pairing(secrets.token_hex(32))
    with connect(wormholes.servers.mailbox, proxy=None) as mailbox:
        mailbox.send(
            json.dumps({"type": "bind", "appid": "crapette-card-game/5e7c1b9a", "side": "gone"})
        )
        mailbox.send(json.dumps({"type": "claim", "nameplate": pairing.code(0).split("-")[0]}))
        while json.loads(mailbox.recv(PATIENCE))["type"] != "claimed":
            pass
    opened(dig(pairing=pairing), dig(way=Way(1), pairing=pairing))


def test_friends_meet_past_what_a_crash_left_at_the_mailbox(dig):
    pairing, others = Pairing(secrets.token_hex(32)), multiprocessing.active_children()
    crashing = dig(way=Way(1), pairing=pairing)
    until(lambda: crashing.news)
    # A code of its own shows that the mailbox has had time for all that came before.
    (process,) = {*multiprocessing.active_children()} - {*others}
    code_of(dig(way=Way(1)))
    process.kill()
    assert error_of(crashing) is Code.TUNNEL_STOPPED
    opened(dig(pairing=pairing), dig(way=Way(1), pairing=pairing))


def test_a_code_outlives_a_restart_of_the_mailbox(dig, wormholes):
    inviting = dig(way=Way(1))
    code = code_of(inviting)
    wormholes.mailbox.kill()
    until(lambda: inviting.trouble)
    assert inviting.trouble.code is Code.NO_MAILBOX
    wormholes.mailbox.restart()
    until(lambda: not inviting.trouble)
    opened(inviting, dig(code=code))


def _invite_with_one_nameplate_first(plan, parent):
    from crapette.online.tunnel import connector, process

    connector.new_code = iter([f"555-555-{new_code()[8:]}", new_code()]).__next__
    process.run(plan, parent)


def test_two_hosts_who_draw_the_same_nameplate_both_get_their_guest(dig, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("crapette.online.tunnel.tunnel._work", _invite_with_one_nameplate_first)
        first = dig(way=Way(1))
        taken = code_of(first)
        second = dig(way=Way(1))
    assert taken.startswith("555-555-") and not code_of(second).startswith("555-555-")
    opened(second, dig(code=second.code))
    # The first host is away for a moment after the other's claim.
    while not first.open:
        guest = dig(code=taken)
        until(lambda guest=guest: guest.open or guest.error)
        until(lambda guest=guest: first.open or first.error or guest.error)
        assert not first.error


@pytest.fixture
def in_front(wormholes):
    """Makes a relay that leads to the mailbox, and counts its connections."""
    mailbox = SimpleNamespace(address=Address("127.0.0.1", wormholes.mailbox.port))
    return lambda tls=None: closing(Relay(mailbox, tls))


@pytest.mark.skipif(sys.platform != "linux", reason="needs SSL_CERT_FILE to trust a certificate")
@pytest.mark.parametrize(
    ("made_for", "trusted", "works"),
    [("localhost", True, True), ("localhost", False, False), ("other.invalid", True, False)],
)
def test_a_mailbox_with_tls(
    dig, wormholes, in_front, tmp_path, monkeypatch, made_for, trusted, works
):
    tls, certificate = certified(made_for, tmp_path)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with in_front(tls) as front:
        servers = wormholes.servers._replace(mailbox=f"wss://localhost:{front.address.port}/v1")
        inviting = dig(servers, way=Way(1))
        if works:
            code = code_of(inviting)
            # This takes some seconds, through which the host's one connection must last.
            assert error_of(dig(code=new_code())) is Code.NO_SUCH_CODE
            opened(inviting, dig(servers, code=code))
            assert front.connections == 2
        else:
            assert error_of(inviting) is Code.UNTRUSTED_MAILBOX and not front.connections


def test_an_outage_gets_ever_rarer_tries_for_an_hour():
    pauses = list(iter(retries.Pauses().next, None))
    assert pauses[0] <= 0.5 and min(pauses[10:]) >= 210
    assert len(pauses) <= 27 and 3600 <= sum(pauses) <= 3900


def test_waiting_for_a_friend_is_cheap_and_ends():
    stays = list(retries.stays())
    assert min(stays[7:]) >= 210 and 12 <= sum(stays) / 3600 <= 12.1


def _give_up_soon(plan, parent):
    from crapette.online.tunnel import process

    retries._HOUR = 0.05
    process.run(plan, parent)


def _without_internet(plan, parent):
    def no_such_name(*_arguments):
        raise socket.gaierror

    socket.getaddrinfo = no_such_name
    _give_up_soon(plan, parent)


def test_a_tunnel_gives_up_and_says_whose_fault_it_was(dig, wormholes, monkeypatch):
    def friend(work, servers=wormholes.servers):
        monkeypatch.setattr("crapette.online.tunnel.tunnel._work", work)
        return dig(servers, pairing=Pairing(secrets.token_hex(32)))

    down = wormholes.servers._replace(mailbox=NO_MAILBOX)
    tunnels = friend(_give_up_soon), friend(_give_up_soon, down), friend(_without_internet)
    assert [*map(error_of, tunnels)] == [Code.FRIEND_NEVER_CAME, Code.NO_MAILBOX, Code.NO_INTERNET]


def test_the_guard_covers_the_tunnels_process(dig, wormholes, monkeypatch, tmp_path):
    monkeypatch.setenv("CRAPETTE_GUARD_PORT", str(wormholes.mailbox.port))
    monkeypatch.setenv("CRAPETTE_GUARD_LOG", str(log := tmp_path / "strays.txt"))
    assert error_of(dig(way=Way(1))) is Code.NO_MAILBOX
    assert log.read_text() == f"socket.connect 127.0.0.1 {wormholes.mailbox.port}\n"
