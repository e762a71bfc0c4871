"""Records in and out of the window: the clipboard and files."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from crapette.records import (
    MAX_ACTIONS,
    MAX_BYTES,
    Record,
    RecordError,
    file_bytes,
    read_record,
    write_record,
)
from crapette.records.evening_text import holds_evening
from crapette.ui.app import App, files, routes
from crapette.ui.forms.form import Form, Line
from crapette.ui.forms.waiting import wait_for
from crapette.ui.replay.opening import complain
from crapette.ui.replay.record_words import complaint, file_complaint
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.choices import Choice, Stepper
from crapette.ui.widgets.widgets import Button, Widget

_MOST_ON_SHOW = 8


def _contents(path: Path) -> bytes:
    # A pipe or a device could keep the reader waiting for ever.
    if path.exists() and not path.is_file():
        raise IsADirectoryError(0, "", str(path))
    return file_bytes(path)


def import_record(app: App, source: Path | str) -> None:
    """Open a record from its file, or from its text. A club evening may come the same way."""

    def read() -> routes.Route | RecordError | OSError:
        text: bytes | str = ""
        try:
            text = _contents(source) if isinstance(source, Path) else source
            return routes.Watch(read_record(text))
        except (RecordError, OSError) as error:
            return routes.ReceiveEvening(text) if holds_evening(text) else error

    def show(outcome: routes.Route | RecordError | OSError) -> None:
        if not isinstance(outcome, RecordError | OSError):
            app.go(outcome)
        else:
            why = file_complaint(outcome) if isinstance(outcome, OSError) else complaint(outcome)
            complain(app, why)

    wait_for(app, read, show)


class ExportScreen(Form):
    width = 760
    starts_on_main_action = True

    def __init__(self, app: App, record: Record) -> None:
        super().__init__(app)
        self.record = record
        self.only: int | None = None
        """The one hand to export; None for all of them."""
        self.news = ""
        self.saved: Path | None = None

    def title(self) -> str:
        return _("Export the record")

    def help(self) -> str:
        return self.news or _(
            "A record is plain text. To watch one, paste it into the menu or drop its file on the"
            " window."
        )

    def rows(self) -> list[Line]:
        rows: list[Line] = []
        if len(self.record.hands) > 1:
            parts: list[tuple[int | None, str]] = [(None, _("The whole match"))]
            for hand in range(len(self.record.hands)):
                parts.append((hand, _("Hand {number}").format(number=hand + 1)))
            control = Choice if len(parts) <= _MOST_ON_SHOW else Stepper
            rows.append(control(_("What to export"), parts, self.only, self._choose))
        saving = _("To keep it, or to attach it to a message.")
        rows.append(Button(_("Save to a file"), self._save, hint=saving))
        if self.saved:
            rows.append(Button(_("Copy the location"), self._copy_location))
        return rows

    def footer(self) -> list[Widget]:
        return [Button(_("Copy to the clipboard"), self._copy, "primary")]

    def _choose(self, only: int | None) -> None:
        self.only, self.news = only, ""

    def _chosen(self) -> Record:
        record = self.record
        if self.only is None:
            return record
        single = record.setup.single_hand()
        return replace(record, setup=single, hands=(record.hands[self.only],))

    def _with_text(self, use: Callable[[str], None]) -> None:
        def check(text: str) -> None:
            if len(text.encode()) > MAX_BYTES:
                self._tell(_("A record is at most 1 MB. Export this match one hand at a time."))
            else:
                use(text)

        record = self._chosen()
        if any(len(hand.log) > MAX_ACTIONS for hand in record.hands):
            self._tell(_("A hand in a record has at most 10,000 actions."))
        else:
            wait_for(self.app, partial(write_record, record), check)

    def _copy(self) -> None:
        self._with_text(lambda text: self._put(text, _("The record is on the clipboard.")))

    def _copy_location(self) -> None:
        self._put(str(self.saved), _("The file’s location is on the clipboard."))

    def _put(self, text: str, done: str) -> None:
        self._tell(done if clipboard.write(text) else _("The clipboard cannot be used."))

    def _save(self) -> None:
        folder = files.folder(self.app.store.home)
        day = self.record.date or datetime.date.today()

        def attempt(text: str) -> Path | None:
            try:
                return files.write_new(folder, f"crapette-{day.isoformat()}", ".txt", text)
            except OSError:
                return None

        def report(path: Path | None) -> None:
            self.saved = path or self.saved
            said = _("Saved as {name} in {folder}") if path else _("Cannot write in {folder}")
            self._tell(said.format(name=path and path.name, folder=folder))

        self._with_text(lambda text: wait_for(self.app, partial(attempt, text), report))

    def _tell(self, news: str) -> None:
        self.news = news
        self.refresh()
        self.app.speak(news)
