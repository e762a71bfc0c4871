"""A run between houses: the single moves that carry it, and finding it again among such moves."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

from crapette.engine.actions import Action, Kind, Move, Pile, rearranges
from crapette.engine.cards import Cards
from crapette.engine.duties import owed_at_once
from crapette.engine.fits import BUILDS_ON
from crapette.engine.legality import refuse_source, refuse_target
from crapette.engine.moves import HOUSES
from crapette.engine.position import Position
from crapette.engine.refusals import Reason, Refusal
from crapette.engine.routes import Routes
from crapette.engine.rules import RuleSet

LONGEST_CARRY = 96
"""An upper bound on the single moves that carry a run."""


class Run(NamedTuple):
    """A move of the top cards of a house to another."""

    move: Move
    length: int


class Carry(NamedTuple):
    moves: list[Move]
    stopped_by: str | None = None
    """The duty that going on would skip, if the run is left split."""


def carry(position: Position, run: Run, *, proving: bool = False) -> Carry | Refusal:
    """The single moves of a run, as far as they skip nothing. A proof has no skips."""
    moves = plan_run(position, *run)
    if isinstance(moves, Refusal):
        return moves
    for done, move in enumerate(moves):
        if not proving and (debt := owed_at_once(position)):
            return Carry(moves[:done], debt.duties[0])
        position = position.after(move)
    return Carry(moves)


def first_run(position: Position, actions: Iterable[Action]) -> tuple[Cards, int]:
    """The cards of the run that these actions begin by carrying, and how many moves that takes.

    The moves may come in any order. Without a run of two cards or more, it gives no cards and 1.
    """
    table, run, taken, first = position, Cards(), 1, None
    for count, move in enumerate(islice(actions, LONGEST_CARRY), start=1):
        if not (isinstance(move, Move) and rearranges(move)):
            break
        first = table.top(move.source) if first is None else first
        table = table.after(move)
        cards = _carried(position, table)
        if len(cards) > max(1, len(run)) and cards[-1] == first:
            run, taken = cards, count
    return run, taken


def first_gesture(position: Position, actions: Sequence[Action]) -> int:
    """How many of the first actions make one gesture: a run, as far as it got, or one play."""
    taken, move = first_run(position, actions)[1], actions[0]
    if isinstance(move, Move) and rearranges(move) and not position.cards(move.target):
        for length in range(2, len(position.cards(move.source)) + 1):
            for target in HOUSES[: len(position.houses)]:
                found = carry(position, Run(Move(move.source, target), length))
                if isinstance(found, Carry) and found.moves == list(actions[: len(found.moves)]):
                    taken = max(taken, len(found.moves))
    return taken


def last_gesture(position: Position, actions: Sequence[Action]) -> int:
    """How many of the last plays make one gesture. The plays begin at this position."""
    start = taken = 0
    while start < len(actions):
        taken = first_gesture(position, actions[start : start + LONGEST_CARRY])
        for play in actions[start : start + taken]:
            position = position.after(play, reveal=False) if isinstance(play, Move) else position
        start += taken
    return taken


def refuse_lifting(position: Position, pile: Pile, length: int) -> Refusal | None:
    """Why the mover may not pick up this many cards from the top of the pile."""
    if refusal := refuse_source(position, pile):
        return refusal
    cards = position.cards(pile)[-length:]
    liftable = is_run(position.rules, cards) if pile.kind is Kind.HOUSE else len(cards) < 2
    return None if liftable else Refusal(Reason.RUN_BROKEN)


def is_run(rules: RuleSet, cards: Cards) -> bool:
    return all(upper in BUILDS_ON[rules.building][lower] for lower, upper in pairwise(cards))


def longest_run(free: int) -> int:
    """The longest run that can be carried. Each free house doubles it."""
    return 1 << free


def plan_run(position: Position, move: Move, length: int) -> list[Move] | Refusal:
    """The moves that carry the top `length` cards of a house to another, through free houses.

    Required plays are not considered; `carry` stops for them.
    """
    source, target = move
    if refusal := refuse_lifting(position, source, length):
        return refusal
    if target == source:
        return Refusal(Reason.SAME_PILE)
    if target.kind is Kind.HOUSE and not position.has(target):
        return Refusal(Reason.NO_SUCH_PILE)
    if not rearranges(move) or not 0 < length <= len(position.cards(source)):
        return Refusal(Reason.RUN_BROKEN)
    if refusal := refuse_target(position, move, length):
        return refusal
    free = [house for house in free_houses(position) if house != target]
    if length > longest_run(len(free)):
        return Refusal(Reason.RUN_NEEDS_HOUSES)
    return _single_moves(length, source, target, free)


def _carried(before: Position, after: Position) -> Cards:
    """The cards that have gone from one house to another, if the houses differ in nothing else."""
    changed = [pair for pair in zip(before.houses, after.houses, strict=True) if pair[0] != pair[1]]
    if len(changed) != 2:
        return ()
    (was, left), (base, grown) = sorted(changed, key=lambda pair: len(pair[1]) - len(pair[0]))
    run = was[len(left) :]
    return run if left + run == was and base + run == grown else ()


def free_houses(position: Position) -> list[Pile]:
    """The empty houses where a house's card may be parked, and picked up again."""
    if all(position.houses) or Routes.at(position).refuse_filling(HOUSES[0]):
        return []
    return [HOUSES[place] for place in position.open_houses() if not position.houses[place]]


@cache
def moves_to_carry(length: int, spare: int) -> int:
    source, target, *free = HOUSES[: 2 + spare]
    return len(_single_moves(length, source, target, free))


def _single_moves(length: int, source: Pile, target: Pile, free: list[Pile]) -> list[Move]:
    if length == 1:
        return [Move(source, target)]
    rest, *others = free
    # Park as few cards as possible, since each parked card moves at least twice.
    parked = max(1, length - longest_run(len(others)))
    return [
        *_single_moves(parked, source, rest, others),
        *_single_moves(length - parked, source, target, others),
        *_single_moves(parked, rest, target, others),
    ]
