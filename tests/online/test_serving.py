"""The command, the database as a stored format, and Host a Game."""

import contextlib
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from crapette.ai import Level
from crapette.engine import RULE_SETS
from crapette.online.client.updates import Acted
from crapette.online.errors import Code
from crapette.online.hosting import Host
from crapette.online.links import read_link
from crapette.online.networks import likeliest_first
from tests.online.rig import PATIENCE, ROOT, serve_command, sit, until

SAMPLE = Path(__file__).parent / "fixtures" / "server-1.sqlite"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def refusal(*arguments):
    done = subprocess.run(
        serve_command(*arguments), cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode and "Traceback" not in done.stderr
    return done.stderr


def children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for file in lists for child in file.read_text().split()]


def running(pid):
    try:
        return ") Z" not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def test_the_server_imports_no_pygame():
    check = (
        "import sys, crapette.cli, crapette.online.server.command; print('pygame' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT).strip() == b"False"


def test_the_window_starts_without_the_protocol():
    modules = "crapette.cli, crapette.ui.launch, crapette.online.links"
    check = f"import sys, {modules}; print(*sys.modules)"
    loaded = set(
        subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True).split()
    )
    assert loaded & {"crapette.cli", "crapette.online.messages", "websockets"} == {"crapette.cli"}


def test_bad_arguments_and_a_port_or_database_in_use_are_named(server, tmp_path):
    assert "0 to 65535" in refusal("--port", 70000)
    assert "choose from connections" in refusal("--limit", "chairs=3")
    assert "whole number" in refusal("--limit", "tables=1.5")
    assert "cannot listen" in refusal("--port", server.address.port, "--database", tmp_path / "db")
    assert "another server" in refusal("--port", 0, "--database", server.database)
    assert (server.address.host, server.stop()) == ("127.0.0.1", 0)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("PRAGMA user_version = 999", "later Crapette"),
        ("PRAGMA application_id = 0", "not a Crapette server's"),
        (None, "not a database"),
    ],
)
def test_a_file_that_is_not_ours_is_left_alone(tmp_path, change, why):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    if change:
        with closing(sqlite3.connect(path)) as database:
            database.execute(change)
    else:
        path.write_text("a letter " * 100)
    before = path.read_bytes()
    assert why in refusal("--port", 0, "--database", path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("sample", ["server-1.sqlite", "server-2.sqlite"])
def test_the_sample_of_each_format_resumes_and_old_guests_are_forgotten(server, wire, sample):
    server.stop()
    shutil.copy(SAMPLE.with_name(sample), server.database)
    server.rows("UPDATE guests SET seen = strftime('%s')")
    for name, hands, days in [("idle", 0, 31), ("rated", 1, 31), ("gone", 1, 731)]:
        row = "INSERT INTO guests VALUES (?, ?, 1000, ?, 0, strftime('%s') - ? * 86400)"
        server.rows(row, name, name, hands, days)
    server.start()
    ada = wire(server, "Ada", "a" * 32)
    assert (ada.welcome["rating"], ada.welcome["hands"]) == (1184, 1)
    hand = ada.next("hand")
    assert (len(hand["log"]), [result["points"] for result in hand["earlier"]]) == (10, [91])
    assert ada.act("resign 1", 10) == "ok"
    assert server.rows("SELECT name FROM guests ORDER BY 1") == [("Ada",), ("Bo",), ("rated",)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE actions SET action = 'fly' WHERE number = 3",
        "UPDATE tables SET state = substr(state, 2)",
        "UPDATE tables SET state = json_set(state, '$.earlier', 7)",
        "UPDATE tables SET state = json_set(state, '$.earlier', 'x')",
        "UPDATE tables SET state = json_set(state, '$.earlier[0]', NULL)",
        "UPDATE tables SET state = json_set(state, '$.earlier[0].winner', 3)",
        "UPDATE tables SET state = json_set(state, '$.clock', 'soon')",
    ],
)
def test_a_damaged_table_is_kept_and_does_not_stop_the_server(server, wire, damage):
    server.stop()
    shutil.copy(SAMPLE, server.database)
    server.rows(damage)
    server.start()
    assert wire(server, "Ada", "a" * 32).welcome["table"] is None
    assert "damaged table" in server.errors
    assert server.rows("SELECT count(*) FROM tables") == [(1,)]
    (server.home / "errors.txt").write_text("")


@on_linux
def test_a_killed_worker_is_replaced_and_a_killed_server_leaves_none_behind(server, player):
    ada = player(server, "Ada")
    ada.create(RULE_SETS["home"])
    ada.add_computer(Level.EASY)

    def computer_plays():
        return sum(update.step.seat for update in ada.got(Acted))

    def workers():
        found = set()
        # A thread or a process may end while it is being looked at.
        with contextlib.suppress(OSError):
            for pid in children(server.process.pid):
                if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes():
                    found.add(pid)
        return found

    def worker_other_than(old):
        found = set()
        until(lambda: found.update(workers() - {old}) or found, ada, playing=True)
        (only,) = found
        return only

    until(computer_plays, ada, playing=True)
    first = worker_other_than(None)
    os.kill(first, 9)
    # Plays that the first worker chose may go on arriving, so they show nothing of a second.
    second = worker_other_than(first)
    # Only the second can end the turn for which it was started.
    until(lambda: ada.game.my_move, ada)
    wanted = computer_plays() + 5
    until(lambda: computer_plays() >= wanted, ada, playing=True)
    assert running(second) and not running(first)
    server.kill()
    until(lambda: not running(second))


def test_a_hosted_game_is_played_stopped_and_resumed(tmp_path, player):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        host = Host(tmp_path, bind="127.0.0.1", ports=[taken.getsockname()[1], 0])
        until(lambda: host.address or host.error)
    address = host.address
    ada, bo = player(address, "Ada"), player(address, "Bo")
    sit(ada, bo, rules=RULE_SETS["home"])
    assert read_link(str(host.link(ada.table.code))) == ada.link
    assert str(host.link("x", "192.168.1.20")) == f"ws://192.168.1.20:{address.port}/#x"
    until(lambda: len(bo.game.steps) >= 3, ada, bo, playing=True)
    host.stop(PATIENCE)
    assert (host.stopped, host.error, host.address) == (True, None, None)
    host = Host(tmp_path, bind="127.0.0.1", ports=[address.port])
    until(lambda: len(bo.game.steps) >= 6, ada, bo, playing=True)
    host.stop(PATIENCE)


def test_a_host_that_cannot_listen_says_so(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        host = Host(tmp_path, bind="127.0.0.1", ports=[taken.getsockname()[1]])
        until(lambda: host.stopped)
    assert host.error.code is Code.CANNOT_LISTEN


@on_linux
@pytest.mark.parametrize("killed", [False, True])
def test_a_hosted_server_ends_with_its_window(tmp_path, killed):
    window = """if True:
        import pathlib, sys, time
        from crapette.online.hosting import Host
        host = Host(pathlib.Path(sys.argv[1]), bind="127.0.0.1", ports=[0])
        while not host.address and not host.error:
            time.sleep(0.01)
        print(host.error, flush=True)
        sys.stdin.read()
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", window, tmp_path], cwd=ROOT, **pipes) as process:
        assert process.stdout.readline() == b"None\n"
        started = children(process.pid)
        process.kill() if killed else process.stdin.close()
        process.wait(PATIENCE)
    assert started
    until(lambda: not any(map(running, started)))


def test_the_home_networks_address_comes_first():
    adapters = [
        ("lo", "127.0.0.1"),
        ("eth1", "169.254.3.4"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "10.0.0.5"),
        ("wlan0", "192.168.1.20"),
    ]
    order = ["192.168.1.20", "10.0.0.5", "192.168.56.1", "172.17.0.1", "169.254.3.4"]
    assert likeliest_first(adapters) == order
