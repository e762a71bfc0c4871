"""The connections: who is let in, how much they may send, and the answer to each message."""

import asyncio
import contextlib
import ipaddress
import json
import logging
import socket
from collections import Counter
from collections.abc import Sequence
from functools import partial
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.protocol import State

from crapette.engine.errors import InvalidInputError, excerpt
from crapette.online.errors import Code, OnlineError
from crapette.online.links import EVERY_NETWORK, LOOPBACK
from crapette.online.messages import Message, encode, read, short_text
from crapette.online.server.database import ServerDatabase
from crapette.online.server.guests import Admission, Guest
from crapette.online.server.limits import (
    HELLO_SECONDS,
    MAX_FRAME,
    MAX_MESSAGE,
    MAX_UNREAD,
    Bucket,
    Limits,
)
from crapette.online.server.requests import RequestHandler

_log = logging.getLogger(__name__)
_ERRORS_AT_ONCE = 100
_TURNED_AWAY_AT_ONCE = 64
"""Connections over a limit are kept just long enough to be told so, but only this many."""
_PAGE = "This is a Crapette server. To play, paste your link into Crapette.\n"


class GuestConnection(ServerConnection):
    def __init__(self, listener: "Listener", *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.address = ""
        self.admission: Admission | None = None
        self.guest: Guest | None = None
        self.copy_brought = ""
        self.copy_sent: list[str] = []
        self._listener = listener
        rate = listener.limits.messages_per_second
        self.messages = Bucket(rate, 2 * rate)
        self.errors = Bucket(2, _ERRORS_AT_ONCE)
        self._bytes = Bucket(512 * rate, 64 * MAX_MESSAGE)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        if hasattr(transport, "max_size"):
            # Small reads keep one client's flood from holding the loop.
            transport.max_size = MAX_MESSAGE
        self._listener.arrived(self)

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        self._listener.gone(self)

    def data_received(self, data: bytes) -> None:
        # Pings and fragments never become messages, so they are metered here.
        if self._bytes.take(len(data)) or self.state is State.CLOSING:
            super().data_received(data)
        else:
            self.transport.abort()

    def tell(self, message: Message) -> None:
        """It goes out once what it tells of is on disk."""
        self._listener.database.when_stored(partial(self._deliver, encode(message)))

    def hang_up(self, error: OnlineError) -> None:
        self.tell(_error_message(error))
        self._listener.database.when_stored(self._begin_closing)

    def _deliver(self, text: str) -> None:
        """Never waits, so a slow reader holds up nobody else."""
        if self.state is State.OPEN and not self.transport.is_closing():
            broadcast([self], text)
            if self.transport.get_write_buffer_size() > MAX_UNREAD:
                self.transport.abort()

    def _begin_closing(self) -> None:
        self._closing = asyncio.create_task(self.close(CloseCode.POLICY_VIOLATION))


class TunnelConnection(GuestConnection):
    """The tunnel sends a line of its own first, with the guest and the table."""

    _line = b""

    def data_received(self, data: bytes) -> None:
        if not self.admission:
            self._line, whole, data = (self._line + data).partition(b"\n")
            if len(self._line) > MAX_MESSAGE:
                self.transport.abort()
            if not whole:
                return
            guest, _, table = self._line.decode(errors="replace").partition(" ")
            self.admission = Admission(guest, table)
            self._listener.count(self, f"tunnel {guest}")
        super().data_received(data)


class Listener:
    def __init__(
        self, handler: RequestHandler, database: ServerDatabase, limits: Limits, behind_proxy: bool
    ) -> None:
        self.database, self.limits = database, limits
        self._handler, self._behind_proxy = handler, behind_proxy
        self._sockets = 0
        self._by_address: Counter[str] = Counter()
        self._arrivals: dict[str, Bucket] = {}

    async def listen(
        self, host: str, ports: Sequence[int], kind: type[GuestConnection] = GuestConnection
    ) -> Server:
        """On the first of these ports that is free."""
        connection: Any = partial(kind, self)
        for port in ports:
            try:
                if host == EVERY_NETWORK:
                    # Windows lets a socket on every network share its port with one on loopback,
                    # and the host's own client would then reach that other program.
                    socket.create_server((LOOPBACK, port)).close()
                return await serve(
                    self._serve,
                    host,
                    port,
                    create_connection=connection,
                    process_request=_check_request,
                    # Messages are short, and a compressor costs more memory than a table.
                    compression=None,
                    server_header=None,
                    open_timeout=HELLO_SECONDS,
                    close_timeout=2,
                    max_size=MAX_FRAME,
                    max_queue=4,
                    backlog=1024,
                )
            except (OSError, UnicodeError) as error:
                why = f"cannot listen on {host}, port {port}: {error}"
        raise OnlineError(Code.CANNOT_LISTEN, why)

    def arrived(self, connection: GuestConnection) -> None:
        self._sockets += 1
        if not self._behind_proxy and not isinstance(connection, TunnelConnection):
            self.count(connection, _network((connection.remote_address or ("?",))[0]))
        if self._over_limit(connection, _TURNED_AWAY_AT_ONCE):
            connection.transport.abort()

    def count(self, connection: GuestConnection, address: str) -> None:
        connection.address = address
        self._by_address[address] += 1

    def gone(self, connection: GuestConnection) -> None:
        self._sockets -= 1
        if connection.address:
            self._by_address[connection.address] -= 1

    def tidy(self) -> None:
        self._by_address = +self._by_address
        self._arrivals = {key: bucket for key, bucket in self._arrivals.items() if not bucket.full}

    async def _serve(self, connection: ServerConnection) -> None:
        assert isinstance(connection, GuestConnection)
        try:
            with contextlib.suppress(ConnectionClosed):
                await self._answer_all(connection)
        except OnlineError as error:
            connection.hang_up(error)
        finally:
            guest, connection.guest = connection.guest, None
            if guest and guest.peer is connection:
                self._handler.part(guest)
        # Unread messages would keep the closing handshake from being seen.
        with contextlib.suppress(ConnectionClosed):
            async for _ignored in connection:
                pass

    async def _answer_all(self, connection: GuestConnection) -> None:
        self._admit(connection)
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                while not connection.guest:
                    self._answer(connection, await connection.recv())
        except TimeoutError:
            late = f"no hello was accepted within {HELLO_SECONDS:.0f} seconds"
            raise OnlineError(Code.MALFORMED, late) from None
        async for text in connection:
            if connection.guest.peer is not connection:
                return
            self._answer(connection, text)

    def _admit(self, connection: GuestConnection) -> None:
        proxied = self._behind_proxy and not connection.admission
        if proxied and connection.request and connection.state is State.OPEN:
            # Only the last entry is the proxy's own word: a client can make up the others.
            forwarded = ",".join(connection.request.headers.get_all("X-Forwarded-For"))
            self.count(connection, _network(forwarded.rpartition(",")[2].strip()))
        if error := self._over_limit(connection):
            raise error
        most = self.limits.connections_per_address
        if not self._arrivals.setdefault(connection.address, Bucket(most / 16, 2 * most)).take():
            raise OnlineError(Code.TOO_FAST, "your address is connecting too often")

    def _over_limit(self, connection: GuestConnection, slack: int = 0) -> OnlineError | None:
        if self._sockets > self.limits.connections + slack:
            return OnlineError(Code.SERVER_FULL, "the server has no room for another connection")
        if self._by_address[connection.address] > self.limits.connections_per_address + slack:
            return OnlineError(Code.ADDRESS_LIMIT, "your address has too many connections")
        return None

    def _answer(self, connection: GuestConnection, text: str | bytes) -> None:
        echo: Message = {}
        try:
            in_time = connection.messages.take()
            if len(text.encode() if isinstance(text, str) else text) > MAX_MESSAGE:
                raise OnlineError(Code.TOO_BIG, f"a message has at most {MAX_MESSAGE} bytes")
            request = _decode_request(text)
            if type(request.get("id")) is int:
                echo = {"id": request["id"]}
            if not in_time:
                rate = self.limits.messages_per_second
                raise OnlineError(Code.TOO_FAST, f"send at most {rate} messages a second")
            self._handle(connection, request)
        except OnlineError as error:
            connection.tell(_error_message(error) | echo)
            if not connection.errors.take():
                raise OnlineError(Code.TOO_FAST, "too many of your messages were refused") from None
        else:
            if request["type"] != "hello":
                connection.tell({"type": "ok"} | echo)

    def _handle(self, connection: GuestConnection, request: Message) -> None:
        try:
            if connection.guest:
                self._handler.handle(connection.guest, request)
            else:
                connection.guest = self._handler.greet(connection, request)
        except OnlineError:
            raise
        except (InvalidInputError, RecursionError) as error:
            raise OnlineError(Code.MALFORMED, str(error)) from None
        except Exception:
            _log.exception("a request failed")
            raise OnlineError(Code.INTERNAL, "the server failed at this request") from None


def _check_request(connection: ServerConnection, request: Request) -> Response | None:
    if request.path.partition("?")[0] != "/":
        return connection.respond(HTTPStatus.NOT_FOUND, "The Crapette server is at /.\n")
    if "Upgrade" not in request.headers:
        return connection.respond(HTTPStatus.OK, _PAGE)
    return None


def _decode_request(text: str | bytes) -> Message:
    if not isinstance(text, str):
        raise OnlineError(Code.MALFORMED, "a message is a text frame, not a binary one")
    try:
        # Unlike msgspec, this reads a lone surrogate, which the protocol allows in a name.
        return read(json.loads(text), dict)
    except (ValueError, RecursionError):
        raise OnlineError(Code.MALFORMED, f"{excerpt(text)} is not JSON") from None


def _error_message(error: OnlineError) -> Message:
    reason = {"reason": error.reason.name.lower()} if error.reason else {}
    return {"type": "error", "code": error.code, "text": short_text(str(error)), **reason}


def _network(host: str) -> str:
    """One household has a single IPv4 address, but a whole /64 of IPv6."""
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(ip, ipaddress.IPv6Address):
        return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
    return str(ip)
