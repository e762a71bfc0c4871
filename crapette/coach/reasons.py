"""Why one line is better than another: the weightiest fact that holds of it and not of the other.

    reason(position, better, played)    # for a mistake
    reason(position, line)              # for a hint: against leaving the table as it is

`crapette.ui.text.advice` has the sentence for each.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from enum import StrEnum, auto
from itertools import chain
from typing import NamedTuple

from crapette.ai.best_first.guessing import unseen_cards
from crapette.ai.forgetting import face_up
from crapette.engine import END, UNSEEN, Card, Kind, Move, Pile, Position
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import card_owed, duty_met, owed, skipped_by
from crapette.engine.fits import FACE
from crapette.engine.moves import card_moves

_MOST_TABLES = 80
"""Where the houses can be arranged in more ways, nothing is said to be out of a seat's reach."""


class Aim(StrEnum):
    """What a line achieves, the weightiest first. The names are stored with a review."""

    SKIPPED = auto()
    """The other line skips a compulsory play of the card."""
    LAST_CARD = auto()
    FREE_FOR_RESERVE = auto()
    """It empties a house and puts the reserve's card there."""
    RESERVE_TO_SPACE = auto()
    RESERVE_TO_HOUSE = auto()
    LOAD_RESERVE = auto()
    LOAD_WASTE = auto()
    UNCOVER = auto()
    """The card was covered, and goes to a foundation."""
    FOUNDATION = auto()
    FREE_FOR_WASTE = auto()
    WASTE_TO_SPACE = auto()
    WASTE_TO_HOUSE = auto()
    BLOCK_RESERVE = auto()
    """The next seat could get to play its reserve's card, and with the face-up cards now cannot."""
    BLOCK_LOAD = auto()
    """The next seat could get to load the card on the mover, and now cannot."""
    BLOCK_SPACE = auto()
    """The next seat could get an empty house, and now cannot."""
    MORE_SPACE = auto()
    """The mover has `number` more empty houses."""
    KEEP_LOAD = auto()
    """The mover can still get to load the card, and after the other line cannot."""
    KEEP_SPACE = auto()
    """The mover can still get an empty house, and after the other line cannot."""
    MORE_PLACES = auto()
    """`number` more of the face-down cards would have a place, if the mover turned them."""
    FEWER_PLACES = auto()
    """`number` fewer of the face-down cards would have a place, if the next seat turned them."""
    LEAVE = auto()
    """The card stays where it is. If the other line plays it, only a gain is weightier."""
    OTHER_PLACE = auto()
    """The card moves, and ends on something else."""
    TURN = auto()
    TURN_FIRST = auto()
    """It turns a card, though the reserve's card could be played."""
    END = auto()
    HOLD = auto()
    """It ends the turn, though the card on the waste could be played."""


class Fault(StrEnum):
    """The kinds of mistake, as a player would count them."""

    SKIP = auto()
    WIN = auto()
    RESERVE = auto()
    LOAD = auto()
    FOUNDATION = auto()
    WASTE = auto()
    OPENING = auto()
    SPACE = auto()
    TOO_SOON = auto()
    PLACING = auto()

    @staticmethod
    def of(aim: Aim) -> "Fault":
        return next((fault for fault, aims in _AIMS.items() if aim in aims), Fault.PLACING)


_AIMS = {
    Fault.SKIP: [Aim.SKIPPED],
    Fault.WIN: [Aim.LAST_CARD],
    Fault.RESERVE: [Aim.FREE_FOR_RESERVE, Aim.RESERVE_TO_SPACE, Aim.RESERVE_TO_HOUSE],
    Fault.LOAD: [Aim.LOAD_RESERVE, Aim.LOAD_WASTE, Aim.KEEP_LOAD],
    Fault.FOUNDATION: [Aim.UNCOVER, Aim.FOUNDATION],
    Fault.WASTE: [Aim.FREE_FOR_WASTE, Aim.WASTE_TO_SPACE, Aim.WASTE_TO_HOUSE],
    Fault.OPENING: [Aim.BLOCK_RESERVE, Aim.BLOCK_LOAD, Aim.BLOCK_SPACE, Aim.FEWER_PLACES],
    Fault.SPACE: [Aim.MORE_SPACE, Aim.KEEP_SPACE],
    Fault.TOO_SOON: [Aim.LEAVE],
}


class Explanation(NamedTuple):
    aim: Aim
    card: Card | None = None
    """The card that the reason is about. It is always face up before the line."""
    number: int = 0
    duty: str = ""
    """If the card's play is compulsory, the name of that duty."""


class _Gain(NamedTuple):
    """A card that left for good, or came into the houses."""

    reason: Explanation
    target: Kind

    @property
    def like(self) -> tuple[int, Kind]:
        return FACE[self.reason.card or UNSEEN], self.target


def reason(position: Position, better: Sequence[Play], played: Sequence[Play] = ()) -> Explanation:
    """Both lines are legal from the position, and only their last plays may turn a card up."""
    start = face_up(position)
    for found in _differences(start, better, played):
        return found
    return reason(start, better) if played else _for_stopping(start, better[-1])


def skip_in(
    position: Position, line: Sequence[Play], owing: Sequence[Play] = ()
) -> Explanation | None:
    """The line's first skip. Of several plays that it misses, `owing` says which to name."""
    for play in line:
        if debt := skipped_by(position, play):
            way = next((way for way in debt.ways if way == tuple(owing)), debt.ways[0])
            duty = duty_met(position, way[-1], debt.duties) or ""
            return Explanation(Aim.SKIPPED, card_owed(position, way), duty=duty)
        position = position.after(play)
    return None


def _differences(
    start: Position, better: Sequence[Play], played: Sequence[Play]
) -> Iterator[Explanation]:
    if skip := skip_in(start, played, better):
        yield skip
    (mine, gains), (other, gained_too) = _follow(start, better), _follow(start, played)
    if not mine.cards_left(start.mover) and other.cards_left(start.mover):
        yield Explanation(Aim.LAST_CARD, gains[-1].reason.card)
    extra = Counter(gain.like for gain in gains) - Counter(gain.like for gain in gained_too)
    same = {(gain.reason.card, gain.target) for gain in gained_too}
    # A card that the other line plays as well, but elsewhere, is no gain to the houses.
    same |= {(gain.reason.card, Kind.HOUSE) for gain in gained_too}
    made = [one for one in gains if one.like in extra and (one.reason.card, one.target) not in same]
    yield from sorted((gain.reason for gain in made), key=lambda one: list(Aim).index(one.aim))
    if mine == other:
        return
    was, here, there = map(_footing, (start, mine, other))
    differing = [card for card in was if here.get(card) != there.get(card)]
    left = [card for card in differing if here.get(card) == was[card]]
    # A player who moved a card is told first of all that it should have stayed.
    spent = [gain.reason.card for gain in gained_too] if mine != start else left
    yield from (Explanation(Aim.LEAVE, card) for card in spent if card in left)
    ending = better[-1] is END
    yield from _blocks(mine, other) if ending else ()
    if not ending and (more := _spaces(mine) - _spaces(other)) > 0:
        yield Explanation(Aim.MORE_SPACE, number=more)
    yield from () if ending else chain(_kept_open(mine, other), _blocks(mine, other))
    own, theirs = start.mover, start.opponents(start.mover)[0]
    if not ending and (more := _places(start, mine, own) - _places(start, other, own)) > 0:
        yield Explanation(Aim.MORE_PLACES, number=more)
    if ending and (fewer := _places(start, other, theirs) - _places(start, mine, theirs)) > 0:
        yield Explanation(Aim.FEWER_PLACES, number=fewer)
    yield from (Explanation(Aim.LEAVE, card) for card in left)
    yield from (Explanation(Aim.OTHER_PLACE, card) for card in differing if card in here)


def _follow(start: Position, line: Sequence[Play]) -> tuple[Position, list[_Gain]]:
    """The table as the line's moves leave it, and what they gain."""
    position, gains = start, []
    for move in line:
        if isinstance(move, Move):
            if not rearranges(move):
                card = position.cards(move.source)[-1]
                found = Explanation(
                    _aim(start, position, move), card, duty=_duty(start, move, card)
                )
                gains.append(_Gain(found, move.target.kind))
            position = position.after(move)
    return position, gains


def _aim(start: Position, position: Position, move: Move) -> Aim:
    source, target = move
    if target.kind is Kind.FOUNDATION:
        tops = [start.top(pile) for pile in start.piles()]
        return Aim.FOUNDATION if position.top(source) in tops else Aim.UNCOVER
    if target.kind is not Kind.HOUSE:
        return Aim.LOAD_RESERVE if target.kind is Kind.RESERVE else Aim.LOAD_WASTE
    built, freed, filled = (Aim.WASTE_TO_HOUSE, Aim.FREE_FOR_WASTE, Aim.WASTE_TO_SPACE)
    if source.kind is Kind.RESERVE:
        built, freed, filled = (Aim.RESERVE_TO_HOUSE, Aim.FREE_FOR_RESERVE, Aim.RESERVE_TO_SPACE)
    return built if position.cards(target) else freed if start.cards(target) else filled


def _duty(start: Position, move: Move, card: Card) -> str:
    debt = owed(start)
    if not debt or all(card_owed(start, way) != card for way in debt.ways):
        return ""
    return duty_met(start, move, debt.duties) or ""


def _blocks(mine: Position, other: Position) -> Iterator[Explanation]:
    seat, theirs = mine.mover, mine.opponents(mine.mover)[0]
    for source, target, card in _only_from(other.at_turn_of(theirs), mine.at_turn_of(theirs)):
        if source is Kind.RESERVE:
            if card == mine.top(Pile(Kind.RESERVE, theirs)):
                yield Explanation(Aim.BLOCK_RESERVE, card)
        elif target == seat:
            yield Explanation(Aim.BLOCK_LOAD, card)
        elif card is None:
            yield Explanation(Aim.BLOCK_SPACE)


def _kept_open(mine: Position, other: Position) -> Iterator[Explanation]:
    for _, target, card in _only_from(mine, other):
        if target is not None and any(card in house for house in other.houses):
            yield Explanation(Aim.KEEP_LOAD, card)
        elif card is None:
            yield Explanation(Aim.KEEP_SPACE)


class _Opening(NamedTuple):
    """A play within the mover's reach. If it has no card, it stands for an empty house."""

    source: Kind
    loaded: int | None = None
    card: Card | None = None


def _only_from(one: Position, other: Position) -> list[_Opening]:
    """The plays that house moves reach from one table, and that no moves reach from the other."""
    anyway, whole = _openings(other, list(Kind))
    found = [each for each in _openings(one, [Kind.HOUSE])[0] if whole and each not in anyway]
    return sorted(found, key=lambda each: (each.source is not Kind.RESERVE, each.card is None))


def _openings(start: Position, moving: Container[Kind]) -> tuple[dict[_Opening, None], bool]:
    """The plays reached by moving cards from these piles, and whether every way was tried."""
    found: dict[_Opening, None] = {}
    tables, seen = [start], {start}
    for table in tables:
        if len(tables) > _MOST_TABLES:
            return found, False
        if _spaces(table):
            found[_Opening(Kind.HOUSE)] = None
        for move in card_moves(table):
            (source, _), (target, place), card = *move, table.cards(move.source)[-1]
            if source is Kind.RESERVE and card != UNSEEN:
                found[_Opening(source, None, card)] = None
            if source in moving and card != UNSEEN:
                if target in (Kind.RESERVE, Kind.WASTE):
                    found[_Opening(Kind.HOUSE, place, card)] = None
                if (after := table.after(move, reveal=False)) not in seen:
                    seen.add(after)
                    tables.append(after)
    return found, True


def _spaces(position: Position) -> int:
    return sum(not position.houses[place] for place in position.open_houses())


def _places(start: Position, table: Position, seat: int) -> int:
    """How many of the cards that this seat might turn could be played at once."""
    if UNSEEN not in start.hands[seat]:
        return 0
    wastes, count = list(table.wastes), 0
    for card in unseen_cards(start, seat):
        wastes[seat] = (*table.wastes[seat], card)
        turned = table._replace(wastes=tuple(wastes), mover=seat, turned=True)
        count += any(move.source.kind is Kind.WASTE for move in card_moves(turned))
    return count


def _footing(position: Position) -> dict[Card, object]:
    """What each face-up card lies on, outside the foundations. Shared houses are all alike."""
    each = len(position.houses) if position.rules.take_from_every_house else position.rules.houses
    footing: dict[Card, object] = {}
    for pile in position.piles():
        cards = () if pile.kind is Kind.FOUNDATION else position.cards(pile)
        floor = pile.place // each if pile.kind is Kind.HOUSE else pile
        for under, card in zip((floor, *cards), cards, strict=False):
            if card != UNSEEN:
                footing[card] = (pile.kind, under) if pile.kind is Kind.HOUSE else pile
    return footing


def _for_stopping(start: Position, last: Play) -> Explanation:
    kept = Kind.WASTE if last is END else Kind.RESERVE
    cards = [start.top(move.source) for move in card_moves(start) if move.source.kind is kept]
    if last is END:
        return Explanation(Aim.HOLD, cards[0]) if cards else Explanation(Aim.END)
    # Where the reserve becomes the hand, its card does not wait.
    waits = cards and start.after(last).reserves == start.reserves
    return Explanation(Aim.TURN_FIRST, cards[0]) if waits else Explanation(Aim.TURN)
