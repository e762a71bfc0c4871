"""Counts and the result of a hand."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from crapette.engine.position import Position
from crapette.engine.rules import HOME


class Ending(StrEnum):
    OUT = "out"
    RESIGNED = "resigned"
    NOBODY_CAN_MOVE = "nobody_can_move"
    NO_PROGRESS = "no_progress"
    AGREED = "agreed"


class _Held(NamedTuple):
    hand: int
    waste: int
    reserve: int


class Holding(_Held):
    """How many cards a seat still has to get rid of. As a tuple, it is just those three."""

    reserve_points = HOME.reserve_points

    @staticmethod
    def of(cards: Iterable[int], reserve_points: int) -> "Holding":
        holding = Holding(*cards)
        holding.reserve_points = reserve_points
        return holding

    @property
    def points(self) -> int:
        """The seat's count."""
        return self.hand + self.waste + self.reserve_points * self.reserve


@dataclass(frozen=True, slots=True)
class Result:
    ending: Ending
    winner: int | None
    points: int
    holdings: tuple[Holding, ...]
    """What each seat still held, from which `points` was added up."""
    bonus: int = HOME.bonus
    """What the rules give for going out. A stalemate does not earn it."""
    reserve_points: int = HOME.reserve_points

    @staticmethod
    def of(
        ending: Ending,
        winner: int | None,
        points: int,
        holdings: Iterable[Iterable[int]],
        bonus: int = HOME.bonus,
        reserve_points: int = HOME.reserve_points,
    ) -> "Result":
        """Make a result from plain numbers, as they are stored and sent."""
        held = tuple(Holding.of(cards, reserve_points) for cards in holdings)
        return Result(ending, winner, points, held, bonus, reserve_points)

    @property
    def stalemate(self) -> bool:
        return self.ending not in (Ending.OUT, Ending.RESIGNED)

    @property
    def unusual_points(self) -> dict[str, int]:
        """The arguments that `of` needs beyond the first four."""
        given = {"bonus": self.bonus, "reserve_points": self.reserve_points}
        return {key: value for key, value in given.items() if value != getattr(HOME, key)}


def holdings(position: Position) -> tuple[Holding, ...]:
    seats = zip(position.hands, position.wastes, position.reserves, strict=True)
    return tuple(Holding.of(map(len, piles), position.rules.reserve_points) for piles in seats)


def win(position: Position, winner: int, ending: Ending = Ending.OUT) -> Result:
    rules, held = position.rules, holdings(position)
    points = rules.bonus + sum(held[seat].points for seat in position.opponents(winner))
    return Result(ending, winner, points, held, rules.bonus, rules.reserve_points)


def resignation(position: Position, seat: int) -> Result:
    held = holdings(position)
    winner = min(sorted(position.opponents(seat)), key=lambda other: held[other].points)
    return win(position, winner, Ending.RESIGNED)


def stalemate(position: Position, ending: Ending) -> Result:
    rules, held = position.rules, holdings(position)
    counts = [holding.points for holding in held]
    lowest = min(counts)
    winner = counts.index(lowest) if counts.count(lowest) == 1 else None
    points = 0 if winner is None else sum(count - lowest for count in counts)
    return Result(ending, winner, points, held, rules.bonus, rules.reserve_points)
