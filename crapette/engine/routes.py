"""Between which piles a card may go, whichever card it is. `fits` says which card goes on which.

Each of these rules is stated here alone. `legality` gives them as reasons, and `moves` tabulates
them to list what is allowed.
"""

from typing import NamedTuple

from crapette.engine.actions import FOUNDATION, HAND, HOUSE, RESERVE, WASTE, Move, Pile
from crapette.engine.position import Position
from crapette.engine.refusals import Reason
from crapette.engine.rules import RuleSet, WasteTop


class Routes(NamedTuple):
    """All that a route may depend on. Each `refuse` method returns None where it allows."""

    rules: RuleSet
    players: int
    mover: int
    turned: bool
    has_reserve: bool

    @staticmethod
    def at(position: Position) -> "Routes":
        reserves, mover = position.reserves, position.mover
        return Routes(position.rules, len(reserves), mover, position.turned, bool(reserves[mover]))

    def refuse_taking(self, pile: Pile) -> Reason | None:
        if pile.kind is HOUSE:
            is_open = pile.place in self.rules.open_houses(self.mover, self.players)
            return None if is_open else Reason.NOT_YOUR_HOUSE
        if pile.kind is FOUNDATION:
            return Reason.FOUNDATION_IS_FINAL
        if pile.place != self.mover:
            return Reason.NOT_YOUR_PILE
        if not self._is_old(pile):
            return None
        if self.rules.waste_top is WasteTop.AFTER_RESERVE and self.has_reserve:
            return Reason.WASTE_AFTER_RESERVE
        return Reason.OLD_WASTE_CARD if self.rules.waste_top is WasteTop.NOWHERE else None

    def refuse_laying(self, move: Move) -> Reason | None:
        """Why a card that may be taken from the source cannot go to the target."""
        source, target = move
        if target.kind is FOUNDATION:
            return None
        if target == source:
            return Reason.SAME_PILE
        if self._is_old(source) and self.rules.waste_top is WasteTop.FOUNDATION:
            return Reason.WASTE_TO_FOUNDATION_ONLY
        return None if target.kind is HOUSE else self._refuse_loading(target)

    def refuse_filling(self, source: Pile) -> Reason | None:
        """Why a card from this source cannot fill an empty house."""
        kept = self.rules.empty_house_needs_reserve and self.has_reserve
        return Reason.EMPTY_HOUSE_NEEDS_RESERVE if kept and source.kind is not RESERVE else None

    def _refuse_loading(self, target: Pile) -> Reason | None:
        if target.kind is HAND:
            return Reason.ONTO_HAND
        if target.place == self.mover:
            return Reason.OWN_PILE
        if target.kind is RESERVE and not self.rules.load_reserve:
            return Reason.LOAD_WASTE_ONLY
        return None

    def _is_old(self, source: Pile) -> bool:
        return source.kind is WASTE and not self.turned
