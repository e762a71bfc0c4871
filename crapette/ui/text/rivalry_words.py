"""Where a person stands: against one opponent, and on the scale of ratings."""

from crapette.ai import Level
from crapette.storage.rivalries import Rivalry
from crapette.ui.text import characters
from crapette.ui.text.i18n import _

_STREAK, _WORTH_AVENGING = 3, 2


def score(rivalry: Rivalry, me: str, rival: str) -> str:
    return f"{me} {rivalry.mine}, {rival} {rivalry.theirs}"


def hands_won(*scores: str) -> str:
    return _("Hands won in all: {scores}").format(scores="; ".join(scores))


def memory(level: Level, rivalry: Rivalry) -> str:
    """What a regular says about a streak, or about the end of one. Most often nothing."""
    streak, before = rivalry.streak, rivalry.before.streak
    if streak >= _STREAK:
        lively = _("That’s {count} in a row for you! I want my revenge.")
        calm = _("You have won {count} in a row. I shall remember that.")
    elif streak <= -_STREAK:
        lively = _("That’s {count} in a row for me! Your turn will come.")
        calm = _("I have won {count} in a row. It cannot last.")
    elif streak == 1 and before <= -_WORTH_AVENGING:
        lively, calm = _("There goes my winning streak!"), _("So you have had your revenge.")
    elif streak == -1 and before >= _WORTH_AVENGING:
        lively, calm = _("Revenge at last!"), _("I owed you that one.")
    else:
        return ""
    said = lively if characters.is_lively(level) else calm
    quoted = _("{name}: “{words}”")
    return quoted.format(name=characters.name(level), words=said.format(count=abs(streak)))


def own_rating(points: int | str) -> str:
    return _("Your rating: {rating}").format(rating=points)


def new_rating(before: int, after: int) -> str:
    change = f"{after - before:+}".replace("-", "−")
    return _("Your rating: {rating} ({change})").format(rating=after, change=change)


def even_game(level: Level) -> str:
    return _("{name} would give you an even game.").format(name=characters.name(level))


def short_even_game(level: Level) -> str:
    return _("Even game: {name}").format(name=characters.name(level))
