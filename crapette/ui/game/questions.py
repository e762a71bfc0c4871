"""What the table asks before it does something that cannot be taken back."""

from collections.abc import Callable

from crapette.play.game import Game
from crapette.ui.app import App
from crapette.ui.forms.dialog import Dialog
from crapette.ui.text import naming, prompts
from crapette.ui.text.i18n import _


def assisted_undo(app: App, undo: Callable[[], None]) -> Dialog:
    body = _(
        "This goes back past a card you have seen or a turn you have ended, so the hand will be"
        " marked as assisted."
    )
    return Dialog(app, _("Undo further?"), body, (_("Undo"), undo), _("Play on"), eager=True)


def take_back_end(app: App, game: Game, undo: Callable[[], None]) -> Dialog:
    name = naming.player_name(game.setup, game.hand.played[-1].before.position.mover)
    body = _("{name} would like to go on with the turn. The hand will be marked as assisted.")
    agree = (_("We agree"), undo)
    return Dialog(app, _("Take back End turn?"), body.format(name=name), agree, _("No"))


def slips(app: App, switch_on: Callable[[], None]) -> Dialog:
    body = _(
        "In this game the computer never misses a required play, so no call can succeed. Let it"
        " slip now and then, as a person does, and try to catch it."
    )
    accept = (_("Let it slip"), switch_on)
    return Dialog(app, _("Nothing to catch"), body, accept, _("Not now"), eager=True)


def assisted_hint(app: App, hint: Callable[[], None]) -> Dialog:
    body = _("The coach sees only what you have seen. The hand will be marked as assisted.")
    return Dialog(app, _("Ask for a hint?"), body, (_("Hint"), hint), _("Play on"), eager=True)


def stalemate(app: App, game: Game, agree: Callable[[], None], *, offered: bool) -> Dialog:
    setup = game.setup
    title = (
        _("Does everyone agree to a stalemate?")
        if len(setup.here) > 1
        else _("Agree to a stalemate?")
    )
    if offered:
        title = _("{name} offers a stalemate").format(
            name=naming.player_name(setup, setup.computers[0])
        )
    body = _("Nobody has made progress for a while.") + " " + prompts.stalemate_outcome(game)
    return Dialog(app, title, body, (_("Agree"), agree), _("Play on"))
