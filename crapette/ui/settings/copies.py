"""Save a copy of everything, and Bring in a copy."""

import sqlite3
from datetime import date
from functools import partial
from pathlib import Path

from crapette import copies
from crapette.copies import CopyError, CopyFault
from crapette.play.setup import printable
from crapette.storage.merging import Added
from crapette.ui.app import App, files
from crapette.ui.forms.dialog import tell
from crapette.ui.forms.form import Form, Line
from crapette.ui.forms.waiting import wait_for
from crapette.ui.settings import copy_places
from crapette.ui.text.i18n import _
from crapette.ui.widgets.widgets import Button, Widget

_MOST_FOLDERS = 200


class CopiesScreen(Form):
    width = 760

    def title(self) -> str:
        return _("A copy of everything")

    def help(self) -> str:
        return _(
            "One file holds everybody’s games, rules, friends and online tables."
            " Keep it safe, or take it to a new computer."
        )

    def rows(self) -> list[Line]:
        private = _("Keep it to yourself: whoever has it can play online as you.")
        adds = _("It adds to what is here, and deletes nothing.")
        return [
            Button(_("Save a copy of everything"), self._save, "primary", hint=private),
            Button(_("Bring in a copy"), self._find, hint=adds),
        ]

    def _save(self) -> None:
        app = self.app

        def choose(drives: list[Path]) -> None:
            if drives:
                app.open(SavePlacesScreen(app, drives))
            else:
                _save_in(app, files.folder(app.store.home))

        wait_for(app, copy_places.drives, choose)

    def _find(self) -> None:
        app = self.app
        find = partial(copy_places.copies_nearby, app.store.home)
        wait_for(app, find, lambda found: app.open(FoundCopiesScreen(app, found)))


class SavePlacesScreen(Form):
    width = 760

    def __init__(self, app: App, drives: list[Path]) -> None:
        super().__init__(app)
        self._drives = drives

    def title(self) -> str:
        return _("Where to save it")

    def rows(self) -> list[Line]:
        here = files.folder(self.app.store.home)
        places = [(_("On the drive {name}").format(name=_name(one)), one) for one in self._drives]
        return [
            Button(label, partial(self._choose, folder), hint=printable(str(folder)))
            for label, folder in (*places, (_("On this computer"), here))
        ]

    def _choose(self, folder: Path) -> None:
        self.app.close()
        _save_in(self.app, folder)


class FoundCopiesScreen(Form):
    """Lists the copies that lie in the usual places, and lets any other folder be opened."""

    width, centred = 760, False

    def __init__(self, app: App, found: list[Path]) -> None:
        super().__init__(app)
        self._copies = found
        self._folder: Path | None = None
        self._folders: list[Path] = []

    def title(self) -> str:
        return _("Bring in a copy")

    def help(self) -> str:
        if self._folder:
            return printable(str(self._folder))
        if self._copies:
            return _("Choose a copy, or drop its file on this window.")
        return _(
            "No copy was found in Documents, in Downloads, on the desktop or on a memory stick."
            " You can also drop its file on this window."
        )

    def rows(self) -> list[Line]:
        found = [
            Button(
                _name(path), partial(_bring_in, self.app, path), hint=printable(str(path.parent))
            )
            for path in self._copies
        ]
        for button in found[:1]:
            button.tone = "primary"
        inside = (
            Button(_name(one), partial(self._look, one), sign="next") for one in self._folders
        )
        return [*found, *inside]

    def footer(self) -> list[Widget]:
        if not (folder := self._folder):
            return [Button(_("Look in another folder"), partial(self._look, Path.home()))]
        return [Button(_("Up one folder"), partial(self._look, folder.parent), sign="up")]

    def _look(self, folder: Path) -> None:
        def read() -> tuple[list[Path], list[Path]]:
            drives = copy_places.drives() if folder in (folder.parent, Path.home()) else []
            return copy_places.copies_in(folder), [*drives, *copy_places.folders_in(folder)]

        def show(found: tuple[list[Path], list[Path]]) -> None:
            self._folder, self._copies, self._folders = folder, found[0], found[1][:_MOST_FOLDERS]
            self._first = 0
            self.move_focus(None)
            self.refresh()
            self.app.speak(self.spoken())

        wait_for(self.app, read, show)


def _bring_in(app: App, path: Path) -> None:
    def attempt() -> Added | CopyFault:
        try:
            return copies.bring_in(app.store, path)
        except CopyError as error:
            return error.fault
        except OSError:
            return CopyFault.CANNOT_READ

    def report(outcome: Added | CopyFault) -> None:
        if isinstance(outcome, Added):
            app.close()
            app.change_settings()
            tell(app, _("The copy has been brought in"), _summary(outcome))
        else:
            why = _why(outcome).format(name=_name(path), folder=app.store.home)
            tell(app, _("Nothing was brought in"), why)

    wait_for(app, attempt, report)


def _save_in(app: App, folder: Path) -> None:
    def attempt() -> tuple[str, str]:
        where = printable(str(folder))
        try:
            path = copies.save_copy(app.store, folder, date.today())
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            why = _("Cannot write in {folder}").format(folder=where)
            return _("The copy was not saved"), f"{why} ({cause})"
        saved = _("Saved as {name} in {folder}").format(name=path.name, folder=where)
        then = _("On the other computer, choose Bring in a copy in Settings.")
        return _("The copy is saved"), f"{saved}\n{then}"

    wait_for(app, attempt, lambda said: tell(app, *said))


def _summary(added: Added) -> str:
    counts = (
        (_("People: {count}"), added.people),
        (_("Games: {count}"), added.games),
        (_("Rule sets: {count}"), added.rules),
        (_("Friends: {count}"), added.friends),
    )
    lines = [words.format(count=count) for words, count in counts if count]
    stays = _("{name}: the online games stay on the other computer, as others were played here.")
    notes = [stays.format(name=name or _("You")) for name in added.two_identities]
    return "\n".join([*(lines or [_("Everything in it was here already.")]), *notes])


def _why(fault: CopyFault) -> str:
    return {
        CopyFault.NOT_A_COPY: _("“{name}” is not a copy made by Crapette."),
        CopyFault.DAMAGED: _("“{name}” is damaged or cut short. Please save a new copy."),
        CopyFault.NEWER_VERSION: _("“{name}” needs a newer version of Crapette."),
        CopyFault.TOO_LARGE: _("“{name}” is too large: a copy holds at most 1 GB."),
        CopyFault.CANNOT_READ: _("“{name}” cannot be read."),
        CopyFault.CANNOT_WRITE: _("Cannot write in {folder}"),
    }[fault]


def _name(path: Path) -> str:
    return printable(path.name or path.drive)
