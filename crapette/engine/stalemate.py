"""The two stalemates that the table finds by itself."""

from functools import lru_cache
from itertools import permutations
from math import gcd
from operator import add
from typing import NamedTuple

from crapette.engine.actions import END, FOUNDATIONS, TURN, Move, rearranges
from crapette.engine.cards import Cards
from crapette.engine.fits import BIT, FACE, LOADS_ON, foundation_mask
from crapette.engine.moves import card_moves, survey
from crapette.engine.position import Position

STALLING_AFTER = 6
"""Turns without progress after which an agreed stalemate is worth offering."""
BLOCKED_AFTER = 12
"""Turns without progress after which the table offers ways out."""


class Progress(NamedTuple):
    fewest: int
    """The fewest cards in all reserves, hands and wastes since the last foundation play."""
    idle_turns: int = 0

    @staticmethod
    def at(position: Position) -> "Progress":
        return Progress(sum(map(len, position.reserves + position.hands + position.wastes)))

    def after_move(self, position: Position, move: Move) -> "Progress":
        """`position` is where the move has led."""
        if rearranges(move):
            return self
        now = Progress.at(position)
        return now if move.target == FOUNDATIONS or now.fewest < self.fewest else self

    @property
    def blocked(self) -> bool:
        return self.idle_turns >= BLOCKED_AFTER

    def after_turn(self) -> "Progress":
        return Progress(self.fewest, self.idle_turns + 1)

    def turns_left(self, position: Position) -> int:
        """How many more turns may end without progress; at 0 the hand is a stalemate."""
        longest = max(map(len, map(add, position.hands, position.wastes)))
        return max(0, position.players * (2 * longest + 2) - self.idle_turns)


@lru_cache(maxsize=16)
def nobody_can_move(position: Position, sitting_out: frozenset[int] = frozenset()) -> bool:
    """Whether no card move would ever be legal again if everyone only turned and ended.

    `position` is the start of a turn; the seats in `sitting_out` lose their next one. The last
    answers are kept, since a turn can be ended and taken back any number of times.
    """
    settled = not sitting_out and all(_talons(position))
    if settled and _turning_brings_a_move(position):
        return False
    # Two rounds settle lost turns and a reserve that becomes the hand. Then only wastes change.
    for _ in range(2 * position.players):
        if position.mover in sitting_out:
            sitting_out -= {position.mover}
        elif card_moves(position) or (
            position.has_card_to_turn() and card_moves(position := position.after(TURN))
        ):
            return False
        position = position.after(END)
    return not _turning_brings_a_move(position)


def _turning_brings_a_move(position: Position) -> bool:
    talons = _talons(position)
    return _wastes_ever_meet(position, talons) or _talon_card_ever_moves(position, talons)


def _talons(position: Position) -> list[Cards]:
    """Each seat's hand and waste, in the order that the cards will be turned."""
    return [hand[::-1] + waste for hand, waste in zip(position.hands, position.wastes, strict=True)]


def _talon_card_ever_moves(position: Position, talons: list[Cards]) -> bool:
    """Whether a card, once turned, fits a pile that stays as it is, or can be loaded from one."""
    fitting = foundation_mask(position.foundations, position.rules.foundation_own_pack)
    for seat, talon in enumerate(talons):
        piles, sources, takers, _ = survey(position.at_turn_of(seat))
        wastes = len(piles) - position.players
        for card in talon:
            if BIT[card] & fitting or ((onto := takers[FACE[card]]) and min(onto) < wastes):
                return True
        tops = {piles[pile][-1] for pile, *_ in sources if pile < wastes and piles[pile]}
        for other in position.opponents(seat):
            if any(not tops.isdisjoint(LOADS_ON[card]) for card in talons[other]):
                return True
    return False


def _wastes_ever_meet(position: Position, talons: list[Cards]) -> bool:
    """Whether a waste card is ever up at the same time as an opponent's that it loads on.

    Talons of different lengths drift past each other, so two cards meet if their places agree
    modulo the lengths' common divisor. Loading works both ways, so it is enough to try each card
    as it is turned, even where an old waste card may be loaded too.
    """
    in_turn = [talons[seat] for seat in (position.mover, *position.opponents(position.mover))]
    for (mine, own), (theirs, other) in permutations(enumerate(in_turn), 2):
        # A seat that plays later in the round still shows the card of the round before.
        lag, period = 1 if theirs > mine else 0, gcd(len(own), len(other))
        for place, card in enumerate(other):
            if not LOADS_ON[card].isdisjoint(own[(place + lag) % period :: period]):
                return True
    return False
