"""Takes the idle moves between houses out of a line that is to be shown.

A quick search cares only for where a line ends, and often carries cards to and fro on the way.
"""

from collections.abc import Generator, Sequence

from crapette.coach.review.rollouts import step_of
from crapette.engine import END, Card, Kind, Move, Pile, Position
from crapette.engine.actions import Play, rearranges
from crapette.engine.duties import skipped_by
from crapette.engine.hand import Played
from crapette.engine.moves import HOUSES, plays

_MOST_AT_ONCE = 3
"""Carrying a run of two cards takes three moves, which can only be left out together."""


def tidying(steps: Sequence[Played], fixed: int) -> Generator[None, None, list[Played]]:
    """The same cards played, and the same table left by each turn. Yields after each try.

    The first `fixed` steps stay as they are.
    """
    kept = [*steps]
    place = fixed
    while place < len(kept):
        for end in range(place + 1, min(place + _MOST_AT_ONCE + 1, len(kept))):
            if not all(rearranges(step.play) for step in kept[place:end]):
                continue
            yield
            if rest := _replayed(kept[place], kept[end:]):
                kept[place:] = rest
                break
        else:
            place += 1
    return kept


def _replayed(start: Played, steps: Sequence[Played]) -> list[Played] | None:
    """The steps from the table before `start`, less the moves between houses that no longer fit."""
    state, replayed = start.before, list[Played]()
    for place, (before, play, _) in enumerate(steps):
        if state.position == before.position:
            return [*replayed, *steps[place:]]
        if same := _same_play(play, before.position, state.position):
            step, state = step_of(state, same)
            replayed.append(step)
        elif not rearranges(play):
            return None
    return replayed


def _same_play(play: Play, before: Position, table: Position) -> Play | None:
    """The play with the same cards at another table, if it can be made there with no skip."""
    if isinstance(play, Move):
        card = before.top(play.source)
        play = Move(*(_same_pile(pile, before, table) for pile in play))
        if table.top(play.source) != card:
            return None
    elif play is END and _houses(table) != _houses(before):
        return None
    return play if play in plays(table) and not skipped_by(table, play) else None


def _same_pile(pile: Pile, before: Position, table: Position) -> Pile:
    """For a house, the nearest one that now has its top card, or is empty as it was."""
    if pile.kind is not Kind.HOUSE:
        return pile
    top = before.houses[pile.place][-1:]
    alike = (place for place, house in enumerate(table.houses) if house[-1:] == top)
    return HOUSES[min(alike, key=lambda place: abs(place - pile.place), default=pile.place)]


def _houses(table: Position) -> list[tuple[int, tuple[Card, ...]]]:
    """Each house with its owner, in an order that is the same wherever it lies."""
    each = len(table.houses) if table.rules.take_from_every_house else table.rules.houses
    return sorted((place // each, house) for place, house in enumerate(table.houses))
