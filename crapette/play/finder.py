"""The questions of Find my rules, and the rules that the answers add up to."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from crapette.engine import RULE_SETS, Building, FirstTurn, RuleSet, WasteTop
from crapette.engine.rules import HOME, RULE_OPTIONS
from crapette.play.variants import as_played, nearest, unused_options

Answers = Mapping[str, str | None]
"""The answer given to each question. None is "I don't remember"."""


def _each(field: str, **values: object) -> dict[str, dict[str, Any]]:
    return {answer: {field: value} for answer, value in values.items()}


QUESTIONS: dict[str, dict[str, dict[str, Any]]] = {
    "reserve": {
        "pile": {"reserve_size": HOME.reserve_size, "open_reserve": False},
        "open": {"reserve_size": HOME.reserve_size, "open_reserve": True},
        "none": {"reserve_size": 0},
    },
    "first_turn": _each("first_turn", **{str(value): value for value in FirstTurn}),
    "waste": _each("waste_top", **{str(value): value for value in WasteTop}),
    "building": _each("building", **{str(value): value for value in Building}),
    "taking": _each("take_from_every_house", every=True, own=False),
    "houses": _each("houses", four=4, five=5, six=6, eight=8),
    "packs": _each("packs_shuffled_together", apart=False, together=True),
    "foundations": _each("foundation_own_pack", any=False, own=True),
    "dig": _each("dig", no=0, yes=3),
    "load": _each("must_load", no=False, yes=True),
    "fill": _each("must_fill", no=False, yes=True),
    "touch": _each("touch_takes_back", back=True, stay=False),
}
"""The questions, most telling first. Each answer comes with the options that it sets."""

_YES_OR_NO = ("reserve_size", "dig")
"""For these options, an answer says only whether they are 0."""


def is_true(rules: RuleSet, question: str, answer: str) -> bool:
    return not _changes(as_played(rules), question, answer)


def to_ask(answers: Answers) -> dict[str, list[str]]:
    """Each question that the answers before it leave open, with its possible answers."""
    return _to_ask(frozenset(answers.items()))


@lru_cache(maxsize=32)
def _to_ask(given: frozenset[tuple[str, str | None]]) -> dict[str, list[str]]:
    """This is cached, since a screen asks many times over for each answer."""
    answers = dict(given)
    asked: dict[str, list[str]] = {}
    before: dict[str, str | None] = {}
    for question, offered in QUESTIONS.items():
        told = _with(HOME, before)
        unused = unused_options(told).keys()
        possible = [
            answer
            for answer, options in offered.items()
            if not unused & options.keys()
            and is_true(_with(told, {question: answer}), question, answer)
        ]
        # Hardly anybody keeps the packs apart there, so it is asked only where they might.
        rare = question == "foundations" and not _closest(before).foundation_own_pack
        if len(possible) > 1 and not rare:
            asked[question] = possible
            before[question] = answers.get(question) if answers.get(question) in possible else None
    return asked


def found(answers: Answers) -> RuleSet:
    """The rules that the answers describe. The known set that fits best fills the gaps."""
    # Going back can leave an answer to a question that is no longer asked.
    asked = to_ask(answers)
    answers = {key: answer for key, answer in answers.items() if answer in asked.get(key, ())}
    rules = as_played(_with(_closest(answers), answers))
    known, differences = nearest(rules)
    return rules if differences else known


def _closest(answers: Answers) -> RuleSet:
    given = [(question, answer) for question, answer in answers.items() if answer]

    def distance(known: RuleSet) -> tuple[int, ...]:
        rules = _with(known, answers)
        return (
            not all(is_true(rules, *each) for each in given),
            rules.reserve_size != known.reserve_size,
            sum(not is_true(known, *each) for each in given),
            sum(getattr(known, field) != getattr(HOME, field) for field in RULE_OPTIONS),
        )

    return min(RULE_SETS.values(), key=distance)


def _with(rules: RuleSet, answers: Answers) -> RuleSet:
    for question, answer in answers.items():
        if answer:
            rules = replace(rules, **_changes(rules, question, answer))
    return rules


def _changes(rules: RuleSet, question: str, answer: str) -> dict[str, Any]:
    def holds(field: str, value: object) -> bool:
        now = getattr(rules, field)
        return bool(now) == bool(value) if field in _YES_OR_NO else now == value

    return {f: value for f, value in QUESTIONS[question][answer].items() if not holds(f, value)}
