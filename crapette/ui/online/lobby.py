"""Play online: invite somebody, join them, or find a match."""

from collections.abc import Callable
from functools import partial

from pygame import Event

from crapette.online.errors import Code
from crapette.ui.app import App
from crapette.ui.app.routes import Place
from crapette.ui.art import meetings, portraits
from crapette.ui.forms.form import Form, Line
from crapette.ui.online import online_words
from crapette.ui.online.asking import once_named
from crapette.ui.online.find_match import FindMatchScreen
from crapette.ui.online.friends import FriendList, FriendsScreen
from crapette.ui.online.invite import InviteScreen, invites_at_club, invites_by_link
from crapette.ui.online.join import JoinScreen, empty_table
from crapette.ui.online.live import Live
from crapette.ui.online.names import name_online
from crapette.ui.online.panels import Poster
from crapette.ui.online.play import OnlinePlay
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.copying import asks_paste
from crapette.ui.widgets.scene import Scene
from crapette.ui.widgets.tile import Badge, Picture
from crapette.ui.widgets.widgets import Button, Widget

_FRIENDS_SHOWN = 3


class Lobby(Live, Form):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.play = OnlinePlay.of(app)
        self._friends = FriendList(self.play)

    def enter(self) -> None:
        # Somebody else may be playing by now.
        self._friends = FriendList(self.play)
        self.refresh()
        super().enter()

    def open(self, link: str = "") -> None:
        # A host who has been invited too goes from their waiting room straight to Join.
        if not (inviting := empty_table(self.play)):
            self.app.open(self)
        if link or inviting:
            self._join(link)

    def title(self) -> str:
        return _("Play online")

    def rows(self) -> list[Line]:
        app = self.app
        me = app.profile.picture
        if self._clock_runs:
            face = partial(portraits.person, me)
            return [Poster(_("Your online game"), online_words.trouble(Code.SEATED), face, 150)]
        ways = [
            self._way(
                _("Invite"),
                _("Open a table on your club’s server, and send its link to a friend.")
                if invites_at_club(app.store)
                else _("Open a table and send its link. Your friend must be on your network.")
                if invites_by_link(app.store)
                else _("Open a table and tell a friend its code. They can be anywhere."),
                partial(meetings.invitation, app.deck.look.style),
                InviteScreen,
            ),
            self._way(
                _("Join"),
                _("Sit down at a friend’s table. You need their code or link."),
                partial(meetings.joining, me),
                JoinScreen,
            ),
            self._way(
                _("Find a match"),
                _("Play whoever is waiting. You need the address of a club’s server."),
                partial(meetings.searching, me),
                FindMatchScreen,
            ),
        ]
        friends = [self._friends.button(one) for one in self._friends.all[:_FRIENDS_SHOWN]]
        return [friends, ways] if friends else [ways]

    def footer(self) -> list[Widget]:
        if table := self.play.clocked_table:
            back = partial(self.play.back_to_seat, table.code)
            return [Button(_("Back to your online game"), back, "primary")]
        me = self.app.profile
        name = name_online(me.name)
        who = Badge(
            _("You play as {name}").format(name=name) if name else _("Who is playing?"),
            partial(self.app.go, Place.PEOPLE),
            partial(portraits.person, me.picture),
            _("Change who is playing, or your name and picture."),
        )
        buttons: list[Widget] = [who]
        if self._friends.all:
            hint = _("All your friends. Choose another game with one, or forget one.")
            friends = partial(self.app.open, FriendsScreen(self.play))
            buttons.append(Button(_("Friends"), friends, hint=hint))
        if self.play.hosting.on and not self.play.hosting.private:
            buttons.append(Button(_("Stop hosting"), self.play.stop_hosting))
        return buttons

    def spoken(self) -> str:
        seated = online_words.trouble(Code.SEATED) if self._clock_runs else ""
        return f"{self.title()}. {seated}"

    def handle(self, event: Event) -> None:
        if asks_paste(event):
            self._join(clipboard.read())
        else:
            super().handle(event)

    @property
    def _clock_runs(self) -> bool:
        return self.play.clocked_table is not None

    def _way(
        self, name: str, needs: str, picture: Picture, screen: Callable[[OnlinePlay], Scene]
    ) -> Widget:
        press = partial(once_named, self.play, lambda: self.app.open(screen(self.play)))
        return Poster(name, needs, picture, 120 if self._friends.all else 190, press)

    def _join(self, text: str) -> None:
        def join() -> None:
            self.app.open(screen := JoinScreen(self.play))
            if text or not empty_table(self.play):
                screen.paste(text)

        once_named(self.play, join)
