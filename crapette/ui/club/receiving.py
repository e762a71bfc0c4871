"""Taking in an evening that somebody has sent."""

from crapette.records.evening_text import EveningFault, EveningTextError, read_evenings
from crapette.ui.app import App
from crapette.ui.club.evening import EveningScreen
from crapette.ui.forms.dialog import tell
from crapette.ui.text.i18n import _


def receive(app: App, text: bytes | str) -> None:
    """Keep every evening in the text, with its sender's scores, and show the first."""
    try:
        found = read_evenings(text)
    except EveningTextError as error:
        tell(app, _("This evening cannot be opened"), complaint(error.fault))
        return
    evenings = app.store.evenings
    for evening, sender, scores in reversed(found):
        evenings.keep(evening)
        if scores:
            evenings.keep_guest(evening, sender, scores)
    app.open(EveningScreen(app, evenings.get(found[0].evening.code) or found[0].evening))


def complaint(fault: EveningFault) -> str:
    return {
        EveningFault.TOO_LONG: _("The text is too long. Copy only the message with the evening."),
        EveningFault.NO_EVENING: _(
            "There is no evening in what you pasted. Copy the whole of your friend’s message first."
        ),
        EveningFault.NEWER_VERSION: _("It comes from a newer version of Crapette than yours."),
        EveningFault.CUT_SHORT: _("Its end is missing. Copy the message down to its last line."),
        EveningFault.DAMAGED: _("Some of its letters have changed on the way. Ask for it again."),
    }[fault]
