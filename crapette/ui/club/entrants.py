"""The names, faces and figures of those who enter an evening."""

from collections.abc import Sequence

from pygame import Surface

from crapette.play.club.ranking import Entrant, Placing
from crapette.ui.art import portraits
from crapette.ui.art.portraits import Mood
from crapette.ui.text import characters, naming
from crapette.ui.text.i18n import _
from crapette.ui.text.legible import is_blank


def name(entrant: Entrant) -> str:
    if entrant.level:
        return characters.name(entrant.level)
    if is_blank(entrant.name):
        return _("A friend") if entrant.is_guest else _("You")
    return entrant.name


def names(entrants: Sequence[Entrant]) -> str:
    return ", ".join(name(entrant).replace(" ", "\xa0") for entrant in entrants)


def kind(entrant: Entrant) -> str:
    """What tells a regular or a guest from somebody at home who has the same name."""
    if entrant.level:
        return naming.level_name(entrant.level)
    return _("guest") if entrant.is_guest else ""


def face(entrant: Entrant, side: int, mood: Mood = Mood.CALM) -> Surface:
    if entrant.level:
        return portraits.character(entrant.level, side, mood)
    return portraits.person(entrant.picture, side)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def leaders(table: Sequence[Placing]) -> list[Entrant]:
    return [row.entrant for row in table if row.place == 1]


def place_of(entrant: Entrant, table: Sequence[Placing]) -> str:
    """Such as "Your place: 3 of 8". It is empty for somebody who has no place yet."""
    places = {row.entrant: row.place for row in table if row.place}
    if entrant not in places:
        return ""
    return _("Your place: {place} of {count}").format(place=places[entrant], count=len(places))
