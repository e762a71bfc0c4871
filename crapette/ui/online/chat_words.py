"""What players say to each other, in the language of whoever reads it."""

from crapette.online.chat import Phrase
from crapette.online.client.updates import Said, Seated
from crapette.ui.text.i18n import _


def phrase(key: Phrase) -> str:
    return {
        Phrase.HELLO: _("Hello!"),
        Phrase.GOOD_LUCK: _("Good luck!"),
        Phrase.WELL_PLAYED: _("Well played!"),
        Phrase.OOPS: _("Oh dear!"),
        Phrase.ONE_MOMENT: _("Back in a moment."),
        Phrase.THANKS: _("Thank you!"),
        Phrase.GOOD_GAME: _("Good game!"),
        Phrase.GOODBYE: _("I must go. Goodbye!"),
    }[key]


def line(table: Seated, said: Said) -> str:
    speaker = table.seats[said.seat]
    words = phrase(said.words) if isinstance(said.words, Phrase) else said.words
    return _("{name}: {deed}").format(name=speaker.name if speaker else "", deed=words)
