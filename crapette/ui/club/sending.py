"""An evening as a message for somebody at another computer."""

from dataclasses import replace

from crapette.play.club.evening import DEALS, Evening
from crapette.play.club.ranking import sender_key
from crapette.records.evening_text import SentEvening, write_evening
from crapette.storage.evenings import entrant_of
from crapette.ui.app import App
from crapette.ui.club import entrants
from crapette.ui.forms.dialog import tell
from crapette.ui.text import characters
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard


def copy_evening(app: App, evening: Evening) -> None:
    if not clipboard.write(message(app, evening)):
        app.notify(_("The clipboard cannot be used."))
        return
    how = _(
        "Paste it into an email or a message. Your friend pastes it into Crapette, plays the same"
        " three deals, and can send you their score in the same way."
    )
    tell(app, _("The evening is on the clipboard"), how)


def message(app: App, evening: Evening) -> str:
    """The scores go along only once all three deals are over."""
    me, scores = entrant_of(app.profile), app.store.evenings.scores(evening)
    finished = scores.played_by(me.key) == len(DEALS)
    mine = tuple(scores.scores[me][deal] for deal in DEALS) if finished else ()
    said = [_("Three deals of Crapette against {name}.").format(name=characters.name(evening.host))]
    if row := next((row for row in scores.table() if row.entrant == me and row.place), None):
        said.append(_("My score: {points}.").format(points=entrants.signed(row.total)))
    how = _("To play the same cards, copy this message and choose Paste an evening in the club.")
    sender = replace(me, key=sender_key(me.key))
    return f"{' '.join(said)}\n{how}\n\n{write_evening(SentEvening(evening, sender, mine))}"
