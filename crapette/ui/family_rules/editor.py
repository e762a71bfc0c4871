"""Our Family's Rules: an editor for every field of a rule set."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, count
from typing import Any

from crapette.engine import RULE_SETS, RuleSet
from crapette.engine.rules import MAX_RULES_NAME, RULE_OPTIONS
from crapette.play.setup import TARGETS, table_has_room
from crapette.play.variants import Unused, as_played, built_in, nearest, unused_options
from crapette.ui.app import App
from crapette.ui.art.theme import Type
from crapette.ui.family_rules import option_words, variant_words
from crapette.ui.forms.dialog import Dialog, tell
from crapette.ui.forms.form import Form, Line
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.text.i18n import _ as translate
from crapette.ui.text.legible import is_blank
from crapette.ui.widgets.choices import Choice, Switch, number_choice
from crapette.ui.widgets.field import Field
from crapette.ui.widgets.widgets import Button, Note, Widget

_RARE = {
    *("open_reserve", "houses_break_tie", "empty_house_needs_reserve", "foundation_own_pack"),
    *("load_reserve", "reserve_becomes_hand", "bonus", "reserve_points"),
}


def _groups() -> dict[str, list[str]]:
    """The options under each heading. One that is not named here comes last."""
    groups = {
        _("The deal"): [
            *("packs_shuffled_together", "reserve_size", "open_reserve", "houses"),
            *("first_turn", "houses_break_tie"),
        ],
        _("Moving cards"): [
            *("building", "take_from_every_house", "waste_top", "empty_house_needs_reserve"),
            *("foundation_own_pack", "load_reserve", "reserve_becomes_hand"),
        ],
        _("What is compulsory"): [
            "reserve_first",
            *(field for field, option in RULE_OPTIONS.items() if option.is_duty),
            "touch_takes_back",
        ],
        _("Scoring"): ["target", "bonus", "reserve_points"],
    }
    named = set(chain(*groups.values()))
    others = [
        field for field, option in RULE_OPTIONS.items() if option.label and field not in named
    ]
    return groups | {_("Other rules"): others}


def seated(rules: RuleSet) -> RuleSet:
    """The rules, open to as many players as the table has room for."""
    return replace(rules, max_players=3 if table_has_room(rules, 3) else 2)


def free_name(app: App, name: str) -> str:
    """The name, with a number after it if other rules have it already."""
    taken = _known_names() | {saved.name.casefold() for saved in app.store.family_rules.all()}
    numbered = (f"{name[: MAX_RULES_NAME - 1 - len(str(n))].rstrip()} {n}" for n in count(2))
    return next(each for each in chain([name], numbered) if each.casefold() not in taken)


def _known_names() -> set[str]:
    return {*RULE_SETS, *(naming.rules_name(rules).casefold() for rules in RULE_SETS.values())}


class FamilyRulesScreen(Form):
    """`done` gets the rules that were saved, and `deleted` those that were deleted."""

    def __init__(
        self,
        app: App,
        start: RuleSet,
        done: Callable[[RuleSet], None],
        deleted: Callable[[RuleSet], None] | None = None,
    ) -> None:
        super().__init__(app)
        self.start, self.done, self.deleted = start, done, deleted
        self.rules = start
        """The rules as chosen, so that an option has its value back once it applies again."""
        self.saved_as = start.name if start in app.store.family_rules.all() else None
        self.name = "" if built_in(start) else start.name
        self.unfolded = not _RARE.isdisjoint(nearest(start).differences)

    def title(self) -> str:
        return _("Our Family’s Rules")

    def back_label(self) -> str:
        return _("Cancel")

    def rows(self) -> list[Line]:
        hint = _("Under a new name, they are saved as a copy.") if self.saved_as else ""
        name = Field(_("Name"), self.name, self._set_name, MAX_RULES_NAME, _("Our rules"), hint)
        return [name, *self._grouped(rare=False), *self.folded(self._grouped(rare=True))]

    def footer(self) -> list[Widget]:
        save = Button(_("Save"), self._ask_to_save, "primary")
        if self.saved_as and self.deleted:
            return [Button(_("Delete"), partial(self._ask_to_delete, self.deleted)), save]
        return [save]

    def _grouped(self, *, rare: bool) -> list[Line]:
        rows: list[Line] = []
        for heading, fields in _groups().items():
            if shown := [self._row(field) for field in fields if (field in _RARE) == rare]:
                rows += [Note(heading, Type.HEADING), *shown]
        return rows

    def _row(self, field: str) -> Widget:
        rules, option = as_played(self.rules), RULE_OPTIONS[field]
        label, value = translate(option.label), getattr(rules, field)
        change = partial(self._set, field)
        row: Widget
        if not option.names:
            numbers, name = (
                (TARGETS, naming.target_name) if field == "target" else (option.values, str)
            )
            row = number_choice(label, numbers, value, name, change)
        elif option.names == {False: "No", True: "Yes"}:
            row = Switch(label, value, change)
        else:
            names = [(each, translate(name)) for each, name in option.names.items()]
            row = Choice(label, names, value, change)
        why = unused_options(rules).get(field)
        row.enabled = not why
        row.hint = variant_words.why_unused(why) if why else option_words.meaning(rules, field)
        return row

    def _set(self, field: str, value: Any) -> None:
        rules = replace(self.rules, **{field: value})
        if getattr(as_played(rules), field) == value:
            self.rules = rules
        else:
            tell(
                self.app, _("These do not go together"), variant_words.why_unused(Unused.NO_RESERVE)
            )
        self.refresh()

    def _set_name(self, name: str) -> None:
        self.name = name

    def _ask_to_save(self) -> None:
        name = _("Our rules") if is_blank(self.name) else self.name.strip()
        rules = seated(replace(as_played(self.rules), name=name))
        clash = _("You already have rules called “{name}”.").format(name=name)
        if name == self.saved_as:
            self._save(rules)
        elif name in {saved.name for saved in self.app.store.family_rules.all()}:
            answer = (_("Replace"), partial(self._save, rules))
            self.app.open(Dialog(self.app, _("Replace them?"), clash, answer, _("Cancel")))
        elif name.casefold() in _known_names():
            tell(self.app, _("Choose another name"), clash)
        else:
            self._save(rules)

    def _save(self, rules: RuleSet) -> None:
        self.app.store.family_rules.save(rules)
        self.done(rules)

    def _ask_to_delete(self, deleted: Callable[[RuleSet], None]) -> None:
        def delete() -> None:
            self.app.store.family_rules.delete(self.start.name)
            deleted(self.start)

        body = _("Games already begun under “{name}” keep their rules.").format(name=self.saved_as)
        answer = (_("Delete"), delete)
        self.app.open(Dialog(self.app, _("Delete these rules?"), body, answer, _("Cancel")))
