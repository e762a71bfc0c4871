"""What a position is worth to Easy or Medium, by the cards on show."""

import json
from dataclasses import dataclass, replace

from crapette.engine import Position
from crapette.engine.cards import KING
from crapette.engine.fits import BIT, BUILDS_ON, LOADS_ON, foundation_mask
from crapette.engine.moves import RESERVES
from crapette.engine.rules import HOME
from crapette.resources import ASSETS

WON = 1_000_000
MEDIUM_WEIGHTS = ASSETS / "weights" / "medium.json"
"""This file is made by build/tune_medium.py."""
_NEARLY_OUT = 10
PER_LOG_ODDS = 1000
"""What Medium's weights give for one unit of the log-odds of winning."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Weights:
    """What each thing on the table is worth. Whole numbers give every platform the same choice."""

    move: int
    """The cost of each move of a line. It must be above 0, or a line need never reach its end."""
    reserve_card: int = 0
    """The cost of each card in the mover's reserve. `talon_card` is that of the hand and waste."""
    talon_card: int = 0
    reserve_load: int = 0
    """The gain for each card in an opponent's reserve. `waste_load` is that of the talon."""
    waste_load: int = 0
    foundation_card: int = 0
    """The gain for each foundation card. It may be below 0, as they also clear others' houses."""
    space: int = 0
    space_for_reserve: int = 0
    """The gain, instead of `space`, for an empty house that a reserve card is waiting for."""
    spare_house: int = 0
    """The further gain for keeping one empty house, until the mover is near going out."""
    keeping_turn: int = 0
    """The gain for having no turned card in the way of the next `turn`."""
    court_on_reserve: int = 0
    """The gain for each rank above ten on top of an opponent's reserve: it has few places."""
    # The next five apply where seats take from their own houses only. The first four are told
    # from the side of the house's owner, and count the other way for an opponent's house.
    house_card: int = 0
    """The cost of each card in a house."""
    short_house: int = 0
    """The gain for a house that is nearly a space. It is divided by the cards in the house."""
    king_house: int = 0
    """The cost of a house on a King, which can hardly be cleared."""
    nearly_home: int = 0
    """The gain for each of a house's top three cards that a foundation wants next, or soon."""
    others_space: int = 0
    """What is added to `space` for an opponent's space: a card put there is their burden."""
    reserve_play_left: int = 0
    """The cost of leaving the next seat's reserve card playable."""
    space_left: int = 0
    """The cost of leaving a house that the next seat can empty in one move."""
    load_left: int = 0
    """The cost of leaving a house card that the next seat can load on the mover."""
    learnt: int = 0
    """The weight of the network's log-odds of winning, which `planner` adds to the value."""


PLAIN = Weights(
    move=3,
    reserve_card=200,
    talon_card=100,
    reserve_load=50,
    waste_load=50,
    foundation_card=40,
    space=60,
    space_for_reserve=60,
)
CAREFUL = Weights(
    move=3,
    reserve_card=320,
    talon_card=100,
    reserve_load=160,
    waste_load=110,
    foundation_card=20,
    space=235,
    space_for_reserve=375,
    keeping_turn=400,
    court_on_reserve=55,
    reserve_play_left=175,
    space_left=75,
    load_left=90,
)
HOARDING = replace(PLAIN, spare_house=50)
# Keeping a house of one's own empty costs little, so it takes more to be as far behind Easy.
HOARDING_OWN = replace(PLAIN, spare_house=150)
LOADING = replace(PLAIN, reserve_load=500, waste_load=500)
WATCHFUL = Weights(move=10, learnt=PER_LOG_ODDS, **json.loads(MEDIUM_WEIGHTS.read_bytes()))


def value(position: Position, weights: Weights) -> int:
    """This must not depend on the order of like houses, or the search could go in circles."""
    if not position.cards_left(position.mover):
        return WON
    worth = _cards(position, weights) + _houses(position, weights)
    if not position.turned and position.has_card_to_turn():
        worth += weights.keeping_turn
    if weights.reserve_play_left or weights.space_left or weights.load_left:
        worth -= _left_to_next_seat(position, weights)
    return worth


def _cards(position: Position, weights: Weights) -> int:
    worth = weights.foundation_card * sum(map(len, position.foundations))
    # The weights are for the usual count. Points decide only part of a reserve card's worth.
    extra = position.rules.reserve_points - HOME.reserve_points
    reserve_card = weights.reserve_card + extra * weights.talon_card // 2
    reserve_load = weights.reserve_load + extra * weights.waste_load // 2
    for seat, reserve in enumerate(position.reserves):
        talon = len(position.hands[seat]) + len(position.wastes[seat])
        if seat == position.mover:
            worth -= reserve_card * len(reserve) + weights.talon_card * talon
        else:
            worth += reserve_load * len(reserve) + weights.waste_load * talon
            if top := position.top(RESERVES[seat]):
                worth += weights.court_on_reserve * max(0, top.rank - 10)
    return worth


def _houses(position: Position, weights: Weights) -> int:
    houses = position.houses
    spaces = houses.count(())
    for_reserve = min(spaces, len(position.reserves[position.mover]))
    worth = weights.space_for_reserve * for_reserve + weights.space * (spaces - for_reserve)
    if spaces and position.cards_left(position.mover) > _NEARLY_OUT:
        worth += weights.spare_house
    if position.rules.take_from_every_house:
        return worth
    own = position.open_houses()
    soon = foundation_mask(position.foundations, position.rules.foundation_own_pack)
    soon |= soon << 1
    for place, house in enumerate(houses):
        if house:
            to_owner = weights.short_house // len(house) - weights.house_card * len(house)
            to_owner += weights.nearly_home * sum(bool(BIT[card] & soon) for card in house[-3:])
            to_owner -= weights.king_house * (house[0].rank == KING)
            worth += to_owner if place in own else -to_owner
        elif place not in own:
            worth += weights.others_space
    return worth


def _left_to_next_seat(position: Position, weights: Weights) -> int:
    """What the next seat could do with its first move if the turn ended here."""
    rules, houses, seat = position.rules, position.houses, position.mover
    rival = (seat + 1) % position.players
    builds_on = BUILDS_ON[rules.building]
    builds = frozenset().union(*[builds_on[house[-1]] for house in houses if house])
    exposed = (position.wastes[seat], position.reserves[seat] if rules.load_reserve else ())
    loads = frozenset().union(*[LOADS_ON[pile[-1]] for pile in exposed if pile])

    cost = 0
    for card in position.reserves[rival][-1:]:
        if card in builds or card in loads or position.foundation_for(card) is not None:
            cost += weights.reserve_play_left
    for place in rules.open_houses(rival, position.players):
        if not (house := houses[place]):
            continue
        card = house[-1]
        if card in loads:
            cost += weights.load_left
        if len(house) == 1 and (
            card in builds or card in loads or position.foundation_for(card) is not None
        ):
            cost += weights.space_left
    return cost
