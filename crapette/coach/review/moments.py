"""The moments of a hand, each named for what happened in it."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from crapette.coach.chances import Chances
from crapette.coach.review.decisions import Mistake
from crapette.coach.review.swings import Swing, Turn
from crapette.coach.review.tally import Tally
from crapette.coach.review.timeline import Timeline
from crapette.engine import END, TURN, Card, Move, Position, Resign
from crapette.engine.hand import Played
from crapette.engine.stalemate import STALLING_AFTER

_BY_LUCK = 0.5
"""A swing is put down to the cards if their luck comes to this share of it."""
_ONE_CARD = 0.35
"""A gain is put down to one card if its luck comes to this share of it."""
_STRONG_TURN, _NEARLY_OUT = 4, 3
_RUN = 2
"""The fewest cards that make a run of plays."""


class Happening(Enum):
    MISTAKE = auto()
    GOOD_TURN = auto()
    """The seat gained by the cards that it played."""
    LUCKY_CARD = auto()
    CAME_ROUND = auto()
    """A card that had been seen before was turned, and began a run of plays."""
    ARRANGED = auto()
    """The seat gained without getting rid of a card or loading one."""
    UNLUCKY_CARD = auto()
    CUT_SHORT = auto()
    """The turn ended on this card, with little played."""
    NEARLY_OUT = auto()
    """The seat came within a few cards of going out, and its chance fell."""
    OPENING = auto()
    """The seat's chance fell, and the next seat had a strong turn."""
    WORSE_TABLE = auto()
    """The seat played cards, and still its chance fell."""
    CAUGHT = auto()
    """A proved Touch ended the turn."""
    BLOCKED = auto()
    COUNTED = auto()
    """A stalemate was agreed before the hand was blocked."""
    RESIGNED = auto()


class Moment(NamedTuple):
    happening: Happening
    start: int
    """How many actions of the log come before the moment."""
    end: int
    turn: int
    seat: int
    change: Chances
    """What the moment did to each seat's chance to win."""
    position: Position
    """The table as the moment begins. For the end of the hand, it is the last table."""
    steps: Sequence[Played] = ()
    """The plays that show it."""
    card: Card | None = None
    turns: Sequence[Turn] = ()
    """The turn that it is named for, and after an opening the next one."""
    mistake: Mistake | None = None
    praised: bool = False
    """Whether this is the seat's best turn."""


def of_mistake(mistake: Mistake) -> Moment:
    done, turn, position, *_ = decision = mistake.decision
    change = tuple(-mistake.cost * (seat == decision.seat) for seat in range(position.players))
    span = done, done + len(decision.played)
    moment = Moment(Happening.MISTAKE, *span, turn, decision.seat, change, position)
    return moment._replace(card=mistake.card, mistake=mistake)


def of_swing(swing: Swing, watcher: int, others: Sequence[Turn], timeline: Timeline) -> Moment:
    """The swing, named for the turn that moved the watcher's chance most.

    If that turn left an opening, the next one joins it, provided that it is among the `others`.
    """
    whole = Swing.over(swing.turns)
    if whole.change(watcher) * swing.change(watcher) < 0:
        swing = whole  # More than all of it was made good before the turn ended.
    main = max(swing.turns, key=lambda turn: swing.share(turn, watcher))
    following = next(
        (one for one in (*swing.turns, *others) if one.number == main.number + 1), None
    )
    if not (following and swing.change(following.seat) > 0 and _is_strong(following)):
        following = None
    shown = [*swing.turns]
    if swing.change(main.seat) > 0:
        happening, card = _gain(swing, main)
    elif caught := _caught(main, timeline):
        happening, card = Happening.CAUGHT, caught
    else:
        happening, card = _loss(swing, main, opened=bool(following))
    named = [main]
    if happening is Happening.OPENING and following:
        shown += [following] * (following.number > shown[-1].number)
        named.append(following)
        if not any(map(_card_moved, main.steps)):
            # Somebody who moved no card left nothing open that was not open before.
            main, named = following, [following]
            happening, card = _gain(swing, main)
    steps = [step for turn in shown for step in turn.steps]
    span = shown[0].points[0].done, shown[-1].points[-1].done
    # The chances in mid-turn are the least sure, so the figure goes by whole turns.
    change = tuple(map(whole.change, range(len(swing.first.chances))))
    start = steps[0].before.position
    return Moment(happening, *span, main.number, main.seat, change, start, steps, card, named)


def of_ending(hand: Sequence[Turn], timeline: Timeline) -> Moment | None:
    """A resignation or a stalemate. A block runs from the last turn that made progress."""
    state, last, points = timeline.course.state, timeline.course.last, timeline.points
    if not (result := timeline.result) or not (result.stalemate or isinstance(last, Resign)):
        return None
    first, turn, seat = points[-2], state.turn.number, state.position.mover
    if isinstance(last, Resign):
        happening, seat = Happening.RESIGNED, last.seat
    else:
        idle = state.progress.idle_turns
        agreed_early = bool(state.agreed) and last is not END and idle < STALLING_AFTER
        happening = Happening.COUNTED if agreed_early else Happening.BLOCKED
        turn -= max(0, idle - 1)
        first = next((one.points[0] for one in hand if one.number >= turn), first)
        seat = seat if result.winner is None else result.winner
    change = tuple(b - a for a, b in zip(first.chances, points[-1].chances, strict=True))
    return Moment(happening, first.done, points[-1].done, turn, seat, change, state.position)


def _gain(swing: Swing, turn: Turn) -> tuple[Happening, Card | None]:
    shares = _luck(swing, turn)
    if sum(shares.values()) >= _BY_LUCK and max(shares.values()) >= _ONE_CARD:
        return Happening.LUCKY_CARD, max(shares, key=shares.__getitem__)
    if not any(turn.tally):
        return Happening.ARRANGED, None
    if card := _came_round(turn):
        return Happening.CAME_ROUND, card
    played = (step for step in turn.steps if any(Tally.of([step], turn.seat)))
    return Happening.GOOD_TURN, _card_moved(next(played))


def _loss(swing: Swing, turn: Turn, opened: bool) -> tuple[Happening, Card | None]:
    shares = _luck(swing, turn)
    if sum(shares.values()) >= _BY_LUCK:
        return Happening.UNLUCKY_CARD, max(shares, key=shares.__getitem__)
    before, play, _ = turn.steps[-1]
    ended_on_card = play is END and before.position.turned
    card = before.position.wastes[turn.seat][-1] if ended_on_card else None
    if turn.cards_left <= _NEARLY_OUT and turn.tally.rid and play is END:
        return Happening.NEARLY_OUT, card
    if opened:
        return Happening.OPENING, card
    if card and turn.tally.most < _RUN:
        return Happening.CUT_SHORT, card
    return Happening.WORSE_TABLE, card


def _is_strong(turn: Turn) -> bool:
    return turn.tally.most >= _STRONG_TURN or not turn.cards_left


def _luck(swing: Swing, turn: Turn) -> dict[Card, float]:
    """Each new card of this turn, with the share of the swing that its luck accounts for."""
    change = swing.change(turn.seat)
    cards = (one for one in turn.turned_up if swing.first.done <= one.done < swing.last.done)
    return {one.card: one.luck[turn.seat] / change for one in cards if change}


def _came_round(turn: Turn) -> Card | None:
    """The turn's first card from the hand, if it was known and the turn's plays began with it."""
    for place, (step, following) in enumerate(pairwise(turn.steps)):
        if step.play is TURN:
            card = following.before.position.wastes[turn.seat][-1]
            earlier = Tally.of(turn.steps[:place], turn.seat)
            played = card in map(_card_moved, turn.steps[place:])
            long = turn.tally.most >= _RUN
            known = card in step.before.seen
            return card if known and played and long and not any(earlier) else None
    return None


def _card_moved(step: Played) -> Card | None:
    before, play, _ = step
    return before.position.top(play.source) if isinstance(play, Move) else None


def _caught(turn: Turn, timeline: Timeline) -> Card | None:
    skips = (timeline.course.skips[place] for place in sorted(timeline.course.caught))
    return next((skip.card for skip in skips if skip.decision.turn == turn.number), None)
