"""The connections inside an open tunnel, each joined to one on loopback."""

import contextlib
from collections.abc import Callable
from typing import Any

from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import TCP4ClientEndpoint
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.task import LoopingCall, deferLater
from wormhole._dilation.subchannel import AlreadyClosedError

from crapette.online.errors import Code, OnlineError
from crapette.online.links import LOOPBACK
from crapette.online.tunnel.plan import Way
from crapette.online.tunnel.waiting import Waiting

_TABLE, _PULSE = "table", "pulse"
_PULSE_SECONDS, _SILENT_SECONDS = 2.0, 7.0
_MOST_STREAMS = 8
_LAST_WORDS_SECONDS = 1.2
"""Time for a client's last request, or a server's closing frame."""


class End(Protocol):  # type: ignore[misc]
    """Half of a stream. What it receives goes out of the other half, once there is one."""

    def __init__(self, first: bytes = b"") -> None:
        self.other: End | None = None
        self.lost = Deferred()
        self._early = first

    def join(self, other: "End") -> None:
        self.other, other.other = other, self
        for end in (self, other):
            end.dataReceived(end._early)
        if self.lost.called or other.lost.called:
            self.close()
            other.close()

    def send(self, data: bytes) -> None:
        if data and not self.lost.called:
            with contextlib.suppress(AlreadyClosedError):
                self.transport.write(data)

    def close(self) -> None:
        with contextlib.suppress(AlreadyClosedError):
            self.transport.loseConnection()

    def dataReceived(self, data: bytes) -> None:
        if self.other:
            self.other.send(data)
        else:
            self._early += data

    def connectionLost(self, reason: object = None) -> None:
        self.lost.callback(None)
        if self.other:
            self.other.close()


class Calling(Factory):  # type: ignore[misc]
    """Hands over each connection as it is made."""

    def __init__(self, arrived: Callable[[End], object], first: bytes = b"") -> None:
        self._arrived, self._first = arrived, first

    def buildProtocol(self, address: object) -> End:
        end = End(self._first)
        end.connectionMade = lambda: self._arrived(end)
        return end


class Streams:
    """A meeting's streams. They end the meeting when the other end says goodbye or falls silent."""

    def __init__(self, meeting: Waiting, dilated: Any) -> None:
        self._meeting, self._dilated = meeting, dilated
        self.open = True
        self._far: set[End] = set()
        self._pulse: End | None = None
        self._beat = LoopingCall(lambda: self._pulse and self._pulse.send(b"."))
        self._beat.start(_PULSE_SECONDS)
        silent = OnlineError(Code.CUT_OFF, "the other end does not answer")
        self._silence = reactor.callLater(_SILENT_SECONDS, meeting.end, silent)

    def lead_to(self, way: Way, guest: str) -> None:
        """Leads the guest's streams to the host's server, telling it first who the guest is."""
        server = TCP4ClientEndpoint(reactor, LOOPBACK, way.port)

        def arrived(far: End) -> None:
            if self._keep(far):
                near = Calling(lambda near: self._join(near, far))
                server.connect(near).addErrback(lambda _failure: far.close())

        admission = f"{guest} {way.table}\n".encode()
        self._dilated.listener_for(_TABLE).listen(Calling(arrived, admission))
        self._dilated.listener_for(_PULSE).listen(Calling(self._watch_pulse))

    def visit(self) -> None:
        """Opens the guest's pulse, by which each end knows that the other is still there."""
        self._dilated.connector_for(_PULSE).connect(Calling(self._watch_pulse))

    def carry(self, near: End) -> None:
        """Carries a connection from the guest's client to the host."""

        def opened(far: End) -> None:
            self._keep(far)
            self._join(near, far)

        self._dilated.connector_for(_TABLE).connect(Calling(opened))

    async def say_goodbye(self) -> None:
        give_up = reactor.seconds() + _LAST_WORDS_SECONDS
        while self._far and reactor.seconds() < give_up:
            await deferLater(reactor, 0.02)
        if self._pulse:
            self._pulse.close()
            await Waiting().until(self._pulse.lost, 0.4)

    def close(self) -> None:
        self.open = False
        self._beat.stop()
        if self._silence.active():
            self._silence.cancel()
        for far in list(self._far):
            if far.other:
                far.other.close()

    def _keep(self, far: End) -> bool:
        if self._meeting.ended or len(self._far) >= _MOST_STREAMS:
            far.close()
            return False
        self._far.add(far)
        far.lost.addCallback(lambda _none: self._far.discard(far))
        return True

    def _join(self, near: End, far: End) -> None:
        near.transport.setTcpNoDelay(True)
        near.join(far)
        if far not in self._far or self._meeting.ended:
            near.close()
        else:
            # So that the server still sees a guest who does not read.
            far.transport.registerProducer(near.transport, True)

    def _watch_pulse(self, pulse: End) -> None:
        """The library tells only one of the two ends that the other has gone."""
        self._pulse = pulse
        pulse.dataReceived = self._pulse_heard  # type: ignore[method-assign]
        gone = OnlineError(Code.FRIEND_GONE, "the other end has gone")
        pulse.lost.addCallback(lambda _none: reactor.callLater(0, self._meeting.end, gone))

    def _pulse_heard(self, data: bytes) -> None:
        if self._silence.active():
            self._silence.reset(_SILENT_SECONDS)


class Entrance:
    """A guest's port on loopback. It outlasts the streams, so a client only has to try again."""

    def __init__(self) -> None:
        self.streams: Streams | None = None
        listening = reactor.listenTCP(0, Calling(self._arrived), interface=LOOPBACK)
        self.port = int(listening.getHost().port)

    def _arrived(self, near: End) -> None:
        if self.streams and self.streams.open:
            self.streams.carry(near)
        else:
            near.close()
