"""Choosing whose hands the statistics add up, and which of them."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import pygame
from pygame import Surface

from crapette.ai import Level
from crapette.engine import RULE_SETS
from crapette.play.setup import printable
from crapette.storage.people import Profile
from crapette.storage.scores import PEOPLE, Standing
from crapette.storage.statistics import Scope
from crapette.ui.app import App
from crapette.ui.art import portraits
from crapette.ui.forms.form import Form, Line
from crapette.ui.text import characters, naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.choices import Choice, PictureChoice, Stepper
from crapette.ui.widgets.widgets import Button, Widget

Options = Sequence[tuple[Any, str]]
_MOST_ON_SHOW = 10


def options(app: App) -> dict[str, Options]:
    """For each field of a `Scope`, its values with their names."""
    statistics = app.store.statistics
    played = statistics.players()
    everybody = sorted(app.store.people.everybody(), key=lambda one: one.removed)
    people = {one.id: _name(app, one) for one in everybody if not one.removed or one.id in played}
    for seat in sorted(set(played) - set(people)):
        people[seat] = _("Player {number}").format(number=seat.split()[-1])
    rules = {name: naming.rules_name(rules) for name, rules in RULE_SETS.items()}
    rules |= {key: printable(name) for key, name in statistics.family_rules().items()}
    levels = [(level.value, characters.name(level)) for level in Level]
    return {
        "person": [*people.items(), (None, _("Everybody"))],
        "standing": [
            (None, _("All hands")),
            (Standing.FAIR, _("Unassisted")),
            (Standing.ASSISTED, _("Assisted")),
            (Standing.PRACTICE, _("Practice")),
        ],
        "rules": [(None, _("All rules")), *rules.items()],
        "level": [(None, _("Anyone")), *levels, (PEOPLE, _("People only"))],
    }


def standing_note(standing: Standing | None) -> str:
    return {
        None: _("Every finished hand, with or without help."),
        Standing.FAIR: _("Hands played without help, from a deal that nobody had seen."),
        Standing.ASSISTED: _("Hands with a hint or a take-back, or taken over from a replay."),
        Standing.PRACTICE: _("Deals that were typed in or had been seen before."),
    }[standing]


def picture(app: App, person: str | None, side: int) -> Surface:
    if person is None:
        return _crowd(side)
    profile = app.store.people.get(person)
    return portraits.person(profile.picture if profile else app.store.picture_of(person), side)


class ScopeScreen(Form):
    def __init__(
        self, app: App, offered: dict[str, Options], scope: Scope, change: Callable[[Scope], None]
    ) -> None:
        super().__init__(app)
        self.offered, self.scope, self.change = offered, scope, change

    def title(self) -> str:
        return _("Which hands to count")

    def rows(self) -> list[Line]:
        return [
            self._choice(_("Player"), "person"),
            self._choice(_("Against"), "level"),
            self._choice(_("Hands"), "standing", standing_note(self.scope.standing)),
            self._choice(_("Rules"), "rules"),
        ]

    def footer(self) -> list[Widget]:
        return [Button(_("Show the figures"), self.app.close, "primary")]

    def _choice(self, label: str, field: str, hint: str = "") -> Widget:
        offered, value = self.offered[field], getattr(self.scope, field)
        choose = partial(self._choose, field)
        if len(offered) > _MOST_ON_SHOW:
            stepper = Stepper(label, offered, value, choose)
            stepper.signs = ("previous", "next")
            return stepper
        if field == "person":
            return PictureChoice(label, offered, value, choose, partial(picture, self.app), tall=56)
        return Choice(label, offered, value, choose, hint)

    def _choose(self, field: str, value: Any) -> None:
        self.scope = self.scope._replace(**{field: value})
        self.change(self.scope)
        self.refresh()


def _name(app: App, profile: Profile) -> str:
    return profile.name or (_("You") if profile.id == app.profile.id else _("Without a name"))


@lru_cache(maxsize=4)
def _crowd(side: int) -> Surface:
    crowd, small = Surface((side, side), pygame.SRCALPHA), side * 3 // 5
    rest = side - small
    for number, at in enumerate(((rest // 2, 0), (0, rest), (rest, rest))):
        crowd.blit(portraits.person(number, small), at)
    return crowd
