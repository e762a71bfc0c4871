"""The client's thread: keeps a connection up, and sends each request until it is answered."""

import asyncio
import contextlib
import json
import random
import ssl
import sys
import threading
import time
from collections import deque
from collections.abc import Callable

import truststore
from websockets import exceptions
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

from crapette.ai import Level
from crapette.engine import RuleSet
from crapette.online.client.guest_key import Identity
from crapette.online.client.saved import SavedTable
from crapette.online.client.tracker import TableTracker, server_error
from crapette.online.client.updates import Answered, Disconnected, Notice, Reconnecting, Refused
from crapette.online.copies import TableCopy
from crapette.online.errors import CLOSINGS, Code, OldServerError, OnlineError
from crapette.online.features import CHAT, FEATURES, MASTER, NO_CLOCK, needed
from crapette.online.links import Address, is_local
from crapette.online.messages import HOST_CLOSED, PROTOCOL, Message, call, decode, short_text

_WAIT_SECONDS = 10.0
_PERMISSION_SECONDS = 30.0 if sys.platform == "darwin" else 0.0
"""macOS fails connections to the local network while it asks the player whether to allow them."""
_FIRST_DELAY, _LONGEST_DELAY = 0.25, 8.0
_LONGEST_FOR_A_HOST = 1.0
"""Play goes on as soon as the host is back, and a host has too few guests to be swamped."""
_SLOW_DOWN = 0.75
_LAST_REQUEST_SECONDS = 1.0
_MOST_UNREAD = 1000
_PARTS_AT_ONCE, _PART_GAP = 20, 0.06
"""These keep a long copy within the server's limit on messages."""
_PASSING = (*CLOSINGS, Code.UNREACHABLE, Code.SERVER_FULL, Code.ADDRESS_LIMIT, Code.TOO_FAST)
_NONSENSE = (OnlineError, ValueError, LookupError, TypeError, RecursionError)
_OPENS_A_TABLE = ("create", "seek", "computer")
_ENDS_A_SEARCH = ("create", "join", "seek")


class Connection:
    """Requests go one at a time, so after a drop only one can be in doubt."""

    def __init__(
        self,
        identity: Identity,
        notices: deque[Notice],
        saved: SavedTable,
        on_copy: Callable[[], None],
    ) -> None:
        self.copy = saved.copy
        """The latest that has arrived, which may be ahead of the notices that have been read."""
        self._identity, self._saved, self._on_copy = identity, saved, on_copy
        self._server: Address | None = None
        self._notices, self._tell = notices, notices.append
        self._requests: deque[Message] = deque()
        self._tracker: TableTracker | None = None
        self._thread: threading.Thread | None = None
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._wake: Callable[[], object] = lambda: None
        self._closing = self._welcomed = self._in_flight = False
        self._doubt: tuple[Message, str | None] | None = None
        """The request last sent, and the table where we sat then."""
        self._id = 0
        self._delay: float | None = None
        """Before the next try. None until a server has answered: a wrong address fails at once."""

    # From any thread

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, args=[self._thread], daemon=True)
        self._thread.start()

    def go_to(self, server: Address) -> None:
        """From the next try on."""
        self._server = server
        self._wake_loop()

    def ask(self, request: Message) -> None:
        self._requests.append(request)
        self._wake_loop()

    def drop_requests(self) -> None:
        self._requests.clear()

    def close(self, wait: float) -> None:
        self._closing = True
        self._wake_loop()
        if self._thread:
            self._thread.join(wait)

    def _wake_loop(self) -> None:
        # The loop may have ended.
        with contextlib.suppress(RuntimeError):
            self._wake()

    # On the client's thread

    def _run(self, earlier: threading.Thread | None) -> None:
        if earlier:
            earlier.join()
        try:
            with contextlib.suppress(asyncio.CancelledError):
                asyncio.run(self._stay_connected())
        except OnlineError as error:
            self._tell(Disconnected(error))
        except Exception as error:
            self._tell(Disconnected(OnlineError(Code.INTERNAL, repr(error))))
            raise

    def _on_change(self) -> None:
        self._changed.set()
        if self._closing and self._task:
            # A last request, such as leaving the table, still goes out.
            seconds = _LAST_REQUEST_SECONDS if self._welcomed else 0
            asyncio.get_running_loop().call_later(seconds, self._task.cancel)

    async def _stay_connected(self) -> None:
        loop = asyncio.get_running_loop()
        self._changed, self._task = asyncio.Event(), asyncio.current_task()
        self._wake = lambda: loop.call_soon_threadsafe(self._on_change)
        if not self._tracker:
            key, _name, known_as, memory = self._identity
            self._tracker = TableTracker(known_as, key, self._tell, self._ask_once, memory)
            with contextlib.suppress(*_NONSENSE):
                self._tracker.resume(self._saved)
        while not (self._server or self._closing):
            await self._changed.wait()
            self._changed.clear()
        self._delay, longest = None, _LONGEST_DELAY
        if self._server != self._identity.known_as:
            # Its address is never wrong, and a tunnel turns us away while it looks for the host.
            self._delay, longest = _FIRST_DELAY, _LONGEST_FOR_A_HOST
        elif self._saved.table:
            self._delay = _FIRST_DELAY
        while self._server and not self._closing:
            try:
                async with await self._open(self._server) as socket:
                    await self._exchange(socket, self._tracker)
            except OnlineError as error:
                if self._closing:
                    return
                if self._delay is None or error.code not in _PASSING:
                    raise
                if error.code is Code.HOST_CLOSED:
                    longest = _LONGEST_FOR_A_HOST
                # Spread out, so that a restarted server is not met by everybody at once.
                seconds = self._delay * random.uniform(0.5, 1)
                self._delay = min(2 * self._delay, longest)
                self._tell(Reconnecting(error, seconds))
                await asyncio.sleep(seconds)

    async def _open(self, server: Address) -> ClientConnection:
        first_local = self._delay is None and is_local(server.host)
        give_up = time.monotonic() + (_PERMISSION_SECONDS if first_local else 0)
        while True:
            try:
                return await _connect(server)
            except OnlineError as error:
                # A machine that refuses has been reached, so no permission is missing.
                refused = isinstance(error.__cause__, ConnectionRefusedError)
                if error.code is not Code.UNREACHABLE or refused or time.monotonic() >= give_up:
                    raise
            await asyncio.sleep(_FIRST_DELAY)

    async def _exchange(self, socket: ClientConnection, tracker: TableTracker) -> None:
        key, name, known_as, _memory = self._identity
        hello = {"type": "hello", "protocol": PROTOCOL, "token": key.token(known_as), "name": name}
        hello["features"] = FEATURES
        self._in_flight = False
        sending = asyncio.create_task(self._send_requests(socket, tracker))
        try:
            # A server that turns us away may have said why and closed already.
            with contextlib.suppress(ConnectionClosed):
                await _send_copy(socket, self.copy)
                await socket.send(json.dumps(hello))
            async with asyncio.timeout(_WAIT_SECONDS):
                while not self._welcomed:
                    self._receive(await socket.recv(), tracker)
            while True:
                self._receive(await socket.recv(), tracker)
                # A server that never stops talking must not outrun the window.
                while len(self._notices) > _MOST_UNREAD and not self._closing:
                    await asyncio.sleep(0.02)
        except (ConnectionClosed, TimeoutError) as end:
            raise _why_lost(end) from None
        finally:
            self._welcomed = False
            sending.cancel()

    async def _send_requests(self, socket: ClientConnection, tracker: TableTracker) -> None:
        with contextlib.suppress(ConnectionClosed):
            while await self._changed.wait():
                self._changed.clear()
                if self._welcomed and not self._in_flight and self._requests:
                    self._in_flight, self._id = True, self._id + 1
                    if lacking := _needs(self._requests[0]) - tracker.server_features:
                        # An older server would ignore what it does not know.
                        self._answered(OldServerError(lacking))
                        continue
                    request = self._requests[0]
                    self._doubt = (request, tracker.code)
                    extras = tracker.link_for(request) | {"id": self._id}
                    await socket.send(json.dumps(request | extras))
                elif self._closing and not self._requests:
                    await socket.close()

    def _receive(self, text: str | bytes, tracker: TableTracker) -> None:
        error = None
        try:
            message = decode(text)
            if message.get("type") == "error":
                error = call(server_error, message)
            else:
                tracker.follow(message)
        except _NONSENSE as fault:
            why = short_text(f"the server made no sense: {fault}")
            raise OnlineError(Code.BAD_SERVER, why) from None
        if tracker.saved.copy != self.copy:
            self.copy = tracker.saved.copy
            self._on_copy()
        unread = error and error.code is Code.TOO_BIG
        if message.get("type") == "welcome":
            self._resume(tracker)
        elif self._in_flight and (message.get("id") == self._id or unread):
            self._answered(error)
        elif error:
            raise error

    def _resume(self, tracker: TableTracker) -> None:
        self._welcomed, self._delay = True, _FIRST_DELAY
        requests = self._requests
        if requests and self._doubt and self._doubt[0] is requests[0]:
            moved = tracker.code not in (None, self._doubt[1])
            if moved and requests[0]["type"] in _OPENS_A_TABLE:
                requests.popleft()
        # The server keeps no place in the queue for a guest who is not there.
        superseded = any(request["type"] in _ENDS_A_SEARCH for request in list(requests))
        if tracker.seeking and not tracker.code and not superseded:
            requests.appendleft({"type": "seek", "kind": tracker.seeking})
        self._on_change()

    def _answered(self, error: OnlineError | None) -> None:
        if error and error.code is Code.TOO_FAST:
            asyncio.get_running_loop().call_later(_SLOW_DOWN, self._carry_on, self._id)
            return
        request = self._requests.popleft()
        self._tell(Answered(request))
        # The player never asked for these, and hears by other means if the table has gone.
        if error and request["type"] not in ("contribute", "link"):
            self._tell(Refused(error, request["type"]))
        self._carry_on(self._id)

    def _carry_on(self, answered: int) -> None:
        if answered == self._id:
            self._in_flight = False
            self._on_change()

    def _ask_once(self, request: Message) -> None:
        if request not in list(self._requests):
            self.ask(request)


async def _send_copy(socket: ClientConnection, copy: TableCopy) -> None:
    """Before `hello`, so that the server is never behind us when it first tells of the table."""
    for number, part in enumerate(copy.parts() if copy.lines else ()):
        await asyncio.sleep(_PART_GAP if number >= _PARTS_AT_ONCE else 0)
        await socket.send(json.dumps({"type": "copy", "part": part}))


def _needs(request: Message) -> set[str]:
    if request["type"] == "computer" and request["level"] == Level.MASTER:
        return {MASTER}
    if request["type"] != "create":
        return {CHAT} if request["type"] == "say" else set()
    rules = RuleSet.from_json(request["rules"])
    terms = needed(rules, request["hands"], request["alternate"], request["strict"])
    return terms | {NO_CLOCK} if request["turn_seconds"] == 0 else terms


def _why_lost(end: Exception) -> OnlineError:
    frame = end.rcvd if isinstance(end, ConnectionClosed) else None
    if not frame or frame.code != CloseCode.GOING_AWAY:
        return OnlineError(Code.UNREACHABLE, "the connection was lost")
    if frame.reason == HOST_CLOSED:
        return OnlineError(Code.HOST_CLOSED, "the host has closed the game")
    return OnlineError(Code.SERVER_CLOSED, "the server has been stopped")


class _WithoutRedirects(connect):
    def process_redirect(self, exc: Exception) -> Exception | str:
        # Following one would hand this server's token to another.
        return exc


async def _connect(server: Address) -> ClientConnection:
    try:
        return await _WithoutRedirects(
            str(server),
            # The system's own trust store: a frozen app's OpenSSL would not find it by itself.
            ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if server.secure else None,
            proxy=_system_proxy(server) if server.secure and not is_local(server.host) else None,
            compression=None,
            user_agent_header=None,
            open_timeout=_WAIT_SECONDS,
            ping_interval=_WAIT_SECONDS,
            ping_timeout=_WAIT_SECONDS,
            close_timeout=1,
        )
    except ssl.SSLCertVerificationError as error:
        raise OnlineError(Code.CERTIFICATE, f"{server} is not trusted: {error}") from None
    except (exceptions.InvalidURI, UnicodeError) as error:
        raise OnlineError(Code.BAD_ADDRESS, str(error)) from None
    except (OSError, exceptions.InvalidProxy, exceptions.InvalidHandshake) as error:
        if _is_down(error):
            raise OnlineError(Code.UNREACHABLE, f"cannot reach {server}: {error}") from error
        raise OnlineError(Code.BAD_SERVER, f"{server} is no Crapette server: {error}") from None


def _system_proxy(server: Address) -> str | None:
    proxy = get_proxy(parse_uri(str(server)))
    # Windows' settings name no version, and mean 4. The library wants one.
    return proxy and proxy.replace("socks://", "socks4://")


def _is_down(error: Exception) -> bool:
    """Also if a proxy answers for a server that is restarting, or an answer is cut short."""
    if isinstance(error, exceptions.InvalidStatus):
        return error.response.status_code >= 500
    if isinstance(error, exceptions.InvalidMessage):
        return isinstance(error.__cause__, EOFError | OSError)
    return isinstance(error, OSError | exceptions.InvalidProxy | exceptions.ProxyError)
