"""A wrong record names its line and cause, and nothing else ever comes out of the reader."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crapette.engine import Reason
from crapette.records import (
    MAX_ACTIONS,
    MAX_BYTES,
    Cause,
    Record,
    RecordError,
    read_record,
    write_record,
)
from tests.records.hands import FRIENDS, wander

SAMPLE = (Path(__file__).parent / "fixtures" / "record-1.txt").read_text(encoding="utf-8")


def fault(data):
    with pytest.raises(RecordError) as caught:
        read_record(data)
    return caught.value


@pytest.mark.parametrize(
    ("old", "new", "cause", "line", "words"),
    [
        ('"1"]\n[Date', '"3"] <json>\n[Date', Cause.NEWER_VERSION, 1, "newer version"),
        ("2026-03-01", "01/03/2026", Cause.BAD_VALUE, 2, "01/03/2026"),
        ("4368657a", "4368657", Cause.BAD_VALUE, 3, "Chez"),
        ('Chez Mémé" 43', 'hez Mémé" 00', Cause.BAD_VALUE, 3, "printable"),
        ("reserve_size 5", "reserve_size 50", Cause.BAD_VALUE, 5, "from 0 to 26"),
        ("houses 4", "jokers 4", Cause.BAD_VALUE, 6, "no field 'jokers'"),
        ("houses 4", "reserve_size 5", Cause.MISPLACED, 6, "repeated"),
        ("Zoé", "Zoé" * 9, Cause.BAD_VALUE, 18, "at most 20"),
        ('[Player2 ""]', "", Cause.MISSING_TAG, 25, "[Player2]"),
        ('"easy"', '"genius"', Cause.BAD_VALUE, 20, "beginner, casual, easy, keen"),
        ('[Target "300"]', '[Target "many"]', Cause.BAD_VALUE, 21, "many"),
        ("ProofSeconds", "Proof", Cause.UNKNOWN_TAG, 22, "'proof'"),
        ('"yes"]\n\n', '"maybe"]\n\n', Cause.BAD_VALUE, 23, "yes or no"),
        ("First Deal", "Final Deal", Cause.SEED_CHANGED, 26, "commitment"),
        ("4669727374", "6669727374", Cause.SEED_CHANGED, 26, "commitment"),
        ("59d1c07d", "59d1c07e", Cause.SEED_CHANGED, 26, "commitment"),
        ("1. turn KH", "1. turn KD", Cause.WRONG_CARD, 29, "it is KH"),
        ("4S R2-H1", "10♠ R2-H1", Cause.WRONG_CARD, 30, "it is 4S"),
        ("2S H4-H7", "2S H4-H6", Cause.ILLEGAL_ACTION, 30, "does not build on that house"),
        ("2S H4-H7", "2S H4-H700", Cause.UNREADABLE, 30, "H700"),
        ("9H W2-H3", "9H flip", Cause.UNREADABLE, 31, "9H flip"),
        ("4. turn 8D, end\n", "", Cause.WRONG_CARD, 34, "it is 8D"),
        ("scores 46", "scores 64", Cause.WRONG_RESULT, 98, "player 1 scores 46, out"),
        ("6H W1-F\n[R", "6H W1-F, end\n[R", Cause.ILLEGAL_ACTION, 97, "the hand is over"),
        ('[Target "300"]', '[Target "40"]', Cause.EXTRA_HAND, 100, "end of the match"),
        ('[Hand "2"]', '[Hand "3"]', Cause.MISPLACED, 100, "out of place"),
        ('[Result "unfinished"]', "", Cause.MISSING_TAG, 111, "[Result]"),
        ("[End]", "", Cause.CUT_SHORT, 109, "[End]"),
    ],
)
def test_the_line_and_the_cause_are_named(old, new, cause, line, words):
    assert old in SAMPLE
    error = fault(SAMPLE.replace(old, new, 1))
    assert (error.cause, error.line) == (cause, line)
    assert str(error).startswith(f"line {line}: ")
    assert words in str(error)


def test_lines_count_from_the_top_of_the_letter():
    letter = "Dear Bob,\n\n" + SAMPLE.replace("2S H4-H7", "2S H4-H6")
    error = fault(letter.replace("\n", "\r\n> ").encode("utf-16"))
    assert (error.line, error.found, error.detail.reason) == (32, "2S H4-H6", Reason.HOUSE_NEEDS)


def test_an_unfinished_hand_is_the_last():
    match = replace(FRIENDS, target=300)
    record = Record(match, (wander(match, "a", 3), wander(match, "b", 3)))
    assert fault(write_record(record)).cause is Cause.EXTRA_HAND


def test_a_record_cut_anywhere_is_refused():
    for length in range(len('[Crapette "'), SAMPLE.index("[End]") + len("[End]"), 23):
        assert fault(SAMPLE[:length]).line


@pytest.mark.parametrize("data", ["", b"", "Hello", b"\x89PNG\r\n\x1a\n\0\0", "half a pair \ud83c"])
def test_no_record_at_all(data):
    assert fault(data).cause is Cause.NO_RECORD


def test_the_limit_is_in_bytes():
    room = MAX_BYTES - len(SAMPLE.encode())
    assert read_record(SAMPLE + " " * room) == read_record(SAMPLE)
    for data in (SAMPLE + " " * (room + 1), SAMPLE + "é" * room, b"x" * (MAX_BYTES + 1)):
        assert fault(data).cause is Cause.TOO_LARGE


def test_a_hand_has_a_limit_too():
    head, foot = SAMPLE[: SAMPLE.index("1. turn")], '[Result "unfinished"] [End]'
    assert len(read_record(head + "assist\n" * MAX_ACTIONS + foot).hands[0].log) == MAX_ACTIONS
    error = fault(head + "assist\n" * 100_000 + foot)
    assert (error.cause, error.line) == (Cause.TOO_LONG, 29 + MAX_ACTIONS)


@pytest.mark.parametrize("filler", ["[", "{", "[a ", '[a "', "9", "turn AH ", "\r", "H1 "])
def test_a_megabyte_of_one_thing_is_refused(filler):
    head = SAMPLE[: SAMPLE.index("1. turn")]
    assert fault(head + filler * (990_000 // len(filler))).line >= 27


pieces = st.text(max_size=6) | st.sampled_from(
    [
        *SAMPLE.split()[:120:3],
        *SAMPLE.splitlines()[:29],
        "[End]",
        "ſ",
        "K",
        "İ",
        "٣",
        "²",
        "9" * 5000,
    ]
)
edits = st.tuples(st.integers(0, 1100) | st.integers(0, len(SAMPLE)), st.integers(0, 12), pieces)


@settings(max_examples=400, deadline=None)
@given(st.lists(edits, min_size=1, max_size=3), st.sampled_from(["utf-8", "utf-16"]), st.binary())
def test_fuzz(changes, encoding, noise):
    text = SAMPLE
    for at, removed, inserted in changes:
        text = text[:at] + inserted + text[at + removed :]
    for data in (text.encode(encoding), noise, b'[Crapette "1"]' + noise):
        try:
            record = read_record(data)
        except RecordError as error:
            assert error.line or error.cause is Cause.NO_RECORD
            assert len(str(error)) < 250
        else:
            assert read_record(write_record(record)) == record
