"""Friends: one click plays again, with no new code."""

from collections.abc import Callable
from functools import cached_property, partial

from pygame import Rect

from crapette.storage.friends import Friend
from crapette.storage.online_tables import OnlineTable
from crapette.storage.people import name_key
from crapette.storage.statistics import Scope, Score
from crapette.storage.store import Store
from crapette.ui.art import portraits, theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.dialog import Dialog
from crapette.ui.forms.form import Form, Line
from crapette.ui.online.invite import InviteScreen
from crapette.ui.online.play import OnlinePlay
from crapette.ui.online.servers import once_told
from crapette.ui.online.tunnels import Visit
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button, Widget

_FACE, _RIM = 64, 12


class FriendButton(Button):
    """A face, and beside it the name over the record."""

    def __init__(
        self, friend: Friend, score: Score, press: Callable[[], object], *, going: bool
    ) -> None:
        name = friend.name
        hint = _("{name} must choose you in Play online too.").format(name=name)
        super().__init__(_("Play with {name}").format(name=name), press, hint=hint)
        self._picture, self.detail = friend.picture, _("No hand played yet")
        if going:
            self.detail = _("Your game is waiting")
        elif score.hands:
            record = _("Won: {won}  ·  Lost: {lost}  ·  Drawn: {draws}")
            self.detail = record.format(**score._asdict()).replace(": ", ":\xa0")

    def describe(self) -> str:
        return f"{self.label}. {self.detail}"

    def height(self, pen: Pen, width: int) -> int:
        return max(pen.px(_FACE), sum(self._line_heights(pen, width))) + pen.px(2 * _RIM - 4)

    def draw(self, pen: Pen, lit: bool) -> None:
        area, side = self.area, pen.px(_FACE)
        fill = theme.CONTROL if lit else theme.PANEL
        pen.plate(area, fill, (*theme.GOLD, 220 if lit else 70), radius=14)
        face = portraits.person(self._picture, side)
        pen.centred(face, (area.left + pen.px(_RIM) + side // 2, area.centery))
        named, detailed = self._line_heights(pen, area.w)
        left, top = area.left + pen.px(_FACE + 2 * _RIM), area.centery - (named + detailed) // 2
        name = Rect(left, top, self._text_width(pen, area.w), named)
        pen.write(self.label, name, Type.HEADING, align="left")
        record = name.move_to(top=name.bottom, h=detailed)
        pen.write(self.detail, record, Type.CAPTION, theme.GOLD_LIT, "left")

    def _text_width(self, pen: Pen, width: int) -> int:
        return width - pen.px(_FACE + 3 * _RIM)

    def _line_heights(self, pen: Pen, width: int) -> tuple[int, int]:
        room = self._text_width(pen, width)
        named = pen.measure(self.label, Type.HEADING, room)[1]
        return named, pen.measure(self.detail, Type.CAPTION, room)[1]


class FriendList:
    """Of whoever is playing. The hands are added up once, so make a new one when they change."""

    def __init__(self, play: OnlinePlay) -> None:
        self._play, self._store = play, play.app.store

    @property
    def all(self) -> list[Friend]:
        return self._store.friends.of(self._store.profile.id)

    def button(self, friend: Friend) -> FriendButton:
        press = partial(once_told, self._play.app, partial(self._meet, friend))
        return FriendButton(
            friend, _record(self._scores, friend), press, going=bool(self.table_with(friend))
        )

    def table_with(self, friend: Friend) -> OnlineTable | None:
        return next((table for table in self._play.tables if friend.id in table.friends), None)

    @cached_property
    def _scores(self) -> dict[str, Score]:
        return _scores(self._store)

    def _meet(self, friend: Friend) -> None:
        if table := self.table_with(friend):
            self._play.back_to_seat(table.code)
        elif friend.visits:
            InviteScreen(self._play, friend).open_table()
        else:
            self._play.visit(Visit(self._store, friend))


class FriendsScreen(Form):
    centred = False

    def __init__(self, play: OnlinePlay) -> None:
        super().__init__(play.app)
        self.play, self._friends = play, FriendList(play)

    def title(self) -> str:
        return _("Friends")

    def help(self) -> str:
        return _("Choose each other, and the cards are dealt. Whoever invited first sets the game.")

    def rows(self) -> list[Line]:
        return [self._row(friend) for friend in self._friends.all]

    def _row(self, friend: Friend) -> list[Widget]:
        play = self._friends.button(friend)
        may_choose = friend.visits and not self._friends.table_with(friend)
        play.share = 3.6 if may_choose else 4.65
        forget = Button(_("Forget"), partial(self._ask_to_forget, friend))
        choose = Button(
            _("Choose the game"), lambda: self.app.open(InviteScreen(self.play, friend))
        )
        return [play, choose, forget] if may_choose else [play, forget]

    def _ask_to_forget(self, friend: Friend) -> None:
        def forget() -> None:
            if table:
                self.play.leave_table(table.code)
            self.app.store.friends.forget(friend)
            if self._friends.all:
                self.refresh()
            else:
                self.app.close()

        title = _("Forget {name}?").format(name=friend.name)
        body = _("You will need a new code to play together. Your hands stay in the history.")
        if table := self._friends.table_with(friend):
            body += " " + _("You leave the game that you have going, which counts as resigned.")
        self.app.open(Dialog(self.app, title, body, (_("Forget"), forget), _("Cancel")))


def _scores(store: Store) -> dict[str, Score]:
    met = store.statistics.head_to_head(Scope(store.profile.id))
    return {name_key(rival.name): score for rival, score in met.items() if not rival.level}


def _record(scores: dict[str, Score], friend: Friend) -> Score:
    each = (scores.get(name, Score()) for name in friend.names)
    return Score(*map(sum, zip(*each, strict=True)))
