"""A drawn hand is written, read and played again from its deal code."""

import hashlib

import pytest

from crapette.engine import RULE_SETS, Resign
from crapette.play.game import Game
from crapette.play.seeds import keeps, read_seed
from crapette.play.setup import Player, Setup
from crapette.records import (
    Cause,
    Record,
    RecordedHand,
    RecordError,
    read_record,
    verify_record,
    write_record,
)
from tests.drawn import DrawnHand

SETUP = Setup(rules=RULE_SETS["home"], players=(Player("Ann"), Player("Bob")), drawn=True)


@pytest.fixture(scope="module")
def left_early():
    drawn = DrawnHand(SETUP, "early")
    drawn.play(40)
    drawn.push(Resign(1))
    return drawn


@pytest.fixture
def record(left_early):
    return Record(SETUP, (RecordedHand(str(left_early.draws), tuple(left_early.hand.log)),))


def test_a_hand_that_was_left_early_comes_back_from_its_record(left_early, record):
    text = write_record(record)
    assert text.startswith('[Crapette "2"]')
    assert read_record(text) == read_record(text.upper().replace("\n", "\n> ")) == record
    points = left_early.hand.result.points
    assert verify_record(text).splitlines()[-2:] == [
        "cards: drawn by the players",
        f"hand 1: player 1 scores {points}, resigned (actions: 41)",
    ]


def test_a_changed_link_or_pile_is_found(left_early, record):
    text, link = write_record(record), left_early.draws.links[1]
    flat = " ".join(text.split())
    start = flat.index("drawn:")
    seed = flat[start : flat.index('"', start)]
    code = str(left_early.draws)
    swapped = left_early.draws._replace(piles=left_early.draws.piles[::-1])
    for forged, causes in [
        (code.replace(link, link[::-1]), {Cause.SEED_CHANGED}),
        (str(swapped), {Cause.WRONG_CARD, Cause.ILLEGAL_ACTION}),
    ]:
        with pytest.raises(RecordError) as refused:
            read_record(flat.replace(seed, forged))
        assert refused.value.cause in causes


def test_the_seal_is_that_of_the_contributions(left_early):
    game = Game(SETUP, str(left_early.draws))
    contributions = ":".join(one[0] for one in left_early.chains)
    assert game.commitment == hashlib.sha256(contributions.encode()).hexdigest()
    assert keeps(game.hand.seed, game.commitment[:12])


def test_a_wrapped_code_is_read_and_a_new_game_is_shuffled_again(left_early):
    code = str(left_early.draws)
    assert read_seed(f"> {code[:70].upper()}\n> {code[70:]}.") == code
    assert not Game(SETUP).setup.drawn
