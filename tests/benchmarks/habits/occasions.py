"""Finds the tables of a hand at which a player could keep a habit or break it."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from crapette.ai import Level, choose
from crapette.ai.breadth_first.planner import network_worth
from crapette.ai.breadth_first.search import MoveLine, SearchLimits, layers, moves_without_skipping
from crapette.ai.forgetting import face_up
from crapette.ai.network.evaluator import WON, Evaluator
from crapette.coach.chances import chance_of
from crapette.coach.habits.broken import Check, shuts_their_houses, shuts_their_reserve
from crapette.coach.habits.line_facts import LineFacts
from crapette.coach.lines import Line
from crapette.engine import END, TURN, Hand, Kind, Position
from crapette.engine.actions import rearranges
from crapette.engine.duties import owed
from crapette.engine.moves import turn_or_end
from crapette.engine.stalemate import STALLING_AFTER

_LIMITS, _MOST_MOVES = SearchLimits(breadth=20, limit=150), 4
_LEVELS = Level.EASY, Level.MEDIUM


class Occasion(NamedTuple):
    habit: str
    position: Position
    keeping: Line
    breaking: Line


def occasions(rules: str, number: int, habits: Mapping[str, Check]) -> Iterator[Occasion]:
    """A habit counts once in a turn, and not again while the same cards are in question."""
    hand, counted = Hand.deal(rules, f"habits {number}"), set[object]()
    while not hand.result:
        position, last = hand.position, hand.log[-1] if hand.log else END
        stalling = hand.state.progress.idle_turns >= STALLING_AFTER
        if not (stalling or owed(position) or rearranges(last)):
            for name, keeps, breaks in contrasts(position, habits):
                cards = frozenset(one.card for one in keeps.laid + breaks.laid)
                marks = {(name, hand.state.turn.number), (name, position.mover, cards)}
                if counted.isdisjoint(marks):
                    counted |= marks
                    yield Occasion(name, position, keeps.line, breaks.line)
        # Turning first leaves every choice open until the turn is about to end, where it is seen.
        turns = turn_or_end(position) is TURN and not owed(position)
        hand.push(TURN if turns else choose(hand.view(), _LEVELS[number % len(_LEVELS)]))


def contrasts(
    position: Position, habits: Mapping[str, Check]
) -> Iterator[tuple[str, LineFacts, LineFacts]]:
    """For each habit, the network's best line and the best that goes the other way about it.

    The best line may be the one that breaks the habit, so an idle habit comes out at nothing.
    """
    start = face_up(position)
    lines = [LineFacts(start, line) for line in short_lines(start)]
    if len(lines) < 2:
        return
    evaluator = Evaluator(start)
    chances = {line: _chance(evaluator, line.table) for line in lines}
    best, *others = sorted(lines, key=lambda one: 0.002 * len(one.line) - chances[one])
    pairs = [pair for other in others for pair in ((best, other), (other, best))]
    pairs = [pair for pair in pairs if _is_tempting(*pair)]
    for name, habit in habits.items():
        for keeps, breaks in islice((pair for pair in pairs if habit(*pair)), 1):
            yield name, keeps, breaks


def short_lines(start: Position) -> Iterator[Line]:
    """A few moves from the houses, and then a card of the mover's own or the end of the turn."""
    if turn_or_end(start) is TURN:
        yield (TURN,)
    found = islice(layers(start, _LIMITS, _from_a_house, moves_without_skipping), _MOST_MOVES)
    for line in chain([MoveLine((), start)], *found):
        if line.moves and not _from_a_house(line):
            yield line.moves
        elif turn_or_end(line.position) is END and not owed(line.position):
            yield (*line.moves, END)


def _from_a_house(line: MoveLine) -> bool:
    return line.moves[-1].source.kind is Kind.HOUSE


def _is_tempting(keeps: LineFacts, breaks: LineFacts) -> bool:
    """Whether a player might prefer the line that breaks the habit.

    Nobody goes out of their way for it. And nobody ends a turn with a place for a card of their
    own, unless that denies something to the opponent.
    """
    if _trouble(breaks) > _trouble(keeps):
        return False
    mine = breaks.places_after
    if breaks.ends and (mine.for_reserve or mine.for_turned_card):
        denies = shuts_their_reserve(breaks, keeps) or shuts_their_houses(breaks, keeps)
        return denies and not mine.empty_houses
    return True


def _trouble(facts: LineFacts) -> int:
    return sum(map(rearranges, facts.line))


def _chance(evaluator: Evaluator, table: Position) -> float:
    while table.cards_left(table.mover):
        if (worth := network_worth(evaluator, table)) is not None:
            return chance_of(worth, table.rules)
        table = table.after(moves_without_skipping(table)[0])
    return chance_of(WON, table.rules)
