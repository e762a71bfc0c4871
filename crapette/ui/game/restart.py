"""Starting again. A hand that has been begun is scored first, so that no loss is wiped out."""

from collections.abc import Callable
from functools import partial

from crapette.engine import Action, Agree, Hand, Resign
from crapette.engine.scoring import holdings
from crapette.play import daily
from crapette.play.club.evening import deal_of
from crapette.play.game import Game
from crapette.ui.app import App, routes
from crapette.ui.forms.form import Form, Line
from crapette.ui.game import result_words
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.widgets import Button, Widget


def ending(game: Game) -> list[Action]:
    """The actions that end the hand for a restart, or none if it can simply be put aside."""
    setup, hand = game.setup, game.hand
    begun = any(one.before.position.mover in setup.people for one in hand.played)
    only_attempt = daily.day_of(game.id) or deal_of(game.id)
    if not (begun or game.earlier or hand.assisted or game.calls or only_attempt):
        return []
    # Among people the cards are counted. Against the computer that would let a lead be kept.
    if not setup.computers and not game.proving:
        return [Agree(seat) for seat in setup.people if seat not in game.agreed]
    held = holdings(hand.position)
    return [Resign(max(setup.people, key=lambda seat: held[seat].points))]


class RestartScreen(Form):
    width = 820
    starts_on_main_action = True

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.game, self._ending = game, ending(game)
        trial = Hand(game.hand.start, game.hand.options, game.hand.seed)
        for action in (*game.hand.log, *self._ending):
            trial.push(action)
        self._result = trial.result
        self._match = game.match.after(trial.result) if trial.result else game.match
        self._match_goes_on = bool(trial.result and not self._match.over)

    def title(self) -> str:
        return _("Restart")

    def help(self) -> str:
        setup, result = self.game.setup, self._result
        if not result:
            return _("You have not played yet, so this hand will not be counted.")
        last = self._ending[-1]
        if not isinstance(last, Resign):
            said = [_("This hand is decided on the count, and stays in the history.")]
        elif naming.is_you(setup, last.seat):
            said = [_("This hand counts as resigned, and stays in your history.")]
        else:
            resigns = _("{name} resigns this hand, and it stays in the history.")
            said = [resigns.format(name=naming.player_name(setup, last.seat))]
        scorer = result_words.who_scores(setup, result)
        said.append(scorer if result.winner is None else f"{scorer} {result.points}.")
        if daily.day_of(self.game.id):
            said.append(
                _("That is your result for this daily challenge: it adds nothing to the streak.")
            )
        elif deal_of(self.game.id):
            said.append(_("That is your score for this deal of the club evening."))
        elif setup.is_match and self._match.over:
            said.append(_("That ends the match."))
        return " ".join(said)

    def rows(self) -> list[Line]:
        same = _("The same cards from the start. You have seen them, so it is practice.")
        new = _("The cards are shuffled afresh.")
        if self._match_goes_on:
            same += " " + _("The match waits for you in the main menu.")
            new = _("The match goes on with its next hand, and every score is kept.")
        return [
            Button(_("This deal again"), partial(self._restart, self._same_deal), hint=same),
            Button(_("A new deal"), partial(self._restart, self._new_deal), hint=new),
        ]

    def footer(self) -> list[Widget]:
        return [Button(_("Back to the table"), self._play_on, "primary")]

    def _play_on(self) -> None:
        self.app.close()
        self.app.close()

    def _restart(self, following: Callable[[], Game]) -> None:
        for action in self._ending:
            self.game.push(action)
        if not self._ending:
            self.app.store.games.discard(self.game.id)
        self.app.go(routes.Table(following()))

    def _same_deal(self) -> Game:
        setup = self.game.setup
        return Game(setup.single_hand() if self._ending else setup, self.game.hand.seed)

    def _new_deal(self) -> Game:
        if not self._match_goes_on:
            return Game(self.game.setup)
        self.game.next_hand()
        return self.game
