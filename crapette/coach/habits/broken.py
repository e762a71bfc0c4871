"""Which habit a line broke.

Each check takes two lines from one table, and says whether the first keeps its habit and the
second breaks it.
"""

from collections.abc import Callable, Sequence

from crapette.coach.habits.habit import Habit, habits_for
from crapette.coach.habits.line_facts import LineFacts
from crapette.engine import TURN, Kind, Position
from crapette.engine.actions import Play

Check = Callable[[LineFacts, LineFacts], bool]


def habit_broken(
    position: Position, played: Sequence[Play], better: Sequence[Play]
) -> Habit | None:
    """The most valuable habit that the better line keeps and the played one breaks.

    Only face-up cards count. A skip breaks a rule, and so no habit.
    """
    keeps, breaks = LineFacts(position, better), LineFacts(position, played)
    if breaks.skips:
        return None
    return next((one for one in habits_for(position.rules) if CHECKS[one](keeps, breaks)), None)


def both_end(one: LineFacts, other: LineFacts) -> bool:
    """Whether both lines end the turn, having played the same cards from reserve and waste."""
    return one.ends and other.ends and one.own.keys() == other.own.keys()


def shuts_their_reserve(one: LineFacts, other: LineFacts) -> bool:
    """Whether only the other line leaves a place for the card on the opponent's reserve."""
    return other.their_places_after.for_reserve and not one.their_places_after.for_reserve


def shuts_their_houses(one: LineFacts, other: LineFacts) -> bool:
    """Whether only the other line leaves the opponent a house that is empty or can be emptied."""
    return other.their_places_after.house_to_be_had and not one.their_places_after.house_to_be_had


def _leave_no_house(keeps: LineFacts, breaks: LineFacts) -> bool:
    """End the turn with no house that the opponent finds empty, or empties in one move."""
    return both_end(keeps, breaks) and shuts_their_houses(keeps, breaks)


def _block_their_reserve(keeps: LineFacts, breaks: LineFacts) -> bool:
    """End the turn with no place in the houses for the card on the opponent's reserve."""
    same_card = not breaks.cards_to(Kind.RESERVE)
    return both_end(keeps, breaks) and same_card and shuts_their_reserve(keeps, breaks)


def _turn_first(keeps: LineFacts, breaks: LineFacts) -> bool:
    """Turn a card before playing the reserve's, which can still be played afterwards."""
    return keeps.line == (TURN,) and bool(breaks.reserve_card)


def _reserve_first(keeps: LineFacts, breaks: LineFacts) -> bool:
    """Where the reserve's card and the turned card want one place, the reserve's gets it."""
    mine, rival = keeps.reserve_card, breaks.turned_card
    if not (mine and rival) or breaks.reserve_card:
        return False
    return mine.move.target == rival.move.target and not breaks.places_after.for_reserve


def _load_with_care(keeps: LineFacts, breaks: LineFacts) -> bool:
    """Do not load a card on the opponent's reserve if they can play it at once."""
    loads_more = breaks.cards_to(Kind.RESERVE) > keeps.cards_to(Kind.RESERVE)
    return both_end(keeps, breaks) and loads_more and shuts_their_reserve(keeps, breaks)


def _play_on(keeps: LineFacts, breaks: LineFacts) -> bool:
    """If the turned card has a place, play it, whatever that leaves for the opponent."""
    held = breaks.ends and not breaks.own
    return held and bool(keeps.turned_card) and keeps.places_before.for_turned_card


def _room_for_turned_card(keeps: LineFacts, breaks: LineFacts) -> bool:
    """If the turned card has no place, move house cards to make one."""
    gave_up = breaks.ends and not breaks.own
    return gave_up and bool(keeps.turned_card) and not keeps.places_before.for_turned_card


def _room_for_reserve(keeps: LineFacts, breaks: LineFacts) -> bool:
    """Before ending the turn, move house cards to make a place for the reserve's card."""
    gave_up = breaks.ends and not breaks.reserve_card and not breaks.places_after.for_turned_card
    return gave_up and bool(keeps.reserve_card) and not keeps.places_before.for_reserve


CHECKS: dict[Habit, Check] = {
    Habit.LEAVE_NO_HOUSE: _leave_no_house,
    Habit.BLOCK_THEIR_RESERVE: _block_their_reserve,
    Habit.TURN_FIRST: _turn_first,
    Habit.RESERVE_FIRST: _reserve_first,
    Habit.LOAD_WITH_CARE: _load_with_care,
    Habit.PLAY_ON: _play_on,
    Habit.ROOM_FOR_TURNED_CARD: _room_for_turned_card,
    Habit.ROOM_FOR_RESERVE: _room_for_reserve,
}
