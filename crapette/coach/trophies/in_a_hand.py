"""The trophies that are earned within one hand.

Each function gets the hand and a seat. It gives the moment that earned the trophy, as the number
of actions that lead to it, or None. A deed that takes a whole turn has its moment at the turn's
start, so that it can be watched.
"""

from collections.abc import Callable, Generator

from crapette.coach.puzzles.puzzle import Goal
from crapette.coach.trophies.names import Trophy
from crapette.coach.trophies.replay import OwnTurn, ReplayedHand
from crapette.engine import END, Hand, Move
from crapette.engine.cards import KING
from crapette.engine.duties import owed

HOUSES, LOADS, TO_FOUNDATIONS, FINALE, WHISKER = 4, 7, 20, 20, 5
LOST_CHANCE = 0.10


def reserve_gone(hand: ReplayedHand, seat: int) -> int | None:
    for done, _turn, _before, play, after in hand.plays_of(seat):
        if isinstance(play, Move) and Goal.RESERVE.is_served_by(play) and not after.reserves[seat]:
            return done + 1
    return None


def crowned(hand: ReplayedHand, seat: int) -> int | None:
    for done, _turn, before, play, _after in hand.plays_of(seat):
        king = isinstance(play, Move) and before.cards(play.source)[-1].rank == KING
        if isinstance(play, Move) and king and Goal.FOUNDATION.is_served_by(play):
            return done + 1
    return None


def proved_touch(hand: ReplayedHand, seat: int) -> int | None:
    return hand.proofs.get(seat)


def on_the_count(hand: ReplayedHand, seat: int) -> int | None:
    return hand.length if hand.won_by(seat) and not hand.went_out(seat) else None


def good_company(hand: ReplayedHand, seat: int) -> int | None:
    return hand.length if hand.played_out and len(hand.setup.people) > 1 else None


def empty_houses(hand: ReplayedHand, seat: int) -> int | None:
    def clears(turn: OwnTurn) -> bool:
        most = max(one.after.houses.count(()) for one in turn.plays)
        return most - turn.start.houses.count(()) >= HOUSES

    return _first_turn(hand, seat, clears)


def heavy_load(hand: ReplayedHand, seat: int) -> int | None:
    return _first_turn(hand, seat, lambda turn: _count(Goal.LOAD, turn) >= LOADS)


def cascade(hand: ReplayedHand, seat: int) -> int | None:
    return _first_turn(hand, seat, lambda turn: _count(Goal.FOUNDATION, turn) >= TO_FOUNDATIONS)


def faultless(hand: ReplayedHand, seat: int) -> int | None:
    """The player must have been free to miss a play. Online, nothing records the use of an aid."""
    run_on_helped = any(one.before.mover == seat and owed(one.before) for one in hand.run_on)
    helped = hand.aided or run_on_helped or hand.setup.strict or hand.setup.online
    return hand.length if hand.won_by(seat) and not helped and seat not in hand.skipped else None


def grand_finale(hand: ReplayedHand, seat: int) -> int | None:
    def goes_out(turn: OwnTurn) -> bool:
        return turn.start.cards_left(seat) >= FINALE and not turn.end.cards_left(seat)

    return _first_turn(hand, seat, goes_out)


def clean_sweep(hand: ReplayedHand, seat: int) -> int | None:
    dealt = len(hand.hand.start.reserves[seat])

    def sweeps(turn: OwnTurn) -> bool:
        return _count(Goal.RESERVE, turn) >= dealt and not turn.end.reserves[seat]

    return _first_turn(hand, seat, sweeps)


def by_a_whisker(hand: ReplayedHand, seat: int) -> int | None:
    table = hand.hand.position
    close = min(map(table.cards_left, table.opponents(seat))) <= WHISKER
    return hand.length if hand.went_out(seat) and close else None


def comeback(hand: ReplayedHand, seat: int) -> Generator[None, None, int | None]:
    """The moment is the turn's end with the lowest chance. This is slow, so it pauses.

    Within a turn the chance swings with each card, even for a player who is well ahead.
    """
    if not hand.won_by(seat):
        return None
    # The network is loaded only once somebody has won a hand.
    from crapette.coach.review.timeline import tracing

    played = hand.hand
    work = tracing(Hand(played.start, played.options, drawn=played.state.drawn), played.log)
    while True:
        try:
            next(work)
        except StopIteration as finished:
            ends = [one for one in finished.value.points if played.log[one.done - 1] is END]
            lowest = min(ends, key=lambda point: point.chances[seat], default=None)
            return lowest.done if lowest and lowest.chances[seat] <= LOST_CHANCE else None
        yield


_AT_ONCE = {
    Trophy.RESERVE_GONE: reserve_gone,
    Trophy.CROWNED: crowned,
    Trophy.PROVED_TOUCH: proved_touch,
    Trophy.ON_THE_COUNT: on_the_count,
    Trophy.GOOD_COMPANY: good_company,
    Trophy.EMPTY_HOUSES: empty_houses,
    Trophy.HEAVY_LOAD: heavy_load,
    Trophy.CASCADE: cascade,
    Trophy.FAULTLESS: faultless,
    Trophy.GRAND_FINALE: grand_finale,
    Trophy.CLEAN_SWEEP: clean_sweep,
    Trophy.BY_A_WHISKER: by_a_whisker,
}
IN_A_HAND = frozenset({*_AT_ONCE, Trophy.COMEBACK})


def moments(
    hand: ReplayedHand, seat: int, wanted: frozenset[Trophy] = IN_A_HAND
) -> Generator[None, None, dict[Trophy, int]]:
    """The moment of each wanted trophy that the seat earned in this hand."""
    found = {trophy: find(hand, seat) for trophy, find in _AT_ONCE.items() if trophy in wanted}
    if Trophy.COMEBACK in wanted:
        found[Trophy.COMEBACK] = yield from comeback(hand, seat)
    return {trophy: done for trophy, done in found.items() if done is not None}


def _first_turn(hand: ReplayedHand, seat: int, earns: Callable[[OwnTurn], bool]) -> int | None:
    return next((turn.done for turn in hand.turns_of(seat) if earns(turn)), None)


def _count(kind: Goal, turn: OwnTurn) -> int:
    return sum(map(kind.is_served_by, turn.moves))
