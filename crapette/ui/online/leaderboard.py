"""A server's best ranked players."""

from functools import partial
from itertools import count

from crapette.online.client.updates import Leaderboard, Ranking
from crapette.ui.app import App
from crapette.ui.art import meetings, portraits, theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.online.panels import Poster
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import person_name
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Widget

_MEDALS = {1: theme.GOLD, 2: theme.MUTED, 3: theme.BRASS}


class _Leader(Widget):
    """It takes the focus so that it can be read aloud."""

    def __init__(self, app: App, one: Ranking, place: int) -> None:
        self.one, self.picture = one, app.store.picture_of(one.name)
        self.name = person_name(one.name, place) + (f" ({_('you')})" if one.you else "")
        self.record = _("Hands won: {wins} of {hands}").format(wins=one.wins, hands=one.hands)
        said = [f"{_('Rank')}: {one.rank or '–'}", self.name, f"{_('Rating')}: {one.rating}"]
        super().__init__(", ".join([*said, self.record]))

    def height(self, pen: Pen, width: int) -> int:
        return pen.px(52)

    def draw(self, pen: Pen, lit: bool) -> None:
        one, inside = self.one, pen.inset(self.area, 12)
        pen.plate(self.area, theme.CHOSEN if one.you else theme.PANEL, radius=12)
        rank = pen.box(42, 42).move_to(midleft=inside.midleft)
        if medal := _MEDALS.get(one.rank or 0):
            pen.plate(rank, medal, radius=21)
        pen.write(str(one.rank or "–"), rank, Type.LABEL, theme.NIGHT if medal else theme.IVORY)
        face = rank.move(pen.px(52), 0)
        pen.centred(portraits.person(self.picture, pen.px(44)), face.center)
        rating = inside.move_to(w=pen.px(80)).move_to(right=inside.right)
        record = inside.move_to(w=pen.measure(self.record, Type.BODY)[0] + 1)
        record.right = rating.left - pen.px(12)
        name = inside.move_to(left=face.right + pen.px(12), w=record.left - face.right - pen.px(24))
        pen.write(self.name, name, Type.LABEL, theme.IVORY, "left")
        pen.write(self.record, record, Type.BODY, theme.MUTED)
        pen.write(str(one.rating), rating, Type.HEADING, theme.GOLD_LIT, "right")


class LeaderboardScreen(Form):
    def __init__(self, app: App, board: Leaderboard) -> None:
        super().__init__(app)
        self.board = board

    def title(self) -> str:
        return _("Leaderboard")

    def help(self) -> str:
        me = self.board.me
        if me.rank is None:
            return _("Your rating: {rating}").format(rating=me.rating)
        return _("Your rating: {rating}. Your rank: {rank}").format(rating=me.rating, rank=me.rank)

    def spoken(self) -> str:
        return f"{super().spoken()} {'' if self.board.leaders else _nobody()}"

    def rows(self) -> list[Line]:
        if not self.board.leaders:
            podium = partial(meetings.podium, self.app.profile.picture)
            return [Poster(_nobody(), "", podium, 170)]
        return list(map(partial(_Leader, self.app), self.board.leaders, count(1)))


def _nobody() -> str:
    return _("Nobody has finished a ranked hand on this server yet.")
