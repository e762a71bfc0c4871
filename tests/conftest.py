"""No test, nor any Python process that it starts, reaches beyond loopback or deals by chance."""

import hashlib
import importlib
import itertools
import os
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

# The same examples in every run, however long a busy machine takes over them.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

_GUARD = Path(__file__).with_name("guard")
_FOLDER = tempfile.TemporaryDirectory(prefix="crapette-guard-")
_LOG = Path(_FOLDER.name) / "strays.txt"
_LOG.touch()
_ALL_QUICK = ("tests/engine/",)
_NOT_QUICK = (
    "tests/app/",
    "tests/ai/test_any_position.py",
    "tests/coach/test_reasons.py",
    "tests/records/test_round_trip.py",
    "tests/ui/test_codes.py",
    "tests/ui/test_keyboard.py",
    "tests/ui/test_online.py",
)
"""Their first tests take many seconds."""

os.environ |= {
    "CRAPETTE_GUARD_LOG": str(_LOG),
    "PYTHONPATH": os.pathsep.join(filter(None, [str(_GUARD), os.environ.get("PYTHONPATH")])),
    # Never the developer's own games or language.
    "CRAPETTE_HOME": str(Path(_FOLDER.name) / "home"),
    "LANGUAGE": "en",
    # Whatever the shell has. A test that needs a mailbox starts its own.
    "CRAPETTE_HOST": "127.0.0.1",
    "CRAPETTE_MAILBOX": "ws://127.0.0.1:1/v1",
    "CRAPETTE_RELAY": "tcp:127.0.0.1:1",
}
importlib.import_module("tests.guard.sitecustomize")


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: the subset that runs in about a minute")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The quick subset is every test of the rules, and the first test of each other file."""
    seen = set()
    for item in items:
        first = item.path not in seen
        seen.add(item.path)
        if item.nodeid.startswith(_ALL_QUICK) or (first and not item.nodeid.startswith(_NOT_QUICK)):
            item.add_marker("quick")


def _fail_on_strays():
    if strays := _LOG.read_text(encoding="utf-8"):
        _LOG.write_text("")
        pytest.fail(f"something reached beyond loopback, and was stopped:\n{strays}")


@pytest.fixture(autouse=True)
def loopback_guard():
    yield
    _fail_on_strays()


@pytest.fixture(autouse=True, scope="session")
def loopback_guard_at_the_end():
    yield
    _fail_on_strays()


@pytest.fixture(autouse=True)
def repeatable_deals(request, monkeypatch):
    """An online deal is the server's secret, which guard/same_secrets.py fixes, and the guests'."""
    if "real_chance" in request.fixturenames:
        return

    def key(_size):
        return hashlib.sha256(f"{request.node.nodeid} {next(keys)}".encode()).hexdigest()

    numbers, keys = itertools.count(), itertools.count()
    zeros = SimpleNamespace(token_hex=lambda size: "00" * size)
    monkeypatch.setattr("crapette.play.game.fresh_seed", lambda: f"deal {next(numbers)}")
    monkeypatch.setattr("crapette.storage.people.secrets", SimpleNamespace(token_hex=key))
    monkeypatch.setattr("crapette.online.client.guest_key.secrets", zeros)


@pytest.fixture
def real_chance():
    """For a test of the secrets themselves."""
