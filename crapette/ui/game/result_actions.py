"""What can be done with a finished hand, from its result or from the history."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from crapette.play.game import Game
from crapette.play.setup import MAX_NAME, Setup
from crapette.play.verdict import Verdict
from crapette.records import Record, RecordedHand
from crapette.storage.hands import FinishedHand
from crapette.ui.app import App, routes
from crapette.ui.forms.form import Form, Line
from crapette.ui.game import par
from crapette.ui.game.score_sheet import ScoreSheet
from crapette.ui.text import deal_words, naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.copying import CopyButton
from crapette.ui.widgets.widgets import Button, Widget


class ResultActionsScreen(Form):
    def __init__(self, app: App, hand: FinishedHand) -> None:
        super().__init__(app)
        self.hand = hand

    def title(self) -> str:
        return _("This hand")

    def rows(self) -> list[Line]:
        hand, record = self.hand, single(self.hand)
        watch, review = routes.Watch(record), routes.Watch(record, review=True)
        looking = [
            self._to(_("Replay"), watch, _("Watch it again, move by move.")),
            self._to(_("Review"), review, _("See what the coach would play.")),
        ]
        passing_on = [
            CopyButton(_("Copy the deal code"), hand.seed),
            self._to(_("Export hand"), routes.Export(record)),
        ]
        rows: list[Line] = [looking, self._rematches(), passing_on]
        if hand.setup.is_match:
            passing_on.append(Button(_("Export match"), self._export_match))
            rows.append(ScoreSheet(self.app, hand.setup, hand.match))
        return rows

    def _rematches(self) -> list[Widget]:
        """Buttons to play the deal again as a single hand, which leaves a match as it is."""
        setup, seed = self.hand.setup.offline().single_hand(), self.hand.seed
        other = _("Play the other seat") if len(setup.players) == 2 else _("Play the next seat")

        def deal(setup: Setup) -> None:
            self.app.go(routes.Table(Game(setup, seed)))

        same, changed = _("The same cards, for practice."), _("The same deal, with places changed.")
        return [
            Button(_("Play This Deal Again"), partial(deal, setup), hint=same),
            Button(other, partial(deal, _named(setup).one_seat_on()), hint=changed),
        ]

    def _to(self, label: str, route: routes.Route, hint: str = "") -> Button:
        return Button(label, partial(self._go, route), hint=hint)

    def _go(self, route: routes.Route) -> None:
        """Close this screen first, so that Back leads to the result itself."""
        self.app.close()
        self.app.go(route)

    def _export_match(self) -> None:
        if hands := self.app.store.history.whole_match(self.hand.game_id):
            self._go(routes.Export(_record(self.hand.setup, hands)))
        else:
            missing = _(
                "Some hands of this match are no longer in the history. Export them singly."
            )
            self.app.notify(missing)


def review_button(app: App, hand: FinishedHand) -> Button:
    """After a loss the button stands out, and asks "Why did I lose?"."""
    review = partial(app.go, routes.Watch(single(hand), review=True))
    if [Verdict.of(hand.result.winner, seat) for seat in hand.setup.here] == [Verdict.LOST]:
        return Button(_("Why did I lose?"), review, "lit", sign="glass")
    return Button(_("Review"), review)


def notes(app: App, hand: FinishedHand) -> str:
    """What sets the hand apart from an ordinary one."""
    said = [_("This hand was assisted.")] if hand.assisted else []
    said.append(deal_words.standing_note(hand))
    if (attempt := app.store.challenges.attempt_of(hand)) and (
        known := par.par_of(app, attempt.day, attempt.rules)
    ):
        return f"{' '.join(said).strip()}\n{par.sentence(attempt, known)}."
    return " ".join(said).strip()


def sharing(app: App, hand: FinishedHand) -> list[Widget]:
    """A daily challenge's result can be pasted to friends."""
    attempt = app.store.challenges.attempt_of(hand)
    return [par.ShareButton(app, attempt)] if attempt else []


def _named(setup: Setup) -> Setup:
    """Give nameless people their seat's name, so that changing seats can be seen."""
    if len(setup.people) < 2:
        return setup
    players = (
        player if player.level else replace(player, name=naming.player_name(setup, seat)[:MAX_NAME])
        for seat, player in enumerate(setup.players)
    )
    return replace(setup, players=tuple(players))


def _record(setup: Setup, hands: Sequence[FinishedHand]) -> Record:
    recorded = tuple(RecordedHand(hand.seed, hand.actions, hand.setup.starter) for hand in hands)
    return Record(replace(setup, starter=None), recorded, hands[-1].finished_at.astimezone().date())


def single(hand: FinishedHand) -> Record:
    """The record of one hand, taken out of its match and so played to no target."""
    return _record(hand.setup.single_hand(), [hand])
