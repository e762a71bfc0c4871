"""What a line does, in the terms that the habits speak of. Only face-up cards count."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import accumulate
from typing import NamedTuple, Self

from crapette.engine import END, Card, Kind, Move, Position
from crapette.engine.actions import Play
from crapette.engine.cards import Cards
from crapette.engine.duties import skipped_by
from crapette.engine.moves import card_moves

_LOADED = (Kind.RESERVE, Kind.WASTE)


class Laid(NamedTuple):
    """One card that a line moves."""

    card: Card
    move: Move
    under: Cards
    """The cards of the house that it goes to, if it goes to one."""

    @property
    def loads(self) -> bool:
        return self.move.target.kind in _LOADED

    @property
    def to_house(self) -> bool:
        return self.move.target.kind is Kind.HOUSE

    @property
    def builds(self) -> bool:
        return bool(self.under)

    @property
    def fills(self) -> bool:
        return self.to_house and not self.under


class Places:
    """What the mover of a table could do with one move."""

    def __init__(self, table: Position) -> None:
        self._table, self._moves = table, card_moves(table)

    @property
    def for_reserve(self) -> bool:
        return any(move.source.kind is Kind.RESERVE for move in self._moves)

    @property
    def for_turned_card(self) -> bool:
        return self._table.turned and any(move.source.kind is Kind.WASTE for move in self._moves)

    @property
    def loads(self) -> set[Card]:
        """The house cards that could be loaded."""
        loading = (move for move in self._moves if move.target.kind in _LOADED)
        return {self._table.cards(one)[-1] for one, _ in loading if one.kind is Kind.HOUSE}

    @property
    def empty_houses(self) -> int:
        return sum(not self._table.houses[place] for place in self._table.open_houses())

    @property
    def house_to_be_had(self) -> bool:
        """Whether a house is empty, or has one card that can leave."""
        sources = (move.source for move in self._moves if move.source.kind is Kind.HOUSE)
        return self.empty_houses > 0 or any(len(self._table.cards(one)) == 1 for one in sources)


class LineFacts:
    def __init__(self, start: Position, line: Sequence[Play]) -> None:
        self.start, self.line = start, tuple(line)
        self.ends = line[-1] is END
        self.laid: list[Laid] = []
        table = start
        for move in line:
            if isinstance(move, Move):
                under = table.cards(move.target) if move.target.kind is Kind.HOUSE else ()
                self.laid.append(Laid(table.cards(move.source)[-1], move, under))
                table = table.after(move, reveal=False)
        self.table = table
        """The table after the line's moves, before any card turns up."""
        self.own = {one.card: one for one in self.laid if one.move.source.kind is not Kind.HOUSE}
        """The cards that leave the mover's reserve and waste."""

    @cached_property
    def reserve_card(self) -> Laid | None:
        return next((one for one in self.laid if one.move.source.kind is Kind.RESERVE), None)

    @cached_property
    def turned_card(self) -> Laid | None:
        from_waste = (one for one in self.laid if one.move.source.kind is Kind.WASTE)
        return next(from_waste, None) if self.start.turned else None

    @cached_property
    def places_before(self) -> Places:
        return Places(self.start)

    @cached_property
    def places_after(self) -> Places:
        return Places(self.table)

    @cached_property
    def their_places_before(self) -> Places:
        return Places(self.start.after(END))

    @cached_property
    def their_places_after(self) -> Places:
        """What the next seat could do if the turn ended after the line's moves."""
        return Places(self.table.after(END))

    @property
    def skips(self) -> bool:
        tables = accumulate(self.line, partial(Position.after, reveal=False), initial=self.start)
        return any(skipped_by(table, play) for play, table in zip(self.line, tables, strict=False))

    def same_cards(self, other: Self) -> list[tuple[Laid, Laid]]:
        """Where each line puts the cards that both play from the reserve or the waste."""
        return [(laid, other.own[card]) for card, laid in self.own.items() if card in other.own]

    def cards_to(self, *kinds: Kind) -> int:
        return sum(one.move.target.kind in kinds for one in self.laid)

    def in_their_house(self, laid: Laid) -> bool:
        """Whether the card goes to a house that the mover may not take from."""
        return laid.to_house and laid.move.target.place not in self.start.open_houses()
