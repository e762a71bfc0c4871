"""What a person's hands add up to: overall, against each opponent, in matches, by the coach."""

from functools import partial

from crapette.storage.scores import Standing
from crapette.storage.statistics import Scope
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.history import charts, scope
from crapette.ui.history.coaching import Coaching
from crapette.ui.history.no_hands import NoHands, play_button
from crapette.ui.history.plot import Plot
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import DOT
from crapette.ui.widgets.pen import Paragraph
from crapette.ui.widgets.tile import Caption
from crapette.ui.widgets.widgets import Button, Widget


class _Heading(Caption):
    """Says whose hands are being counted, and which of them."""

    picture_height, rim = 46, 5

    def paragraphs(self) -> list[Paragraph]:
        return [(self.label, Type.HEADING, theme.IVORY), (self.hint, Type.CAPTION, theme.MUTED)]


class StatisticsScreen(Form):
    centred = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.statistics = app.store.statistics
        self.scope, self.page = Scope(app.profile.id), 0
        self._offered, self._coaching = scope.options(app), Coaching(app)
        self._any_hand = bool(self.statistics.hands(Scope(None)))
        self.tally = self.statistics.tally(self.scope)
        self._shown: list[Widget] = []
        self._awaited = 0
        """How many reviews the page on show is still waiting for."""

    @property
    def busy(self) -> bool:
        return self._awaited > 0

    def help(self) -> str:
        return self._coaching.note() if self._awaited and len(self._shown) > 2 else ""

    def update(self, seconds: float) -> None:
        if self._awaited and self._awaited != self.app.reviewer.waiting:
            self.refresh()
        super().update(seconds)

    def title(self) -> str:
        return _("Statistics")

    def spoken(self) -> str:
        said = (f"{one.describe()}. {one.hint}" for one in self._shown[:3])
        return " ".join([f"{self.title()}.", *said])

    def first_focus(self) -> Widget:
        return self._actions[self.page if self.tally.hands else -1]

    def rows(self) -> list[Line]:
        pages = (self._overview, self._opponents, self._matches, self._coach)
        self._awaited = 0
        heading, lines = self._heading(), pages[self.page]() if self.tally.hands else self._none()
        self._shown = [heading, *(one for line in lines for one in line)]
        change = Button(_("Change"), self._change)
        change.share = 0.25
        return [[heading, change], *lines] if self._any_hand else [*lines]

    def footer(self) -> list[Widget]:
        if not self.tally.hands:
            return [play_button(self.app)]
        return [
            Button(name, partial(self._turn_to, page), "lit", sign="tick")
            if page == self.page
            else Button(name, partial(self._turn_to, page))
            for page, name in enumerate((_("Overview"), _("Opponents"), _("Matches"), _("Coach")))
        ]

    def _heading(self) -> Widget:
        chosen = self.scope
        names = {
            field: dict(self._offered[field])[getattr(chosen, field)] for field in Scope._fields
        }
        which = [names["standing"], *[names["rules"]] * bool(chosen.rules)]
        which += [f"{_('Against')}: {names['level']}"] * bool(chosen.level)
        apart = {
            one.value: self.statistics.hands(chosen._replace(standing=one))
            for one in (Standing.ASSISTED, Standing.PRACTICE)
        }
        if chosen.standing is None and any(apart.values()):
            note = _("including {assisted} assisted, {practice} for practice")
            which.append(note.format(**apart))
        face = partial(scope.picture, self.app, chosen.person)
        return _Heading(names["person"], DOT.join(which), face)

    def _overview(self) -> list[list[Widget]]:
        tally = self.tally
        return [
            [charts.Ring.of(tally), charts.Streaks(tally)],
            [Plot.of_wins(tally), charts.sums(tally)],
        ]

    def _opponents(self) -> list[list[Widget]]:
        scores = self.statistics.head_to_head(self.scope)
        return [[charts.HeadToHead(self.app, rival, score)] for rival, score in scores.items()]

    def _matches(self) -> list[list[Widget]]:
        if not (matches := self.statistics.matches(self.scope)):
            sentence = _("A match is a game of several hands. Choose its length in a new game.")
            return [[NoHands(_("No finished match yet"), sentence)]]
        own, others = (sum(played.totals[side] for played in matches) for side in (0, 1))
        hands = sum(played.hands for played in matches)
        figures = {_("Player’s total"): own, _("Opponents’ total"): others, _("Hands"): hands}
        totals = charts.Figures(_("All together"), [(k, str(n)) for k, n in figures.items()])
        ring = charts.Ring.of_matches(matches)
        return [[ring, totals], [charts.MatchTotals(self.app, matches)]]

    def _coach(self) -> list[list[Widget]]:
        rows, self._awaited = self._coaching.rows(self.scope), self.app.reviewer.waiting
        return rows

    def _none(self) -> list[list[Widget]]:
        sentence = _("Play a hand, and your wins, your streaks and your form will be drawn here.")
        if self._any_hand:
            sentence = _("No finished hand is of this kind. Play one, or change what is counted.")
        return [[NoHands(_("Nothing to count yet"), sentence)]]

    def _turn_to(self, page: int) -> None:
        self.page, self._first = page, 0
        self.refresh()
        self.app.speak(self.spoken())

    def _change(self) -> None:
        def change(chosen: Scope) -> None:
            self.scope, self.tally = chosen, self.statistics.tally(chosen)

        self.app.open(scope.ScopeScreen(self.app, self._offered, self.scope, change))
