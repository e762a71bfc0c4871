"""The people of the household: who is playing, and adding, changing and removing them."""

from functools import partial

from crapette.storage.people import NameTakenError, Profile, tidy
from crapette.ui.app import App
from crapette.ui.art import portraits
from crapette.ui.forms.dialog import Dialog
from crapette.ui.forms.form import Form, Line
from crapette.ui.forms.name_form import (
    NameForm,
    easier_reading,
    reading_of,
    reading_rows,
    text_sizes,
)
from crapette.ui.forms.usual import local_rules, make_usual
from crapette.ui.text.i18n import _
from crapette.ui.text.legible import is_blank
from crapette.ui.widgets import emblems
from crapette.ui.widgets.choices import Choice
from crapette.ui.widgets.tile import Tile
from crapette.ui.widgets.widgets import Button, Note, Widget

_ACROSS, _PORTRAIT = 4, 132


class PeopleScreen(Form):
    def title(self) -> str:
        return _("Who is playing?")

    def help(self) -> str:
        return _("Each person has their own statistics, text size and aids.")

    def rows(self) -> list[Line]:
        app = self.app
        tiles = [self._tile(one) for one in app.store.people.present() if one.name]
        # Somebody who has no name yet gives it first, and keeps the hands that they have played.
        label = _("Add a person") if app.profile.name else _("Add your name")
        edit = partial(self._edit, None if app.profile.name else app.profile)
        tiles.append(Tile(label, edit, partial(emblems.mark, "+")))
        for tile in tiles:
            tile.tall = _PORTRAIT
        lines = (tiles[first : first + _ACROSS] for first in range(0, len(tiles), _ACROSS))
        return [_centred(line) for line in lines]

    def footer(self) -> list[Widget]:
        me, buttons = self.app.profile, []
        if me.name:
            buttons.append(Button(_("Change name or picture"), partial(self._edit, me)))
        if me.name and len(self.app.store.people.present()) > 1:
            buttons.append(Button(_("Remove"), self._ask_to_remove))
        return [*buttons, Button(_("Done"), self.app.close, "primary")]

    def first_focus(self) -> Widget:
        ticked = (one for one in self.widgets if isinstance(one, Tile) and one.ticked)
        return next(ticked, super().first_focus())

    def _tile(self, profile: Profile) -> Tile:
        picture = partial(portraits.person, profile.picture)
        tile = Tile(profile.name, partial(self._choose, profile), picture)
        tile.ticked = profile.id == self.app.profile.id
        tile.hint = _("Playing now") if tile.ticked else ""
        return tile

    def _choose(self, profile: Profile) -> None:
        app, switch = self.app, partial(self.app.switch_profile, profile)
        if app.profile.name or app.profile.id not in app.store.statistics.players():
            switch()
            return
        title = _("Are you {name}?").format(name=profile.name)
        body = _("The hands played here without a name will count as yours.")
        app.open(Dialog(app, title, body, (_("Yes"), switch), _("No")))

    def _edit(self, profile: Profile | None) -> None:
        self.app.open(PersonScreen(self.app, profile))

    def _ask_to_remove(self) -> None:
        title = _("Remove {name}?").format(name=self.app.profile.name)
        body = _("Their hands stay in the history. Adding the same name brings them back.")
        self.app.open(Dialog(self.app, title, body, (_("Remove"), self._remove), _("Keep")))

    def _remove(self) -> None:
        store, leaving = self.app.store, self.app.profile
        others = [profile for profile in store.people.present() if profile.id != leaving.id]
        self.app.switch_profile(others[0])
        store.people.remove(leaving)
        self.move_focus(None)
        self.refresh()


class PersonScreen(NameForm):
    """Edits whoever is playing, or adds somebody new if it is given no profile."""

    def __init__(self, app: App, profile: Profile | None) -> None:
        name, picture = (
            (profile.name, profile.picture) if profile else ("", app.store.people.free_picture())
        )
        super().__init__(app, name, picture)
        self.profile, self._problem = profile, ""
        self._text_size = app.settings.text_size
        self._reading = reading_of(app.settings) if profile else easier_reading(self._text_size)
        self._offered = picture, self._text_size, self._reading

    def title(self) -> str:
        return _("Name and picture") if self.profile else _("Add a person")

    def help(self) -> str:
        return self._problem

    def rows(self) -> list[Line]:
        size = self._text_size
        return [
            *self.name_rows(),
            Choice(_("Text size"), text_sizes(size), size, self._set_size),
            *reading_rows(size, self._reading, self._set_reading),
        ]

    def footer(self) -> list[Widget]:
        return [Button(_("Save"), self.submit, "primary")]

    def submit(self) -> None:
        app, store = self.app, self.app.store
        if is_blank(tidy(self.name)):
            self._refuse(_("Please type a name."))
            return
        try:
            known, people = self.profile, store.people
            profile = people.rename(known, self.name) if known else people.add(self.name)
        except NameTakenError as error:
            taken = _("That name belongs to {name}. Please choose another.")
            self._refuse(taken.format(name=error.owner.name))
            return
        app.switch_profile(profile)
        if not known and not profile.has_settings:
            make_usual(app, local_rules(app))
        # Somebody who was removed gets back what they had, unless they have just chosen anew.
        chosen_anew = (self.picture, self._text_size, self._reading) != self._offered
        if chosen_anew or not profile.has_settings:
            store.people.change_picture(profile, self.picture)
            app.change_settings(text_size=self._text_size, **self._reading)
        app.scenes[-2].move_focus(None)
        app.close()

    def _refuse(self, problem: str) -> None:
        self._problem = problem
        self.move_focus(self.widgets[0])
        self.app.speak(problem)

    def _set_size(self, size: int) -> None:
        if easier_reading(size) != easier_reading(self._text_size):
            self._reading = easier_reading(size)
        self._text_size = size
        self.refresh()

    def _set_reading(self, **changes: str | bool) -> None:
        self._reading = self._reading | changes


def _centred(tiles: list[Tile]) -> list[Widget]:
    """Pad a short line at both ends, so that every tile is as wide as on a full line."""
    margins = [Note(""), Note("")] if len(tiles) < _ACROSS else []
    for margin in margins:
        margin.share = (_ACROSS - len(tiles)) / 2
    return [*margins[:1], *tiles, *margins[1:]]
