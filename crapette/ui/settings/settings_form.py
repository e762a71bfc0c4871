"""A form whose rows are settings."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from crapette.ui.forms.form import Form
from crapette.ui.widgets.choices import Choice, Switch
from crapette.ui.widgets.widgets import Widget


class SettingsForm(Form):
    def choice(
        self, key: str, label: str, options: Sequence[tuple[Any, str]], hint: str = ""
    ) -> Widget:
        return Choice(label, options, getattr(self.app.settings, key), partial(self.set, key), hint)

    def switch(self, key: str, label: str, hint: str) -> Widget:
        return Switch(label, getattr(self.app.settings, key), partial(self.set, key), hint)

    def set(self, key: str, value: Any) -> None:
        self.app.change_settings(**{key: value})
