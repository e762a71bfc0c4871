"""The puzzles that the game ships, and how a try at one is judged."""

import random
import runpy
from collections import Counter
from datetime import date, timedelta
from itertools import combinations, islice, pairwise
from pathlib import Path

import pytest

from crapette.coach.puzzles.attempt import begin
from crapette.coach.puzzles.collection import PATH, collection, read, write
from crapette.coach.puzzles.order import Series, beginning_with, next_unsolved, of_the_day
from crapette.coach.puzzles.puzzle import KINDS, Goal, Grade, Puzzle
from crapette.coach.puzzles.solving import MOST_TABLES, Unsolved, solve, tables
from crapette.engine import (
    Hand,
    Options,
    Reason,
    Touch,
    parse_action,
    position_from_json,
    position_to_json,
)
from crapette.engine.events import TouchProved
from tests.positions import build

TOUCHES = [puzzle for puzzle in collection() if puzzle.goal is Goal.TOUCH]
OTHERS = [puzzle for puzzle in collection() if puzzle.goal is not Goal.TOUCH]


def moves(text):
    return tuple(map(parse_action, text.split()))


def reshuffled(puzzle, luck):
    """With other cards in every place that is still face down when the puzzle is over."""
    position, hand = puzzle.position, Hand(puzzle.position)
    for play in puzzle.turn:
        hand.push(play)
    hidden = [c for pile in position.reserves + position.hands for c in pile]
    hidden = [card for card in hidden if card not in hand.state.seen]
    swap = dict(zip(hidden, luck.sample(hidden, len(hidden)), strict=True))
    reserves, hands = (
        tuple(tuple(swap.get(card, card) for card in pile) for pile in piles)
        for piles in (position.reserves, position.hands)
    )
    assert (reserves, hands) != (position.reserves, position.hands) or len(hidden) < 6
    return position._replace(reserves=reserves, hands=hands)


def test_there_are_enough_of_every_kind_grade_and_rule():
    counts = Counter((puzzle.goal, Series.of(puzzle)) for puzzle in collection())
    assert len({puzzle.id for puzzle in collection()}) == len(collection()) >= 200
    assert len(counts) == len(KINDS) * len(Grade) * 2
    assert min(counts.values()) >= 15


def test_the_file_is_what_its_puzzles_write():
    assert write(collection()) == PATH.read_bytes()
    with pytest.raises(ValueError, match="version"):
        read(b'{"version":2,"puzzles":[]}')


def test_every_table_holds_exactly_two_packs():
    for puzzle in collection():
        assert position_from_json(position_to_json(puzzle.position)).houses


def test_a_strict_hand_takes_every_answer_whatever_lies_face_down():
    luck = random.Random(1)
    for puzzle in OTHERS * 3:
        start = reshuffled(puzzle, luck)
        hand, seat = Hand(start, Options(strict=True)), puzzle.seat
        for move in puzzle.answer:
            hand.push(move)
        if puzzle.goal is Goal.RESERVE:
            assert not hand.position.reserves[seat]
        else:
            assert hand.position.cards_left(1 - seat) - start.cards_left(1 - seat) == puzzle.wanted
        assert begin(puzzle).after(*puzzle.answer).solved
        assert not begin(puzzle).after(*puzzle.answer[:-1]).solved


def test_the_engine_upholds_every_touch_whatever_lies_face_down():
    luck = random.Random(2)
    for puzzle in TOUCHES * 3:
        hand = Hand(reshuffled(puzzle, luck))
        for action in (*puzzle.turn, Touch(puzzle.seat), *puzzle.answer):
            events = hand.push(action)
        assert [event.card for event in events if isinstance(event, TouchProved)] == [
            begin(puzzle).missed
        ]


def test_none_is_solved_by_only_playing_what_it_asks_for():
    for puzzle in OTHERS:

        def obvious(position, goal=puzzle.goal):
            hand = Hand(position)
            on_offer = (play for play in hand.legal if isinstance(play, tuple))
            return hand.required or list(filter(goal.is_served_by, on_offer))

        reached = tables(puzzle.position, obvious)
        assert all(puzzle.still_to_play(table) for table, _ in reached), puzzle.id


def test_no_two_of_a_kind_are_nearly_the_same_table():
    for goal in KINDS:
        houses = [set(one.position.houses) - {()} for one in collection() if one.goal is goal]
        assert max(len(one & other) for one, other in combinations(houses, 2)) <= 3


@pytest.mark.parametrize("puzzle", OTHERS[::15], ids=lambda puzzle: puzzle.id)
def test_the_answer_is_the_shortest_and_every_table_can_be_tried(puzzle):
    reached = list(islice(tables(puzzle.position), MOST_TABLES + 1))
    assert len(reached) <= MOST_TABLES
    assert len(solve(puzzle, puzzle.position)) == len(puzzle.answer)
    assert min(puzzle.still_to_play(table) for table, _ in reached) == 0


def test_the_miner_still_finds_the_shipped_puzzles():
    mine = runpy.run_path(Path(__file__).parents[2] / "build/mine_puzzles.py")["mine"]
    found = read(write(puzzle for group in mine("modern", 1) for puzzle in group))
    assert len(found) == 9
    assert len(set(found) & set(collection())) >= 6


def test_any_way_counts():
    position = build("home", R1="9C", H1="KS", H2="QH", H3="KC")
    puzzle = Puzzle(Goal.RESERVE, position, moves("H2-H1 R1-H2"))
    assert begin(puzzle).after(*moves("H2-H3 R1-H2")).solved
    assert begin(puzzle).after(*moves("H2-H3")).way_on() == moves("R1-H2")


def test_a_card_built_where_it_cannot_be_taken_back_is_a_dead_end():
    position = build("modern", W2="6D", H1="7D", H2="KC", H5="8S")
    attempt = begin(Puzzle(Goal.LOAD, position, moves("H1-W2")))
    assert attempt.after(*moves("H1-H5")).way_on() is Unsolved.IMPOSSIBLE


def test_a_skip_is_refused_and_no_card_turns_up():
    position = build("home", R1="AD 9C", H1="TH", H2="AS", W2="JH")
    attempt = begin(Puzzle(Goal.LOAD, position, moves("H2-F H1-W2")))
    assert attempt.refusal(parse_action("H1-W2")).reason is Reason.FOUNDATION_FIRST
    attempt = attempt.after(*moves("H2-F R1-H2"))
    assert attempt.refusal(parse_action("R1-F")).reason is Reason.NO_CARD
    assert attempt.refusal(parse_action("H1-W2")) is None


def test_the_order_begins_with_the_chosen_series_and_passes_what_is_solved():
    order = beginning_with(Series(Grade.MEDIUM, True), collection())
    assert list(dict.fromkeys(map(Series.of, order))) == [
        (grade, shared) for shared in (True, False) for grade in (2, 3, 1)
    ]
    assert [puzzle.goal for puzzle in order[:3]] == list(KINDS)
    assert [next_unsolved("abcd", {"a": 1, "c": 3}, after) for after in (-1, 1, 3)] == [1, 3, 1]
    assert next_unsolved("abc", {"a": 1, "b": 3, "c": 2}, after=0) == 2
    assert next_unsolved("ab", {"a": 1, "b": 3}, after=0) == 1


@pytest.mark.parametrize("shared", [False, True])
def test_the_daily_puzzle_changes_its_kind_and_comes_again_only_after_135_days(shared):
    days = [date(2027, 1, 1) + timedelta(days) for days in range(135)]
    chosen = [of_the_day(day, collection(), shared_houses=shared) for day in days]
    assert len({one.id for one in chosen}) == 135
    assert {Series.of(one).shared_houses for one in chosen} == {shared}
    assert all(one.goal is not following.goal for one, following in pairwise(chosen))
