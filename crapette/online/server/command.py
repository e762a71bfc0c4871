"""`crapette serve`."""

import contextlib
import logging
import signal
import sys
import threading
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict
from pathlib import Path

from crapette.engine.errors import excerpt
from crapette.online.errors import OnlineError
from crapette.online.links import DEFAULT_PORT, EVERY_NETWORK, LOOPBACK, Address
from crapette.online.networks import local_addresses
from crapette.online.server.limits import Limits
from crapette.online.server.main import run
from crapette.online.tunnel import Way
from crapette.online.tunnel.command import ProgressPrinter
from crapette.storage.home import home_directory

DATABASE = "server.sqlite"
_HIGHEST_LIMIT = 10**8


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default=LOOPBACK, help=f"default: {LOOPBACK}; {EVERY_NETWORK} lets others in")
    add("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s; 0 for any")
    add("--database", type=Path, metavar="FILE", help=f"default: {DATABASE} beside the settings")
    add("--invite", action="store_true", help="print a code that admits one guest from anywhere")
    add("--behind-proxy", action="store_true", help="take addresses from X-Forwarded-For")
    defaults = ", ".join(f"{name}={value:g}" for name, value in asdict(Limits()).items())
    add(
        "--limit",
        type=_limit,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=f"change one of: {defaults}",
    )


def serve(chosen: Namespace) -> int:
    def listening(port: int) -> None:
        hosts = local_addresses() if chosen.host == EVERY_NETWORK else []
        for host in hosts or [chosen.host]:
            print(f"Crapette is serving at {Address(host, port)}", flush=True)

    def invite(port: int) -> None:
        invitations.append(ProgressPrinter("serve", Way(port)))

    def should_stop() -> bool:
        for invitation in invitations:
            invitation.follow()
        return stop.is_set()

    invitations: list[ProgressPrinter] = []
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    path, limits = chosen.database or home_directory() / DATABASE, Limits(**dict(chosen.limit))
    try:
        run(
            path,
            chosen.host,
            [chosen.port],
            limits,
            listening,
            should_stop,
            chosen.behind_proxy,
            for_tunnels=invite if chosen.invite else None,
        )
    except OnlineError as error:
        print(f"crapette serve: {error}", file=sys.stderr)
        return 1
    finally:
        for invitation in invitations:
            invitation.close()
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) >= 2**16:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _limit(setting: str) -> tuple[str, float]:
    """The name and value in a text such as `tables=200`."""
    name, _, text = setting.partition("=")
    name, defaults = name.strip().lower().replace("-", "_"), asdict(Limits())
    if name not in defaults:
        raise ArgumentTypeError(f"no limit {excerpt(name)}: choose from {', '.join(defaults)}")
    kind = type(defaults[name])
    with contextlib.suppress(ValueError):
        if 0 < kind(text) <= _HIGHEST_LIMIT:
            return name, kind(text)
    wanted = f"{'a whole number' if kind is int else 'a number'} above 0 and up to {_HIGHEST_LIMIT}"
    raise ArgumentTypeError(f"{name} must be {wanted}, not {excerpt(text)}")
