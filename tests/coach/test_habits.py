"""The habits: their tables, and which one a line broke."""

from itertools import pairwise

import pytest

from crapette.coach.habits.broken import habit_broken
from crapette.coach.habits.examples import examples
from crapette.coach.habits.habit import Habit, habits_for
from crapette.engine import END, RULE_SETS, Hand, Options, parse_action
from crapette.engine.actions import rearranges
from crapette.engine.fits import BUILDS_ON
from crapette.engine.moves import card_moves
from tests.benchmarks.habits.__main__ import figures, measure
from tests.benchmarks.habits.lessons import first_line
from tests.positions import build

EXAMPLES = [
    pytest.param(habit, example, id=f"{rules}, {habit}, {name}")
    for rules in ("modern", "home")
    for habit in habits_for(RULE_SETS[rules])
    for name, example in examples(habit, RULE_SETS[rules])._asdict().items()
]


def line(text):
    return tuple(map(parse_action, text.split()))


@pytest.mark.parametrize(("habit", "example"), EXAMPLES)
def test_each_table_shows_its_own_habit(habit, example):
    position = example.position
    keeping, breaking = (first_line(position, text) for text in example[1:])
    assert keeping[0] != breaking[0], "a question is decided by its first play"
    assert habit_broken(position, breaking, keeping) is habit
    assert habit_broken(position, keeping, keeping) is None
    assert habit_broken(position, keeping, breaking) is not habit


@pytest.mark.parametrize(("habit", "example"), EXAMPLES)
def test_both_lines_are_legal_and_the_computer_leaves_no_play_unmade(habit, example):
    position = example.position
    cards = [card for pile in position.piles() for card in position.cards(pile)]
    assert len(cards) == len(set(cards))
    for house in position.houses:
        pairs = pairwise(house)
        assert house and all(
            over in BUILDS_ON[position.rules.building][under] for under, over in pairs
        )
    for text in (example.keeping, example.breaking):
        hand = Hand(position, Options(strict=True))
        for play in line(text):
            if play is END and hand.position.mover != position.mover:
                assert all(map(rearranges, card_moves(hand.position))), text
            hand.push(play)
    if play is not END:
        assert not card_moves(hand.position), "the harm could be undone"


def test_a_habit_is_named_only_under_the_rules_where_it_pays():
    def named(rules):
        position = build(rules, R1="2C 7H", W1="7D", H1="8S", turned=True)
        return habit_broken(position, line("W1-H1 turn"), line("R1-H1"))

    assert named("modern") is Habit.RESERVE_FIRST
    assert named("home") is named("french") is None


def test_a_skip_breaks_no_habit():
    position = build("home", R1="2C 7H", W1="QD", H1="AS", turned=True)
    assert habit_broken(position, line("end"), line("H1-F R1-H1")) is None


def test_every_habit_pays_and_the_most_valuable_comes_first():
    rows = [habits_for(RULE_SETS[name]) for name in ("modern", "home")]
    assert {*rows[0], *rows[1]} == {*Habit}
    for row in rows:
        worths = [times * cost for times, cost in row.values()]
        assert all(more > 0.95 * less for more, less in pairwise(worths)), "but for rounding"
        assert worths[-1] > 0


def test_the_figures_weigh_each_hand_by_its_occasions():
    hands = [{"a": (6, [0.1, 0.3])}, {"a": (2, [-0.2])}, {}]
    times, cost, in_all, trials = figures(hands, "a")
    assert (times.value, cost.value, in_all.value) == pytest.approx((4 / 3, 10, 40 / 3))
    assert trials == 3
    assert figures(hands, "b") is None


def test_a_hand_of_self_play_has_occasions_to_play_on():
    count, gains = measure("modern", 1, ["turn_first"], turns=2)["turn_first"]
    assert count > 0
    assert len(gains) == 5
    assert all(-1 <= gain <= 1 for gain in gains)
