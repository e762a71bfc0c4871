"""The table plays for a person only where that gives up nothing."""

import random

import pytest

from crapette.engine import END, RULE_SETS, TURN, Hand, Move
from crapette.engine.moves import card_moves
from crapette.play.aids import BRISK, CLASSIC, NO_AIDS, Aids, only_play
from tests.positions import build

KINGS = {f"H{n}": f"K{suit}" for n, suit in enumerate("CDHS" * 2, start=1)} | {"R1": "5C"}
TURNED = {"W1": "5D", "turned": True}


@pytest.mark.parametrize(
    ("rules", "piles", "play"),
    [
        ("home", {}, "turn"),
        ("home", TURNED, "end"),
        ("home", {"H1": "KC AH"}, "H1-F"),
        ("home", {"H1": "KC AH", "H2": "KD AS"}, "H1-F"),
        ("home", {"H1": "KC 2H", "H2": "KD 2H", "F": "AH"}, "None"),
        ("modern", {"H1": "KC AH", "R1": "AS"}, "R1-F"),
        ("home", {"H1": "6H"}, "None"),
        ("home", {"H1": "9S 8H", "H2": "9C"}, "turn"),
        ("home", {"H1": "9S 8H", "H2": "9C"} | TURNED, "None"),
        ("home", {"H1": "8H", "H2": "9C"}, "None"),
        ("home", {"H1": "KC AS 8H", "H2": "9C"}, "None"),
    ],
    ids=[
        "nothing to play",
        "a dead turn",
        "one required play",
        "two, in either order",
        "twins that want one place",
        "packs kept apart",
        "the reserve could be played",
        "a card could only go to and fro",
        "ending would give that move up",
        "a house could be emptied",
        "an Ace could be dug out",
    ],
)
def test_the_only_play(rules, piles, play):
    assert str(only_play(build(rules, **KINGS | piles))) == play


def test_each_aid_covers_its_own_kind_of_play():
    tables = [build(**KINGS | piles) for piles in ({"H1": "KC AH"}, {}, TURNED)]
    for aid, field in enumerate(Aids._fields):
        made = [Aids(**{field: True}).play(table) is not None for table in tables]
        assert made == [place == aid for place in range(3)]
    assert [NO_AIDS.play(table) for table in tables] == [None] * 3
    assert [CLASSIC.play(table) for table in tables] == [None, None, END]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_aid_never_skips_and_never_takes_a_move_away(rules):
    hand, chance, made = Hand.deal(rules, "aids"), random.Random(rules), 0
    while not hand.result and len(hand.log) < 600:
        before, required = hand.position, hand.required
        play = BRISK.play(before)
        made += play is not None
        hand.push(play or chance.choice(required or hand.legal))
        if isinstance(play, Move):
            assert play in required or card_moves(before) == [play]
        elif play is TURN:
            assert set(card_moves(before)) <= set(card_moves(hand.position)) and not required
        elif play is END:
            assert card_moves(before) == []
    assert made > 10
