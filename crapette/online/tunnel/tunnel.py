"""What a window or a command holds of a tunnel."""

from functools import partial

from crapette.online.child import Child, Parent
from crapette.online.errors import Code, OnlineError
from crapette.online.links import LOOPBACK, Address
from crapette.online.messages import Message, read
from crapette.online.tunnel.plan import Greeting, Pairing, TunnelPlan


class Tunnel(Child):
    """One end, for one guest. Once the two have met, it finds the other again by itself."""

    def __init__(self, plan: TunnelPlan) -> None:
        self.plan, self.pairing = plan, plan.pairing
        self.code = ""
        """The code that a host gives out, while it can be used."""
        self.other: Greeting | None = None
        """Who is at the other end, once the two have met. `pairing` is known by then."""
        self.address: Address | None = None
        """A guest's way to the host's server, from the first time that it is open."""
        self.open = False
        self.trouble: OnlineError | None = None
        """Why it is not open, while it keeps trying. After an `error` it has given up."""
        self.goodbyes = 0
        """How often the other end has closed on purpose."""
        self.news = ""
        """The mailbox's message of the day, which its operator asks to have shown."""
        super().__init__("tunnel", Code.TUNNEL_STOPPED, partial(_work, plan))

    def _heard(self, report: Message) -> None:
        match report:
            case {"news": news}:
                self.news = news
            case {"code": code}:
                self.code, self.trouble = code, None
            case {"secret": secret, "other": other}:
                self.pairing, self.code = Pairing(secret), ""
                self.other = read(other, Greeting)
            case {"port": port}:
                self.address = Address(LOOPBACK, port) if port else None
                self.open, self.trouble = True, None
            case {"trouble": code, "text": text}:
                self.open, self.trouble = False, OnlineError(Code(code), text) if code else None
                self.goodbyes += code == Code.FRIEND_GONE

    def _ended(self) -> None:
        self.code, self.open, self.trouble = "", False, None


def _work(plan: TunnelPlan, parent: Parent) -> None:
    from crapette.online.tunnel.process import run

    run(plan, parent)
