"""settings.toml on the disk."""

from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from crapette.storage.disk import DamagedError, replacing, set_aside
from crapette.storage.notices import Notice, Noticeboard, Trouble
from crapette.storage.settings import CHOICES, Settings
from crapette.storage.settings_text import MAX_BYTES, SettingsText


class SettingsFile:
    def __init__(self, home: Path, notices: Noticeboard) -> None:
        self.path = home / "settings.toml"
        self._backup = home / "settings.backup.toml"
        self._notices = notices
        try:
            text = _read(self.path)
        except (DamagedError, OSError):
            text = self._last_good()
        values: dict[str, Any] = text.values
        values.pop("version", None)
        self.settings = self._saved = Settings(**values)
        self._checked, self._newer = False, text.newer
        if self._newer:
            notices.post(Notice(Trouble.NEWER_VERSION, self.path))
        else:
            for name, line in text.faults:
                notices.post(Notice(Trouble.BAD_SETTING, self.path, name, line))

    def change(self, changes: dict[str, Any]) -> None:
        settings = replace(self.settings, **changes)
        for key, value in changes.items():
            if value not in CHOICES[key]:
                raise ValueError(f"{key} cannot be {value!r}")
        self.settings = settings

    def write(self) -> None:
        """Save what has changed. The first call also makes a missing or damaged file anew."""
        settings = self.settings
        if self._newer or (self._checked and settings == self._saved):
            return
        try:
            self._update(dict(asdict(settings).items() - asdict(self._saved).items()))
        except OSError as error:
            self._notices.failed(self.path, error)
        else:
            self._saved, self._checked = settings, True
            self._notices.saved(self.path)

    def _update(self, changes: dict[str, Any]) -> None:
        """The file is read again, as the player may have edited it since the start."""
        try:
            text = _read(self.path)
        except DamagedError:
            self._notices.post(Notice(Trouble.SETTINGS_DAMAGED, set_aside(self.path)))
            text = self._last_good()
        if changes or not self.path.exists():
            text.update(changes)
            # Resolved, so that a link into someone's dotfiles stays a link.
            _write(self.path.resolve(), text)
        if not text.faults and str(text) != str(self._last_good()):
            with suppress(OSError):
                _write(self._backup, text)

    def _last_good(self) -> SettingsText:
        with suppress(DamagedError, OSError):
            return _read(self._backup)
        return SettingsText(b"")


def _read(path: Path) -> SettingsText:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return SettingsText(b"")
    if not data:
        raise DamagedError("empty")
    return SettingsText(data)


def _write(path: Path, text: SettingsText) -> None:
    with replacing(path) as draft:
        draft.write_text(str(text), encoding="utf-8")
