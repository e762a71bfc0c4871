"""The plays that leave nothing to decide, which the table can make for a player."""

from typing import NamedTuple

from crapette.engine import END, TURN, Kind, Move, Position
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import required_moves, urgent_moves
from crapette.engine.moves import card_moves, plays

_MOST_POSITIONS = 64
"""A search that meets more positions than this takes the table to hold a choice."""


class Aids(NamedTuple):
    required: bool = False
    turn: bool = False
    end: bool = False

    def play(self, position: Position) -> Play | None:
        """The play to make for the mover, if there is one that these aids cover."""
        if not any(self):
            return None
        # Whoever turns their own card has had the chance to rearrange the houses before that.
        play = only_play(position) if self.turn else plain_play(position)
        covered = self.turn if play is TURN else self.end if play is END else self.required
        return play if covered else None


NO_AIDS, CLASSIC, BRISK = Aids(), Aids(end=True), Aids(True, True, True)


def plain_play(position: Position) -> Play | None:
    """The mover's next play, if all that it gives up is moves between houses that lead nowhere."""
    if play := only_play(position):
        return play
    idle = position.turned and not required_moves(position) and _houses_lead_nowhere(position)
    return END if idle else None


def only_play(position: Position) -> Play | None:
    """The mover's next play, if it gives up no alternative."""
    if required := required_moves(position):
        return required[0] if len(required) == 1 or _order_is_idle(position) else None
    possible = plays(position)
    if len(possible) == 1:
        return possible[0]
    # Turning takes none of these moves away, and has to come before the turn can end.
    return TURN if TURN in possible and _houses_lead_nowhere(position) else None


def _order_is_idle(position: Position) -> bool:
    """Whether several plays that are owed at once come to the same, whichever goes first."""
    if not urgent_moves(position):
        return False
    if position.rules.foundation_own_pack:
        # No two cards want the same place.
        return True
    ends, seen, waiting = set(), {position}, [position]
    while waiting and len(seen) < _MOST_POSITIONS:
        table = waiting.pop()
        moves = urgent_moves(table)
        # What lies under the reserve's card is not known, so the search stops short of it.
        if not moves or any(move.source.kind is Kind.RESERVE for move in moves):
            ends.add(table)
            continue
        following = {table.after(move) for move in moves} - seen
        seen |= following
        waiting += following
    return not waiting and len(ends) == 1 and position not in ends


def _houses_lead_nowhere(position: Position) -> bool:
    """Whether no moves between houses could empty one, or let any other card be played."""
    seen, waiting = {position}, [position]
    while waiting and len(seen) < _MOST_POSITIONS:
        table = waiting.pop()
        moves: list[Move] = card_moves(table)
        if table.houses.count(()) > position.houses.count(()) or not all(map(rearranges, moves)):
            return False
        following = {table.after(move) for move in moves} - seen
        seen |= following
        waiting += following
    return not waiting
