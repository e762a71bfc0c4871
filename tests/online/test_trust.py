"""Certificates, tokens, and servers that are not what they should be."""

import json
import shutil
import ssl
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from crapette.online.client.guest_key import GuestKey
from crapette.online.client.updates import Disconnected
from crapette.online.errors import Code
from crapette.online.links import Address
from tests.online.relay import Relay, SocksProxy
from tests.online.rig import impostor, until

SAMPLE = Path(__file__).parent / "fixtures" / "guest-key-1.txt"
SERVER = Address("example.org", 443, True)
TOKEN = "0dba1928f181f8032187cf5cbdff5ecb2e2e09244aa1e1abfe3e4309ea0804f7"


def outcome(client):
    client.connect()
    until(lambda: client.me or client.got(Disconnected), client)
    return client.got(Disconnected)[0].error.code if client.got(Disconnected) else None


@pytest.fixture
def behind_tls(server, tmp_path, monkeypatch):
    """Gives the server a relay with a certificate."""
    if not shutil.which("openssl") or sys.platform != "linux":
        pytest.skip("needs openssl to make a certificate, and SSL_CERT_FILE to trust it")

    def behind_tls(made_for="IP:127.0.0.1", trusted=True):
        certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
        command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]
        command += ["-addext", f"subjectAltName={made_for}", "-keyout", key, "-out", certificate]
        subprocess.run(command, check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        return closing(Relay(server, tls))

    return behind_tls


@pytest.mark.parametrize(
    ("made_for", "trusted", "code"),
    [
        ("IP:127.0.0.1", True, None),
        ("IP:127.0.0.1", False, Code.CERTIFICATE),
        ("DNS:other.invalid", True, Code.CERTIFICATE),
    ],
)
def test_wss_verifies_the_certificate(behind_tls, player, made_for, trusted, code):
    with behind_tls(made_for, trusted) as relay:
        assert outcome(player(relay, "Ada")) is code


@pytest.mark.parametrize(
    ("setting", "version"),
    [("socks=http", 5), ("socks=socks", 4), ("https=socks5h", 5)],
    ids=["macOS", "Windows", "environment"],
)
def test_wss_goes_through_the_systems_socks_proxy(
    behind_tls, player, monkeypatch, setting, version
):
    with behind_tls() as relay, closing(SocksProxy(relay)) as proxy:
        kind, scheme = setting.split("=")
        proxies = {kind: f"{scheme}://127.0.0.1:{proxy.address.port}"}
        monkeypatch.setattr("urllib.request.getproxies", lambda: proxies)
        monkeypatch.setattr("urllib.request.proxy_bypass", lambda host: False)
        monkeypatch.setattr("crapette.online.client.connection.is_local", lambda host: False)
        assert outcome(player(relay, "Ada")) is None
        assert proxy.asked == [(version, relay.address.port)]


def test_each_server_sees_a_token_of_its_own_and_always_the_same(player):
    tokens = []

    def listen(socket):
        tokens.append(json.loads(socket.recv())["token"])

    with impostor(listen) as one, impostor(listen) as other:
        for address in (one, other, one):
            outcome(player(address, "Ada"))
    assert tokens[0] == tokens[2] != tokens[1]


def test_a_redirect_is_not_followed(player):
    reached = []

    def redirect(connection, _request):
        response = connection.respond(302, "")
        response.headers["Location"] = str(other)
        return response

    with impostor(reached.append) as other, impostor(None, process_request=redirect) as one:
        assert outcome(player(one, "Ada")) is Code.BAD_SERVER
    assert reached == []


@pytest.mark.parametrize(
    ("said", "code"),
    [
        ("<html>", Code.BAD_SERVER),
        ('{"type":"welcome"}', Code.BAD_SERVER),
        ('{"type":"hand","log":[3]}', Code.BAD_SERVER),
        ('{"type":"error","code":"version"}', Code.VERSION),
        ('{"type":"error","code":"on_holiday"}', Code.UNKNOWN),
    ],
)
def test_nonsense_from_a_server_becomes_a_typed_error(player, said, code):
    def answer(socket):
        socket.recv()
        socket.send(said)

    with impostor(answer) as address:
        assert outcome(player(address, "Ada")) is code


def test_the_sample_key_gives_the_same_token_for_ever():
    assert GuestKey.of(SAMPLE.read_text().split()[-1]).token(SERVER) == TOKEN


def test_a_contribution_is_ours_only_for_its_pledge(real_chance):
    key = GuestKey(b"key")
    contribution = GuestKey(b"key").contribution("pledge")
    assert key.contributed("pledge", contribution)
    assert not key.contributed("other", contribution)
    assert not GuestKey(b"another").contributed("pledge", contribution)
    assert key.contribution("pledge") != contribution
