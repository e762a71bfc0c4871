"""A game as the table shows it, wherever it is played."""

from crapette.engine import END, TIMEOUT, UNDO, Position, Touch
from crapette.engine.actions import Play
from crapette.play.aids import Aids
from crapette.play.game import Game
from crapette.ui.game import styles
from crapette.ui.table.source import (
    Command,
    HandDealt,
    NewsQueue,
    Offer,
    Request,
    TableView,
    Told,
    TurnBegan,
)
from crapette.ui.text import deal_words, happenings, naming, prompts
from crapette.ui.text.i18n import _


def opening_news(game: Game) -> NewsQueue:
    news = NewsQueue([HandDealt()] if game.just_dealt else [])
    if game.just_dealt and _lies_as_dealt(game.hand.position):
        news.append(Told(happenings.who_starts(game)))
    if not game.hand.result and len(game.setup.people) > 1:
        news.append(TurnBegan(game.actor))
    return news


def _lies_as_dealt(position: Position) -> bool:
    """Whether the position is a fresh deal, and not one prepared for a lesson."""
    whole = all(len(reserve) >= position.rules.reserve_size for reserve in position.reserves)
    return whole and all(len(house) == 1 for house in position.houses)


def game_view(game: Game, position: Position, my_move: bool, aids: Aids) -> TableView:
    """The part of the view that follows from the game alone. A source adds the rest."""
    setup, hand = game.setup, game.hand
    timed = game.proving and not game.level(game.actor)
    return TableView(
        position,
        actor=None if hand.result else game.actor,
        proving=game.proving,
        trail=game.watched_moves,
        seated=True,
        my_move=my_move,
        offers=_offers(game, my_move, timed),
        names=[_title(game, seat) for seat in range(position.players)],
        totals=game.match.totals if setup.is_match else (),
        style=styles.style_name(aids),
        heading=deal_words.heading(game),
        prompt=prompts.prompt(game, selected=False),
        picked_prompt=prompts.prompt(game, selected=True) if my_move else "",
        proof_left=game.proof_left if timed else None,
    )


def _title(game: Game, seat: int) -> str:
    if seat not in game.penalised or game.hand.result:
        return naming.player_title(game.setup, seat)
    return _("{name} (misses a turn)").format(name=naming.player_name(game.setup, seat))


def aided(view: TableView, play: Play) -> TableView:
    """The view while the table is about to make this play for the player."""
    said = _("No choice here, so the table plays for you.")
    if play is END:
        said = _("Nothing to play, so the turn ends.")
    return view._replace(pointed=play, prompt=said)


def _offers(game: Game, my_move: bool, timed: bool) -> dict[Request, Offer]:
    hand = game.hand
    # Lit by the table's rules alone: a dark button must not give a skip away.
    may_end = hand.position.turned or not hand.position.has_card_to_turn()
    offers: dict[Request, Offer] = {
        END: Offer.of(my_move and not timed, lit=may_end),
        UNDO: Offer.of(game.undo_steps() > 0),
        Command.REDO: Offer.of(my_move and bool(game.redo_plays())),
        Command.MENU: Offer.PLAIN,
    }
    for seat in game.setup.callers:
        offers[Touch(seat)] = Offer.of(not hand.refusal(Touch(seat)), lit=game.could_succeed(seat))
    if not timed:
        return offers | dict.fromkeys([Command.STYLE, Command.MOVES], Offer.PLAIN)
    return offers | {TIMEOUT: Offer.PLAIN} if game.actor in game.setup.here else offers
