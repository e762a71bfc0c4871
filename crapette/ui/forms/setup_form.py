"""What the forms that set a game up share: its rules, players and length."""

from dataclasses import replace
from functools import partial
from typing import Any

from crapette.engine import RULE_SETS, RuleSet
from crapette.play.setup import HAND_COUNTS, PROOF_SECONDS, TARGETS, Player, Setup
from crapette.play.variants import advised_rules
from crapette.ui.app import App, routes
from crapette.ui.art import vignettes
from crapette.ui.forms.form import Form
from crapette.ui.forms.rules_row import RulesRow
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.widgets.choices import Choice, Switch, number_choice
from crapette.ui.widgets.tile import Tile
from crapette.ui.widgets.widgets import Widget

_USUAL_HANDS, _USUAL_TARGET = 3, 300


class SetupForm(Form):
    starts_on_main_action = True

    def __init__(self, app: App, setup: Setup) -> None:
        super().__init__(app)
        self.setup = setup
        # The family's rules may have been edited since they were last played.
        if self._rule_set not in self._rule_sets():
            for saved in app.store.family_rules.all():
                if saved.name == setup.rules.name:
                    self._seat_at(saved, setup.players)

    @property
    def _rule_set(self) -> RuleSet:
        """The chosen rule set as it is listed, without the fewer houses advised for three."""
        now, offered = self.setup.rules, self._rule_sets()
        fewer = (rules for rules in offered if advised_rules(rules, len(self.setup.players)) == now)
        return now if now in offered else next(fewer, now)

    def _rule_sets(self) -> list[RuleSet]:
        return [*RULE_SETS.values(), *self.app.store.family_rules.all()]

    def _rules_row(self) -> list[Widget]:
        now, choose = self._rule_set, self._choose_rules
        show_all = partial(self.app.go, routes.RuleSets(now, choose))
        hint = _("Every rule set, and your family’s own.")
        every = Tile(_("All rule sets"), show_all, vignettes.badges, hint=hint)
        every.share, every.tall = 0.14, 84
        return [RulesRow(self.app, now, choose, len(self.setup.players)), every]

    def _players_rows(self, third: Player, hint: str = "") -> list[Widget]:
        rules, players = self._rule_set, self.setup.players

        def seat(count: int) -> None:
            self._seat_at(rules, (*self.setup.players, third)[:count])
            self.refresh()

        row = Choice(_("Players"), [(2, _("Two")), (3, _("Three"))], len(players), seat, hint)
        if rules.max_players < 3:
            row.enabled, row.hint = False, _("These rules are for two.")
        if (advised := advised_rules(rules, len(players))) == rules:
            return [row]
        houses = [(each, str(each.houses)) for each in (advised, rules)]
        change, why = partial(self._set, "rules"), naming.why_three_houses()
        return [row, Choice(_("Houses each"), houses, self.setup.rules, change, why)]

    def _length_rows(self) -> list[Widget]:
        setup = self.setup

        def last(target: int = 0, hands: int = 0) -> None:
            self.setup = replace(self.setup, target=target, hands=hands)
            self.refresh()

        kinds = [
            ((0, 0), _("One hand")),
            ((0, setup.hands or _USUAL_HANDS), _("Several hands")),
            ((setup.target or setup.rules.target or _USUAL_TARGET, 0), _("To a score")),
        ]
        kind = Choice(_("Length"), kinds, (setup.target, setup.hands), lambda both: last(*both))
        if setup.hands:
            label, hint = _("Hands"), _("The highest total after them wins the match.")
            change = partial(last, 0)
            number = number_choice(label, HAND_COUNTS, setup.hands, naming.hands_name, change, hint)
        elif setup.target:
            label, hint = _("Play to"), _("The first to reach this score wins the match.")
            number = number_choice(label, TARGETS[1:], setup.target, naming.target_name, last, hint)
        else:
            return [kind]
        return [kind, number]

    def _alternation_rows(self) -> list[Widget]:
        now, change = self.setup.alternate, partial(self._set, "alternate")
        row = Choice(
            _("Who starts"), naming.starter_choices(), now, change, naming.starter_help(now)
        )
        return [row] if self.setup.is_match else []

    def _touch_rows(self) -> list[Widget]:
        setup = self.setup
        calling: list[Widget] = [
            number_choice(
                _("Time to prove a Touch"),
                PROOF_SECONDS[::15],
                setup.proof_seconds,
                lambda seconds: _("{seconds} seconds").format(seconds=seconds),
                partial(self._set, "proof_seconds"),
                _("How long a caller has to show the missed play."),
            ),
            Switch(
                _("Lose Next Turn"),
                setup.lose_next_turn,
                partial(self._set, "lose_next_turn"),
                _("A Touch that fails costs the caller a turn."),
            ),
        ]
        for row in calling:
            row.enabled = not setup.strict
        hint = _(
            "In the real game an opponent calls Touch and takes your turn. While you"
            " learn, the table can refuse the skip instead."
        )
        skips = [(False, _("Can be called")), (True, _("Are refused"))]
        change = partial(self._set, "strict")
        return [Choice(_("Missed plays"), skips, setup.strict, change, hint), *calling]

    def _set(self, field: str, value: Any) -> None:
        self.setup = replace(self.setup, **{field: value})
        self.refresh()

    def _seat_at(self, rules: RuleSet, players: tuple[Player, ...]) -> None:
        players = players[: rules.max_players]
        self.setup = replace(self.setup, rules=advised_rules(rules, len(players)), players=players)

    def _choose_rules(self, rules: RuleSet) -> None:
        self._seat_at(rules, self.setup.players)
        self._set("target", rules.target)

    def _find_rules(self) -> None:
        self.app.go(routes.FindRules(self._choose_rules))
