"""What the table asks before it does something that cannot be taken back."""

from collections.abc import Callable

from crapette.play.game import Game
from crapette.ui.app import App
from crapette.ui.forms.dialog import Dialog
from crapette.ui.game import blocked
from crapette.ui.text import evening_words, naming
from crapette.ui.text.i18n import _


def assisted_undo(app: App, undo: Callable[[], None], game_id: str = "") -> Dialog:
    body = _(
        "This goes back past a card you have seen or a turn you have ended, so the hand will be"
        " marked as assisted."
    )
    body += evening_words.cost_of_help(game_id)
    return Dialog(app, _("Undo further?"), body, (_("Undo"), undo), _("Play on"), eager=True)


def take_back(app: App, game: Game, undo: Callable[[], None]) -> Dialog:
    """Asks people who share the screen to agree to an undo."""
    if game.ran_on and len(game.hand.played) - 1 in game.ran_on[-1]:
        body = _("The cards go back to how they lay before Run on.")
        return Dialog(app, _("Undo further?"), body, (_("We agree"), undo), _("No"))
    name = naming.player_name(game.setup, game.hand.played[-1].before.position.mover)
    body = _("{name} would like to go on with the turn.")
    if game.undo_would_assist():
        body += " " + _("The hand will be marked as assisted.")
    agree = (_("We agree"), undo)
    return Dialog(app, _("Take back End turn?"), body.format(name=name), agree, _("No"))


def slips(app: App, switch_on: Callable[[], None]) -> Dialog:
    body = _(
        "In this game the computer never misses a compulsory play, so no call can succeed. Let it"
        " slip now and then, as a person does, and try to catch it."
    )
    body += " " + _("A failed call costs you a turn.")
    accept = (_("Allow slips"), switch_on)
    return Dialog(app, _("Nothing to catch"), body, accept, _("Not now"), eager=True)


def assisted_hint(app: App, hint: Callable[[], None], game_id: str = "") -> Dialog:
    body = _("The coach sees only what you have seen. The hand will be marked as assisted.")
    body += evening_words.cost_of_help(game_id)
    return Dialog(app, _("Ask for a hint?"), body, (_("Hint"), hint), _("Play on"), eager=True)


def count(app: App, game: Game, agree: Callable[[], None]) -> Dialog:
    several = len(game.setup.here) > 1
    body = _("The hand ends here, and the lowest count wins.") + " " + blocked.outcome(game)
    yes = _("We agree") if several else _("Count the cards")
    return Dialog(app, _("Count the cards?"), body, (yes, agree), _("Play on"))


def run_on(app: App, start: Callable[[], None]) -> Dialog:
    """Asks people who share the screen to agree to Run on."""
    body = _("The table plays for everybody, until somebody gets further or the hand ends.")
    return Dialog(app, _("Run on?"), body, (_("We agree"), start), _("Play on"), eager=True)
