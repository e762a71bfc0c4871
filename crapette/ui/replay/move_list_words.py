"""The lines of the list of moves."""

from crapette.engine import Kind, Pile
from crapette.engine.events import CardMoved
from crapette.play.game import Game
from crapette.play.journal import PastTurn
from crapette.play.setup import Setup
from crapette.play.told_moves import Did, ToldMove
from crapette.ui.text import naming, prompts
from crapette.ui.text.i18n import _


def turn_title(setup: Setup, turn: PastTurn) -> str:
    number = _("Turn {number}").format(number=turn.number + 1)
    return f"{number}  ·  {naming.player_name(setup, turn.seat)}"


def line(setup: Setup, told: ToldMove) -> str:
    return ", ".join(filter(None, halves(setup, told)))


def halves(setup: Setup, told: ToldMove) -> tuple[str, str]:
    """A move's line in two halves: the card or player that it is about, and the rest."""
    subject, rest = _halves(setup, told)
    named = told.card is None
    return subject if named else subject[:1].upper() + subject[1:], rest


def online_status(game: Game, seconds_left: float | None) -> str:
    """What a player who is looking back must know of a game that does not wait."""
    if not game.setup.online:
        return ""
    if game.hand.result:
        return _("Your online hand is over.")
    if game.actor not in game.setup.here:
        return _("The game goes on")
    return prompts.with_clock(_("Your turn") + ".", seconds_left)


def _halves(setup: Setup, told: ToldMove) -> tuple[str, str]:
    name = naming.player_name(setup, told.seat)
    card = "" if told.card is None else naming.card_name(told.card)
    if told.moved:
        return card, _origin(told, told.moved).format(move=_target(setup, told.moved.target))
    run = _("{count} cards from {card} down").format(count=told.length, card=card)
    return {
        Did.NOTHING: (card, _("turned and not played")) if card else (_("No move"), ""),
        Did.RUN: (run, _("to a house")),
        Did.TURN: (card, _("turned from the hand")),
        Did.TURN_AND_END: (card, _("turned and not played")),
        Did.CALL: (_("{name}: {deed}").format(name=name, deed=_("Touch!")), ""),
        Did.PROVE: (_("Proved with {card}").format(card=card), _("so the cards went back")),
        Did.FAIL_TO_PROVE: (_("The Touch failed"), _("as it was not proved")),
        Did.CALL_WRONGLY: (_("The Touch failed"), _("as nothing was skipped")),
        Did.LOSE_TURN: (name, _("a turn lost for a failed Touch")),
        Did.AGREE: (name, _("ready for a stalemate")),
        Did.RESIGN: (name, _("resignation")),
    }[told.did]


def _origin(told: ToldMove, moved: CardMoved) -> str:
    if told.did is Did.MOVE_TURNED:
        return _("{move}, from the hand")
    if moved.source.kind is Kind.RESERVE:
        return _("{move}, from the reserve")
    if moved.source.kind is Kind.WASTE:
        return _("{move}, from the waste")
    return _("to another house") if moved.target.kind is Kind.HOUSE else _("{move}, from a house")


def _target(setup: Setup, pile: Pile) -> str:
    if pile.kind is Kind.FOUNDATION:
        return _("to a foundation")
    if pile.kind is Kind.HOUSE:
        return _("to a house")
    waste = pile.kind is Kind.WASTE
    if naming.is_you(setup, pile.place):
        return _("loaded on your waste") if waste else _("loaded on your reserve")
    whose = f" ({naming.player_name(setup, pile.place)})" if len(setup.players) > 2 else ""
    return (_("loaded on a waste") if waste else _("loaded on a reserve")) + whose
