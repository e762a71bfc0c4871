"""The unfinished games, to continue or to clear away."""

from functools import partial

from pygame import Rect

from crapette.play import daily
from crapette.storage.hands import SavedGame
from crapette.storage.online_tables import SavedOnlineGame
from crapette.ui.app import App, routes
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.dialog import Dialog
from crapette.ui.forms.form import Form, Line
from crapette.ui.table.miniature import SHAPE, Miniature
from crapette.ui.text import dates, evening_words, naming
from crapette.ui.text.deal_words import daily_title
from crapette.ui.text.i18n import _
from crapette.ui.widgets.pen import Pen
from crapette.ui.widgets.widgets import Button

_PICTURE, _RIM = 116, 8
_INDENT = _RIM + _PICTURE * SHAPE + 16


def unfinished(app: App) -> list[SavedGame]:
    """The unfinished games, newest first, after any online game whose clock may be running."""
    games = [*app.store.online_tables.unfinished(app.profile.id), *app.store.games.unfinished()]
    return sorted(games, key=lambda game: (is_on_the_clock(game), game.saved_at), reverse=True)


def is_on_the_clock(saved: SavedGame) -> bool:
    return isinstance(saved, SavedOnlineGame) and saved.table.clocked


def terms(saved: SavedGame) -> str:
    if is_on_the_clock(saved):
        return f"{_('Online')}  ·  {_('A turn clock may be running.')}"
    if isinstance(saved, SavedOnlineGame) and not saved.table.standing:
        return _("You have a seat at an online table.")
    if day := daily.day_of(saved.id):
        return daily_title(day)
    if title := evening_words.deal_title(saved.id):
        return title
    setup = saved.setup
    length = naming.match_name(setup) if setup.is_match else _("One hand")
    return "  ·  ".join([*[_("Online")] * setup.online, naming.rules_name(setup.rules), length])


def standing(saved: SavedGame) -> str:
    """The players, and their points if it is a match."""
    setup = saved.setup
    names = [naming.player_title(setup, seat) for seat in range(len(setup.players))]
    if setup.is_match:
        names = [f"{name} {total}" for name, total in zip(names, saved.totals, strict=True)]
    return ", ".join(names)


def summary(saved: SavedGame) -> str:
    return f"{standing(saved)}. {terms(saved)}"


def resume(app: App, saved: SavedGame) -> None:
    if isinstance(saved, SavedOnlineGame):
        app.go(routes.OnlineSeat(saved.table.code))
    elif game := app.store.games.load(saved.id):
        app.go(routes.Table(game))


class SavedGamesScreen(Form):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.games = [_GameRow(app, saved) for saved in unfinished(app)]

    @property
    def busy(self) -> bool:
        return any(row.table.due for row in self.games)

    def title(self) -> str:
        return _("Unfinished games")

    def help(self) -> str:
        return _("Choose a game to go on with it.")

    def rows(self) -> list[Line]:
        return [[row, _Discard(_ending(row), partial(self._ask, row))] for row in self.games]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if due := next((row.table for row in self.games if row.table.due), None):
            due.finish()

    def _ask(self, row: "_GameRow") -> None:
        answer, saved = (_ending(row), partial(self._discard, row)), row.table.saved
        title, body = _("Discard this game?"), summary(saved)
        if saved.setup.online:
            title = _("Leave the table?")
            body += "\n" + _(
                "You cannot come back to this seat. A hand in play counts as resigned."
            )
        self.app.open(Dialog(self.app, title, body, answer, _("Keep")))

    def _discard(self, row: "_GameRow") -> None:
        saved = row.table.saved
        self.app.store.games.discard(saved.id)
        self.games.remove(row)
        if self.games:
            self.refresh()
        else:
            self.app.close()
        if isinstance(saved, SavedOnlineGame):
            self.app.go(routes.OnlineSeat(saved.table.code, leave=True))


def _ending(row: "_GameRow") -> str:
    return _("Leave") if row.table.saved.setup.online else _("Discard")


class _GameRow(Button):
    def __init__(self, app: App, saved: SavedGame) -> None:
        when = _("Last played: {date}").format(date=dates.when(saved.saved_at))
        hint = f"{terms(saved)}\n{when}"
        super().__init__(standing(saved), partial(resume, app, saved), hint=hint)
        self._paragraphs = (self.label, Type.HEADING, theme.IVORY), (hint, Type.BODY, theme.MUTED)
        self.table, self.share = Miniature(app, saved), 4.6

    def height(self, pen: Pen, width: int) -> int:
        text = pen.stack_height(self._paragraphs, width - pen.px(_INDENT + _RIM))
        return max(pen.px(_PICTURE), text) + 2 * pen.px(_RIM)

    def draw(self, pen: Pen, lit: bool) -> None:
        area = self.area
        pen.plate(area, theme.CONTROL if lit else theme.PANEL, (*theme.GOLD, 70), radius=14)
        picture = pen.box(_PICTURE * SHAPE, _PICTURE).move_to(midleft=pen.inset(area, _RIM).midleft)
        self.table.draw(pen, picture, lit)
        text = area.move_to(w=area.w - pen.px(_INDENT + _RIM)).move(pen.px(_INDENT), 0)
        pen.write_stack(self._paragraphs, text)


class _Discard(Button):
    """A button that is smaller than the game beside it, so that it is not hit by mistake."""

    def place(self, pen: Pen, area: Rect) -> None:
        super().place(pen, area)
        self._plate = Rect(0, 0, area.w - pen.px(8), pen.px(48)).move_to(midright=area.midright)

    @property
    def control(self) -> Rect:
        return self._plate if self.area else Rect()
