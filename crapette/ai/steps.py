"""What Hard's search can do next: card moves, and runs carried through free houses.

For speed it lists the moves itself. A property test holds them equal to the engine's.
"""

from typing import NamedTuple

from crapette.engine import FOUNDATIONS, TURN, UNSEEN, Card, Kind, Move, Position, Refusal, WasteTop
from crapette.engine.actions import Play
from crapette.engine.cards import PACK_SIZE
from crapette.engine.fits import BIT, BUILD_MASKS, LOAD_MASKS, foundation_mask
from crapette.engine.moves import HOUSES, RESERVES, WASTES, empty_house_is_kept_for_reserve
from crapette.engine.runs import moves_to_carry, plan_run

_MOST_SPACES_USED = 3
_BETWEEN_HOUSES = [[Move(source, target) for target in HOUSES] for source in HOUSES]

# A table's key has a byte for each card, which says what it lies on: a card, or one of these.
_FOUNDATION, _OWN_PILE, _OPEN_HOUSE, _CLOSED_HOUSE = range(UNSEEN + 1, UNSEEN + 5)
_TURNS = 1 << 8 * UNSEEN


class Step(NamedTuple):
    play: Play
    length: int
    """How many cards it carries."""
    change: int
    """To the table's key. Tables that differ only in the order of like houses share a key."""
    moves: int = 1
    """How many single moves that takes."""

    def after(self, position: Position) -> Position:
        play, length, _, _ = self
        if length == 1 or not isinstance(play, Move):
            return position.after(play)
        houses = list(position.houses)
        source, target = play.source.place, play.target.place
        houses[target] += houses[source][-length:]
        houses[source] = houses[source][:-length]
        return position._replace(houses=tuple(houses))

    def plays(self, position: Position) -> list[Play]:
        if self.length == 1 or not isinstance(self.play, Move):
            return [self.play]
        moves = plan_run(position, self.play, self.length)
        assert not isinstance(moves, Refusal), moves
        return [*moves]


TURN_STEP = Step(TURN, 1, _TURNS)


def next_card(position: Position) -> Card:
    """The card that `turn` would show: known if it has been face up before."""
    seat = position.mover
    return (position.hands[seat][-1:] or position.wastes[seat] or position.reserves[seat][-1:])[0]


def forced_steps(position: Position, required: list[Move]) -> list[Step]:
    """The order of required plays matters only between twins that want one foundation."""
    # The reserve's play may turn up an unseen card, where the search must stop, so it goes last.
    first = required[required[0].source.kind is Kind.RESERVE and len(required) > 1]
    wanted, steps = position.cards(first.source)[-1], []
    for source, _ in required:
        *under, card = position.cards(source)[-2:]
        twin = card % PACK_SIZE == wanted % PACK_SIZE and not position.rules.foundation_own_pack
        if card == wanted or twin:
            left = _OWN_PILE if source.kind is not Kind.HOUSE else (*under, _OPEN_HOUSE)[0]
            steps.append(Step(Move(source, FOUNDATIONS), 1, _FOUNDATION - left << 8 * card))
    return steps


def free_steps(position: Position, key: int, found: set[int]) -> list[Step]:
    """With no play required, the steps to tables whose keys are not among those `found`."""
    rules, reserves, _, wastes, houses, foundations, _, seat, turned = position
    builds, open_houses = BUILD_MASKS[rules.building], position.open_houses()
    built, tops, spaces = 0, [], 0
    empty: dict[int, tuple[int, int]] = {}
    for place, house in enumerate(houses):
        if house:
            tops.append((takes := builds[house[-1]], place, house[-1]))
            built |= takes
        elif place in open_houses:
            spaces += 1
            empty.setdefault(-1, (place, _OPEN_HOUSE))
        else:
            owner = place // rules.houses
            empty.setdefault(owner, (place, _CLOSED_HOUSE + owner))
    loads, loaded = [], 0
    for other in position.opponents(seat):
        for pile, cards in (RESERVES[other], reserves[other]), (WASTES[other], wastes[other]):
            if cards and (rules.load_reserve or pile is WASTES[other]):
                loads.append((takes := LOAD_MASKS[cards[-1]], pile, cards[-1]))
                loaded |= takes
    kept = empty_house_is_kept_for_reserve(position)
    steps = []

    def offer(move: Move, length: int, change: int, free: int = spaces) -> None:
        if change and key + change not in found:
            steps.append(Step(move, length, change, moves_to_carry(length, free)))

    own = [(RESERVES[seat], reserves[seat][-1])] if reserves[seat] else []
    if wastes[seat] and (turned or rules.waste_top is WasteTop.ANYWHERE):
        own.append((WASTES[seat], wastes[seat][-1]))
    for source, card in own:
        places = [(pile, top) for takes, pile, top in loads if takes & BIT[card]]
        places += [(HOUSES[place], top) for takes, place, top in tops if takes & BIT[card]]
        floors = empty.values() if not kept or source is RESERVES[seat] else ()
        for target, under in (*places, *((HOUSES[place], floor) for place, floor in floors)):
            offer(Move(source, target), 1, under - _OWN_PILE << 8 * card)

    longest = 1 if kept else 1 << min(spaces, _MOST_SPACES_USED)
    fitting = foundation_mask(foundations, rules.foundation_own_pack) if spaces else 0
    for origin in open_houses:
        house, move_to = houses[origin], _BETWEEN_HOUSES[origin]
        if not house or not (empty or BIT[house[-1]] & (built | loaded)):
            continue
        for length in range(1, min(len(house), longest) + 1):
            card = house[-length]
            bit, shift = BIT[card], 8 * card
            # A card that fits a foundation cannot be carried: it must go there once it shows.
            if length > 1 and (bit & fitting or not builds[card] & BIT[house[1 - length]]):
                break
            left = house[-length - 1] if length < len(house) else _OPEN_HOUSE
            for takes, pile, top in loads if length == 1 and bit & loaded else ():
                if takes & bit:
                    offer(Move(HOUSES[origin], pile), 1, top - left << shift)
            for takes, place, top in tops if bit & built else ():
                if takes & bit:
                    offer(move_to[place], length, top - left << shift)
            for place, floor in () if kept else empty.values():
                # A run cannot be parked in the space that it is going to.
                if floor != _OPEN_HOUSE:
                    offer(move_to[place], length, floor - left << shift)
                elif length == 1 or 2 * length <= longest:
                    offer(move_to[place], length, floor - left << shift, spaces - 1)
    return steps
