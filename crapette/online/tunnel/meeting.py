"""One wormhole: to the mailbox, to the other end, and through the relay.

A nameplate is the first part of a code. The mailbox brings together the two who claim it.
"""

from typing import Any

import msgspec
import wormhole
from twisted.internet import reactor
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.error import DNSLookupError
from wormhole import _status, errors
from wormhole._dilation import manager
from wormhole.timing import DebugTiming

from crapette.online.errors import Code, OnlineError
from crapette.online.messages import read
from crapette.online.tunnel.dialling import Dialler
from crapette.online.tunnel.plan import Greeting, Pairing, TunnelPlan
from crapette.online.tunnel.waiting import StoppedError, Waiting
from crapette.play.setup import printable

APP_ID = "crapette-card-game/5e7c1b9a"
"""Only apps with the same id meet. The project has no domain, so random digits make it unique."""
_VERSION = 1
_MAILBOX_SECONDS, _ANSWER_SECONDS, _RELAY_SECONDS = 8.0, 5.0, 8.0
_LONGEST_NEWS = 600

# The library dials any address that the other end names, on this machine too, and has no option
# against it. We dial our own relay and nothing else.
manager.parse_hint = lambda hint: None


class MissedError(Exception):
    """The mailbox works, but the two ends have not met."""


class NobodyCameError(MissedError):
    pass


class CrowdedError(MissedError):
    """Two others have claimed the nameplate. A crash leaves its claim behind for some minutes."""


class MismatchError(MissedError):
    """Somebody came with the same nameplate and another secret."""


class UnansweredError(MissedError):
    """Somebody claimed the nameplate, and went away."""


class _FirstMessage(DebugTiming):  # type: ignore[misc]
    """Reads the library's log of events, which alone shows who wrote first under a nameplate."""

    def __init__(self) -> None:
        super().__init__()
        self.is_ours = Deferred()

    def add(self, name: str, when: float | None = None, **details: Any) -> Any:
        message = details["message"] if name == "ws_receive" else {}
        if message.get("type") == "message" and not self.is_ours.called:
            reactor.callLater(0, self._tell, message.get("side") == details["_side"])
        return super().add(name, when, **details)

    def _tell(self, is_ours: bool) -> None:
        if not self.is_ours.called:
            self.is_ours.callback(is_ours)


class Meeting(Waiting):
    """One try at meeting the other end. Its steps raise `MissedError` or `OnlineError`."""

    def __init__(self, plan: TunnelPlan, code: str) -> None:
        super().__init__()
        self._plan = plan
        self._welcomed = self._dilated = False
        self._dialler, self._first_message = Dialler(), _FirstMessage()
        mine = {"version": _VERSION, "hosts": bool(plan.way), **msgspec.to_builtins(plan.greeting)}
        self._wormhole = wormhole.create(
            APP_ID,
            plan.servers.mailbox,
            reactor,
            versions=mine,
            tor=self._dialler,
            timing=self._first_message,
            dilation=True,
            on_status_update=self._mailbox_changed,
        )
        self._wormhole.set_code(code)

    async def reach_mailbox(self) -> str:
        """Returns the mailbox's message of the day."""
        welcome = await self._ask(self._wormhole.get_welcome(), _MAILBOX_SECONDS, self._no_mailbox)
        self._welcomed = True
        return _shown(welcome.get("motd", ""))

    async def came_first(self) -> bool:
        """Whether nobody held the nameplate before us."""
        answer = self._first_message.is_ours
        # The wait for a key is what fails if the mailbox turns us away.
        self._wormhole.get_unverified_key().addErrback(answer.errback).addErrback(lambda _: None)
        try:
            return bool(await self._ask(answer, _MAILBOX_SECONDS, self._no_mailbox))
        except MissedError:
            return False

    async def meet(self, seconds: float) -> tuple[Greeting, Pairing]:
        await self._ask(self._wormhole.get_unverified_key(), seconds, NobodyCameError())
        try:
            theirs = await self._ask(
                self._wormhole.get_versions(), _ANSWER_SECONDS, UnansweredError()
            )
        except OnlineError as error:
            # Somebody has had their guess, so a mailbox that fails now must not earn them another.
            raise (UnansweredError if error.code is Code.NO_MAILBOX else error) from None
        greeting = read(theirs, Greeting)
        if theirs.get("version") != _VERSION:
            raise OnlineError(Code.VERSION, "the other end runs another version of Crapette")
        if theirs.get("hosts") is bool(self._plan.way):
            raise UnansweredError
        return greeting, Pairing(self._wormhole.derive_key(f"{APP_ID}/pairing", 32).hex())

    async def dilate(self) -> Any:
        """Joins the two ends through the relay, and returns the library's maker of streams."""
        relay = self._plan.servers.relay
        dilated = self._wormhole.dilate(relay, no_listen=True, on_status_update=self._relay_changed)
        late = OnlineError(Code.NO_RELAY, f"the two ends cannot meet at the relay {relay}")
        await self._ask(dilated.when_dilated(), _RELAY_SECONDS, late)
        self._dilated = True
        return dilated

    def close(self) -> Any:
        """Frees the nameplate. The Deferred fires when the mailbox has heard, however late."""
        self.end(StoppedError())
        # The library's error says how the meeting went, which is known already.
        return maybeDeferred(self._wormhole.close).addErrback(lambda _failure: None)

    @property
    def _no_mailbox(self) -> OnlineError:
        mailbox = self._plan.servers.mailbox
        return OnlineError(Code.NO_MAILBOX, f"cannot reach the mailbox {mailbox}")

    def _why_unreachable(self, reason: object) -> OnlineError:
        mailbox = self._plan.servers.mailbox
        if untrusted := self._dialler.untrusted:
            why = f"the certificate of the mailbox {mailbox} is not trusted: {untrusted}"
            return OnlineError(Code.UNTRUSTED_MAILBOX, why)
        if isinstance(reason, DNSLookupError):
            why = f"cannot reach the mailbox {mailbox}: no internet, or no such name"
            return OnlineError(Code.NO_INTERNET, why)
        return self._no_mailbox

    async def _ask(self, event: Any, seconds: float, late: Exception) -> Any:
        """Waits for one of the library's events, and turns its errors into ours."""
        try:
            return await self.until(event, seconds, late)
        except errors.ServerConnectionError as error:
            raise self._why_unreachable(error.reason) from None
        except errors.WrongPasswordError:
            raise MismatchError from None
        except (errors.WelcomeError, errors.ServerError) as error:
            if str(error) == "crowded":
                raise CrowdedError from None
            raise OnlineError(Code.MAILBOX_REFUSES, _shown(error)) from None
        except (OnlineError, MissedError, StoppedError):
            raise
        except Exception:
            # The library passes on whatever it tripped over in a message that made no sense.
            raise UnansweredError from None

    def _mailbox_changed(self, status: Any) -> None:
        # The library would come back without claiming the nameplate, which may have been forgotten.
        again = isinstance(status.mailbox_connection, _status.Connecting)
        if again and self._welcomed and not self._dilated:
            reactor.callLater(0, self.end, self._no_mailbox)

    def _relay_changed(self, status: Any) -> None:
        # The library dials once more and then waits for ever, so we start afresh instead.
        if isinstance(status.peer_connection, _status.ReconnectingPeer):
            reactor.callLater(0, self.end, OnlineError(Code.CUT_OFF, "the connection was lost"))


def _shown(said: object) -> str:
    return printable(" ".join(str(said)[:_LONGEST_NEWS].split()))
