"""The habits that have a lesson, the rules under which each pays, and what it is worth there."""

import json
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from crapette.engine import RULE_SETS, RuleSet
from crapette.resources import ASSETS

WORTHS = ASSETS / "habits.json"
"""This file is written by `python -m tests.benchmarks.habits`, which gives the method."""


class Habit(StrEnum):
    """Finished lessons are stored under these names, so none may change."""

    RESERVE_FIRST = auto()
    TURN_FIRST = auto()
    LOAD_WITH_CARE = auto()
    BLOCK_THEIR_RESERVE = auto()
    PLAY_ON = auto()
    ROOM_FOR_TURNED_CARD = auto()
    ROOM_FOR_RESERVE = auto()
    LEAVE_NO_HOUSE = auto()


class Worth(NamedTuple):
    times: float
    """How often in a hand a player can keep the habit or break it."""
    cost: float
    """The chance to win that breaking it once loses, from 0 to 1."""


def habits_for(rules: RuleSet) -> dict[Habit, Worth]:
    """The habits that pay under rules like these, the most valuable first."""
    return _worths()[_measured_like(rules)]


def taught_under(habit: Habit, usual: RuleSet) -> RuleSet:
    """The rules of its lesson: those most like the player's usual ones, if it pays there."""
    names = _measured_like(usual), *_worths()
    return next(RULE_SETS[name] for name in names if habit in _worths()[name])


def _measured_like(rules: RuleSet) -> str:
    return "home" if rules.take_from_every_house else "modern"


@cache
def _worths() -> dict[str, dict[Habit, Worth]]:
    return {
        rules: {Habit(name): Worth(**worth) for name, worth in worths.items()}
        for rules, worths in json.loads(WORTHS.read_bytes()).items()
    }
