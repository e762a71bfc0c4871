"""An evening as a text: it reads the same however it travelled, or is refused with the cause."""

import quopri
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.ai import Level
from crapette.engine import RULE_SETS
from crapette.play.club.evening import Evening
from crapette.play.club.ranking import DealScore, Entrant
from crapette.play.setup import MAX_NAME, Player, Setup, printable
from crapette.records import evening_text
from crapette.records.evening_text import (
    MAX_LENGTH,
    EveningFault,
    EveningTextError,
    SentEvening,
    read_evenings,
    write_evening,
)

SAMPLE = (Path(__file__).with_name("fixtures") / "evening-1.txt").read_text(encoding="utf-8")
BLOCK = SAMPLE[SAMPLE.index("Crapette evening") :]
RULES = replace(RULE_SETS["home"], name="Chez Mémé", reserve_size=11)
SETUP = Setup(rules=RULES, players=(Player(), Player(level=Level.MEDIUM))).with_slips(True)
SENT = SentEvening(
    Evening("5f0c9a1be2d47386", SETUP),
    Entrant("0123abcd", name="Zoé", picture=3, is_guest=True),
    (DealScore(45), DealScore(-38, helped=True), DealScore(0)),
)


def fault_of(text):
    with pytest.raises(EveningTextError) as refusal:
        read_evenings(text)
    return refusal.value.fault


def test_the_sample_of_version_1_opens_and_deals_the_same_cards():
    (sent,) = read_evenings(SAMPLE)
    assert (sent, sent.sender.name, sent.sender.picture) == (SENT, "Zoé", 3)
    assert sent.evening.seed(1) == "3b0951875f24c678bb254f715d8ddcd0"
    assert write_evening(SENT) == BLOCK


@given(
    st.sampled_from([*RULE_SETS.values()]),
    st.sampled_from(Level),
    st.text(max_size=MAX_NAME // 2).map(printable).filter(lambda name: len(name) <= MAX_NAME),
    st.just(()) | st.tuples(*[st.builds(DealScore, st.integers(-300, 300), st.booleans())] * 3),
)
def test_what_is_written_is_read(rules, host, name, scores):
    setup = Setup(rules=rules, players=(Player(), Player(level=host)), strict=True)
    sent = SentEvening(replace(SENT.evening, setup=setup), replace(SENT.sender, name=name), scores)
    (read,) = read_evenings(write_evening(sent))
    assert (read, read.sender.name) == (sent, name)


@pytest.mark.parametrize(
    "travelled",
    [
        textwrap.indent(SAMPLE, "> > ").replace("\n", "\r\n"),
        textwrap.indent(textwrap.fill(SAMPLE, 17), "> "),
        SAMPLE.upper(),
        SAMPLE.replace(" ", "\xa0").replace("\n", "\u200b\n"),
        SAMPLE.replace("\n", "<br>"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("cp1252"),
        quopri.encodestring(SAMPLE.replace("\n", " \n").encode()),
    ],
    ids=["quoted", "wrapped", "capitals", "spaces", "html", "utf-16", "cp1252", "mail source"],
)
def test_it_reads_the_same_however_it_travelled(travelled):
    assert read_evenings(travelled) == [SENT]


def test_a_reply_gives_its_own_evening_and_the_one_that_it_quotes():
    reply = SENT._replace(sender=replace(SENT.sender, key="89abcdef"))
    assert read_evenings(write_evening(reply) + textwrap.indent(SAMPLE, "> ")) == [reply, SENT]


def test_no_changed_letter_gives_another_evening():
    first, last = BLOCK.index("\n"), BLOCK.rindex("\nend")
    # The last letter has bits to spare.
    for place in range(first, last - 1):
        if BLOCK[place].isalnum():
            changed = BLOCK[:place] + "ab"[BLOCK[place] == "a"] + BLOCK[place + 1 :]
            assert fault_of(changed) is EveningFault.DAMAGED


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", EveningFault.NO_EVENING),
        (SAMPLE[:-40], EveningFault.CUT_SHORT),
        (SAMPLE.replace("evening 1:", "evening 2:"), EveningFault.NEWER_VERSION),
        (SAMPLE + " " * MAX_LENGTH, EveningFault.TOO_LONG),
    ],
    ids=["empty", "cut", "newer", "long"],
)
def test_a_refusal_names_its_cause(text, fault):
    assert fault_of(text) is fault


def test_a_rule_that_this_release_lacks_asks_for_a_newer_one(monkeypatch):
    older = evening_text.RULE_SETS.copy()
    del older["home"]
    monkeypatch.setattr(evening_text, "RULE_SETS", older)
    assert fault_of(SAMPLE) is EveningFault.NEWER_VERSION
