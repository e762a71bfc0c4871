"""Every level plays by what families add to the rules, and makes use of it."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crapette.ai import Level, choose
from crapette.ai.network.evaluator import Evaluator
from crapette.ai.network.network import worth_of
from crapette.ai.network.stage import TurnStage
from crapette.coach.lines import best_line
from crapette.engine import END, TURN, Hand, Move, WasteTop
from crapette.engine.duties import owed
from crapette.engine.stalemate import Progress
from crapette.play.computer_touch import catcher
from crapette.play.setup import Player, Setup
from tests.ai.test_choices import moves, ours, table
from tests.ai.test_proof import call_and_prove
from tests.ai.test_whole_hands import hurried, play_out
from tests.strategies import FIELDS, quick

BURIED = {"F": "5H", "H1": "7S 6H 5C 4D", "H2": "7C 6D", "H3": "9D 5S", "R1": "JH JH"}
DUTIES = {
    "dig": (ours(dig=2), BURIED, ["H1-H3", "H1-H2", "H1-F"]),
    "load": (ours(must_load=True), {"H1": "JS 8H", "W2": "9H"}, ["H1-W2"]),
    "reserve": (ours(must_play_reserve=True), {"H1": "4D"}, ["R1-H1"]),
    "fill": (ours(must_fill=True), {"H1": ""}, ["R1-H1"]),
}
IN_DEBT = st.builds(
    ours,
    **{name: values for name, values in FIELDS.items() if name != "name"}
    | {"dig": st.sampled_from([3, 2, 1]), "must_load": st.sampled_from([True, False])},
)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("duty", DUTIES)
def test_a_duty_is_done_before_turning(level, duty):
    rules, piles, way = DUTIES[duty]
    assert moves(table(rules, **piles), level)[: len(way)] == way


def test_easy_digs_only_where_it_must():
    assert moves(table(ours(dig=1), **BURIED), Level.EASY) == []


def test_easy_frees_a_house_although_its_reserve_must_then_be_played():
    position = table(ours(must_play_reserve=True), H1="8H", H2="9S")
    assert moves(position, Level.EASY)[:2] == ["H1-H2", "R1-H1"]


@pytest.mark.parametrize("duty", DUTIES)
def test_a_skipped_duty_is_noticed_and_shown(duty):
    rules, piles, way = DUTIES[duty]
    hand = Hand(table(rules, **piles))
    hand.push(TURN)
    assert catcher(hand, Setup(rules=rules, players=(Player(), Player(level=Level.HARD)))) == 1
    assert call_and_prove(hand, 1).duty == duty
    assert list(map(str, hand.log[2:])) == way


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("reserve", "plays"), [("", True), ("3C", False)])
def test_the_waste_is_played_once_the_reserve_is_gone(level, reserve, plays):
    piles = {"R1": reserve, "hand1": "", "W1": "7S 8H", "H1": "9S"}
    made = moves(table(ours(waste_top=WasteTop.AFTER_RESERVE), **piles), level)
    assert made == ["W1-H1"] * 2 * plays


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
@pytest.mark.parametrize(("under", "play"), [("7H", "R1-H1"), ("9C", "R1-W2")])
def test_an_open_reserve_is_read_to_put_its_card_where_the_next_can_follow(level, under, play):
    """The 8 of clubs can go on a 9 or be loaded, and only one choice lets the last card out."""
    piles = {"R1": f"{under} 8C", "hand1": "", "H1": "9D", "W2": "7C"}
    made = moves(table(ours(open_reserve=True), **piles), level)
    assert made == [play, play]


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM])
def test_dearer_reserve_cards_are_the_ones_to_load_on(level):
    piles = {"H1": "JS 8H", "R2": "3S 9H", "W2": "7H"}
    assert moves(table(ours(reserve_points=5), **piles), level) == ["H1-R2"]
    if level is Level.EASY:
        assert moves(table(ours(reserve_points=1), **piles), level) == ["H1-W2"]


LONG_RESERVE = {"R1": "4C 4C 4D 4D 3C", "hand1": "7C", "R2": "3S", "hand2": "6C 6C 6D 6D 7D 7D 7C"}


@pytest.mark.parametrize(("points", "ends"), [(1, True), (3, False)])
def test_hard_takes_a_stalemate_by_the_rules_own_count(points, ends):
    position = table(ours(reserve_points=points), H1="9S", W1="8H", turned=True, **LONG_RESERVE)
    view = Hand(position).view()
    last_turn = view._replace(progress=view.progress._replace(idle_turns=99))
    assert (choose(last_turn, Level.HARD) is END) == ends


def test_hard_weighs_the_rules_own_count_as_a_stalemate_nears():
    def worth(points, idle_turns):
        rules = ours(reserve_points=points, take_from_every_house=False)
        position = Hand(table(rules, **LONG_RESERVE)).view().position
        progress = Progress(0, idle_turns)
        return worth_of(Evaluator(position).standings(position, progress, TurnStage.TO_TURN))

    assert worth(1, 0) == worth(3, 0)
    assert worth(1, 12) > worth(3, 12)


@quick(10)
@given(IN_DEBT, st.integers(0, 999), st.permutations(list(Level)))
def test_a_hand_with_duties_ends_without_a_skip_or_a_repeat(rules, seed, levels):
    play_out(rules, str(seed), levels[: rules.max_players], hurried)


@quick(12)
@given(IN_DEBT, st.integers(0, 999))
def test_whatever_is_owed_the_coach_obeys_it_and_a_skip_of_it_is_proved(rules, seed):
    hand, dice, advised = Hand.deal(rules, str(seed), rules.max_players), random.Random(seed), 0
    while not hand.result and len(hand.log) < 150:
        debt, last = owed(hand.position), hand.legal[-1]
        if not debt or isinstance(last, Move) or dice.random() < 0.7:
            hand.push(choose(hand.view(), Level.EASY))
            continue
        if not debt.at_once and (advised := advised + 1) < 3:
            trial = Hand(hand.position)
            for play in best_line(hand.view()):
                assert play in (trial.required or trial.legal)
                trial.push(play)
        caller = hand.position.opponents(hand.position.mover)[0]
        hand.push(last)
        assert call_and_prove(hand, caller).duty in debt.duties
