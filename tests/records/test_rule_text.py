"""A family's rules, sent to a cousin."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.engine import RULE_SETS, RuleSet, WasteTop
from crapette.play.setup import printable
from crapette.records.rule_text import (
    MAX_LENGTH,
    RulesFault,
    RuleTextError,
    holds_rules,
    read_rules,
    write_rules,
)
from crapette.ui.family_rules.variant_words import unreadable
from tests.records.test_round_trip import JOURNEYS
from tests.strategies import FIELDS, quick

SAMPLE = (Path(__file__).parent / "fixtures" / "rules-1.txt").read_text(encoding="utf-8")
OURS = replace(
    RULE_SETS["french"],
    name="Mamie Zoé",
    houses=5,
    waste_top=WasteTop.AFTER_RESERVE,
    must_load=True,
    bonus=25,
    max_players=2,
)
CHATS = {
    "bold": lambda text: "\n".join(f"*{line}*" for line in text.splitlines()),
    "bullets": lambda text: "\n".join(f"- {line}" for line in text.splitlines()),
    "french spacing": lambda text: (
        text.replace(";", "\xa0;").replace(":", "\u202f:").replace(' "', " « ").replace('"', " »")
    ),
    "in a chat": lambda text: (
        f"[10:42] Ann: our Crapette rules; try them!\n[10:43] Ann: {text} ok?"
    ),
    "under a year": lambda text: f"Here are our Crapette rules 2027:\n\n{text}",
    "under a quotation": lambda text: f'Our Crapette rules 2027: "the best"\n{text}',
    "under a number": lambda text: f"Crapette rules 1: no cheating. End of rules!\n{text}",
    "windows": lambda text: text.encode("cp1252"),
    "sent twice": lambda text: text + write_rules(RULE_SETS["zank"]),
}
NAMES = st.text(min_size=1, max_size=32).map(lambda name: " ".join(printable(name).split()))


def test_the_first_version_is_written_and_read_as_it_was():
    assert (write_rules(OURS), read_rules(SAMPLE)) == (SAMPLE, OURS)


@pytest.mark.parametrize("journey", JOURNEYS | CHATS)
def test_rules_survive_the_journey(journey):
    arrived = (JOURNEYS | CHATS)[journey](SAMPLE)
    assert holds_rules(arrived)
    assert read_rules(arrived) == OURS


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_known_set_arrives_as_itself(rules):
    text = write_rules(rules)
    assert read_rules(text) == read_rules(text.upper()) == rules
    assert len(text.splitlines()) == 3


@quick(25)
@given(st.builds(RuleSet, **FIELDS | {"name": NAMES.filter(lambda name: 0 < len(name) <= 32)}))
def test_any_mixture_comes_back(rules):
    assert read_rules(write_rules(rules)) == rules
    plain = replace(rules, name="Ours")
    assert all(read_rules(journey(write_rules(plain))) == plain for journey in JOURNEYS.values())


@pytest.mark.parametrize(
    "name", ['"Ours"', "a; b", "end of rules", "l’été > l'hiver", "OURS", "{0}"]
)
def test_a_name_stays_text(name):
    assert read_rules(write_rules(replace(OURS, name=name))).name == name


@pytest.mark.parametrize(
    ("old", "new", "fault", "words"),
    [
        ("Crapette rules 1", "Hello", RulesFault.NO_RULES, "no rules"),
        ("rules 1", "rules 2", RulesFault.NEWER_VERSION, "newer version"),
        ("end of rules", "", RulesFault.CUT_SHORT, "end of rules"),
        ("Mamie Zoé", "x" * 33, RulesFault.BAD_NAME, "32 characters"),
        ("like french", "like spanish", RulesFault.UNKNOWN_RULE, "like spanish"),
        ("must load", "must sing", RulesFault.UNKNOWN_RULE, "must sing: yes"),
        ("houses: 5", "houses: 9", RulesFault.BAD_VALUE, "houses: 9"),
        ("houses: 5;", "houses: 5", RulesFault.BAD_VALUE, "houses: 5 waste top"),
        ("bonus: 25", "bonus: -25", RulesFault.BAD_VALUE, "-25"),
        ("bonus: 25", "bonus: 2.5", RulesFault.BAD_VALUE, "2.5"),
        ("bonus: 25", "bonus: 2 5", RulesFault.BAD_VALUE, "2 5"),
        ("bonus: 25", "houses: 4", RulesFault.REPEATED, "houses: 4"),
        ("end of rules", "end of rules" + " " * MAX_LENGTH, RulesFault.TOO_LONG, "too long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_cause_is_named(old, new, fault, words):
    with pytest.raises(RuleTextError) as caught:
        read_rules(SAMPLE.replace(old, new))
    assert caught.value.fault is fault
    assert words in str(caught.value)
    assert words in unreadable(caught.value)


def test_a_message_that_only_speaks_of_rules_holds_none():
    assert not holds_rules("Come and try our Crapette rules 2027: 472-910-666-119")


def test_a_later_version_is_known_by_its_last_line():
    with pytest.raises(RuleTextError, match="newer version"):
        read_rules("Crapette rules 2: in another shape; end of rules")


def test_a_record_is_not_taken_for_rules():
    assert not holds_rules((Path(__file__).parent / "fixtures" / "record-1.txt").read_bytes())
