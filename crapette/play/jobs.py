"""A computer's turn as a row of jobs, each of which a person could name."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from crapette.engine import TURN, Action, Card, Kind, Move, Position
from crapette.engine.actions import Play, rearranges


class JobKind(Enum):
    FREE_HOUSE = auto()
    REARRANGE = auto()
    FOUNDATION = auto()
    LOAD = auto()
    RESERVE = auto()
    WASTE = auto()


class FinishedJob(NamedTuple):
    kind: JobKind
    cards: tuple[Card, ...] = ()
    """The cards that the job played, without those that only went from house to house."""
    prepared: bool = False
    """Whether it began with moves between houses."""


def finished_job(position: Position, done: Sequence[Play], upcoming: Action) -> FinishedJob | None:
    """The job that these plays have done from this position, unless the next one is part of it.

    A job is some plays of one kind, with the moves between houses and the turning that lead up
    to them. Freeing a house is a job of its own, and so is turning card after card that fits.
    """
    start, cards = position, []
    for play in done:
        if isinstance(play, Move) and not rearranges(play):
            cards.append(position.cards(play.source)[-1])
        position = position.after(play)
    prepared = any(map(rearranges, done))
    if kind := next(filter(None, map(_kind, done)), None):
        goes_on = kind is _kind(upcoming) or (kind is JobKind.WASTE and upcoming is TURN)
        return None if goes_on else FinishedJob(kind, tuple(cards), prepared)
    if position.houses.count(()) > start.houses.count(()):
        return FinishedJob(JobKind.FREE_HOUSE)
    return FinishedJob(JobKind.REARRANGE) if prepared and not isinstance(upcoming, Move) else None


def _kind(play: Action) -> JobKind | None:
    if not isinstance(play, Move) or rearranges(play):
        return None
    if play.target.kind in (Kind.RESERVE, Kind.WASTE):
        return JobKind.LOAD
    if play.source.kind is Kind.WASTE:
        return JobKind.WASTE
    return JobKind.FOUNDATION if play.target.kind is Kind.FOUNDATION else JobKind.RESERVE
