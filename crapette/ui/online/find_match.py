"""Find a match: Quick Match, Ranked and the leaderboard, at a club's server."""

from functools import partial

from crapette.online.client import Client
from crapette.online.messages import TableKind
from crapette.ui.art import meetings
from crapette.ui.forms.form import Line
from crapette.ui.online import online_words
from crapette.ui.online.asking import AskingForClub
from crapette.ui.online.panels import Alert, Plaque, Poster
from crapette.ui.online.play import OnlinePlay
from crapette.ui.online.session import Wish
from crapette.ui.text.i18n import _
from crapette.ui.widgets.choices import Switch
from crapette.ui.widgets.tile import Picture
from crapette.ui.widgets.widgets import Widget


class FindMatchScreen(AskingForClub):
    def __init__(self, play: OnlinePlay) -> None:
        super().__init__(play.app)
        self.play, self.field = play, self.club_field()

    def title(self) -> str:
        return _("Find a match")

    def help(self) -> str:
        return _("Players meet on a club’s server. Crapette has no public server.")

    def rows(self) -> list[Line]:
        me, club_here = self.app.profile.picture, self.play.hosting.for_club
        ways = [
            self._way(
                online_words.search_name(kind),
                online_words.search_terms(kind),
                partial(meetings.pair, me, rated=kind is TableKind.RANKED),
                partial(Client.seek, kind=kind),
            )
            for kind in (TableKind.QUICK, TableKind.RANKED)
        ]
        best = _("The club’s best players, and your own place.")
        podium = partial(meetings.podium, me)
        ways.append(self._way(_("Leaderboard"), best, podium, Client.ask_leaderboard))
        why = _("Players on your network can meet here while Crapette is open.")
        here = Switch(_("Make this computer the club’s server"), club_here, self._host, why)
        return [
            *([self._hosting()] if club_here else self.field_rows()),
            ways,
            *self.folded([here]),
        ]

    def first_focus(self) -> Widget:
        known = self.field.value or self.play.hosting.for_club
        return self._first_way if known else self.field

    def submit(self) -> None:
        if self.club():
            self.move_focus(self._first_way)

    @property
    def _first_way(self) -> Widget:
        return next(widget for widget in self.widgets if isinstance(widget, Poster))

    def _way(self, name: str, terms: str, picture: Picture, wish: Wish) -> Widget:
        def begin() -> None:
            hosting = self.play.hosting
            if place := hosting if hosting.for_club else self.club():
                self.play.begin(place, wish)

        return Poster(name, terms, picture, 120, begin)

    def _hosting(self) -> Widget:
        hosting = self.play.hosting
        if hosting.error:
            return Alert(online_words.trouble(hosting.error.code))
        if not (hosting.host and (address := hosting.address)):
            return Plaque(_("One moment…"))
        host = next(iter(hosting.host.addresses), address.host)
        said = _("The others type this address: {address}")
        return Plaque(said.format(address=f"{host}:{address.port}"))

    def news(self) -> str:
        return self._hosting().label if self.play.hosting.for_club else ""

    def _host(self, on: bool) -> None:
        if on:
            self.play.hosting.start()
            self.play.hosting.for_club = True
        else:
            self.play.stop_hosting()
        self.refresh()
