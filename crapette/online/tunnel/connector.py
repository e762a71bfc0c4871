"""Connects one end of a tunnel to the other: first by a code, and from then on by the pairing."""

from contextlib import suppress

from twisted.internet import reactor

from crapette.online.child import Parent
from crapette.online.codes import new_code, wormhole_code
from crapette.online.errors import OUTAGES, Code, OnlineError
from crapette.online.tunnel import retries
from crapette.online.tunnel.meeting import (
    CrowdedError,
    Meeting,
    MismatchError,
    MissedError,
    NobodyCameError,
)
from crapette.online.tunnel.plan import TunnelPlan
from crapette.online.tunnel.streams import Entrance, Streams
from crapette.online.tunnel.waiting import StoppedError, Waiting

CODE_SECONDS, MOST_TRIES = 3600.0, 3
_GUEST_SECONDS = 5.0
"""A host waits at the mailbox from before the code is shown, so a guest need not wait long."""
_CLOSE_SECONDS, _STEADY_SECONDS = 1.0, 20.0
_MOST_NAMEPLATES = 20
_TEMPORARY = (*OUTAGES, Code.CUT_OFF, Code.FRIEND_GONE)


class Connector:
    """Each of the three ways to meet returns a meeting at which both ends are present."""

    def __init__(self, plan: TunnelPlan, parent: Parent) -> None:
        self._plan, self._parent, self._pairing = plan, parent, plan.pairing
        self._entrance = None if plan.way else Entrance()
        self._meeting: Meeting | None = None
        self._between_meetings = Waiting()
        self._pauses, self._stays = retries.Pauses(), retries.stays()

    async def run(self) -> None:
        """Ends only by raising: `StoppedError` after `stop`, or else why it has given up."""
        try:
            if not self._pairing:
                await self._play(await (self._invite() if self._plan.way else self._join()))
            while True:
                await self._play(await self._find_friend())
        finally:
            await self._close_meeting()

    def stop(self) -> None:
        self._between_meetings.end(StoppedError())
        if self._meeting:
            self._meeting.end(StoppedError())

    async def _invite(self) -> Meeting:
        """Shows a new code, and waits for the guest who has it."""
        code, meeting = await self._claim_new_code()
        tries, expiry = 0, reactor.seconds() + CODE_SECONDS
        while (seconds_left := expiry - reactor.seconds()) > 0:
            try:
                if meeting.ended:
                    meeting = await self._open_meeting(wormhole_code(code))
                self._parent.report(code=code)
                return await self._meet(meeting, seconds_left)
            except NobodyCameError:
                break
            except MissedError as error:
                tries += 1
                if tries == MOST_TRIES:
                    spoilt = OnlineError(Code.CODE_SPOILT, f"{tries} tries of the code have failed")
                    raise spoilt from error
                await self._pause()
            except OnlineError as error:
                self._report_trouble(error)
                # Our own claim on the nameplate must be gone before we make another.
                await self._between_meetings.until(meeting.close(), seconds_left)
                await self._pause(error)
        raise OnlineError(Code.CODE_EXPIRED, "nobody has used the code within an hour")

    async def _claim_new_code(self) -> tuple[str, Meeting]:
        """Draws codes until one has a nameplate that no other host holds."""
        for _ in range(_MOST_NAMEPLATES):
            code = new_code()
            meeting = await self._open_meeting(wormhole_code(code))
            if await meeting.came_first():
                return code, meeting
        raise OnlineError(Code.MAILBOX_REFUSES, "no nameplate is free")

    async def _join(self) -> Meeting:
        """Tries the host's code, once."""
        try:
            meeting = await self._open_meeting(wormhole_code(self._plan.code))
            return await self._meet(meeting, _GUEST_SECONDS)
        except MismatchError:
            raise OnlineError(Code.WRONG_CODE, "the code is wrong") from None
        except MissedError:
            why = "nobody answers to that code: it is wrong, used or expired, or its host has gone"
            raise OnlineError(Code.NO_SUCH_CODE, why) from None

    async def _find_friend(self) -> Meeting:
        """Waits at the mailbox for the friend, in one stay after another."""
        seconds = next(self._stays, None)
        while seconds:
            try:
                return await self._stay(seconds)
            except NobodyCameError:
                # A long stay shows that the mailbox is well again.
                if seconds > retries.LONGEST_STAY / 2:
                    self._pauses = retries.Pauses()
                seconds = next(self._stays, None)
            except MissedError:
                await self._pause()
            except OnlineError as error:
                self._report_trouble(error)
                await self._pause(error)
        raise _never_came()

    async def _stay(self, seconds: float) -> Meeting:
        """A crash can block a nameplate, so both friends take the first of theirs that is free."""
        assert self._pairing
        for number in range(_MOST_NAMEPLATES):
            with suppress(CrowdedError):
                meeting = await self._open_meeting(self._pairing.code(number))
                self._parent.report(trouble=None, text="")
                return await self._meet(meeting, seconds)
        raise CrowdedError

    async def _meet(self, meeting: Meeting, seconds: float) -> Meeting:
        other, pairing = await meeting.meet(seconds)
        self._pairing = self._pairing or pairing
        self._parent.report(secret=self._pairing.secret, other=other)
        return meeting

    async def _play(self, meeting: Meeting) -> None:
        """Carries the game until the connection ends, and then pauses before the next try."""
        began = reactor.seconds()
        try:
            await self._carry(meeting, Streams(meeting, await meeting.dilate()))
        except MissedError:
            await self._pause()
        except OnlineError as error:
            self._report_trouble(error)
            # A connection that keeps breaking at once is a failure like any other.
            if error.code is Code.FRIEND_GONE or reactor.seconds() > began + _STEADY_SECONDS:
                self._pauses, self._stays = retries.Pauses(), retries.stays()
            await self._pause(error)

    async def _carry(self, meeting: Meeting, streams: Streams) -> None:
        assert self._pairing
        try:
            if self._entrance:
                self._entrance.streams = streams
                streams.visit()
            elif self._plan.way:
                streams.lead_to(self._plan.way, self._pairing.guest)
            self._parent.report(port=self._entrance.port if self._entrance else 0)
            await meeting.sleep(None)
        except StoppedError:
            await streams.say_goodbye()
            raise
        finally:
            streams.close()

    async def _open_meeting(self, code: str) -> Meeting:
        await self._close_meeting()
        if self._between_meetings.ended:
            raise StoppedError
        meeting = self._meeting = Meeting(self._plan, code)
        if news := await meeting.reach_mailbox():
            self._parent.report(news=news)
        return meeting

    async def _close_meeting(self) -> None:
        if meeting := self._meeting:
            self._meeting = None
            await Waiting().until(meeting.close(), _CLOSE_SECONDS)

    def _report_trouble(self, error: OnlineError) -> None:
        """Raises the error instead, if trying again cannot help."""
        if error.code not in _TEMPORARY:
            raise error
        self._parent.report(trouble=error.code, text=str(error))

    async def _pause(self, error: OnlineError | None = None) -> None:
        """Waits before the next try, or gives up if there have been too many."""
        await self._close_meeting()
        seconds = self._pauses.next(offline=bool(error and error.code is Code.NO_INTERNET))
        if seconds is None:
            raise error if error and error.code in OUTAGES else _never_came()
        await self._between_meetings.sleep(seconds)


def _never_came() -> OnlineError:
    return OnlineError(Code.FRIEND_NEVER_CAME, "the other end has not come back")
