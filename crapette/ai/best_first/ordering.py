"""Turns a line that a search found into the moves that a person would make."""

from collections.abc import Iterable

from crapette.engine import TURN, Move, Pile, Position
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import owed, urgent_moves
from crapette.engine.moves import turn_or_end


def opening(start: Position, line: Iterable[Play]) -> tuple[Play, ...]:
    """What is played before thinking again: the moves between houses and the first other play.

    The detours of carried runs are left out. So are the moves before a `turn` that could be made
    without them: they can wait until the card is seen, which might call for others.
    """
    plays: list[Play] = []
    positions = [start]
    for play in line:
        # Carrying a run can uncover a required play before the run is whole again.
        if (urgent := urgent_moves(positions[-1])) and play not in urgent:
            return (*plays, urgent[0])
        if play is TURN and turn_or_end(start) is TURN and not owed(start):
            return (TURN,)
        last = plays[-1] if plays else None
        if isinstance(last, Move) and isinstance(play, Move) and last.target == play.source:
            del plays[-1], positions[-1]
            play = Move(last.source, play.target)
        plays.append(play)
        if not rearranges(play):
            break
        after = positions[-1] if play.source == play.target else positions[-1].after(play)
        if after in positions:
            del plays[positions.index(after) :], positions[positions.index(after) + 1 :]
        else:
            positions.append(after)
    return tuple(plays)


def one_thing_at_a_time(start: Position, plays: tuple[Play, ...]) -> tuple[Play, ...]:
    """Reorders an opening so that each house is cleared before the next is begun.

    Before a card is played, only the moves that it needs are made. The others can wait until the
    next card has been seen, unless one of them keeps a card from being claimed by a foundation.
    """
    *moves, last = plays
    if not moves:
        return plays
    order: dict[int, Play] = {}

    def prepare(pile: Pile, before: int) -> None:
        """Makes the last earlier move that touches this pile. Other moves can come in any order."""
        for index in reversed(range(before)):
            if isinstance(move := moves[index], Move) and pile in move:
                make(index)
                return

    def make(index: int) -> None:
        if index not in order:
            play = plays[index]
            for pile in play if isinstance(play, Move) else ():
                prepare(pile, index)
            order[index] = play

    for index in [len(moves)] if isinstance(last, Move) else _jobs(plays):
        make(index)
    ordered = opening(start, order.values())
    if ordered[-1] == last and _claimed(start, ordered) <= _claimed(start, plays):
        return ordered
    return plays


def _jobs(plays: tuple[Play, ...]) -> list[int]:
    """The numbers of the plays that prepare no later one."""
    piles = [{*play} if isinstance(play, Move) else set() for play in plays]
    return [n for n, own in enumerate(piles) if all(map(own.isdisjoint, piles[n + 1 :]))]


def _claimed(position: Position, plays: Iterable[Play]) -> set[int]:
    """The cards that would have to be played at once after these plays, one after another."""
    for play in plays:
        if isinstance(play, Move):
            position = position.after(play)
    cards: set[int] = set()
    while urgent := urgent_moves(position):
        cards.add(position.cards(urgent[0].source)[-1])
        position = position.after(urgent[0])
    return cards
