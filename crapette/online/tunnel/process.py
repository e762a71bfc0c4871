"""The tunnel's own process: meets the other end by a code, and then as often as it takes."""

import contextlib
import os
import random
from collections.abc import AsyncIterator
from typing import Any

from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall
from twisted.logger import globalLogBeginner

from crapette.online.child import STOP_SECONDS, Parent
from crapette.online.codes import new_code
from crapette.online.errors import Code, OnlineError
from crapette.online.links import LOOPBACK
from crapette.online.tunnel.meeting import (
    CrowdedError,
    Meeting,
    NobodyCameError,
    StoppedError,
    UnansweredError,
    Waiting,
)
from crapette.online.tunnel.plan import TunnelPlan
from crapette.online.tunnel.streams import Calling, End, Streams

CODE_SECONDS, MOST_TRIES = 3600.0, 3
_KNOCK_SECONDS = 5.0
"""A host waits at the mailbox from before the code is shown, so a guest need not wait long."""
_CLOSE_SECONDS, _RETURN_SECONDS = 1.0, 90.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 10.0
_FIRST_STAY, _LONGEST_STAY, _LONGEST_DETOUR = 4.0, 300.0, 30.0
_NUMBERS = 50
_PASSING = (Code.NO_MAILBOX, Code.NO_RELAY, Code.CUT_OFF, Code.FRIEND_GONE, Code.WRONG_CODE)


def run(plan: TunnelPlan, parent: Parent) -> None:
    process = _Process(plan, parent)

    def watch_parent() -> None:
        if parent.has_gone():
            watching.stop()
            process.stop()
            reactor.callLater(STOP_SECONDS, os._exit, 0)

    # The library logs every dropped connection as an error.
    globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)
    watching = LoopingCall(watch_parent)
    watching.start(0.1, now=False)
    # Stopping the reactor would wait for a name that is still being looked up.
    reactor.callWhenRunning(
        lambda: Deferred.fromCoroutine(process.main()).addBoth(lambda _end: os._exit(0))
    )
    reactor.run(installSignalHandlers=False)


class _Process:
    def __init__(self, plan: TunnelPlan, parent: Parent) -> None:
        self._plan, self._parent, self._pairing = plan, parent, plan.pairing
        self._pauses = Waiting()
        self._meeting: Meeting | None = None
        self._streams: Streams | None = None
        self._listening: Any = None
        self._pause = _FIRST_PAUSE

    def stop(self) -> None:
        for waiting in filter(None, (self._pauses, self._meeting)):
            waiting.end(StoppedError())

    async def main(self) -> None:
        try:
            if not self._pairing:
                await (self._invite() if self._plan.way else self._knock())
            await self._stay_in_touch()
        except StoppedError:
            pass
        except Exception as error:
            self._parent.fail(error)

    async def _invite(self) -> None:
        code, shown, tries, expiry = new_code(), False, 0, reactor.seconds() + CODE_SECONDS
        while (left := expiry - reactor.seconds()) > 0:
            try:
                async with self._at_mailbox(code) as meeting:
                    self._parent.report(code=code)
                    shown = True
                    try:
                        await self._meet(meeting, left)
                        return
                    finally:
                        tries += meeting.tried
                        if not self._pairing and isinstance(meeting.ended, OnlineError):
                            # Our own claim on the number must go before we make another.
                            self._tell(meeting.ended)
                            await self._pauses.until(_closing(meeting), None)
            except (NobodyCameError, UnansweredError):
                pass
            except CrowdedError:
                tries += 1
            except OnlineError as error:
                if not shown or error.code not in _PASSING:
                    raise
                if error.code is not Code.WRONG_CODE:
                    self._tell(error)
                if self._pairing:
                    return
            if tries >= MOST_TRIES:
                raise OnlineError(Code.CODE_SPOILT, f"the code was tried wrongly {tries} times")
            await self._rest()
        raise OnlineError(Code.CODE_EXPIRED, "nobody has used the code within an hour")

    async def _knock(self) -> None:
        try:
            async with self._at_mailbox(self._plan.code) as meeting:
                await self._meet(meeting, _KNOCK_SECONDS)
        except (NobodyCameError, UnansweredError, CrowdedError):
            why = "nobody answers to that code: it is wrong, used or expired, or its host has gone"
            raise OnlineError(Code.NO_SUCH_CODE, why) from None
        except OnlineError as error:
            if not self._pairing or error.code not in _PASSING:
                raise
            self._tell(error)

    async def _stay_in_touch(self) -> None:
        """A crash blocks a number for some minutes, so both take the first that is not crowded.

        One that is passed over may come free, so they go back to the first now and then. Stays
        begin short, as the mailbox tells only the later of the two that a number is crowded.
        """
        attempt, stay = 0, _FIRST_STAY
        while True:
            assert self._pairing
            try:
                async with self._at_mailbox(self._pairing.code(attempt)) as meeting:
                    self._parent.report(trouble=None, text="")
                    seconds = min(stay, _LONGEST_DETOUR) if attempt else stay
                    await self._meet(meeting, _about(seconds))
            except NobodyCameError:
                attempt, stay = 0, min(2 * stay, _LONGEST_STAY)
            except CrowdedError:
                if not (attempt := (attempt + 1) % _NUMBERS):
                    await self._rest()
            except UnansweredError:
                await self._rest()
            except OnlineError as error:
                if error.code not in _PASSING:
                    raise
                self._tell(error)
                attempt, stay = 0, _FIRST_STAY
                await self._rest()

    @contextlib.asynccontextmanager
    async def _at_mailbox(self, code: str) -> AsyncIterator[Meeting]:
        if self._pauses.ended:
            raise StoppedError
        meeting = self._meeting = Meeting(self._plan, code)
        try:
            if news := await meeting.reach_mailbox():
                self._parent.report(news=news)
            yield meeting
        finally:
            await meeting.close(_CLOSE_SECONDS)

    async def _meet(self, meeting: Meeting, seconds: float) -> None:
        """Carries the streams for as long as it can, and then raises why it cannot."""
        other, pairing = await meeting.meet(seconds)
        self._pairing = self._pairing or pairing
        self._parent.report(secret=self._pairing.secret, other=other)
        streams = self._streams = Streams(meeting, await meeting.dilate())
        try:
            if way := self._plan.way:
                streams.lead_to(way, self._pairing.guest)
            else:
                streams.visit()
            self._parent.report(port=0 if way else self._port())
            self._pause = _FIRST_PAUSE
            await meeting.until(Deferred(), None)
        except StoppedError:
            await streams.say_goodbye()
            raise
        finally:
            self._streams = None
            streams.close()

    def _port(self) -> int:
        """The same for as long as the process lives, so a client only has to try again."""

        def arrived(near: End) -> None:
            if self._streams:
                self._streams.carry(near)
            else:
                near.close()

        if not self._listening:
            self._listening = reactor.listenTCP(0, Calling(arrived), interface=LOOPBACK)
        return int(self._listening.getHost().port)

    def _tell(self, trouble: OnlineError) -> None:
        self._parent.report(trouble=trouble.code, text=str(trouble))

    async def _rest(self) -> None:
        seconds, self._pause = _about(self._pause), min(2 * self._pause, _LONGEST_PAUSE)
        await self._pauses.until(Deferred(), seconds)


def _closing(meeting: Meeting) -> Any:
    return Deferred.fromCoroutine(meeting.close(_RETURN_SECONDS))


def _about(seconds: float) -> float:
    """So that two ends do not keep missing each other, nor all come back to a mailbox at once."""
    return seconds * random.uniform(0.7, 1)
