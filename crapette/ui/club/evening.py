"""The table of an evening, which shows only the deals that the player has finished."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from pygame import SRCALPHA, Rect, Surface

from crapette.play.club.evening import DEALS, Evening
from crapette.play.club.ranking import Entrant, Placing
from crapette.play.setup import Player
from crapette.records import Record, RecordedHand
from crapette.storage.hands import UNREADABLE
from crapette.ui.app import App, routes
from crapette.ui.art import honours, portraits, theme
from crapette.ui.art.portraits import Mood
from crapette.ui.art.theme import Type
from crapette.ui.club import entrants
from crapette.ui.club.season import SeasonScreen
from crapette.ui.club.sending import copy_evening
from crapette.ui.club.standings import StandingsRow, StandingsScreen, Summary
from crapette.ui.forms.dialog import tell
from crapette.ui.forms.waiting import wait_for
from crapette.ui.text import characters, naming
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget


def play_button(app: App, evening: Evening, played: int) -> Button:
    """The button for the deal that follows so many finished ones."""

    def play() -> None:
        if game := app.store.evenings.game(evening):
            app.go(routes.Table(game))

    return Button(_("Play deal {number}").format(number=played + 1), play, "primary")


def terms(evening: Evening) -> str:
    against = _("Against {name}").format(name=characters.name(evening.host))
    return f"{against}{naming.DOT}{naming.rules_name(evening.setup.rules)}"


class EveningScreen(StandingsScreen):
    def __init__(self, app: App, evening: Evening, *, just_played: bool = False) -> None:
        super().__init__(app)
        self.evening, self._just_played = evening, just_played
        app.club.start(evening.code)

    def title(self) -> str:
        return _("Club evening")

    def read(self) -> tuple[Summary, list[StandingsRow]]:
        self.scores = scores = self.app.store.evenings.scores(self.evening)
        self.played = scores.played_by(self.me.key)
        self._placings = table = scores.table(self.played)
        if self.me not in scores.scores:
            table.insert(0, Placing(None, self.me, (None,) * len(DEALS)))
        if self._just_played and self._finished and self.me in entrants.leaders(table):
            self._just_played = False
            self.celebrate()
        return self._summary(), [self._row(placing) for placing in table]

    def footer(self) -> list[Widget]:
        app, evening = self.app, self.evening
        hint = _("A short text with these deals and your score. It shows no card.")
        send = Button(_("Send to a friend"), partial(copy_evening, app, evening), hint=hint)
        buttons: list[Widget] = [send]
        others = (row.entrant for row in self._placings if row.place and row.entrant != self.me)
        if best := next((one for one in others if not one.is_guest), None):
            label = _("Watch {name}").format(name=entrants.name(best))
            buttons.append(Button(label, partial(self._watch, best, 0)))
        if app.club.failed and not self.scores.is_ready():
            buttons.append(Button(_("Try again"), self._try_again))
        if self.played < len(DEALS):
            return [*buttons, play_button(app, evening, self.played)]
        return [*buttons, Button(_("The season"), self._show_season, "primary")]

    def draw_heads(self, pen: Pen, cells: Sequence[Rect]) -> None:
        for deal, cell in zip(DEALS, cells, strict=True):
            pen.write(_("Deal {number}").format(number=deal), cell, Type.CAPTION, theme.MUTED)

    @property
    def _finished(self) -> bool:
        return self.played == len(DEALS) and self.scores.is_ready()

    def _summary(self) -> Summary:
        evening, table = self.evening, self._placings
        host = partial(portraits.character, evening.host)
        if not self.played:
            hidden = _("You see the others’ scores for each deal once you have played it.")
            return Summary(host, _("Three deals to play"), hidden, terms(evening))
        if not self.scores.is_ready(self.played):
            done = [min(self.scores.played_by(level), self.played) for level in evening.regulars]
            said = _("The regulars are still playing")
            if self.app.club.failed:
                said = _("The regulars’ play has broken off")
            progress = sum(done) / (len(done) * self.played)
            return Summary(host, said, _("Your score is kept."), terms(evening), progress)
        leaders = entrants.leaders(table)
        standing = [entrants.place_of(self.me, table)]
        picture = partial(entrants.face, leaders[0], mood=Mood.PLEASED)
        if self._finished:
            points = self.scores.season_points(self.me.key)[self.me]
            earned = ngettext(
                "{count} point for the season", "{count} points for the season", points
            )
            standing.append(earned.format(count=points))
            picture = partial(_crowned, leaders[0])
        notes = [terms(evening)]
        if any(self._was_helped(row, deal) for row in table for deal in DEALS):
            notes.append(_("* Assisted or seen before: at most the regulars’ middle score."))
        return Summary(picture, self._headline(leaders), "\n".join(standing), "\n".join(notes))

    def _headline(self, leaders: Sequence[Entrant]) -> str:
        if leaders[1:]:
            said = _("First place is shared: {name}")
        elif self.me in leaders:
            said = _("You win the evening!") if self._finished else _("You are in the lead")
        else:
            said = _("{name} wins the evening") if self._finished else _("{name} is in the lead")
        return said.format(name=entrants.names(leaders))

    def _was_helped(self, placing: Placing, deal: int) -> bool:
        shown = placing.points[deal - 1] is not None
        return shown and self.scores.scores[placing.entrant][deal].helped

    def _row(self, placing: Placing) -> StandingsRow:
        figures, spoken = ["·"] * len(DEALS), []
        for deal, points in zip(DEALS, placing.points, strict=True):
            if points is not None:
                helped, figure = self._was_helped(placing, deal), entrants.signed(points)
                figures[deal - 1] = figure + "*" * helped
                said = _("Deal {number}").format(number=deal), figure, *[_("assisted")] * helped
                spoken.append(", ".join(said))
        total = entrants.signed(placing.total) if placing.place else ""
        watchable = spoken and not placing.entrant.is_guest
        watch = partial(self._watch, placing.entrant) if watchable else None
        return StandingsRow(placing, figures, total, ". ".join(spoken), watch)

    def _watch(self, entrant: Entrant, hand: int) -> None:
        """Open the replay of the deals that both the player and this entrant have finished."""
        app, evening = self.app, self.evening
        deals = DEALS[: min(self.played, self.scores.played_by(entrant.key))]
        setup = replace(evening.setup_for(Player(entrant.name, entrant.level)), hands=len(DEALS))

        def read() -> Record | None:
            try:
                logs = {deal: app.store.evenings.actions(evening, deal, entrant) for deal in deals}
                hands = tuple(RecordedHand(evening.seed(deal), logs[deal]) for deal in deals)
                whole = all(one.replay(setup).result for one in hands)
            except UNREADABLE:
                return None
            return Record(setup, hands) if whole and hand < len(hands) else None

        def show(record: Record | None) -> None:
            if record:
                app.go(routes.Watch(record, hand))
            else:
                damaged = _("What was saved of it is damaged. Its score still counts.")
                tell(app, _("This hand cannot be shown"), damaged)

        wait_for(app, read, show)

    def _try_again(self) -> None:
        self.app.club.start(self.evening.code)
        self.move_focus(None)
        self.refresh()

    def _show_season(self) -> None:
        app = self.app
        app.close()
        app.open(SeasonScreen(app, self.evening))


@lru_cache(maxsize=1)
def _crowned_face(face: Surface, side: int) -> Surface:
    picture = Surface((side, side), SRCALPHA)
    picture.blit(face, face.get_rect(center=picture.get_rect().center))
    picture.blit(honours.laurels(side))
    return picture


def _crowned(winner: Entrant, side: int) -> Surface:
    return _crowned_face(entrants.face(winner, side * 2 // 3, Mood.PLEASED), side)
