"""The styles of play, as the settings hold them."""

from crapette.play.aids import BRISK, CLASSIC, NO_AIDS, Aids
from crapette.storage.settings import Settings
from crapette.ui.app import App
from crapette.ui.text.i18n import _


def aids_of(settings: Settings) -> Aids:
    return Aids(settings.auto_required, settings.auto_turn, settings.auto_end)


def choose_aids(app: App, aids: Aids) -> None:
    app.change_settings(auto_required=aids.required, auto_turn=aids.turn, auto_end=aids.end)


def switch_style(app: App) -> str:
    """Change between Classic and Brisk, and return a sentence about the new style."""
    aids = BRISK if style_of(aids_of(app.settings)) == CLASSIC else CLASSIC
    choose_aids(app, aids)
    return style_blurb(aids)


def style_of(aids: Aids) -> Aids:
    """The style that these aids count as. Having none at all is Classic too."""
    return CLASSIC if aids == NO_AIDS else aids


def style_name(aids: Aids) -> str:
    return {CLASSIC: _("Classic"), BRISK: _("Brisk")}.get(style_of(aids)) or _("Mixed")


def style_blurb(aids: Aids) -> str:
    return {
        CLASSIC: _("Classic: you move every card yourself."),
        BRISK: _("Brisk: when you have no choice, the table makes the play for you."),
    }.get(style_of(aids)) or _("Mixed: the table makes only some of your plays.")
