"""What the table says and offers while a hand is blocked."""

from crapette.engine import END, Ending, scoring
from crapette.play import stalling
from crapette.play.game import Game
from crapette.ui.table.source import Command, Offer, TableView, Urgency
from crapette.ui.text import naming
from crapette.ui.text.i18n import _


def shown(view: TableView, game: Game, *, running: bool, may_run: bool = True) -> TableView:
    if view.proving or not (stalling.is_blocked(game.hand) and game.setup.here):
        return view
    offers = {**view.offers, Command.COUNT: Offer.of(not running)}
    view = view._replace(offers=offers, heading=_lead(game), urgency=Urgency.NOTICE)
    if not may_run:
        return view
    offers[Command.RUN_ON] = Offer.LIT
    if running:
        offers[END] = Offer.DISABLED
        prompt = _("Running on until somebody gets further. Click to stop.")
        return view._replace(prompt=prompt, trail=(), running_on=True)
    if view.position.turned and view.my_move:
        return view
    return view._replace(prompt=_("Nobody is getting anywhere. Run on, or play on by hand."))


def announcement() -> str:
    return _("The hand is blocked. Run on plays ahead until somebody gets further.")


def outcome(game: Game) -> str:
    """Say who would win if the cards were counted now."""
    result = scoring.stalemate(game.hand.position, Ending.AGREED)
    if result.winner is None:
        return _("The lowest count is shared, so nobody would score.")
    if naming.is_you(game.setup, result.winner):
        return _("You would win, and score {points}.").format(points=result.points)
    name = naming.player_name(game.setup, result.winner)
    return _("{name} would win, and score {points}.").format(name=name, points=result.points)


def _lead(game: Game) -> str:
    position = game.hand.position
    winner = scoring.stalemate(position, Ending.AGREED).winner
    if winner is None:
        return _("Blocked: all square")
    lowest, second = sorted(holding.points for holding in scoring.holdings(position))[:2]
    said = _("Blocked: {name} leads by {points}")
    if naming.is_you(game.setup, winner):
        said = _("Blocked: you lead by {points}")
    return said.format(name=naming.player_name(game.setup, winner), points=second - lowest)
