"""The story of a hand: how it ran, what decided it, and the few moments worth seeing again."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from crapette.coach.chances import Chances
from crapette.coach.review.decisions import Mistake
from crapette.coach.review.moments import Happening, Moment, of_ending, of_mistake, of_swing
from crapette.coach.review.swings import Swing, Turn, steepest, turns_of, whole_turn_swings
from crapette.coach.review.timeline import Timeline

MOST_MOMENTS = 8
_MOST_SWINGS = 3
_STEEP, _LARGE, _TELLING = 0.12, 0.15, 0.08
"""The least change that marks the steepest swing, any other swing, and the winner's largest."""
_AHEAD, _FAR_AHEAD = 0.05, 0.15
"""A seat is this far above an even share of the chances."""
_MOSTLY = 2 / 3
_SHORT_HAND = 3
"""A hand of fewer rounds has no course to tell."""
_WORTH_PRAISE = 0.01
_AS_GOOD_AS_WON = 0.8
"""A gain beyond this chance to win decides little."""


class Lead(Enum):
    """How the chances stood, turn after turn."""

    THROUGHOUT = auto()
    MOSTLY = auto()
    CLOSE = auto()
    CHANGING = auto()
    AT_FIRST = auto()
    """The seat led for most of the turns before the key one, and then lost."""
    LATER = auto()
    """One seat drew ahead, and nobody else was ever far ahead."""


class Story(NamedTuple):
    timeline: Timeline
    lead: Lead | None
    leader: int
    key: Moment | None
    """The swing that did most for the winner, or in an unfinished hand for anybody."""
    ending: Moment | None
    """The resignation or the stalemate."""
    moments: list[Moment]
    """They are in the order of play."""


def story(timeline: Timeline, seats: Sequence[int], mistakes: Sequence[Mistake] = ()) -> Story:
    """The story for these seats. The swings are those of the first one's chance to win."""
    turns, watcher = turns_of(timeline), seats[0]
    ending = of_ending(turns, timeline)
    swings, decisive = _swings(turns, timeline, watcher, ending)
    taken = {turn.number for swing in swings for turn in swing.turns}
    others = [turn for turn in turns if turn.number not in taken]
    marked = [of_swing(swing, watcher, others, timeline) for swing in swings]
    key = None if decisive is None else marked[decisive]
    first = [one for one in marked if one is key or one is marked[0]]
    further = [one for one in marked if one is not key and one is not marked[0]]
    for seat in seats:
        if best := _best_turn(turns, seat, mistakes, timeline):
            # A swing that is this very turn is not told twice.
            same = [one for one in marked if one.turns[-1].number == best.turn]
            first = [one for one in first if one not in same]
            further = [one for one in further if one not in same]
            opened = [one for one in same if one.happening is Happening.OPENING]
            first.append(opened[0]._replace(praised=True) if opened else best)
    wanted = [*first, *filter(None, [ending]), *_by_weight(mistakes, seats, further)]
    moments = sorted(wanted[:MOST_MOMENTS], key=lambda one: (one.turn, one is ending, one.start))
    return Story(timeline, *_lead(turns, key), key, ending, moments)


def is_decisive(key: Moment) -> bool:
    """Whether the key moment is large enough to be said to have decided the hand."""
    return max(key.change) >= _STEEP


def _swings(
    turns: Sequence[Turn], timeline: Timeline, watcher: int, ending: Moment | None
) -> tuple[list[Swing], int | None]:
    """The swings to mark, the steepest first, and the place of the decisive one among them."""
    blocked = ending.turn if ending and ending.happening is Happening.BLOCKED else None
    chosen: list[Swing] = []

    def is_new(swing: Swing) -> bool:
        # While the hand is blocked, only a load changes anything.
        idle = blocked is not None and swing.turns[0].number >= blocked
        if idle and not any(turn.tally.loads for turn in swing.turns):
            return False
        taken = {turn.number for one in chosen for turn in one.turns}
        return taken.isdisjoint(turn.number for turn in swing.turns)

    steep = steepest(turns, watcher)
    if steep and abs(steep.change(watcher)) >= _STEEP and is_new(steep):
        chosen.append(steep)
    whole = whole_turn_swings(turns, watcher)
    for swing in whole:
        if len(chosen) < _MOST_SWINGS and abs(swing.change(watcher)) >= _LARGE and is_new(swing):
            chosen.append(swing)
    if not timeline.result:
        return chosen, 0 if chosen else None
    if (winner := timeline.result.winner) is None:
        return chosen, None

    def weight(swing: Swing) -> tuple[bool, float]:
        """A gain that the winner never gave back counts for more than any that was lost again."""
        later = (one.points[-1] for one in turns if one.number >= swing.turns[-1].number)
        kept = all(point.chances[winner] > swing.first.chances[winner] for point in later)
        _, *ends = Swing.over(swing.turns)
        before, after = (min(one.chances[winner], _AS_GOOD_AS_WON) for one in ends)
        return kept, after - before

    def is_gain(swing: Swing) -> bool:
        return min(swing.change(winner), Swing.over(swing.turns).change(winner)) >= _TELLING

    if not any(is_gain(swing) and weight(swing) >= (True, _TELLING) for swing in chosen):
        gains = [swing for swing in whole if is_gain(swing) and is_new(swing)]
        chosen += [max(gains, key=weight)] if gains else []
    places = [place for place, swing in enumerate(chosen) if is_gain(swing)]
    return chosen, max(places, key=lambda place: weight(chosen[place]), default=None)


def _best_turn(
    turns: Sequence[Turn], seat: int, mistakes: Sequence[Mistake], timeline: Timeline
) -> Moment | None:
    """The turn without a mistake that gained most, beyond what its cards brought by luck."""

    def earned(turn: Turn) -> float:
        return turn.change(seat) - max(0.0, sum(one.luck[seat] for one in turn.turned_up))

    spoilt = {one.decision.turn for one in (*mistakes, *timeline.course.skips)}
    own = (turn for turn in turns if turn.seat == seat and turn.number not in spoilt)
    good = [one for one in own if one.tally.most and one.change(seat) >= _WORTH_PRAISE]
    if not good:
        return None
    best = max(good, key=lambda one: (one.tally.most > 1, earned(one)))
    moment = of_swing(Swing.over([best]), seat, (), timeline)._replace(praised=True)
    # Praise is for the play, so the luck of a card is mentioned only if it made a swing.
    slight = moment.happening is Happening.LUCKY_CARD and best.change(seat) < _STEEP
    return moment._replace(happening=Happening.GOOD_TURN) if slight else moment


def _by_weight(
    mistakes: Sequence[Mistake], seats: Sequence[int], swings: Sequence[Moment]
) -> Iterable[Moment]:
    """What fills the list. One skip comes early, though it costs nothing unless it is called."""
    own = sorted((one for one in mistakes if one.decision.seat in seats), key=lambda one: -one.cost)
    costly, free = [one for one in own if one.cost], [one for one in own if not one.cost]
    yield from map(of_mistake, [*costly[:2], *free[:1], *costly[2:3]])
    yield from swings[:1]
    yield from map(of_mistake, costly[3:])
    yield from swings[1:]
    yield from map(of_mistake, free[1:])
    yield from (of_mistake(one) for one in mistakes if one.decision.seat not in seats)


def _lead(turns: Sequence[Turn], key: Moment | None) -> tuple[Lead | None, int]:
    chances = [turn.points[0].chances for turn in turns]
    if not chances or len(chances) < _SHORT_HAND * len(chances[0]):
        return None, 0
    seats = range(len(chances[0]))

    def share(seat: int, margin: float, among: Sequence[Chances] = chances) -> float:
        least = 1 / len(seats) + margin
        return sum(one[seat] == max(one) > least for one in among) / len(among)

    leader = max(seats, key=lambda seat: share(seat, _AHEAD))
    far_ahead = [seat for seat in seats if share(seat, _FAR_AHEAD)]
    later = (point.chances for turn in turns[len(seats) :] for point in turn.points)
    if leader in far_ahead and all(one[leader] == max(one) for one in later):
        return Lead.THROUGHOUT, leader
    if share(leader, _AHEAD) >= _MOSTLY:
        return Lead.MOSTLY, leader
    earlier = [turn.points[0].chances for turn in turns if key and turn.number <= key.turn]
    overtaken = key and key.change[leader] < 0 and len(earlier) >= _SHORT_HAND * len(seats)
    if overtaken and share(leader, _AHEAD, earlier) >= _MOSTLY:
        return Lead.AT_FIRST, leader
    if sum(share(seat, _FAR_AHEAD) for seat in seats) <= 1 - _MOSTLY:
        return Lead.CLOSE, leader
    return (Lead.CHANGING, leader) if far_ahead[1:] else (Lead.LATER, far_ahead[0])
