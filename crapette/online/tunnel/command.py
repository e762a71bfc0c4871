"""`crapette tunnel`, and the invitation of `crapette serve --invite`."""

import signal
import sys
import threading
from contextlib import closing

from crapette.online.child import STOP_SECONDS
from crapette.online.codes import read_code
from crapette.online.errors import Code, OnlineError
from crapette.online.tunnel.plan import TunnelPlan, Way
from crapette.online.tunnel.servers import Servers
from crapette.online.tunnel.tunnel import Tunnel
from crapette.storage.home import home_directory
from crapette.storage.store import Store

_PUBLIC = (
    "this uses the magic-wormhole project's public mailbox or relay. They see both internet"
    " addresses, and when and how much is sent, but cannot read it. CRAPETTE_MAILBOX and"
    " CRAPETTE_RELAY name others."
)


class ProgressPrinter:
    """Runs a command's tunnel, and prints its code and each of its troubles once."""

    def __init__(self, command: str, way: Way | None = None, code: str = "") -> None:
        self._command, servers = command, Servers.chosen(_remembered)
        if servers.public:
            self._warn(_PUBLIC)
        self.tunnel = Tunnel(TunnelPlan(servers, way=way, code=code))
        self._code = self._news = self._trouble = ""

    def follow(self) -> None:
        """Raises if the tunnel has failed before it was of any use."""
        tunnel = self.tunnel
        if tunnel.news != self._news:
            self._news = tunnel.news
            self._warn(f"the mailbox {tunnel.plan.servers.mailbox} says: {self._news}")
        if (code := tunnel.code) and not self._code:
            self._code = code
            print(f"code: {code}", flush=True)
        if (error := tunnel.error) and error.code is Code.MAILBOX_REFUSES:
            error = OnlineError(error.code, f"the mailbox refuses, and says: {error}")
        if error and not self._code:
            raise error
        trouble = str(error or "") or (f"{why}: trying again" if (why := tunnel.trouble) else "")
        if trouble and trouble != self._trouble:
            self._warn(trouble)
        self._trouble = trouble or ("" if tunnel.open else self._trouble)

    def close(self) -> None:
        self.tunnel.stop(2 * STOP_SECONDS)

    def _warn(self, text: str) -> None:
        print(f"crapette {self._command}: {text}", file=sys.stderr, flush=True)


def visit(text: str) -> int:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    try:
        with closing(ProgressPrinter("tunnel", code=read_code(text))) as reporter:
            _follow(reporter, stop)
    except OnlineError as error:
        print(f"crapette tunnel: {error}", file=sys.stderr)
        return 1
    return 0


def _follow(reporter: ProgressPrinter, stop: threading.Event) -> None:
    tunnel, told = reporter.tunnel, False
    while not stop.wait(0.05):
        if tunnel.address and not told:
            print(f"The host's server is at {str(tunnel.address).rstrip('/')}", flush=True)
            told = True
        if (trouble := tunnel.trouble) and not tunnel.address:
            raise trouble
        # Only a window keeps the pairing, and so can come back.
        if tunnel.goodbyes and tunnel.other and not tunnel.other.computer:
            raise OnlineError(Code.FRIEND_GONE, "the host has gone")
        reporter.follow()


def _remembered(what: str) -> str:
    with closing(Store(home_directory())) as store:
        return store.online.get(what)
