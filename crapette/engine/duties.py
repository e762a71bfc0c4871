"""What is compulsory. Skips, strict refusals, proofs and the computer's searches all ask here."""

from collections.abc import Callable
from typing import NamedTuple

from crapette.engine.actions import FOUNDATIONS, Kind, Move, Pile, Play
from crapette.engine.cards import Card, Cards
from crapette.engine.digging import ways_to_dig
from crapette.engine.moves import HOUSES, RESERVES, card_moves, foundation_moves, turn_or_end
from crapette.engine.position import Position
from crapette.engine.rules import RuleSet

Way = tuple[Move, ...]
"""A play that is owed, after any moves between houses that prepare it."""


class Duty(NamedTuple):
    option: str | None
    """The field of `RuleSet` that switches it on, or None if all rules have it."""
    is_met_by: Callable[[Position, Move], bool]
    """Whether a move is of the kind that was owed in the position. Such a move proves a Touch."""
    find: Callable[[Position], list[Way]] | None = None
    """The plays that are owed, shortest way first, unless they are just the moves of that kind."""
    at_once: bool = False
    """Whether every other play is a skip. If not, only `turn` and `end` are."""

    def applies(self, rules: RuleSet) -> bool:
        return self.option is None or bool(getattr(rules, self.option))

    def ways(self, position: Position) -> list[Way]:
        if self.find:
            return self.find(position)
        return [(move,) for move in card_moves(position) if self.is_met_by(position, move)]


def _foundation_plays(position: Position) -> list[Way]:
    moves = foundation_moves(position)
    if len(moves) > 1 and position.rules.reserve_first and moves[0].source.kind is Kind.RESERVE:
        return [(moves[0],)]
    return [(move,) for move in moves] if moves else []


def _empty_houses(position: Position) -> list[Pile]:
    return [HOUSES[place] for place in position.open_houses() if not position.houses[place]]


def _ways_to_fill(position: Position) -> list[Way]:
    """Any card may fill the house. The reserve's always can, so it is the one called missed."""
    if turn_or_end(position):
        return []
    return [(Move(RESERVES[position.mover], house),) for house in _empty_houses(position)]


DUTIES = {
    "foundation": Duty(
        option=None,
        is_met_by=lambda _, move: move.target == FOUNDATIONS,
        find=_foundation_plays,
        at_once=True,
    ),
    "dig": Duty(
        option="dig",
        is_met_by=lambda _, move: move.target == FOUNDATIONS,
        find=ways_to_dig,
    ),
    "load": Duty(
        option="must_load",
        is_met_by=lambda _, move: move.target.kind in (Kind.RESERVE, Kind.WASTE),
    ),
    "reserve": Duty(
        option="must_play_reserve",
        is_met_by=lambda _, move: move.source.kind is Kind.RESERVE,
    ),
    "fill": Duty(
        option="must_fill",
        is_met_by=lambda position, move: move.target in _empty_houses(position),
        find=_ways_to_fill,
    ),
}
"""The duties, by the names that views, events and refusals use."""
_AT_ONCE = [(name, duty) for name, duty in DUTIES.items() if duty.at_once]
_BEFORE_TURNING = [(name, duty) for name, duty in DUTIES.items() if not duty.at_once]


class Owed(NamedTuple):
    duties: tuple[str, ...]
    ways: list[Way]
    at_once: bool

    def is_skipped_by(self, play: Play) -> bool:
        return (play,) not in self.ways if self.at_once else not isinstance(play, Move)


def owed(position: Position) -> Owed | None:
    return owed_at_once(position) or owed_before_turning(position)


def skipped_by(position: Position, play: Play) -> Owed | None:
    """What this play would skip, if anything."""
    debt = owed_at_once(position) if isinstance(play, Move) else owed(position)
    return debt if debt and debt.is_skipped_by(play) else None


def owed_at_once(position: Position) -> Owed | None:
    """The duty that is owed at once. If there are several, it is the first in `DUTIES`."""
    for name, duty in _AT_ONCE:
        if duty.applies(position.rules) and (ways := duty.ways(position)):
            return Owed((name,), ways, at_once=True)
    return None


def owed_before_turning(position: Position) -> Owed | None:
    """Every duty that is open and makes only `turn` and `end` skips."""
    names, ways = [], []
    for name, duty in _BEFORE_TURNING:
        if duty.applies(position.rules) and (found := duty.ways(position)):
            names.append(name)
            ways += found
    return (
        Owed(tuple(names), sorted(dict.fromkeys(ways), key=len), at_once=False) if names else None
    )


def urgent_moves(position: Position) -> list[Move]:
    debt = owed_at_once(position)
    return [way[0] for way in debt.ways] if debt else []


def required_moves(position: Position) -> list[Move]:
    """The plays that are no skip while something is owed; otherwise empty."""
    debt = owed(position)
    return [move for move in card_moves(position) if not debt.is_skipped_by(move)] if debt else []


def card_owed(position: Position, way: Way) -> Card:
    for move in way[:-1]:
        position = position.after(move)
    return position.cards(way[-1].source)[-1]


def duty_met(position: Position, move: Move, duties: tuple[str, ...]) -> str | None:
    """The first of these duties, open in the position, that asks for a move of this kind."""
    return next((name for name in duties if DUTIES[name].is_met_by(position, move)), None)


def duty_proved(
    frozen: Position, duties: tuple[str, ...], only: Cards, table: Position, move: Move
) -> str | None:
    """Which duty of the frozen position a move on the proof's table proves to have been skipped.

    If `only` holds any cards, no other proves it.
    """
    return None if only and table.top(move.source) not in only else duty_met(frozen, move, duties)
