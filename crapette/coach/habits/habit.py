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

    @property
    def rules(self) -> RuleSet:
        """The rules that it is taught under."""
        return RULE_SETS["modern" if self in _WITH_OWN_HOUSES else "home"]


_WITH_OWN_HOUSES = (
    Habit.RESERVE_FIRST,
    Habit.TURN_FIRST,
    Habit.LOAD_WITH_CARE,
    Habit.BLOCK_THEIR_RESERVE,
)


class Worth(NamedTuple):
    times: float
    """How often in a hand a player can keep the habit or break it."""
    cost: float
    """The chance to win that breaking it once loses, from 0 to 1."""


@cache
def worth(habit: Habit) -> Worth:
    return Worth(**json.loads(WORTHS.read_bytes())[habit])


def habits_for(rules: RuleSet) -> list[Habit]:
    """The habits that pay where cards are taken from the same houses, the most valuable first."""
    alike = (one for one in Habit if one.rules.take_from_every_house == rules.take_from_every_house)
    return sorted(alike, key=lambda habit: -worth(habit).times * worth(habit).cost)
