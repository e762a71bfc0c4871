"""How the wormhole library connects to the mailbox and the relay.

Its own TLS needs a Twisted plugin, which a frozen app cannot find, and has no trusted
certificates on Windows or macOS. So this uses Python's TLS, with the system's certificates.
"""

import ssl
from contextlib import suppress
from functools import partial
from typing import Any

import truststore
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint
from twisted.internet.task import deferLater
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory
from wormhole._interfaces import ITorManager
from zope.interface import classImplements  # type: ignore[import-untyped]

from crapette.online.tunnel import retries


class Dialler:
    """The library lets a Tor client make its connections, and this takes that place."""

    def __init__(self) -> None:
        self.untrusted: ssl.SSLCertVerificationError | None = None
        """Why the mailbox's certificate was refused, if it was."""

    def stream_via(self, host: str, port: int, tls: bool = False) -> "_Endpoint":
        return _Endpoint(self, host, port, tls)


classImplements(Dialler, ITorManager)


class _Endpoint:
    """The library would redial a lost mailbox every minute for ever, so this slows and ends it."""

    def __init__(self, dialler: Dialler, host: str, port: int, tls: bool) -> None:
        self._dialler, self._host, self._tls = dialler, host, tls
        self._tcp = HostnameEndpoint(reactor, host, port)
        self._pauses, self._dialled = retries.Pauses(), False

    def connect(self, factory: Any) -> Any:
        pause, self._dialled = self._pauses.next() if self._dialled else 0, True
        if pause is None:
            return Deferred()
        dial = self._connect_with_tls if self._tls else self._tcp.connect
        return deferLater(reactor, pause, dial, factory)

    def _connect_with_tls(self, factory: Any) -> Any:
        wrapping = WrappingFactory(factory)
        wrapping.protocol = partial(_Tls, self._dialler, self._host)
        # The caller expects its own protocol back, and takes any other for a failure.
        return self._tcp.connect(wrapping).addCallback(lambda tls: tls.wrappedProtocol)


class _Tls(ProtocolWrapper):  # type: ignore[misc]
    """Encrypts a connection. Nothing is sent through it until the certificate has passed."""

    def __init__(self, dialler: Dialler, host: str, factory: Any, protocol: Any) -> None:
        super().__init__(factory, protocol)
        self._dialler, self._unsent = dialler, b""
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_hostname=host)
        self._trusted = False

    def write(self, data: bytes) -> None:
        self._unsent += data
        self._exchange()

    def dataReceived(self, data: bytes) -> None:
        self._incoming.write(data)
        if received := self._exchange(reading=True):
            super().dataReceived(received)

    def _exchange(self, reading: bool = False) -> bytes:
        """Goes on with the handshake, sends what is waiting, and returns what has been read."""
        received = b""
        try:
            with suppress(ssl.SSLWantReadError):
                if not self._trusted:
                    # On Windows and macOS only this call checks the certificate.
                    self._tls.do_handshake()
                    self._trusted = True
                if self._unsent:
                    self._unsent = self._unsent[self._tls.write(self._unsent) :]
                while reading and (data := self._tls.read()):
                    received += data
        except ssl.SSLError as error:
            if isinstance(error, ssl.SSLCertVerificationError):
                self._dialler.untrusted = error
            self.transport.abortConnection()
        else:
            self.transport.write(self._outgoing.read())
        return received
