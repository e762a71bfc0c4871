"""The rules screen: topics down the side, and one illustrated page at a time."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from crapette.engine import RULE_SETS, RuleSet
from crapette.play.setup import Setup
from crapette.ui.app import App
from crapette.ui.art import theme
from crapette.ui.art.theme import Type
from crapette.ui.forms.page import Page
from crapette.ui.rulebook.contents import topics
from crapette.ui.rulebook.figure import draw_figure
from crapette.ui.rulebook.flow import Block, flow
from crapette.ui.rulebook.page import BookPage, Mark
from crapette.ui.rulebook.pictures import Pictures
from crapette.ui.text.i18n import _
from crapette.ui.text.naming import rules_name
from crapette.ui.widgets.choices import Stepper
from crapette.ui.widgets.pen import Pen, split
from crapette.ui.widgets.widgets import Button

_FIGURE, _TURNER, _CHOICE = 272, 150, 400
_FIGURE_GIVES = 190
"""How much height the picture would give up to text twice as large, on a page that needs it."""


class Tab(Button):
    """A topic. The open one has a plate and a ribbon, so it is not told by colour alone."""

    current = False

    def draw(self, pen: Pen, lit: bool) -> None:
        if self.current or lit:
            pen.plate(self.area, theme.CONTROL_LIT if lit else theme.CONTROL)
        if self.current:
            pen.plate(pen.inset(self.area, 6, 10).move_to(w=pen.px(4)), theme.GOLD, radius=2)
        ink = theme.GOLD_LIT if self.current else theme.IVORY
        room = pen.inset(self.area, 11).move(pen.px(7), 0)
        pen.write(self.label, room, Type.LABEL, ink, "left")


class RulesChoice(Stepper[RuleSet]):
    """The choice of rule set. Its label is not drawn, which leaves room for a long name."""

    signs = ("previous", "next")

    @property
    def control(self) -> Rect:
        return self.area

    def draw(self, pen: Pen, lit: bool) -> None:
        self.draw_control(pen, lit)


class Bookmark(NamedTuple):
    topic: int
    page: int = 0
    sheet: int = 0


class Sheet(NamedTuple):
    """As much of a page as the screen holds."""

    place: Bookmark
    page: BookPage
    blocks: list[Block]


class RulesScreen(Page):
    def __init__(self, app: App, setup: Setup, *, browse: bool = False) -> None:
        super().__init__(app)
        self.setup = setup
        self.sheets: list[Sheet] = []
        self._opened_with = setup
        self._at = 0
        self._unsaid = ""
        family = app.store.family_rules.all() if browse else []
        self._shelf = (
            [*dict.fromkeys([*RULE_SETS.values(), *family, setup.rules])] if browse else []
        )

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self._at]

    def title(self) -> str:
        return self.sheet.page.title

    def spoken(self) -> str:
        page = self.sheet.page
        said = [f"{page.title}.", *(block.words for block in self.sheet.blocks)]
        for panel in page.panels if self.sheet.place.sheet == 0 else ():
            if Mark.ALLOWED in panel.items:
                said.append(_("{example}: allowed.").format(example=panel.caption))
            elif Mark.REFUSED in panel.items:
                said.append(_("{example}: not allowed.").format(example=panel.caption))
        return " ".join(said)

    def handle(self, event: Event) -> None:
        goals = {
            pygame.K_PAGEUP: self._at - 1,
            pygame.K_PAGEDOWN: self._at + 1,
            pygame.K_HOME: 0,
            pygame.K_END: len(self.sheets) - 1,
        }
        if not isinstance(self.focus, RulesChoice):
            goals |= {pygame.K_LEFT: self._at - 1, pygame.K_RIGHT: self._at + 1}
        if event.type == pygame.KEYDOWN and event.key in goals:
            self._go(goals[event.key])
        else:
            super().handle(event)

    def arrange(self, pen: Pen) -> None:
        self.pictures = Pictures(self.app.deck.look)
        names = [topic.name for topic in topics(self.setup)]
        self._make_widgets(names)
        body = self.frame(pen, [self._previous, self._next])
        widest = max(pen.measure(name, Type.LABEL)[0] for name in names)
        self._side = body.move_to(w=max(pen.px(180), widest + pen.px(46)))
        rows = split(pen.inset(self._side, 8, 8), len(names), 0, down=True)
        for tab, area in zip(self._tabs, rows, strict=True):
            tab.area = area
        self._leaf = body.move_to(left=self._side.right + pen.px(10)).clip(body)
        inside = pen.inset(self._leaf, 10, 10)
        self._figure = inside.move_to(h=pen.px(_FIGURE - _FIGURE_GIVES * (pen.text_scale - 1)))
        self._text = pen.inset(inside, 8).move_to(top=self._figure.bottom + pen.px(12)).clip(inside)
        self._arrange_foot(pen)
        self._paginate(pen)
        self._settle()

    def draw_body(self, pen: Pen) -> None:
        place, page, blocks = self.sheet
        for area in (self._side, self._leaf):
            pen.plate(area, theme.PANEL, radius=12)
        here = [sheet.place for sheet in self.sheets if sheet.place.topic == place.topic]
        if len(here) > 1:
            folio = _("{page} of {pages}").format(page=here.index(place) + 1, pages=len(here))
            pen.write(folio, self._folio, Type.BODY, theme.MUTED, "right")
        spare = min(self._text.bottom - blocks[-1].area.bottom, pen.px(_FIGURE) - self._figure.h)
        figure = self._figure.move_to(h=self._figure.h + spare)
        pen.canvas.add(self.pictures.cloth(self.app.felt, figure.size, pen.px(8)), figure.topleft)
        pen.plate(figure, theme.CLEAR, (*theme.GOLD, 90))
        draw_figure(pen, self.pictures, self.setup.rules, page.panels, figure)
        for words, style, area in blocks:
            ink = theme.GOLD_LIT if style is Type.HEADING else theme.IVORY
            pen.write(words, area.move(0, spare), style, ink, "left")
        if not self._shelf:
            pen.write(rules_name(self.setup.rules), self._name, Type.LABEL, theme.MUTED, "left")

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if self._unsaid:
            # The page is spoken last, or the announcement of the focus would cut it off.
            self.app.speak(self._unsaid)
            self._unsaid = ""

    def _paginate(self, pen: Pen) -> None:
        """Write the book, and keep the reader's place in it."""
        place = self.sheet.place if self.sheets else Bookmark(0)
        self.sheets = [
            Sheet(Bookmark(t, p, s), page, blocks)
            for t, topic in enumerate(topics(self.setup))
            for p, page in enumerate(topic.pages)
            for s, blocks in enumerate(flow(pen, page, self._text))
        ]
        self._at = max(n for n, sheet in enumerate(self.sheets) if sheet.place <= place)

    def _make_widgets(self, names: list[str]) -> None:
        focus = self.widgets.index(self.focus) if self.focus in self.widgets else -2
        self._tabs = [Tab(name, partial(self._open_topic, n)) for n, name in enumerate(names)]
        self._previous = Button(_("Previous"), lambda: self._go(self._at - 1))
        self._next = Button(_("Next"), lambda: self._go(self._at + 1), "primary")
        options = [(rules, rules_name(rules)) for rules in self._shelf]
        self._choices = (
            [RulesChoice(_("Rules"), options, self.setup.rules, self._switch)] if options else []
        )
        self.widgets = [*self._tabs, *self._choices, self._previous, self._next, self.back]
        self.focus, self.hovered = self.widgets[focus], None

    def _arrange_foot(self, pen: Pen) -> None:
        foot, gap = self.foot, pen.px(10)
        wide = max(button.width(pen, _TURNER) for button in (self._previous, self._next))
        self._next.area = foot.move_to(w=wide).move_to(right=foot.right)
        self._previous.area = self._next.area.move(-wide - gap, 0)
        self._name = foot.move_to(w=pen.px(_CHOICE * (1 + pen.text_scale) / 2))
        left = self._name.right + gap
        self._folio = foot.move_to(left=left, w=self._previous.area.left - left - 2 * gap)
        for choice in self._choices:
            choice.area = self._name

    def _open_topic(self, topic: int) -> None:
        self._go([sheet.place for sheet in self.sheets].index(Bookmark(topic)))

    def _go(self, at: int) -> None:
        if 0 <= at < len(self.sheets) and at != self._at:
            self._at = at
            self._settle()
            self._unsaid = self.spoken()

    def _switch(self, rules: RuleSet) -> None:
        self.setup = first = self._opened_with
        if rules != first.rules:
            players = first.players[: rules.max_players]
            plain = replace(first.single_hand(), starter=None)
            self.setup = replace(plain, rules=rules, players=players, target=rules.target)
        self._paginate(self.app.pen)
        self._settle()
        self._unsaid = f"{rules_name(rules)}. {self.spoken()}"

    def _settle(self) -> None:
        for number, tab in enumerate(self._tabs):
            tab.current = number == self.sheet.place.topic
        self._previous.enabled = self._at > 0
        self._next.enabled = self._at < len(self.sheets) - 1
        if self.focus and not self.focus.enabled:
            self.move_focus(self._next if self._next.enabled else self._previous)
