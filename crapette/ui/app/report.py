"""What a player can send when something goes wrong. It holds no name, key, code or path."""

from dataclasses import asdict

import pygame

from crapette.storage.crash import last_failure, system
from crapette.ui.app.app import App
from crapette.ui.text.i18n import _
from crapette.ui.widgets.copying import CopyButton


def report_button(app: App) -> CopyButton:
    hint = _("To paste into a message about a fault. It holds no names, keys or codes.")
    return CopyButton(_("Copy a report"), report(app), hint=hint)


def report(app: App) -> str:
    sdl = ".".join(map(str, pygame.get_sdl_version()))
    width, height = app.pen.window.size
    lines = [
        system(),
        f"pygame-ce {pygame.version.ver}, SDL {sdl}, {pygame.display.get_driver()}",
        f"Window: {width}x{height}",
        # Every setting is one of a few fixed values, so none can hold a player's text.
        "Settings: " + ", ".join(f"{key}={value}" for key, value in asdict(app.settings).items()),
        "",
        app.failure or last_failure(app.store.home),
    ]
    return "\n".join(lines).strip()
