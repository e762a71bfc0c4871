"""The player's language, through gettext."""

import gettext
import os

from crapette.resources import ASSETS

DOMAIN = "crapette"
LANGUAGES = {"en": "English", "fr": "Français", "de": "Deutsch", "pt": "Português"}

_catalog = gettext.NullTranslations()


def system_language() -> str:
    """The first of the system's languages that we speak, or English."""
    # SDL asks Windows and macOS, but elsewhere it passes over LC_ALL and LC_MESSAGES.
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"))
    wanted = next(filter(None, variables), "").split(":")
    if not any(wanted):
        # `crapette review` uses these words too, and has no need of pygame.
        import pygame

        wanted = [locale["language"] for locale in pygame.system.get_pref_locales()]
    return next((code[:2].lower() for code in wanted if code[:2].lower() in LANGUAGES), "en")


def use(language: str) -> None:
    global _catalog
    code = language if language in LANGUAGES else system_language()
    _catalog = gettext.translation(DOMAIN, ASSETS / "locale", [code], fallback=True)


def _(message: str) -> str:
    return _catalog.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _catalog.ngettext(singular, plural, number)


def pgettext(context: str, message: str) -> str:
    return _catalog.pgettext(context, message)
