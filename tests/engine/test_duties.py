"""The duties to dig, to load, to play the reserve and to fill an empty house."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.ai import Level, choose
from crapette.ai.best_first.plan import plan
from crapette.ai.best_first.search import Effort
from crapette.ai.player import HARD
from crapette.coach.review.decisions import look_back
from crapette.engine import (
    END,
    RULE_SETS,
    TURN,
    Hand,
    Kind,
    Move,
    Options,
    Phase,
    Reason,
    Touch,
)
from crapette.engine.actions import rearranges
from crapette.engine.cards import ALL_CARDS
from crapette.engine.digging import ways_to_dig
from crapette.engine.duties import DUTIES
from crapette.engine.events import TouchProved
from crapette.engine.moves import card_moves, foundation_moves
from crapette.engine.rules import RULE_OPTIONS
from crapette.play.game import Game
from crapette.play.setup import Setup
from tests.engine.helpers import faces, play, start, texts
from tests.strategies import RULES, quick


def is_load(move):
    return move.target.kind in (Kind.RESERVE, Kind.WASTE)


TURNED_ON = {
    "load": {"must_load": True},
    "reserve": {"must_play_reserve": True},
    "dig": {"dig": 3},
    "fill": {"must_fill": True},
}
LOADING = {"H1": "KD 8C", "R2": "2D 9C", "H2": "KH 4S", "H3": "5H"}
DIGGING = {"H1": "KD AC 4S", "H3": "5H"}


def owing(*duties, rules="home"):
    fields = {field: value for duty in duties for field, value in TURNED_ON[duty].items()}
    return replace(RULE_SETS[rules], name="ours", **fields)


def test_an_open_duty_allows_every_card_move_but_not_turning():
    hand = start(owing("load"), strict=True, **LOADING)
    assert hand.required == hand.legal == card_moves(hand.position)
    assert {"H1-R2", "H2-H3"} <= texts(hand.required)
    refusal = hand.refusal(TURN)
    assert (refusal.reason, refusal.duty) == (Reason.PLAY_OWED, "load")
    hand.push("H1-R2")
    assert hand.refusal(TURN) is None


def test_a_foundation_play_comes_before_it():
    hand = start(owing("load"), strict=True, H4="KC AH", **LOADING)
    assert texts(hand.required) == {"H4-F"}
    refusal = hand.refusal("H1-R2")
    assert (refusal.reason, refusal.duty) == (Reason.FOUNDATION_FIRST, "foundation")


def test_only_a_play_of_the_kind_owed_proves_a_touch():
    hand = start(owing("load"), **LOADING | {"H2": "AH 4S", "H4": "5D"})
    play(hand, "turn, touch 2")
    assert hand.view().proof_duties == ("load",)
    play(hand, "H2-H3, H2-F")
    assert hand.phase is Phase.PROOF
    card = hand.position.houses[0][-1]
    assert TouchProved(1, 0, card, "load") in hand.push("H1-R2")


def test_any_of_the_duties_that_were_open_proves_it():
    hand = start(owing("load", "reserve"), R1="3D 4C", **LOADING)
    play(hand, "turn, touch 2")
    assert hand.view().proof_duties == ("load", "reserve")
    assert [e.duty for e in hand.push("R1-H3") if isinstance(e, TouchProved)] == ["reserve"]


@pytest.mark.parametrize(
    ("duty", "table", "missed", "proof"),
    [
        ("load", LOADING, "8C", ["H1-R2"]),
        ("dig", DIGGING, "AC", ["H1-H3", "H1-F"]),
        ("fill", {"R1": "3D QC", "H1": ""}, "QC", ["R1-H1"]),
    ],
)
def test_the_computer_and_the_review_find_what_was_missed(duty, table, missed, proof):
    (skip,) = look_back(start(owing(duty), **table), [TURN]).skips
    assert (faces([skip.reason.card]), list(map(str, skip.better))) == (missed, proof)
    hand = start(owing(duty), **table)
    hand.push(TURN)
    assert faces(hand.state.turn.missed) == missed
    hand.push(Touch(1))
    while hand.phase is Phase.PROOF:
        hand.push(choose(hand.view(), Level.EASY))
    assert (list(map(str, hand.log[2:])), hand.position.mover) == (proof, 1)


def test_hard_makes_the_play_though_it_lies_beyond_its_effort():
    position, progress, *_ = start(owing("dig"), **DIGGING).view()
    made = plan(position, progress, HARD._replace(effort=Effort(most=0)))
    assert list(map(str, made.plays)) == ["H1-H3", "H1-F"]


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rules", ["home", "modern"])
@pytest.mark.parametrize("duties", [["load", "reserve"], ["dig"], ["load", "fill"]], ids=str)
def test_no_level_skips_or_goes_in_circles(duties, rules, level):
    hand, this_turn = (
        Hand.deal(owing(*duties, rules=rules), "duty", options=Options(strict=True)),
        set(),
    )
    while not hand.result and len(hand.log) < 120:
        assert hand.position not in this_turn
        this_turn.add(hand.position)
        action = choose(hand.view(), level)
        hand.push(action)
        if action is END:
            this_turn.clear()
    assert any(isinstance(action, Move) and is_load(action) for action in hand.log)


THREE_DEEP = {"H1": "AC 9D 4S", "H2": "5H", "H3": "TS 7C", "H4": "8H"}


@pytest.mark.parametrize(("dig", "is_owed"), [(0, False), (2, False), (3, True)])
def test_a_move_that_only_makes_room_counts_towards_the_digging(dig, is_owed):
    hand = start(replace(owing(), dig=dig), strict=True, **THREE_DEEP)
    refusal = hand.refusal(TURN)
    assert (refusal and refusal.duty) == ("dig" if is_owed else None)
    assert hand.required == (card_moves(hand.position) if is_owed else [])


def test_a_card_in_a_house_that_you_may_not_take_from_is_not_owed():
    table = {"H5": "KD AC 4S", "H3": "5H"}
    assert start(owing("dig"), **table).required
    assert not start(owing("dig", rules="modern"), **table).required


def test_an_empty_house_that_is_kept_for_the_reserve_digs_nothing():
    rules, table = replace(owing("dig"), empty_house_needs_reserve=True), {"H1": "AC 4S", "H2": ""}
    assert not start(rules, **table).required
    assert start(rules, R1="", **table).required


def test_ending_is_a_skip_too_and_the_turned_card_stays():
    hand = start(owing("load"), hand1="2S 8C", R2="2D 9C")
    play(hand, "turn, end, touch 2, W1-R2")
    assert (faces(hand.position.wastes[0]), hand.position.mover) == ("8C", 1)


def test_loading_the_reserves_card_meets_its_duty():
    assert texts(start(owing("reserve"), R1="3D 8C", R2="2D 9C").required) == {"R1-R2"}


def test_the_aid_marks_the_card_that_is_owed_and_no_other():
    hand = start(owing("dig"), H2="KH 9S", H4="TD", **DIGGING)
    assert faces(Game(Setup(), hand=hand).required_cards) == "AC"


FILLING = {"R1": "3D QC", "H1": "", "H2": "8S", "H3": "9H"}


def test_turning_with_a_house_to_fill_is_a_skip_in_place_of_a_refusal():
    assert start("home", **FILLING).refusal(TURN).reason is Reason.FILL_EMPTY_HOUSE
    strict = start(owing("fill"), strict=True, **FILLING)
    assert (strict.refusal(TURN).duty, strict.legal) == ("fill", card_moves(strict.position))
    hand = start(owing("fill"), **FILLING)
    assert hand.legal == [*hand.required, TURN]
    assert hand.refusal(END).reason is Reason.TURN_FIRST
    hand.push(TURN)
    assert faces(hand.state.turn.missed) == "QC"


@pytest.mark.parametrize("proof", ["R1-H1", "H3-H1", "H2-H3, R1-H2, H2-H1"])
def test_any_card_moved_into_that_house_proves_it_and_no_other_move(proof):
    hand = start(owing("fill"), **FILLING)
    *first, last = proof.split(", ")
    play(hand, ", ".join(["turn", "touch 2", *first]))
    assert hand.phase is Phase.PROOF
    proving = [m for m in hand.legal if hand.view().is_proved_by(hand.position, m)]
    assert {str(move.target) for move in proving} == {"H1"}
    assert [e.duty for e in hand.push(last) if isinstance(e, TouchProved)] == ["fill"]
    assert (hand.position.mover, hand.position.houses[0]) == (1, ())


@pytest.mark.parametrize(
    ("rules", "table"),
    [
        ("home", {"R1": "", "H1": ""}),
        ("modern", {"H5": ""}),
        ("home", {"H1": "", "W1": "7C", "turned": True}),
        ("home", {"H1": "", "hand1": ""}),
    ],
    ids=["no reserve", "an opponent's house", "a card is turned", "nothing to turn"],
)
def test_no_house_must_be_filled_where_the_table_would_refuse_nothing(rules, table):
    hand = start(owing("fill", rules=rules), strict=True, **table)
    assert not hand.required
    assert hand.legal == start(rules, **table).legal


def test_every_duty_among_the_options_has_its_row():
    rows = {duty.option for duty in DUTIES.values() if duty.option}
    assert rows == {field for field, option in RULE_OPTIONS.items() if option.is_duty}


def fewest_moves(position, most):
    """To uncover a foundation play, by trying every move between houses."""
    tables = {position}
    for moves in range(most + 1):
        if any(map(foundation_moves, tables)):
            return moves
        if moves < most:
            tables = {t.after(move) for t in tables for move in card_moves(t) if rearranges(move)}
    return None


@quick(300)
@given(RULES, st.integers(1, 3), st.integers(0, 2), st.integers(0, 10**6))
def test_digging_agrees_with_trying_every_move(rules, dig, empty, seed):
    dice, rules = random.Random(seed), replace(rules, dig=dig, houses=min(rules.houses, 4))
    dealt = Hand.deal(rules, str(seed)).position
    aces = [card for card in ALL_CARDS[:104] if card.rank == 1]
    # Few ranks, so that many cards build on one another.
    spare = dice.sample([card for card in ALL_CARDS[:104] if 3 < card.rank < 10], 48)
    houses = [
        (*aces[n : n + (dice.random() < 0.3)], *(spare.pop() for _ in range(dice.randint(1, 3))))
        for n in range(len(dealt.houses) - empty)
    ] + [()] * empty
    dice.shuffle(houses)
    reserves = ((spare[0],), (spare[1],)) if rules.reserve_size else ((), ())
    position = dealt._replace(houses=tuple(houses), reserves=reserves, face_down=(0, 0))
    ways = ways_to_dig(position)
    assert (len(ways[0]) - 1 if ways else None) == fewest_moves(position, dig)
    for way in ways:
        hand = Hand(position, Options(strict=True))
        for move in way:
            hand.push(move)
