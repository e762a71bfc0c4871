"""What goes wrong with a code or a tunnel, in plain sentences."""

from crapette.online.errors import Code
from crapette.ui.text.i18n import _


def troubles() -> dict[Code, str]:
    return {
        Code.BAD_CODE: _("That is not a whole code. A code has twelve digits."),
        Code.OLD_CODE: _(
            "A code has twelve digits. If your friend’s has nine, they must update Crapette."
        ),
        Code.OWN_CODE: _("That is your own code. Give it to your friend, or type theirs here."),
        Code.SEVERAL_CODES: _("There are several codes in that message. Type the one for you."),
        Code.WRONG_CODE: _("That code is not right. Check each digit with your friend."),
        Code.NO_SUCH_CODE: _(
            "Nobody answers to that code. It may be used or too old, or your friend has closed the"
            " table. Ask for a new code."
        ),
        Code.CODE_EXPIRED: _("Nobody used the code within an hour, so it no longer works."),
        Code.CODE_SPOILT: _("Three tries to join have failed, so your code no longer works."),
        Code.BAD_MAILBOX: _("Write the mailbox’s address like ws://example.org:4000/v1."),
        Code.BAD_RELAY: _("Write the relay’s address like tcp:example.org:4001."),
        Code.NO_INTERNET: _(
            "The mailbox that brings players together cannot be found. Check that this computer"
            " is on the internet."
        ),
        Code.UNTRUSTED_MAILBOX: _(
            "The mailbox’s certificate is not trusted, so nothing was sent. Check this computer’s"
            " date, and whether this network wants you to sign in."
        ),
        Code.NO_MAILBOX: _(
            "The mailbox that brings players together does not answer. It may be out of service"
            " for a while, or blocked on this network."
        ),
        Code.NO_RELAY: _(
            "You have found each other, but the relay that carries the game does not answer. It"
            " may be out of service or blocked, or you use different relays."
        ),
        Code.MAILBOX_REFUSES: _("The mailbox that brings players together has turned us away."),
        Code.CUT_OFF: _("Connection lost. Reconnecting…"),
        Code.FRIEND_GONE: _("Your friend has gone for now."),
        Code.FRIEND_NEVER_CAME: _(
            "Your friend has not come, so Crapette has stopped looking. Try again when you are"
            " both there."
        ),
        Code.TUNNEL_STOPPED: _("The connection to your friend has stopped. Try again."),
    }
