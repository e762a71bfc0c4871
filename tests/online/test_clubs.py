"""The manual's proxy samples in real Caddy and nginx, all on loopback, and the service file."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import textwrap
from types import SimpleNamespace

import pytest

from crapette.engine import RULE_SETS, Resign
from crapette.online.client.updates import Connected
from crapette.online.links import Address
from tests.online.rig import PATIENCE, ROOT, finish, sit, until

MANUAL = (ROOT / "docs" / "online.md").read_text(encoding="utf-8")
SERVICE = ROOT / "docs" / "crapette.service"
PROGRAM = "/opt/crapette/bin/crapette"

# Only what keeps a proxy to this machine and this folder is added to its sample.
CADDY = """{{
    admin off
    auto_https off
    ocsp_stapling off
    default_bind 127.0.0.1
}}
{sample}
"""
NGINX = """daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {sample}
    }}
}}
"""


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not found or sys.platform != "linux":
        pytest.skip(f"needs {name}, on Linux")
    return found


def sample(proxy, server):
    block = re.search(rf"^With {proxy}\b.*:\n\n((?: {{4}}.*\n)+)", MANUAL, re.MULTILINE)[1]
    assert block.count("127.0.0.1:8765") == 1
    return textwrap.dedent(block).replace("8765", str(server.address.port))


def caddy(folder, port, server):
    site = f"https://127.0.0.1:{port} {{\n    tls certificate.pem key.pem"
    here, changed = re.subn(r"play\.example\.org \{", site, sample("Caddy", server))
    assert changed == 1, "it must not ask for a public certificate"
    (folder / "Caddyfile").write_text(CADDY.format(sample=here))
    return [program("caddy"), "run", "--config", "Caddyfile"]


def nginx(folder, port, server):
    (folder / "nginx.conf").write_text(NGINX.format(port=port, sample=sample("nginx", server)))
    return [program("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"]


@pytest.fixture(params=[caddy, nginx])
def club(request, serve, tmp_path, monkeypatch):
    program(request.param.__name__)
    making = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    making += ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    making += ["-keyout", "key.pem", "-out", "certificate.pem"]
    subprocess.run(making, cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate.pem"))
    server = serve("--behind-proxy", tables_per_address=1)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))
    command = request.param(tmp_path, port, server)
    proxy = subprocess.Popen(command, cwd=tmp_path, env=homes | {"PATH": os.defpath})

    def listening():
        assert proxy.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        until(listening)
        yield SimpleNamespace(server=server, address=Address("127.0.0.1", port, True))
    finally:
        proxy.kill()
        proxy.wait(PATIENCE)


def test_a_hand_goes_through_the_proxy_and_outlasts_a_restart_behind_it(club, player):
    ada, bo = both = player(club, "Ada"), player(club, "Bo")
    sit(ada, bo, rules=RULE_SETS["modern"])
    until(lambda: len(bo.game.steps) > 4, *both, playing=True)
    club.server.stop()
    club.server.start()
    until(lambda: all(len(one.got(Connected)) == 2 for one in both), *both)
    until(lambda: len(bo.game.steps) > 9, *both, playing=True)
    ada.act(Resign(0))
    assert [end.verdict.flaw for end in finish(*both, playing=False)] == [None, None]


def test_the_limits_go_by_the_players_own_address(club, wire):
    # A Wire reads and writes on two threads, and can hang for ever on the tickets of TLS 1.3.
    tls = ssl.create_default_context()
    tls.maximum_version = ssl.TLSVersion.TLSv1_2

    def create(origin, **headers):
        guest = wire(club, ssl=tls, source_address=(origin, 0), additional_headers=headers)
        return guest.ask("create")

    claimed = {"X-Forwarded-For": "127.0.0.9"}
    answers = [create("127.0.0.2"), create("127.0.0.3"), create("127.0.0.2", **claimed)]
    assert answers == ["ok", "ok", "address_limit"]


def test_the_service_runs_the_manuals_command_and_systemd_has_no_complaint(tmp_path):
    unit = SERVICE.read_text()
    arguments = re.search(rf"^ExecStart={PROGRAM} (.*)", unit, re.MULTILINE)[1]
    assert f"    crapette {arguments}\n" in MANUAL
    # It checks that the program exists.
    (copy := tmp_path / SERVICE.name).write_text(unit.replace(PROGRAM, sys.executable))
    checking = [program("systemd-analyze"), "verify", copy]
    checked = subprocess.run(checking, capture_output=True, text=True, timeout=PATIENCE)
    assert checked.returncode == 0 and SERVICE.name not in checked.stderr, checked.stderr
