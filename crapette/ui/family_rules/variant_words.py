"""A family's rules beside the known ones, and why a text of rules cannot be read."""

from crapette.engine import RuleSet
from crapette.engine.rules import MAX_RULES_NAME, RULE_OPTIONS
from crapette.play.variants import Unused, nearest
from crapette.records.rule_text import RulesFault, RuleTextError
from crapette.ui.text import naming
from crapette.ui.text.i18n import _
from crapette.ui.text.i18n import _ as translate


def option(rules: RuleSet, field: str) -> str:
    """An option's label and value, as the editor shows them."""
    described, value = RULE_OPTIONS[field], getattr(rules, field)
    shown = translate(described.names[value]) if described.names else str(value)
    shown = naming.target_name(value) if field == "target" else shown
    return _("{option}: {value}").format(option=translate(described.label), value=shown)


def likeness(rules: RuleSet) -> list[str]:
    """A sentence that names the nearest known rule set, then a line for each difference."""
    known, differences = nearest(rules)
    said = (
        _("The nearest known rules are “{rules}”. Yours differ here:")
        if differences
        else _("These play just like “{rules}”.")
    )
    return [said.format(rules=naming.rules_name(known)), *(option(rules, f) for f in differences)]


def why_unused(why: Unused) -> str:
    return {
        Unused.NO_RESERVE: _("This needs a reserve, and these rules have none."),
        Unused.CUT: _("A cut decides who starts, so there is no tie."),
    }[why]


def unreadable(error: RuleTextError) -> str:
    return {
        RulesFault.TOO_LONG: _("That text is far too long. Copy just the message with the rules."),
        RulesFault.NO_RULES: _(
            "There are no rules in that text. They begin with “Crapette rules 1:”."
        ),
        RulesFault.NEWER_VERSION: _("These rules need a newer version of Crapette."),
        RulesFault.CUT_SHORT: _("The rules are cut short. Copy them down to “end of rules”."),
        RulesFault.BAD_NAME: _(
            "The rules need a name of up to {most} characters in quotes, then “; like”."
        ),
        RulesFault.UNKNOWN_RULE: _(
            "“{found}” is mistyped, or is from a newer version of Crapette."
        ),
        RulesFault.BAD_VALUE: _("“{found}” is not a possible choice."),
        RulesFault.REPEATED: _("“{found}” repeats an earlier rule."),
    }[error.fault].format(found=error.found, most=MAX_RULES_NAME)
