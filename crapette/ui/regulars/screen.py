"""The regulars in order of strength, each with a few lines, and the player's own rating."""

from collections.abc import Callable
from functools import partial

from crapette.ai import Level, ratings
from crapette.play.setup import Player
from crapette.ui.app import App
from crapette.ui.art import portraits, theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.form import Form, Line
from crapette.ui.forms.usual import play_against
from crapette.ui.regulars.my_rating import MyRatingScreen, where_i_stand
from crapette.ui.text import characters, naming, rivalry_words
from crapette.ui.text.i18n import _
from crapette.ui.widgets.choices import PictureChoice
from crapette.ui.widgets.pen import Paragraph
from crapette.ui.widgets.tile import Caption
from crapette.ui.widgets.widgets import Button, Widget


class RegularsScreen(Form):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        usual = app.store.setups.usual().players[1].level
        self.level = app.store.ratings.even_opponent(app.profile.id) or usual or Level.MEDIUM
        self._news, self._mine = app.rater.news, ""
        app.rater.look(app.profile.id)

    def title(self) -> str:
        return _("The regulars")

    def help(self) -> str:
        return self._mine

    def rows(self) -> list[Line]:
        self._mine = where_i_stand(self.app)
        card = _Card(self.app, self.level)
        return [_Faces(self.level, self._choose, card), card]

    def footer(self) -> list[Widget]:
        app, play = self.app, _("Play {name}").format(name=characters.name(self.level))
        return [
            Button(_("My rating"), lambda: app.open(MyRatingScreen(app))),
            Button(play, partial(play_against, app, self.level), "primary"),
        ]

    def update(self, seconds: float) -> None:
        if self._news != self.app.rater.news:
            self._news = self.app.rater.news
            self.refresh()
        super().update(seconds)

    def _choose(self, level: Level) -> None:
        self.level = level
        self.refresh()


class _Faces(PictureChoice[Level]):
    def __init__(self, level: Level, choose: Callable[[Level], None], card: "_Card") -> None:
        options = [(one, f"{characters.name(one)}\n{ratings.rating(one)}") for one in Level]
        label = _("From the gentlest to the strongest")
        super().__init__(label, options, level, choose, portraits.character, tall=80)
        self._card = card

    def describe(self) -> str:
        return "\n".join(words for words, _style, _ink in self._card.paragraphs())


class _Card(Caption):
    picture_height = 132

    def __init__(self, app: App, level: Level) -> None:
        title = f"{naming.character_title(level)}{naming.DOT}{ratings.rating(level)}"
        about = f"{characters.life(level)}\n{characters.manner(level)}"
        super().__init__(title, about, partial(portraits.character, level))
        rivalry = app.store.rivalries.between(app.profile.id, Player(level=level))
        score = rivalry_words.score(rivalry, _("You"), characters.name(level))
        self._score = rivalry_words.hands_won(score) if rivalry.wins else ""
        self._memory = rivalry_words.memory(level, rivalry)

    def paragraphs(self) -> list[Paragraph]:
        said = [
            (self.label, Type.HEADING, theme.GOLD_LIT),
            (self.hint, Type.BODY, theme.IVORY),
            (self._score, Type.LABEL, theme.GOLD_LIT),
            (self._memory, Type.BODY, theme.MUTED),
        ]
        return [paragraph for paragraph in said if paragraph[0]]
