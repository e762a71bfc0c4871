"""The daily challenge: one deal a day for everyone, by the player's local date.

A person's first attempt has a game id made of the day's seed and of who they are. Every other
game of that deal is a repeat, under whichever rules.
"""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from crapette.ai import Level, choose
from crapette.engine import RULE_SETS, Result, RuleSet
from crapette.play.game import Game
from crapette.play.seeds import Origin
from crapette.play.setup import Player, Setup

LEVEL = Level.MEDIUM
STANDARD = RULE_SETS["modern"]
"""The rules that are offered to everybody, beside their usual ones."""
IDS = "daily-????-??-??*"
DAY = timedelta(days=1)
_ID = re.compile(r"daily-(\d{4}-\d\d-\d\d)(?:\+\w+)?", re.ASCII)


class Streak(NamedTuple):
    current: int
    best: int


class Today(NamedTuple):
    """A request for today's challenge, made before it is known who is playing."""

    rules: RuleSet | None = None
    """None stands for the usual rules of whoever is playing."""


def today() -> date:
    return datetime.now().date()


def local_date(timestamp: float) -> date:
    return datetime.fromtimestamp(max(0, timestamp), UTC).astimezone().date()


def setup_for(rules: RuleSet) -> Setup:
    return Setup(rules=rules, players=(Player(), Player(level=LEVEL)))


def seed_for(day: date) -> str:
    return f"daily-{day.isoformat()}"


def id_for(day: date, person: str) -> str:
    return f"{seed_for(day)}+{person}"


def day_of(game_id: str) -> date | None:
    """The day of a daily challenge's first attempt, from its game id. None for any other game."""
    try:
        return date.fromisoformat(found[1]) if (found := _ID.fullmatch(game_id)) else None
    except ValueError:
        return None


def first_attempt(day: date, today: date, setup: Setup, person: str, *, seen: bool) -> Game:
    origin = Origin.KNOWN if seen else Origin.DAILY if day == today else Origin.PAST_DAILY
    return Game(setup, seed_for(day), game_id=id_for(day, person), origin=origin)


@lru_cache(maxsize=64)
def par(day: date, rules: RuleSet = STANDARD) -> Result:
    """How the day's hand ends if the computer plays the person's seat too. It takes a second."""
    hand = setup_for(rules).deal(seed_for(day))
    while not hand.result:
        hand.push(choose(hand.view(), LEVEL))
    return hand.result


def margin(result: Result) -> int:
    """The points scored from the person's seat, less those scored against it."""
    return result.points if result.winner == 0 else -result.points


def streak(kept: Mapping[date, date], today: date, *, forfeited: bool = False) -> Streak:
    """Count days in a row. A run that reaches yesterday is alive, unless today is `forfeited`.

    `kept` gives, for each challenge that counts, the local date on which it was finished. That
    date adds nothing to a run, but never breaks one. So a run holds whose challenges were dealt
    in another time zone, or by the UTC date as in earlier releases. Such a run may reach tomorrow.
    """
    runs: dict[date, int] = {}
    for day in sorted({*kept, *kept.values()}):
        runs[day] = runs.get(day - DAY, 0) + (day in kept)
    waiting = 0 if forfeited else runs.get(today - DAY, 0)
    current = runs.get(today + DAY) or runs.get(today) or waiting
    return Streak(current, max(runs.values(), default=0))
