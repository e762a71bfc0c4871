import json
import re
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crapette.engine import Hand, InvalidInputError, position_to_json
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.seeds import Origin, commitment, keeps, read_commitment, read_seed
from crapette.play.setup import Setup

SEED = "ead6d1cfd1575a09480a6fa2eb00cb63"
ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
"""The SHA-256 of "abc", from its standard."""


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {SEED}\r\n",
        f'"{SEED}"',
        f"“{SEED}”.",
        f"«\xa0{SEED}\xa0»",
        f"„{SEED}“",
        f"`'{SEED}'`",
        f"\ufeff{SEED}\u200b",
        f"{SEED[:20]}\r\n{SEED[20:]}",
        f"> {SEED[:20]}\n> {SEED[20:]}\n",
        f"{SEED[:16]} {SEED[16:]}.",
        SEED.upper(),
        f"Seed: {SEED}",
        f'[Seed "{SEED}"]',
    ],
)
def test_a_seed_as_people_pass_it_on(pasted):
    assert read_seed(pasted) == SEED


@pytest.mark.parametrize(
    ("pasted", "seed"),
    [
        (" 'Mamie’s  Table.' \n", "Mamie’s  Table."),
        ("two\r\n  lines", "two lines"),
        ('say "cheese"', 'say "cheese"'),
        ("'tis", "'tis"),
        ("Cafe\u0301", "Café"),
        ("Daily-2026-12-25 ", "daily-2026-12-25"),
        (f"{SEED}:ab\n:cd", f"{SEED}:ab:cd"),
        ('""', ""),
        ("\n", ""),
    ],
)
def test_a_seed_of_words_keeps_its_own_spelling(pasted, seed):
    assert read_seed(pasted) == seed


def test_a_huge_paste_is_refused():
    with pytest.raises(InvalidInputError, match="at most"):
        read_seed("a" * 10**7)


@settings(max_examples=100, deadline=None)
@given(st.text())
def test_whatever_is_pasted_is_read_as_one_trimmed_line(text):
    seed = read_seed(text)
    assert seed == seed.strip()
    assert len(seed.splitlines()) <= 1


def test_a_commitment_is_checked_whole_or_short():
    assert commitment("abc") == ABC
    assert keeps("abc", read_commitment(f' "{ABC[:32].upper()}\n{ABC[32:]}" '))
    assert keeps("abc", read_commitment("ba78 16bf 8f01"))
    assert not keeps("abd", ABC)
    assert not keeps("abc", ABC[:-1] + "e")
    assert not keeps("abc", "")
    with pytest.raises(InvalidInputError):
        read_commitment("ba78")


def test_each_hand_has_a_new_seed_from_the_secure_source(monkeypatch, real_chance):
    drawn = iter(["one", "two"])
    monkeypatch.setattr("secrets.token_hex", lambda size: f"{next(drawn)} of {size}")
    game = Game(Setup(target=300), game_id="id")
    assert (game.hand.seed, game.origin) == ("one of 16", Origin.FRESH)
    game.push("resign 1")
    game.next_hand()
    assert game.commitment == commitment("two of 16")


def test_the_daily_deal_is_the_published_one():
    day = date(2026, 1, 2)
    game = daily.first_attempt(day, day, daily.setup_for(daily.STANDARD), "", seen=False)
    assert game.hand.position == Hand.deal("modern", "daily-2026-01-02").position


@pytest.mark.parametrize(
    ("days_ago", "streak"),
    [([], (0, 0)), ([0], (1, 1)), ([1, 2], (2, 2)), ([2, 3], (0, 2)), ([0, 1, 3, 4, 5], (2, 3))],
)
def test_the_streak(days_ago, streak):
    today = date(2027, 1, 1)
    kept = [today - timedelta(days) for days in days_ago]
    assert daily.streak({day: day for day in kept}, today) == streak


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        ("modern", 2),
        ("modern", 3),
        ("home", 2),
        ("home", 3),
        ("zank", 2),
        ("boussac", 2),
        ("streit", 2),
    ],
)
def test_the_script_in_the_manual_reproduces_a_deal(tmp_path, rules, players):
    page = (Path(__file__).parents[2] / "docs" / "deals.md").read_text(encoding="utf-8")
    (script,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (tmp_path / "deal.py").write_text(script, encoding="utf-8")
    seed = "Zoé’s deal"
    # Isolated and without site-packages, so that it cannot lean on the game.
    command = [sys.executable, "-I", "-S", "deal.py", seed, rules, str(players)]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    digest, *seats = output.stdout.splitlines()
    assert digest == commitment(seed)
    dealt = position_to_json(Hand.deal(rules, seed, players).position)["seats"]
    for line, seat in zip(seats, dealt, strict=True):
        houses = [card for (card,) in seat["houses"]]
        assert json.loads(line) == {
            "reserve": seat["reserve"],
            "houses": houses,
            "hand": seat["hand"],
        }
