"""Moving a run between houses, as the single moves that the rules require."""

from functools import cache
from itertools import pairwise

from crapette.engine.actions import Kind, Move, Pile
from crapette.engine.fits import BUILDS_ON
from crapette.engine.legality import refuse_building, refuse_source
from crapette.engine.moves import HOUSES, empty_house_is_kept_for_reserve
from crapette.engine.position import Position
from crapette.engine.refusals import Reason, Refusal


def refuse_lifting(position: Position, pile: Pile, length: int) -> Refusal | None:
    """Why the mover may not pick up this many cards from the top of the pile."""
    if refusal := refuse_source(position, pile):
        return refusal
    builds_on = BUILDS_ON[position.rules.building]
    pairs = pairwise(position.cards(pile)[-length:])
    if any(pile.kind is not Kind.HOUSE or upper not in builds_on[lower] for lower, upper in pairs):
        return Refusal(Reason.RUN_BROKEN)
    return None


def plan_run(position: Position, move: Move, length: int) -> list[Move] | Refusal:
    """The moves that carry the top `length` cards of a house to another, through free houses.

    Required plays are not considered: whoever plays the moves must stop when one comes up.
    """
    source, target = move
    if refusal := refuse_lifting(position, source, length):
        return refusal
    if target == source:
        return Refusal(Reason.SAME_PILE)
    if target.kind is Kind.HOUSE and not position.has(target):
        return Refusal(Reason.NO_SUCH_PILE)
    if not 0 < length <= len(position.cards(source)):
        return Refusal(Reason.RUN_BROKEN)
    run = position.cards(source)[-length:]
    if source.kind is not Kind.HOUSE or target.kind is not Kind.HOUSE:
        return Refusal(Reason.RUN_BROKEN)
    if refusal := refuse_building(position, run[0], target.place):
        return refusal
    kept = empty_house_is_kept_for_reserve(position)
    if kept and not position.cards(target):
        return Refusal(Reason.EMPTY_HOUSE_NEEDS_RESERVE)
    free = [
        HOUSES[house]
        for house in position.open_houses()
        if not position.houses[house] and HOUSES[house] != target and not kept
    ]
    if len(run) > 2 ** len(free):
        return Refusal(Reason.RUN_NEEDS_HOUSES)
    return _carry(len(run), source, target, free)


@cache
def moves_to_carry(length: int, free_houses: int) -> int:
    source, target, *free = HOUSES[: 2 + free_houses]
    return len(_carry(length, source, target, free))


def _carry(length: int, source: Pile, target: Pile, free: list[Pile]) -> list[Move]:
    if length == 1:
        return [Move(source, target)]
    rest, *others = free
    # Park as few cards as possible, since each parked card moves at least twice.
    parked = max(1, length - 2 ** len(others))
    return [
        *_carry(parked, source, rest, others),
        *_carry(length - parked, source, target, others),
        *_carry(parked, rest, target, others),
    ]
