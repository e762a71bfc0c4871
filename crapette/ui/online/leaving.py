"""Giving up a seat, which is always asked about first."""

from crapette.ui.app import App
from crapette.ui.forms.dialog import Dialog
from crapette.ui.online.session import Session
from crapette.ui.text.i18n import _
from crapette.ui.widgets.widgets import Button


def leave(app: App, session: Session) -> None:
    session.leave()
    app.go_home()


def leave_button(app: App, session: Session) -> Button:
    def ask() -> None:
        body = _("You cannot come back to this seat. A hand in play counts as resigned.")
        if session.game and session.game.hand.result and not session.game_over:
            body = _("The match ends unfinished for everybody.")
        if session.company and (session.absent_friend or not session.connected):
            body += " " + _("Crapette tells the others when it next finds them online.")
        yes = (_("Leave"), lambda: leave(app, session))
        app.open(Dialog(app, _("Leave the table?"), body, yes, _("Stay")))

    return Button(_("Leave the table"), ask)
