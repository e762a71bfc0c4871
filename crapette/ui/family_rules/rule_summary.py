"""One rule set at a glance, to use, change, send, print or keep."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from crapette.engine import RuleSet
from crapette.engine.rules import MAX_RULES_NAME
from crapette.play.setup import Setup, table_has_room
from crapette.play.variants import built_in
from crapette.records.rule_text import RuleTextError, read_rules, write_rules
from crapette.ui.app import App, routes
from crapette.ui.art import vignettes
from crapette.ui.family_rules import variant_words
from crapette.ui.family_rules.editor import FamilyRulesScreen, free_name
from crapette.ui.family_rules.rule_sheet import print_sheet
from crapette.ui.forms.dialog import Dialog, tell
from crapette.ui.forms.form import Form, Line
from crapette.ui.forms.usual import make_usual
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.text.legible import is_blank
from crapette.ui.widgets import clipboard
from crapette.ui.widgets.field import Field
from crapette.ui.widgets.tile import Caption
from crapette.ui.widgets.widgets import Button, Note, Widget

Done = Callable[[RuleSet], None]


class RuleSummary(Form):
    starts_on_main_action = True

    def __init__(self, app: App, rules: RuleSet, done: Done, deleted: Done | None = None) -> None:
        super().__init__(app)
        self.rules, self.done, self.deleted = rules, done, deleted

    def title(self) -> str:
        return naming.rules_name(self.rules)

    def spoken(self) -> str:
        told = (widget for widget in self.widgets if isinstance(widget, Caption | Note))
        return " ".join([f"{self.title()}.", *(f"{one.label} {one.hint}" for one in told)])

    def rows(self) -> list[Line]:
        rules = self.rules
        picture = partial(vignettes.rule_set, rules, look=self.app.deck.look)
        book = routes.Rules(Setup(rules=rules, target=rules.target))
        read = Button(_("Read these rules, with pictures"), partial(self.app.go, book))
        if built_in(rules):
            return [Caption(naming.rules_name(rules), naming.rules_blurb(rules), picture), read]
        headline, *differences = variant_words.likeness(rules)
        lines = [Caption(difference) for difference in differences]
        pairs = (lines[at : at + 2] for at in range(0, len(lines), 2))
        return [Caption(headline, picture=picture), *pairs, read]

    def footer(self) -> list[Widget]:
        return [
            Button(_("Change"), self._change),
            Button(_("Send to a cousin"), self._send),
            Button(_("Print a sheet"), partial(print_sheet, self.app, self.rules)),
            Button(_("Use these rules"), partial(self.done, self.rules), "primary"),
        ]

    def _change(self) -> None:
        self.app.open(FamilyRulesScreen(self.app, self.rules, self.done, self.deleted))

    def _send(self) -> None:
        how = _("Copy this whole message, then press Ctrl+V in Crapette’s main menu.")
        if clipboard.write(f"{how}\n\n{write_rules(self.rules)}"):
            title = _("The rules are copied")
            body = _("Paste them into a mail or a chat. The text tells your cousin what to do.")
        else:
            title, body = _("Could not copy"), _("The clipboard cannot be used.")
        tell(self.app, title, body)


class NewRules(RuleSummary):
    """Rules that were found or pasted. Keeping them never replaces others."""

    def __init__(self, app: App, title: str, rules: RuleSet, done: Done) -> None:
        super().__init__(app, rules, self._adopt)
        self._heading, self._then = title, done
        self._kept = bool(built_in(rules)) or rules in app.store.family_rules.all()
        self._offered = self.name = rules.name if self._kept else free_name(app, rules.name)

    def title(self) -> str:
        return self._heading

    def help(self) -> str:
        return _("Keep them, and they become your usual rules, for Quick Play too.")

    def rows(self) -> list[Line]:
        name = naming.rules_name(self.rules)
        if self._kept:
            known = _("This is a known way to play. It is called “{name}”.")
            said = known if built_in(self.rules) else _("You have these already, as “{name}”.")
            return [Note(said.format(name=name)), *super().rows()]
        clash = _("You already have rules called “{name}”.").format(name=name)
        hint = clash if self._offered != self.rules.name else _("Call them what you like.")
        field = Field(_("Name"), self.name, self._set_name, MAX_RULES_NAME, self._offered, hint)
        return [field, *super().rows()]

    def footer(self) -> list[Widget]:
        return [
            Button(_("Change"), self._change),
            Button(_("Keep these rules"), self._ask_to_keep, "primary"),
        ]

    @property
    def _typed(self) -> str:
        return self._offered if is_blank(self.name) else self.name.strip()

    def _set_name(self, name: str) -> None:
        self.name = name

    def _change(self) -> None:
        name = self._typed if self._kept else free_name(self.app, self._typed)
        self.app.open(FamilyRulesScreen(self.app, replace(self.rules, name=name), self.done))

    def _ask_to_keep(self) -> None:
        if self._kept:
            self.done(self.rules)
        elif (free := free_name(self.app, self._typed)) == self._typed:
            self._keep(free)
        else:
            title = _("Call these “{name}”?").format(name=free)
            body = _("You already have rules called “{name}”.").format(name=self._typed)
            answer = (_("Keep both"), partial(self._keep, free))
            self.app.open(Dialog(self.app, title, body, answer, _("Cancel"), eager=True))

    def _keep(self, name: str) -> None:
        rules = replace(self.rules, name=name)
        self.app.store.family_rules.save(rules)
        self.done(rules)

    def _adopt(self, rules: RuleSet) -> None:
        make_usual(self.app, rules)
        self._then(rules)


def say_kept(app: App, rules: RuleSet) -> None:
    app.notify(_("Your usual rules are now “{name}”.").format(name=naming.rules_name(rules)))


def open_pasted(app: App, text: str, done: Done) -> None:
    try:
        rules = read_rules(text)
    except RuleTextError as error:
        why = variant_words.unreadable(error)
        tell(app, _("These rules cannot be read"), why)
        return
    if not table_has_room(rules, 3):
        rules = replace(rules, max_players=2)
    app.open(NewRules(app, _("A cousin’s rules"), rules, done))
