"""The lessons on later turns: an old waste card, the last of the hand, and going out."""

from collections.abc import Iterator

from crapette.engine import RuleSet, WasteTop
from crapette.play.prepared import prepared
from crapette.play.setup import Setup
from crapette.ui.text import rule_words
from crapette.ui.text.i18n import _
from crapette.ui.tutorial.steps import Lesson, LessonStep

_LOSERS_RESERVE = ("AH", "9S", "3H", "8S", "6H")


def ending(setup: Setup) -> Iterator[Lesson]:
    rules = setup.rules
    if rules.waste_top is not WasteTop.NOWHERE:
        yield _old_waste_card(rules)
    if rules.reserve_becomes_hand:
        says, task = rule_words.turn(rules).no_hand, _("Click the empty place of your hand.")
        yield Lesson(
            prepared(rules, reserves=("3D QC 2S KD", "... KD"), hands=("", "...")),
            [LessonStep(_("The reserve"), says, task, "turn")],
        )
    yield _going_out(setup)


def _old_waste_card(rules: RuleSet) -> Lesson:
    topic, rule = _("Your waste"), rule_words.turn(rules).old_waste
    says = f"{_('A new turn begins.')} {rule}"
    if rules.waste_top is WasteTop.FOUNDATION:
        task = _("Drag the Ace from your waste to a foundation.")
        return Lesson(
            prepared(rules, wastes=("QC AS", "")), [LessonStep(topic, says, task, "W1-F")]
        )
    task = _("Drag the 7 from your waste onto the 8.")
    if rules.waste_top is WasteTop.ANYWHERE:
        position = prepared(rules, houses=("8S, ...", "..."), wastes=("QC 7x", ""))
        return Lesson(position, [LessonStep(topic, says, task, "W1-H1")])
    return Lesson(
        prepared(rules, houses=("9x, ...", "..."), reserves=("8S", "... KD"), wastes=("QC 7x", "")),
        [
            LessonStep(topic, rule, _("Drag the 8 from your reserve onto the 9."), "R1-H1"),
            LessonStep(topic, _("That was its last card, so your waste is free."), task, "W1-H1"),
        ],
    )


def _going_out(setup: Setup) -> Lesson:
    rules, said = setup.rules, rule_words.scoring(setup)
    position = prepared(
        rules,
        houses=("KSb", "QS, JH"),
        reserves=("KH", " ".join(_LOSERS_RESERVE[: rules.reserve_size])),
        hands=("", "2H 4H 5H 7H 8H TS TH QH"),
        wastes=("" if rules.reserve_size else "KH", "KH JS 9H"),
        foundations="KCa KCb KDa KDb QHa KSa 7Sb",
        turned=not rules.reserve_size,
    )
    says, last = f"{said.winner} {said.counting}", "R1-F" if rules.reserve_size else "W1-F"
    return Lesson(position, [LessonStep(_("Scoring"), says, _("Play your last card."), last)])
