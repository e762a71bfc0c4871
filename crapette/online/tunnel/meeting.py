"""One wormhole: to the mailbox, to the other end, and through the relay."""

import contextlib
from typing import Any

import msgspec
import wormhole
from twisted.internet import reactor
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.python.failure import Failure
from wormhole import _status, errors
from wormhole._dilation import manager

from crapette.online.errors import Code, OnlineError
from crapette.online.messages import read
from crapette.online.tunnel.plan import Greeting, Pairing, TunnelPlan
from crapette.play.setup import printable

APP_ID = "crapette.org/table"
_VERSION = 1
_MAILBOX_SECONDS, _ANSWER_SECONDS, _RELAY_SECONDS = 8.0, 5.0, 8.0
_LONGEST_NEWS = 600

# The library dials any address that the other end names, on this machine too, and has no option
# against it. We dial our own relay and nothing else.
manager.parse_hint = lambda hint: None


class NobodyCameError(Exception):
    pass


class CrowdedError(Exception):
    """Two others hold this code's number, perhaps only as what a crash left behind."""


class UnansweredError(Exception):
    """Somebody began with this code's number, and went away."""


class StoppedError(Exception):
    pass


class Waiting:
    """Waits for one thing at a time, until something puts an end to all of it."""

    def __init__(self) -> None:
        self.ended: Exception | None = None
        self._outcome: Any = None

    def end(self, why: Exception) -> None:
        self.ended = self.ended or why
        _settle(Failure(self.ended), self._outcome)

    async def until(self, event: Any, seconds: float | None, late: Exception | None = None) -> Any:
        """When the time is up, raises `late` or else returns."""
        outcome = self._outcome = Deferred()
        if self.ended:
            self.end(self.ended)
        event.addBoth(_settle, outcome)
        overdue = Failure(late) if late else None
        timer = seconds and reactor.callLater(seconds, _settle, overdue, outcome)
        try:
            return await outcome
        finally:
            if timer and timer.active():
                timer.cancel()


def _settle(result: object, outcome: Any) -> None:
    if outcome and not outcome.called:
        outcome.callback(result)


class Meeting(Waiting):
    def __init__(self, plan: TunnelPlan, code: str) -> None:
        super().__init__()
        self.tried = False
        """Whether somebody has had their one guess at the code."""
        self._plan = plan
        self._welcomed = self._dilated = False
        mine = {"version": _VERSION, "hosts": bool(plan.way), **msgspec.to_builtins(plan.greeting)}
        self._wormhole = wormhole.create(
            APP_ID,
            plan.servers.mailbox,
            reactor,
            versions=mine,
            dilation=True,
            on_status_update=self._mailbox_changed,
        )
        self._wormhole.set_code(code)

    async def reach_mailbox(self) -> str:
        """Returns its message of the day."""
        welcome = await self._ask(self._wormhole.get_welcome(), _MAILBOX_SECONDS, self._no_mailbox)
        self._welcomed = True
        return _shown(welcome.get("motd", ""))

    async def meet(self, seconds: float) -> tuple[Greeting, Pairing]:
        await self._ask(self._wormhole.get_unverified_key(), seconds, NobodyCameError())
        self.tried = True
        theirs = await self._ask(self._wormhole.get_versions(), _ANSWER_SECONDS, UnansweredError())
        greeting = read(theirs, Greeting)
        if theirs.get("version") != _VERSION:
            raise OnlineError(Code.VERSION, "the other end runs another version of Crapette")
        if theirs.get("hosts") is bool(self._plan.way):
            raise UnansweredError
        return greeting, Pairing(self._wormhole.derive_key(f"{APP_ID}/pairing", 32).hex())

    async def dilate(self) -> Any:
        relay = self._plan.servers.relay
        dilated = self._wormhole.dilate(relay, no_listen=True, on_status_update=self._relay_changed)
        late = OnlineError(Code.NO_RELAY, f"the two ends cannot meet at the relay {relay}")
        await self._ask(dilated.when_dilated(), _RELAY_SECONDS, late)
        self._dilated = True
        return dilated

    async def close(self, seconds: float) -> None:
        """Frees the code's number. If the mailbox is away, the library does so on its return."""
        self.end(StoppedError())
        # It raises how the meeting went, which is known already.
        with contextlib.suppress(Exception):
            await Waiting().until(maybeDeferred(self._wormhole.close), seconds)

    @property
    def _no_mailbox(self) -> OnlineError:
        mailbox = self._plan.servers.mailbox
        return OnlineError(Code.NO_MAILBOX, f"cannot reach the mailbox {mailbox}")

    async def _ask(self, event: Any, seconds: float, late: Exception) -> Any:
        try:
            return await self.until(event, seconds, late)
        except errors.ServerConnectionError:
            raise self._no_mailbox from None
        except errors.WrongPasswordError:
            raise OnlineError(Code.WRONG_CODE, "the code is wrong") from None
        except (errors.WelcomeError, errors.ServerError) as error:
            if str(error) == "crowded":
                raise CrowdedError from None
            raise OnlineError(Code.MAILBOX_REFUSES, _shown(error)) from None
        except (OnlineError, NobodyCameError, UnansweredError, StoppedError):
            raise
        except Exception:
            # The library passes on whatever it tripped over in a message that made no sense.
            raise UnansweredError from None

    def _mailbox_changed(self, status: Any) -> None:
        # The library would come back without claiming the number, which may have been forgotten.
        again = isinstance(status.mailbox_connection, _status.Connecting)
        if again and self._welcomed and not self._dilated:
            reactor.callLater(0, self.end, self._no_mailbox)

    def _relay_changed(self, status: Any) -> None:
        # The library dials once more and then waits for ever, so we start afresh instead.
        if isinstance(status.peer_connection, _status.ReconnectingPeer):
            reactor.callLater(0, self.end, OnlineError(Code.CUT_OFF, "the connection was lost"))


def _shown(said: object) -> str:
    return printable(" ".join(str(said)[:_LONGEST_NEWS].split()))
