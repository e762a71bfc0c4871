"""The player's rating hand by hand, drawn against the regulars' ratings."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from crapette.ai import Level, ratings
from crapette.play.rating import FEWEST_HANDS, Rating
from crapette.ui.app import App, routes
from crapette.ui.art import portraits, theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.forms.usual import play_against
from crapette.ui.text import characters, rivalry_words
from crapette.ui.text.i18n import _, ngettext
from crapette.ui.widgets.curve import curve
from crapette.ui.widgets.pen import Paragraph, Pen
from crapette.ui.widgets.tile import Caption
from crapette.ui.widgets.widgets import Button, Widget

_MOST_SHOWN, _ROOM_AT_THE_ENDS = 100, 30


def where_i_stand(app: App) -> str:
    store, person = app.store.ratings, app.profile.id
    rating, even = store.of(person), store.even_opponent(person)
    said = f"{rivalry_words.own_rating(rating.points)}." if rating.is_known else _not_yet(rating)
    return f"{said} {rivalry_words.even_game(even)}" if even else said


def _not_yet(rating: Rating) -> str:
    missing = FEWEST_HANDS - rating.hands
    return ngettext(
        "Play {count} more hand without help, and you will have a rating too.",
        "Play {count} more hands without help, and you will have a rating too.",
        missing,
    ).format(count=missing)


class MyRatingScreen(Form):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._news = app.rater.news

    def title(self) -> str:
        return _("My rating")

    def rows(self) -> list[Line]:
        store = self.app.store.ratings
        course = store.course(store.hands(self.app.profile.id))
        known = [rating.points for rating in course if rating.is_known]
        method = _Method(course[-1], store.even_opponent(self.app.profile.id))
        return [[_Ladder(known[-_MOST_SHOWN:], self.app.profile.picture), method]]

    def footer(self) -> list[Widget]:
        app = self.app
        figures = Button(_("Statistics"), partial(app.go, routes.Place.STATISTICS))
        if not (level := app.store.ratings.even_opponent(app.profile.id)):
            return [figures]
        play = _("Play {name}").format(name=characters.name(level))
        return [figures, Button(play, partial(play_against, app, level), "primary")]

    def update(self, seconds: float) -> None:
        if self._news != self.app.rater.news:
            self._news = self.app.rater.news
            self.refresh()
        super().update(seconds)


class _Method(Caption):
    def __init__(self, rating: Rating, even: Level | None) -> None:
        label, sure = _("No rating yet"), _not_yet(rating)
        if rating.is_known:
            label = rivalry_words.own_rating(rating.points)
            sure = _("Give or take {points} points.").format(points=round(rating.doubt / 10) * 10)
        super().__init__(label)
        self._sure = f"{sure} {rivalry_words.even_game(even)}" if even else sure
        self.enabled, self.share = True, 0.62

    def paragraphs(self) -> list[Paragraph]:
        counted = _("Every new deal against one regular counts, unless you took help.")
        luck = _("A win with poor cards earns more, and a loss with poor cards costs less.")
        return [
            (self.label, Type.HEADING, theme.GOLD_LIT),
            (f"{self._sure}\n", Type.BODY, theme.IVORY),
            (f"{counted} {luck}", Type.BODY, theme.MUTED),
        ]

    def describe(self) -> str:
        return "\n".join(words for words, _style, _ink in self.paragraphs())


class _Ladder(Widget):
    """A line for each regular, and the player's rating running across them, oldest first."""

    def __init__(self, points: Sequence[int], picture: int) -> None:
        super().__init__("")
        self._points, self._picture, self.enabled = points, picture, False
        ends = [*points, *map(ratings.rating, Level)]
        self._low, self._high = min(ends) - _ROOM_AT_THE_ENDS, max(ends) + _ROOM_AT_THE_ENDS

    def height(self, pen: Pen, width: int) -> int:
        return pen.px(440)

    def draw(self, pen: Pen, lit: bool) -> None:
        pen.plate(self.area, theme.PANEL, radius=12)
        inside, side = pen.inset(self.area, 14, 10), pen.px(30)
        names = [f"{characters.name(level)} {ratings.rating(level)}" for level in Level]
        wide = max(pen.measure(name, Type.CAPTION)[0] for name in names) + pen.px(8)
        left = inside.left + side + pen.px(8) + wide
        field = inside.move_to(left=left, w=inside.right - pen.px(24) - left)
        for level, name in zip(Level, names, strict=True):
            y = self._height_of(field, ratings.rating(level))
            pen.centred(portraits.character(level, side), (inside.left + side // 2, y))
            label = Rect(left - wide, 0, wide, pen.line_height(Type.CAPTION)).move_to(centery=y)
            pen.write(name, label, Type.CAPTION, theme.MUTED, "left")
            pen.plate(Rect(left, y, inside.right - left, pen.px(1)), theme.CONTROL_LIT, radius=0)
        if len(self._points) > 1:
            margin, shares = pen.px(5), tuple(map(self._share, self._points))
            pen.canvas.add(curve(shares, field.size, margin), field.move(-margin, -margin).topleft)
        if self._points:
            now = field.right, self._height_of(field, self._points[-1])
            pen.centred(portraits.person(self._picture, pen.px(44)), now)

    def _share(self, points: int) -> float:
        return (points - self._low) / (self._high - self._low)

    def _height_of(self, field: Rect, points: int) -> int:
        return field.bottom - round(field.h * self._share(points))
