"""The tables of the lessons, each with a line that keeps its habit and one that breaks it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from crapette.coach.habits.habit import Habit
from crapette.engine import Position, RuleSet
from crapette.play.prepared import prepared


class Example(NamedTuple):
    """Its lines are in the engine's notation, and go on into the computer's turn if that tells."""

    position: Position
    keeping: str
    breaking: str


class Examples(NamedTuple):
    shown: Example
    """The learner is led through both of its lines."""
    asked: Example
    """The learner must find the first play alone."""


Table = Callable[..., Position]


def examples(habit: Habit, rules: RuleSet) -> Examples:
    table = partial(prepared, rules, hands=("... KS", "... KS"), turned=True)
    if habit is Habit.LEAVE_NO_HOUSE and not rules.take_from_every_house:
        return _leave_none_of_their_houses(table)
    return _EXAMPLES[habit](table)


def _reserve_first(table: Table) -> Examples:
    building = table(
        houses=("9D 8S, TD, 7C 6H 5C, QH", "5S 4D, KH, 7D 6S, 4H 3S"),
        reserves=("... KC 6C 7H", "... KD"),
        wastes=("7D", "2S"),
    )
    loading = table(
        houses=("6H 5S, 9S 8H, QS, 7D", "QH JC, 3C, QC JH TS, 5D 4C"),
        reserves=("... KH 9C", "... KD"),
        wastes=("JC", "TC"),
    )
    return Examples(
        Example(building, "R1-H1 R1-H1", "W1-H1 turn"),
        Example(loading, "R1-W2", "W1-W2 turn"),
    )


def _turn_first(table: Table) -> Examples:
    seven = table(
        houses=("9D 8S, TD, 7C 6H 5C, QH", "KH, 4H 3S, 7C, QS JD"),
        reserves=("... KC 7H", "... KD"),
        hands=("... 6C", "..."),
        wastes=("2C", "6H"),
        turned=False,
    )
    ten = table(
        houses=("QH JC, 5C, 7D, 3C", "QC JH TS, 5D 4C, KD, KH"),
        reserves=("... KC TD", "... KS"),
        hands=("... 9S", "..."),
        wastes=("2C", "9D"),
        turned=False,
    )
    return Examples(
        Example(seven, "turn R1-H1 W1-H1", "R1-W2 turn"),
        Example(ten, "turn R1-H1 W1-H1", "R1-W2 turn"),
    )


def _load_with_care(table: Table) -> Examples:
    one_card = table(
        houses=("TS 9H 8C, KH QC, 5S 4D, 6C 5D", "TD 9S, 7S 6H, QH JS, KC"),
        reserves=("... KD", "... 7C"),
        wastes=("2S", "9C"),
    )
    two_cards = table(
        houses=("7H 6S 5D, QS JH TC, KH, 5S 4H", "TD 9S, 8H 7C 6H, QH, 9H 8S"),
        reserves=("... KD", "... 6D"),
        wastes=("2S", "9C"),
    )
    return Examples(
        Example(one_card, "H1-W2 end turn end", "H1-R2 end R2-H1 turn end"),
        Example(two_cards, "H2-W2 end turn end", "H1-R2 end R2-H1 turn end"),
    )


def _block_their_reserve(table: Table) -> Examples:
    one_load = table(
        houses=("9H 8S 7D, 5H, 4H 3S, JC TH", "9S 8D, KH QS, KC, 6H"),
        reserves=("... KC", "... KD 6C 7H"),
        wastes=("2S", "6D"),
    )
    two_loads = table(
        houses=("9C 8H 7S, JC TD 9S, 6S 5D 4S, 6D 5S", "KC QD, TS, KH, 9D 8C"),
        reserves=("... KH", "... KD 7C"),
        wastes=("2H", "8S"),
    )
    return Examples(
        Example(one_load, "end turn end", "H1-W2 end R2-H1 R2-H1 turn end"),
        Example(two_loads, "H2-W2 end turn end", "H1-W2 end R2-H1 turn end"),
    )


def _play_on(table: Table) -> Examples:
    lone_seven = table(
        houses=("TD 9C, 7C, 5H 4S 3D, JD TC", "5S, 8C, KD, 7D 6C"),
        reserves=("... KC QH", "... KC 7S"),
        hands=("...", "... KS 8D"),
        wastes=("8H", "2S"),
    )
    two_fours = table(
        houses=("7C 6D, TC 9D 8C, 6S 5H 4C, QC JH", "TD 9S, KC QH, 7D 6C, QC JD"),
        reserves=("... KH 4H", "... KD 4D"),
        hands=("...", "... KS 5C"),
        wastes=("5S", "2C"),
    )
    return Examples(
        Example(lone_seven, "W1-H1 H2-H1 R1-H2", "end turn W2-H1 R2-H1 turn end"),
        Example(two_fours, "W1-H1 R1-H1", "end turn W2-H1 R2-H1 turn end"),
    )


def _room_for_turned_card(table: Table) -> Examples:
    emptying = table(
        houses=("8S 7H, JS TH 9S, JH, 3H", "6C, 5S, KH, KC QD"),
        reserves=("", "... 9D 3C"),
        wastes=("QD", "2S"),
    )
    uncovering = table(
        houses=("7C 6D 5C, KC, 7H 6C, JH TS", "TH 9S 8D, 4C 3D, JC, KH QS"), wastes=("8H", "7D")
    )
    return Examples(
        Example(emptying, "H5-H1 W1-H5", "end H5-H1 R2-H5 turn end"),
        Example(uncovering, "H5-W2 W1-H5", "end turn end"),
    )


def _room_for_reserve(table: Table) -> Examples:
    building = table(
        houses=("9D 8C, KC QH, 6C, 6S 5H 4C", "TC 9H, JD TS, 7C, KH"),
        reserves=("... 2D 5S", "... 2H 4C"),
        wastes=("2S", "2C"),
    )
    loading = table(
        houses=("5S 4H, TC 9H 8S, QC, TH", "7C 6D, 7H 6C 5D, QS JH TS, 9C 8D"),
        reserves=("... 2D QH", "... KD"),
        wastes=("2C", "3H"),
    )
    return Examples(
        Example(building, "H1-H5 H1-H6 R1-H1", "end H1-H5 H1-H6 R2-H1 turn end"),
        Example(loading, "H1-W2 H1-H5 R1-H1", "end turn end"),
    )


def _leave_no_house(table: Table) -> Examples:
    one_load = table(
        houses=("9H 8C, 6D 5S, KD, JD", "7S, 9S, 5H 4C, QH"),
        reserves=("... TH", "... 2D 5S"),
        wastes=("2S", "7C"),
    )
    two_loads = table(
        houses=("7D 6S, 6C 5H 4S, KC, QC", "9H, 6D 5C, 7C, KC QD JC"),
        reserves=("... 8D", "... 2D JS"),
        wastes=("2C", "5S"),
    )
    return Examples(
        Example(one_load, "end turn end", "H1-W2 end H1-R1 R2-H1 turn end"),
        Example(two_loads, "H2-W2 end turn end", "H1-W2 end H1-R1 R2-H1 turn end"),
    )


def _leave_none_of_their_houses(table: Table) -> Examples:
    one_load = table(
        houses=("TS 9H 8C, 5C, JS TD, QH", "8S, KH, QS JD, 6C"),
        reserves=("... KC", "... 2D 5S"),
        wastes=("2S", "7C"),
    )
    two_loads = table(
        houses=("8C 7D 6S, 6C 5H 4S, 7C, KD", "6C, 9H, QS JD, 7S"),
        reserves=("... KH", "... 2D JC"),
        wastes=("9D", "5S"),
    )
    return Examples(
        Example(one_load, "end turn end", "H1-W2 end H5-H1 R2-H5 turn end"),
        Example(two_loads, "H2-W2 end turn end", "H1-W2 end H5-H1 R2-H5 turn end"),
    )


_EXAMPLES: dict[Habit, Callable[[Table], Examples]] = {
    Habit.RESERVE_FIRST: _reserve_first,
    Habit.TURN_FIRST: _turn_first,
    Habit.LOAD_WITH_CARE: _load_with_care,
    Habit.BLOCK_THEIR_RESERVE: _block_their_reserve,
    Habit.PLAY_ON: _play_on,
    Habit.ROOM_FOR_TURNED_CARD: _room_for_turned_card,
    Habit.ROOM_FOR_RESERVE: _room_for_reserve,
    Habit.LEAVE_NO_HOUSE: _leave_no_house,
}
