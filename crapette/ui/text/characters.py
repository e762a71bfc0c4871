"""The character who plays each level of the computer."""

from enum import Enum, auto

from crapette.ai import Level
from crapette.ui.text.i18n import _


class Occasion(Enum):
    """What happens to a character in full view, and may draw a remark."""

    LOADED = auto()
    RESERVE_GONE = auto()
    CATCHES = auto()
    CAUGHT = auto()
    WON = auto()
    LOST = auto()


def name(level: Level) -> str:
    """Names are not translated. None begins with a vowel, before which French drops an e."""
    return dict(zip(Level, ("Nico", "Clara", "Bruno", "Vera"), strict=True))[level]


def manner(level: Level) -> str:
    return {
        Level.EASY: _("Plays one move at a time, and overlooks most of your slips."),
        Level.MEDIUM: _("Plans a few moves ahead, and catches three slips in four."),
        Level.HARD: _("Remembers every card, weighs your reply, and catches every slip."),
        Level.MASTER: _("Misses nothing, and knows best which card to hold back."),
    }[level]


def picture_name(picture: int) -> str:
    """The name of one of the pictures that people choose from."""
    names = _("fox, owl, cat, dog, rabbit, bear, frog, lion, panda, stag, sheep, penguin")
    return names.split(", ")[picture]


def remark(level: Level, occasion: Occasion) -> str:
    remarks = {
        Occasion.LOADED: (_("Oh, no!"), _("How kind."), _("Hm. Well seen."), _("Cheeky!")),
        Occasion.RESERVE_GONE: (
            _("All gone!"),
            _("That’s better."),
            _("There we are."),
            _("Nice and tidy."),
        ),
        Occasion.CATCHES: (
            _("I saw that one!"),
            _("So sorry!"),
            _("It happens to us all."),
            _("Not so fast."),
        ),
        Occasion.CAUGHT: (_("Oops!"), _("Sharp eyes!"), _("Quite right."), _("Well, I never!")),
        # These must also suit a long, blocked hand that was won on the count.
        Occasion.WON: (
            _("I did it!"),
            _("Thanks for playing."),
            _("That one is mine."),
            _("One more?"),
        ),
        Occasion.LOST: (_("You’re good!"), _("Well played!"), _("My compliments."), _("Bravo!")),
    }[occasion]
    return dict(zip(Level, remarks, strict=True))[level]
