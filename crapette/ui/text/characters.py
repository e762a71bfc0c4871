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
    names = "Pia", "Gustav", "Nico", "Rita", "Clara", "Samir", "Bruno", "Vera"
    return dict(zip(Level, names, strict=True))[level]


def life(level: Level) -> str:
    """Who they are away from the table."""
    return {
        Level.BEGINNER: _("Pia learned the game from her grandmother last summer."),
        Level.CASUAL: _("Gustav is a gardener, and likes his beds well weeded."),
        Level.EASY: _("Nico comes for the company, and stays for one more hand."),
        Level.KEEN: _("Rita ran a market stall, and never let a customer leave empty-handed."),
        Level.MEDIUM: _("Clara keeps the club’s books, and is kind about everything but sums."),
        Level.STRONG: _("Samir mends clocks, and has never been seen to hurry."),
        Level.HARD: _("Bruno played every night of his thirty years at sea."),
        Level.MASTER: _("Vera founded the club, and taught half of its members."),
    }[level]


def is_lively(level: Level) -> bool:
    """Whether they exclaim where the others would only remark."""
    return level in (Level.BEGINNER, Level.EASY, Level.KEEN, Level.MASTER)


def manner(level: Level) -> str:
    return {
        Level.BEGINNER: _("Is still learning, and lets many a good move go by."),
        Level.CASUAL: _("Hoards empty houses, and hates to fill one."),
        Level.EASY: _("Plays one move at a time, and overlooks most of your slips."),
        Level.KEEN: _("Loads you whenever she can, whatever it costs her."),
        Level.MEDIUM: _("Plans a few moves ahead, and catches three slips in four."),
        Level.STRONG: _("Remembers every card, and saves his reserve for last."),
        Level.HARD: _("Remembers every card, weighs your reply, and catches every slip."),
        Level.MASTER: _("Misses nothing, and knows best which card to hold back."),
    }[level]


def picture_name(picture: int) -> str:
    """The name of one of the pictures that people choose from."""
    names = _("fox, owl, cat, dog, rabbit, bear, frog, lion, panda, stag, sheep, penguin")
    return names.split(", ")[picture]


def remark(level: Level, occasion: Occasion) -> str:
    """Each has a remark for every occasion, in their order.

    Those at the end must also suit a long, blocked hand that was won on the count.
    """
    remarks = {
        Level.BEGINNER: (
            _("Is that allowed?"),
            _("Look, it’s empty!"),
            _("Did I spot one?"),
            _("Not again!"),
            _("Did I really win?"),
            _("Show me how!"),
        ),
        Level.CASUAL: (
            _("More weeds."),
            _("Room to breathe."),
            _("Steady on."),
            _("I was miles away."),
            _("Slow and steady."),
            _("A fine game."),
        ),
        Level.EASY: (
            _("Oh, no!"),
            _("All gone!"),
            _("I saw that one!"),
            _("Oops!"),
            _("I did it!"),
            _("You’re good!"),
        ),
        Level.KEEN: (
            _("That’s my trick!"),
            _("Now for yours."),
            _("Got you!"),
            _("Bother!"),
            _("What fun!"),
            _("Just you wait!"),
        ),
        Level.MEDIUM: (
            _("How kind."),
            _("That’s better."),
            _("So sorry!"),
            _("Sharp eyes!"),
            _("Thanks for playing."),
            _("Well played!"),
        ),
        Level.STRONG: (
            _("I can wait."),
            _("Last but not least."),
            _("One moment."),
            _("How careless of me."),
            _("Patience pays."),
            _("You got there first."),
        ),
        Level.HARD: (
            _("Hm. Well seen."),
            _("There we are."),
            _("It happens to us all."),
            _("Quite right."),
            _("That one is mine."),
            _("My compliments."),
        ),
        Level.MASTER: (
            _("Cheeky!"),
            _("Nice and tidy."),
            _("Not so fast."),
            _("Well, I never!"),
            _("One more?"),
            _("Bravo!"),
        ),
    }[level]
    return dict(zip(Occasion, remarks, strict=True))[occasion]
