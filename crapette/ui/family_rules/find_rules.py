"""Find my rules: one illustrated question a screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect

from crapette.engine import RULE_SETS, RuleSet
from crapette.engine.rules import MAX_RULES_NAME
from crapette.play import finder
from crapette.ui.app import App
from crapette.ui.art import examples, theme
from crapette.ui.art.theme import Type
from crapette.ui.family_rules import question_words
from crapette.ui.family_rules.editor import seated
from crapette.ui.family_rules.rule_summary import NewRules
from crapette.ui.forms.page import Page
from crapette.ui.text.i18n import _
from crapette.ui.text.legible import is_blank
from crapette.ui.widgets.pen import Pen, split
from crapette.ui.widgets.tile import Tile
from crapette.ui.widgets.widgets import Button, Tone

_GAP, _TALLEST_PICTURE, _WIDEST_TILE = 12, 230, 380


class FindRulesScreen(Page):
    def __init__(self, app: App, done: Callable[[RuleSet], None]) -> None:
        super().__init__(app)
        self.done = done
        self.answers: dict[str, str | None] = {}
        self.number = 0

    @property
    def question(self) -> str:
        return list(finder.to_ask(self.answers))[self.number]

    def title(self) -> str:
        return _("Find my rules")

    def spoken(self) -> str:
        return f"{self._progress}. {self._words.asks} {self._words.explains}"

    def arrange(self, pen: Pen) -> None:
        asked, gap = finder.to_ask(self.answers), pen.px(_GAP)
        self._words = words = question_words.question(self.question)
        self._progress = _("Question {number} of {count}").format(
            number=self.number + 1, count=len(asked)
        )
        stop = Button(_("Enough questions"), self._finish)
        body = self.frame(pen, [stop])
        self._asks = body.move_to(h=pen.measure(words.asks, Type.TITLE, body.w)[1])
        tall = pen.measure(words.explains, Type.BODY, body.w)[1]
        self._explains = body.move_to(top=self._asks.bottom, h=tall)
        given = self.answers.get(self.question, "")
        tone: Tone = "lit" if given is None else "plain"
        forgotten = Button(_("I don’t remember"), partial(self._answer, None), tone)
        forgotten.area = Rect(0, 0, forgotten.width(pen, _WIDEST_TILE), pen.px(52))
        forgotten.area.midbottom = body.midbottom
        top = self._explains.bottom + gap
        room = body.move_to(top=top, h=forgotten.area.top - gap - top)
        tiles = self._tiles(pen, room, asked[self.question])
        place = self.widgets.index(self.focus) if self.focus in self.widgets else None
        self.widgets = [*tiles, forgotten, stop, self.back]
        answered = forgotten if given is None else next((t for t in tiles if t.ticked), tiles[0])
        self.move_focus(answered if place is None else self.widgets[place])

    def draw_body(self, pen: Pen) -> None:
        pen.write(self._words.asks, self._asks, Type.TITLE)
        pen.write(self._words.explains, self._explains)
        pen.write(self._progress, self.foot, Type.BODY, theme.MUTED, "right")

    def escape(self) -> None:
        if self.number:
            self._turn_to(self.number - 1)
        else:
            super().escape()

    def _tiles(self, pen: Pen, room: Rect, answers: list[str]) -> list[Tile]:
        room = room.inflate(min(0, len(answers) * pen.px(_WIDEST_TILE) - room.w), 0)
        tiles = []
        for answer, area in zip(answers, split(room, len(answers), pen.px(_GAP)), strict=True):
            label, line = self._words.answers[answer]
            picture = partial(examples.example, line, look=self.app.deck.look)
            tile = Tile(label, partial(self._answer, answer), picture)
            tile.label_type = Type.HEADING
            tile.ticked = answer == self.answers.get(self.question)
            tile.tall = min(_TALLEST_PICTURE, int((area.w / pen.unit - 16) / examples.shape(line)))
            tile.place(pen, area)
            tiles.append(tile)
        text = max(sum(tile.text_heights(pen, tile.area.w)) for tile in tiles)
        tall = min(tile.tall for tile in tiles)
        for tile in tiles:
            tile.words_height, tile.tall = text, min(tile.tall, tall * 4 // 3)
        return tiles

    def _answer(self, answer: str | None) -> None:
        self.answers[self.question] = answer
        if self.number + 1 < len(finder.to_ask(self.answers)):
            self._turn_to(self.number + 1)
        else:
            self._finish()

    def _turn_to(self, number: int) -> None:
        # Opened anew, it is spoken, and the second half of a double click answers nothing.
        self.app.close()
        self.number = number
        self.move_focus(None)
        self.app.open(self)

    def _finish(self) -> None:
        rules, me = finder.found(self.answers), self.app.profile.name
        if rules not in RULE_SETS.values():
            name = _("Our rules") if is_blank(me) else _("{name}’s rules").format(name=me)
            rules = seated(replace(rules, name=name[:MAX_RULES_NAME]))
        self.app.open(NewRules(self.app, _("Your rules"), rules, self.done))
