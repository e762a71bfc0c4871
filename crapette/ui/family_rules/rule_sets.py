"""Every rule set as a picture, and the ways to get another."""

from functools import partial

from pygame import Event

from crapette.engine import RULE_SETS, RuleSet
from crapette.ui.app import App
from crapette.ui.art import vignettes
from crapette.ui.family_rules.editor import FamilyRulesScreen
from crapette.ui.family_rules.find_rules import FindRulesScreen
from crapette.ui.family_rules.rule_summary import Done, RuleSummary, open_pasted
from crapette.ui.forms.form import Form, Line
from crapette.ui.forms.rules_row import on_offer
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.copying import asks_paste
from crapette.ui.widgets.tile import Tile
from crapette.ui.widgets.widgets import Button, Note, Widget


class RuleSetsScreen(Form):
    starts_on_main_action = True

    def __init__(self, app: App, chosen: RuleSet, choose: Done) -> None:
        super().__init__(app)
        self.chosen, self.choose = chosen, choose
        self._done = app.coming_back(choose)

    def title(self) -> str:
        return _("All rule sets")

    def help(self) -> str:
        return _("Choose one to read about it, use it, send it or print it.")

    def rows(self) -> list[Line]:
        tiles: list[Widget] = [self._tile(rules) for rules in on_offer(self.app, self.chosen)]
        across = 3 if len(tiles) <= 6 else 4
        tiles += [Note("") for _gap in range(-len(tiles) % across)]
        return [tiles[at : at + across] for at in range(0, len(tiles), across)]

    def footer(self) -> list[Widget]:
        return [
            Button(_("Our Family’s Rules"), self._edit),
            Button(_("Paste a cousin’s rules"), self._paste),
            Button(_("Find my rules"), self._find, "primary"),
        ]

    def handle(self, event: Event) -> None:
        if asks_paste(event):
            self._paste()
        else:
            super().handle(event)

    def _tile(self, rules: RuleSet) -> Tile:
        picture = partial(vignettes.rule_set, rules, look=self.app.deck.look)
        show = partial(self._show, rules)
        tile = Tile(naming.rules_name(rules), show, picture, hint=naming.rules_blurb(rules))
        tile.ticked, tile.tall = rules == self.chosen, round(170 - 60 * self.app.pen.text_scale)
        return tile

    def _show(self, rules: RuleSet) -> None:
        deleted = self.app.coming_back(self._forget)
        self.app.open(RuleSummary(self.app, rules, self._done, deleted))

    def _edit(self) -> None:
        deleted = self.app.coming_back(self._forget)
        self.app.open(FamilyRulesScreen(self.app, self.chosen, self._done, deleted))

    def _find(self) -> None:
        self.app.open(FindRulesScreen(self.app, self._done))

    def _paste(self) -> None:
        open_pasted(self.app, clipboard.read(), self._done)

    def _forget(self, deleted: RuleSet) -> None:
        if deleted == self.chosen:
            self.chosen = RULE_SETS["modern"]
            self.choose(self.chosen)
            self.refresh()
