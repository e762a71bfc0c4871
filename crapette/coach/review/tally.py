"""Counts what a seat achieved in some plays."""

from collections.abc import Iterable
from typing import NamedTuple

from crapette.engine import Kind, Move
from crapette.engine.hand import Played

_OWN_PILES = (Kind.RESERVE, Kind.WASTE)


class Tally(NamedTuple):
    rid: int = 0
    """The cards that left the seat's reserve or waste."""
    reserve: int = 0
    """Those of them that left the reserve."""
    loads: int = 0
    """The cards that it loaded, from any pile."""

    @property
    def most(self) -> int:
        return max(self.rid, self.loads)

    @staticmethod
    def of(steps: Iterable[Played], seat: int, onto: int | None = None) -> "Tally":
        """With `onto`, only the loads on that seat are counted."""
        moves = [
            play
            for before, play, _ in steps
            if isinstance(play, Move) and before.position.mover == seat
        ]
        return Tally(
            sum(source.kind in _OWN_PILES for source, _ in moves),
            sum(source.kind is Kind.RESERVE for source, _ in moves),
            sum(kind in _OWN_PILES and onto in (None, place) for _, (kind, place) in moves),
        )
