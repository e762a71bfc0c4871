"""The set-up's one line of rule sets."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from crapette.engine import RULE_SETS, RuleSet
from crapette.ui.app import App
from crapette.ui.art import vignettes
from crapette.ui.art.theme import Type
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.choices import PictureChoice
from crapette.ui.widgets.pen import Pen, split
from crapette.ui.widgets.widgets import Row

_HISTORICAL = ("zank", "boussac")
_GAP, _TALL = 6, 58


def on_offer(app: App, chosen: RuleSet) -> list[RuleSet]:
    """The rule sets to choose from: the family's own first, and the historical ones last."""
    known = sorted(RULE_SETS.values(), key=lambda rules: rules.name in _HISTORICAL)
    return list(dict.fromkeys([*app.store.family_rules.all(), *known, chosen]))


class RulesRow(PictureChoice[RuleSet]):
    """Shows as many rule sets as fit, the chosen one among them. The arrow keys reach all."""

    def __init__(
        self, app: App, chosen: RuleSet, change: Callable[[RuleSet], object], players: int = 2
    ) -> None:
        options = [(rules, naming.rules_name(rules)) for rules in on_offer(app, chosen)]
        picture = partial(vignettes.rule_set, look=app.deck.look)
        blurb = naming.rules_blurb(chosen, players)
        super().__init__(_("Rules"), options, chosen, change, picture, blurb, _TALL)

    def control_size(self, pen: Pen, room: int) -> tuple[int, int]:
        # A family's long name wraps, so only the known names set the width.
        parts = (part for one in RULE_SETS.values() for part in naming.rules_name(one).split())
        named = max(pen.measure(part, Type.LABEL)[0] for part in parts)
        least = max(named, pen.px(_TALL * vignettes.RULES_SHAPE)) + pen.px(12 + _GAP)
        self._across = min(len(self.options), (room + pen.px(_GAP)) // least)
        two_lines = pen.px(_TALL + 16) + pen.measure("A\nA", Type.LABEL)[1]
        return room, min(self._cell_height(pen, room), two_lines)

    def place(self, pen: Pen, area: Rect) -> None:
        Row.place(self, pen, area)
        shown = [*range(self._across - 1), max(self._across - 1, self.chosen)]
        cells = dict(zip(shown, split(self.control, self._across, pen.px(_GAP)), strict=True))
        self.cells = [cells.get(number, Rect()) for number in range(len(self.options))]
