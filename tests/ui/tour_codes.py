"""The leg of the tour that shows codes and friends, with tunnels that lead nowhere."""

from unittest.mock import patch

from crapette.online.errors import Code, OnlineError
from crapette.online.tunnel import Greeting, Pairing
from crapette.storage.friends import Friend
from crapette.ui.online.play import OnlinePlay
from crapette.ui.online.tunnels import Invitations
from crapette.ui.text.i18n import _
from tests.ui.puppet import Puppet
from tests.ui.tour_online import MARIE, NAMES, _Host


class _Tunnel:
    code, news, open = "", "", False
    other = address = error = trouble = None

    def __init__(self, plan, started):
        self.plan, self.pairing = plan, plan.pairing
        started.append(self)

    def stop(self):
        pass


def by_code(window, every_row):
    started = []
    with patch("crapette.ui.online.tunnels.Tunnel", lambda plan: _Tunnel(plan, started)):
        window.store.people.rename(window.app.profile, NAMES[0])
        yield from _joining(window, every_row, started)
        yield from _inviting(window, every_row, started)
        yield from _friends(window, every_row)


def _joining(window, every_row, started):
    window.push(_("Play online"))
    window.push(_("Join"))
    window.type("472 910 666 119")
    window.key("return")
    yield "the notice"
    window.push(_("Your own relay"))
    window.type("what?")
    window.key("return")
    yield "a wrong relay"
    for _letter in "what?":
        window.key("backspace")
    window.push(_("Next"))
    window.step()
    yield "trying a code"
    started[0].error = OnlineError(Code.MAILBOX_REFUSES, "Please use another server. " * 7)
    window.step()
    yield "turned away"
    window.key("escape")
    window.push(_("Mailbox and relay"))
    yield from every_row(window, "mailbox and relay")
    window.key("escape")
    window.key("escape")


def _inviting(window, every_row, started):
    hosting = OnlinePlay.of(window.app).hosting
    hosting.host = _Host()
    puppet = Puppet(window)
    puppet.session.place, puppet.session.invitations = hosting, Invitations(window.store)
    puppet.seat(MARIE, None, None)
    window.step()
    yield "making codes"
    first, second = started[-2:]
    first.code, second.code = "472-910-666-119", "100-000-006-100"
    window.step()
    yield from every_row(window, "two codes")
    window.push(_("I was invited too"))
    window.type("472 910 666 119")
    window.key("return")
    yield "one's own code"
    window.key("escape")
    first.pairing, first.other = Pairing("ab" * 32), Greeting(NAMES[1], 4, "1")
    window.step()
    yield from every_row(window, "one code")
    second.trouble = OnlineError(Code.NO_MAILBOX, "")
    window.step()
    yield from every_row(window, "a code without its mailbox")
    second.trouble, second.error = None, OnlineError(Code.CODE_EXPIRED, "")
    window.step()
    yield from every_row(window, "an expired code")
    window.key("escape")
    window.push(_("Leave"))
    hosting.stop()
    window.step()


def _friends(window, every_row):
    store = window.store
    for number, name in enumerate(["Zoé", NAMES[2]]):
        known = {"secret": "cd" * 32, "profile": store.profile.id, "visits": False}
        store.friends.met(Friend(id=name, name=name, picture=number, **known))
    window.push(_("Friends"))
    yield from every_row(window, "friends")
    window.push(_("Choose the game"))
    yield "a game for a friend"
    window.key("escape")
    window.key("escape")
    yield "lobby with friends"
    window.push(_("Play with {name}").format(name=NAMES[2]))
    window.step()
    yield "waiting for a friend"
    window.key("escape")
    for friend in store.friends.of(store.profile.id)[1:]:
        store.friends.forget(friend)
    window.push(_("Friends"))
    window.push(_("Forget"))
    yield "forgetting"
    window.push(_("Forget"))
    yield "the lobby again"
