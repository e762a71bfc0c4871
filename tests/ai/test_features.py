"""What the features say of worked examples, and that the shipped ones keep their meaning."""

import json
import random
import zlib
from pathlib import Path

import pytest

from crapette.ai.forgetting import face_up
from crapette.ai.network import facts, outlook
from crapette.ai.network.facts import FactReader
from crapette.ai.network.features import FEATURES, SUBJECTS, Feature
from crapette.ai.network.stage import stage_of
from crapette.ai.network.weights import WEIGHTS, StoredNetwork
from crapette.engine import Hand, Options
from tests.ai.test_choices import table

CHECKSUMS = Path(__file__).with_name("fixtures") / "features.json"


def read(position, idle_turns=0):
    return FactReader(position).read(position, stage_of(position), idle_turns)


def answers(name, table_facts):
    subject, feature = FEATURES[name]
    return [feature.ask(one) for _, one in subject.find(table_facts)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("piles: reserve cards", [2, 1]),
        ("piles: rank of the reserve's top", [7, 4]),
        ("seat: prospect of the reserve's top", [facts.BUILDS_AND_FREES_A_HOUSE, facts.STUCK]),
        ("seat: top cards that load a reserve", [1, 0]),
        ("outlets: wait of the reserve's top", [6, 4]),
        ("houses: second cards for a foundation", [1]),
        ("seat outlook: chains on the reserve", [(0, 0), (0, 2)]),
        (
            "seat outlook: way of the reserve's top, and where a card to take it is",
            [
                (outlook.BUILDS_NOW, outlook.HOUSE_TOP),
                (outlook.AFTER_ONE_CARD, outlook.UNSEEN_OR_GONE),
            ],
        ),
        ("game: seats", [2]),
    ],
)
def test_a_worked_example(name, expected):
    """The 8 builds on the 9 and takes the lone 7. The 6 and the 7 load on the opponent's 5."""
    position = face_up(table(R1="3H 8D", R2="5C", H1="9S", H2="7C", H3="AS 6C"))
    assert answers(name, read(position)) == expected


def test_each_answer_has_its_own_row_and_one_out_of_range_has_the_nearest():
    feature = Feature("example", (2, range(-1, 2)), print)
    rows = [feature.row((a, b)) for a in (0, 1) for b in (-1, 0, 1)]
    assert rows == [*range(feature.rows)]
    assert (feature.row((0, -9)), feature.row((7, 0)), feature.row((1, 9))) == (0, 4, 5)


def test_no_two_features_share_a_name():
    assert len(FEATURES) == sum(len(subject.features) for subject in SUBJECTS)


def checksums():
    """For each feature, a checksum of its rows over some hands of random play."""
    sums = dict.fromkeys(FEATURES, 0)
    for rules, players in [("modern", 2), ("home", 2), ("boussac", 2), ("modern", 3)]:
        hand, dice = Hand.deal(rules, "features", players, Options(strict=True)), random.Random(1)
        while not hand.result and len(hand.log) < 500:
            if len(hand.log) % 10 == 0:
                found = read(hand.view().position, len(hand.log) // 10 % 8)
                for name, (_, feature) in FEATURES.items():
                    rows = [*map(feature.row, answers(name, found))]
                    sums[name] = zlib.crc32(str(rows).encode(), sums[name])
            hand.push(dice.choice(sorted(hand.legal, key=str)))
    return sums


def test_the_features_of_the_shipped_networks_mean_what_they_did_in_training():
    """A new feature needs its checksum in the fixture before a network that uses it ships."""
    used = {name for path in WEIGHTS.glob("*.bin") for name in StoredNetwork.read(path).features}
    pinned, now = json.loads(CHECKSUMS.read_bytes()), checksums()
    assert {name: now[name] for name in used} == {name: pinned.get(name) for name in used}
