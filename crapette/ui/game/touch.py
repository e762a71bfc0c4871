"""Touch at the table, wherever the game is played: hopeless calls, and showing a proof."""

from collections.abc import Callable, Sequence

from crapette.engine import Action, Move, Position, Touch
from crapette.engine.cards import Cards
from crapette.engine.events import Event, TouchProved
from crapette.play.game import Game
from crapette.ui.game.pacing import Pacing
from crapette.ui.table.source import NewsQueue, Offer, RequestRefused, TableView, Told, TurnBegan
from crapette.ui.text import prompts
from crapette.ui.text.i18n import _
from crapette.ui.widgets import timing


class TouchDisplay:
    """Keeps a proof that has succeeded on show for a moment, though the engine has moved on."""

    def __init__(self, game: Game, pacing: Pacing, news: NewsQueue) -> None:
        self._game, self._pacing, self._news = game, pacing, news
        self.proved: Position | None = None
        self._card: Cards = ()

    @property
    def missed(self) -> Cards:
        """The card that was proved, or those that a computer's call is about."""
        game = self._game
        return self._card if self.proved else game.missed_cards if game.level(game.actor) else ()

    def guard(
        self, call: Touch, make: Callable[[Touch], None], flawless: Callable[[], None]
    ) -> None:
        """Make the call, unless everybody can see that it must fail: it could cost a turn.

        `flawless` answers a call on a computer that never slips in this game.
        """
        game, turn = self._game, self._game.hand.state.callable_turn(call.seat)
        if self.proved:
            return
        if not turn or game.could_succeed(call.seat) or game.hand.refusal(call):
            make(call)
        elif game.may_skip(turn.seat):
            self._news.append(RequestRefused(_("There is no new play to call Touch on."), call))
        else:
            flawless()

    def follow(self, action: Action, events: Sequence[Event]) -> None:
        """Call this after every action, once its usual pause is set."""
        self.proved = None
        for event in events:
            if isinstance(event, TouchProved) and isinstance(action, Move):
                before = self._game.journal[-1].entries[-1].before.table
                self.proved, self._card = before.after(action, reveal=False), (event.card,)
        if self.missed:
            self._pacing.hold(timing.SHOW_MISSED)

    def take_down(self) -> None:
        game, self.proved = self._game, None
        self._pacing.hold(timing.SHOW_PROOF)
        if not game.hand.result:
            returns = Told(prompts.proof_returns(game.setup.rules), adds=True)
            self._news += [returns, TurnBegan(game.actor)]

    def shown(self, view: TableView) -> TableView:
        """The view while the proof is left up."""
        offers = dict(view.offers)
        offers |= dict.fromkeys(map(Touch, self._game.setup.callers), Offer.DISABLED)
        return view._replace(
            proving=True, trail=(), offers=offers, prompt=_("The Touch is proved.")
        )
