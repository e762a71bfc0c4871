"""The table of a season, and its cup."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from crapette.play.club.evening import SEASON, Evening
from crapette.play.club.ranking import Placing, Season
from crapette.ui.app import App
from crapette.ui.art import portraits, theme
from crapette.ui.art.cup import cup
from crapette.ui.art.theme import Type
from crapette.ui.club import entrants
from crapette.ui.club.standings import StandingsRow, StandingsScreen, Summary
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget


def latest(seasons: Sequence[Season]) -> Season:
    """A season stays on show until an evening of the next one is over."""
    return next((season for season in reversed(seasons) if season.evenings), seasons[0])


class SeasonScreen(StandingsScreen):
    def __init__(self, app: App, evening: Evening | None = None) -> None:
        """It opens on the season that this evening counts for, or else on the latest."""
        super().__init__(app)
        seasons = app.store.evenings.seasons(app.profile)
        holding = (one for one in seasons for held in one.evenings if held.evening == evening)
        self.season = next(holding, latest(seasons))
        self._last = latest(seasons).number
        if evening and self.me in self.season.cup_winners():
            self.celebrate()
        app.club.start()

    def title(self) -> str:
        return _("Season {number}").format(number=self.season.number)

    def read(self) -> tuple[Summary, list[StandingsRow]]:
        seasons = self.app.store.evenings.seasons(self.app.profile)
        self.season = seasons[self.season.number - 1]
        table = self.season.table()
        cups = sum(self.me in season.cup_winners() for season in seasons)
        won = ngettext("You have won {count} cup.", "You have won {count} cups.", cups)
        notes = [
            _("An evening gives 8 points, less one for each regular who did better."),
            _("The opponent of the evening gets 4."),
            *[won.format(count=cups)] * bool(cups),
        ]
        place = entrants.place_of(self.me, table)
        summary = Summary(cup, self._headline(), place, " ".join(notes))
        return summary, [_row(placing) for placing in table]

    def footer(self) -> list[Widget]:
        earlier = Button(_("Earlier"), partial(self._turn, -1), sign="previous")
        later = Button(_("Later"), partial(self._turn, 1), sign="next")
        earlier.enabled, later.enabled = self.season.number > 1, self.season.number < self._last
        return [*[earlier, later] * (self._last > 1), Button(_("Done"), self.app.close, "primary")]

    def draw_heads(self, pen: Pen, cells: Sequence[Rect]) -> None:
        for number, cell in enumerate(cells):
            if number < len(self.season.evenings):
                host = self.season.evenings[number].evening.host
                pen.centred(portraits.character(host, cell.h - pen.px(4)), cell.center)
            else:
                pen.write(str(number + 1), cell, Type.CAPTION, theme.MUTED)

    def _headline(self) -> str:
        winners, played = self.season.cup_winners(), len(self.season.evenings)
        if self.me in winners:
            return _("The cup is yours!")
        if winners:
            return _("The cup goes to {name}").format(name=entrants.names(winners))
        if not played:
            return _("Eight evenings make a season, whenever you play them")
        if not all(one.is_ready() for one in self.season.evenings):
            return _("The regulars are still playing")
        return _("After evening {number} of {evenings}").format(number=played, evenings=SEASON)

    def _turn(self, by: int) -> None:
        self.season = self.app.store.evenings.seasons(self.app.profile)[self.season.number + by - 1]
        self.refresh()
        self.app.speak(self.spoken())


def _row(placing: Placing) -> StandingsRow:
    figures = ["·" if points is None else str(points) for points in placing.points]
    spoken = ", ".join(str(points) for points in placing.points if points is not None)
    return StandingsRow(placing, figures, str(placing.total) if placing.place else "", spoken)
