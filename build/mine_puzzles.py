"""Finds the puzzles in self-play, and writes them to assets/puzzles.json.

It has a player of its own, so a change to the computer's levels changes no puzzle. The same source
gives the same bytes, which `--check` tests.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from crapette.coach.puzzles.collection import PATH, rules_for, write
from crapette.coach.puzzles.puzzle import KINDS, Goal, Grade, Moves, Puzzle
from crapette.coach.puzzles.solving import MOST_TABLES, Unsolved, prove, tables
from crapette.engine import END, FOUNDATIONS, TURN, Card, Hand, Kind, Move, Position, Touch
from crapette.engine.actions import Play, rearranges
from crapette.engine.cards import ACE
from crapette.engine.duties import card_owed, owed, urgent_moves
from crapette.engine.moves import card_moves, turn_or_end
from crapette.engine.runs import is_run
from crapette.engine.shuffle import deal

EACH = 15
"""Puzzles of each goal and grade under each rule set."""
WANTED = {
    "modern": [(goal, grade) for goal in KINDS for grade in Grade],
    "home": [(goal, grade) for goal in KINDS for grade in Grade],
    "streit": [(Goal.TOUCH, Grade.HARD)],
}
GRADE_BY_CHOICES = {2: 1, 3: 1, 4: 2, 5: 2, 6: 3, 7: 3, 8: 3, 9: 3}
"""A choice is a move of the shortest answer that is not a compulsory play."""
FEWEST_MOVES, MOST_COMPULSORY, TABLES_PER_MOVE = 3, 4, 3
RESERVE_SIZES, TURN_LENGTHS = range(2, 6), range(4, 9)
MOST_PLAYS, MOST_ALIKE = 400, 2


def next_play(position: Position, overlooked: Card | None = None) -> Play | None:
    """A greedy player, who leaves more to be found than the game's own levels do."""
    debt = owed(position)
    for way in debt.ways if debt else ():
        if card_owed(position, way) != overlooked:
            return way[0]
    moves = [move for move in card_moves(position) if position.top(move.source) != overlooked]
    best = max(moves, key=lambda move: _appeal(position, move), default=None)
    return best if best and _appeal(position, best) else turn_or_end(position)


def _appeal(position: Position, move: Move) -> int:
    source, target = move
    if rearranges(move):
        cards = position.cards(source)
        loose = len(cards) == 1 or not is_run(position.rules, cards[-2:])
        return int(loose and bool(position.cards(target)))
    if target.kind is not Kind.HOUSE:
        return 7 if target == FOUNDATIONS else 6
    return 2 + 2 * (source.kind is Kind.RESERVE) + bool(position.cards(target))


def self_play(rules: str, number: int) -> list[Position]:
    """Each table of a hand at which a turn began or a card was turned."""
    position, found = deal(rules_for(Goal.LOAD, rules), 2, f"puzzle {number}"), []
    for _ in range(MOST_PLAYS):
        play = next_play(position)
        assert play
        position = position.after(play)
        if not all(map(position.cards_left, range(2))):
            break
        if play in (TURN, END):
            found.append(position)
    return found


def reserve_puzzle(position: Position) -> Puzzle | None:
    if len(position.reserves[position.mover]) not in RESERVE_SIZES:
        return None
    start = position._replace(rules=rules_for(Goal.RESERVE, position.rules.name), face_down=(0, 0))
    reached = _all_tables(start)
    answers = (line for table, line in reached if not table.reserves[start.mover])
    answer = next(answers, ())
    grade = _grade(start, answer, len(reached), Goal.RESERVE)
    return Puzzle(Goal.RESERVE, start, answer, grade) if grade else None


def load_puzzle(start: Position) -> Puzzle | None:
    """It asks for as many loads as can be made, of which none is on offer at first."""
    if any(map(Goal.LOAD.is_served_by, card_moves(start))) or not (reached := _all_tables(start)):
        return None
    _, answer = max(reached, key=lambda one: Goal.LOAD.tally(one[0]))
    grade = _grade(start, answer, len(reached), Goal.LOAD)
    return Puzzle(Goal.LOAD, start, answer, grade) if grade else None


def _all_tables(start: Position) -> list[tuple[Position, Moves]]:
    """None at all if there are too many, or if the first move is compulsory."""
    if urgent_moves(start) or not start.hands[start.mover]:
        return []
    reached = list(islice(tables(start), MOST_TABLES + 1))
    return reached if len(reached) <= MOST_TABLES else []


def _grade(position: Position, answer: Moves, reached: int, goal: Goal) -> Grade | None:
    """None for an answer that is obvious or tedious, or that a real hand would interrupt."""
    choices, start = [], position
    for move in answer:
        if position.face_down != start.face_down:
            return None
        choices += [] if urgent_moves(position) else [move]
        position = position.after(move)
    if len(answer) < FEWEST_MOVES or reached < TABLES_PER_MOVE * len(answer):
        return None
    if all(map(goal.is_served_by, choices)) or len(answer) - len(choices) > MOST_COMPULSORY:
        return None
    return Grade(GRADE_BY_CHOICES[len(choices)]) if len(choices) in GRADE_BY_CHOICES else None


def touch_puzzles(start: Position) -> Iterator[Puzzle]:
    """The turn from this table, once for each card that its player might overlook."""
    for card in dict.fromkeys(_short_turn(start, None)[1]):
        turn = _short_turn(start, card)[0]
        moves = sum(isinstance(play, Move) for play in turn)
        if card.rank == ACE or turn[-1:] != (END,) or len(turn) not in TURN_LENGTHS or moves < 2:
            continue
        hand, caller = Hand(start), start.opponents(start.mover)[0]
        for play in turn:
            hand.push(play)
        if not hand.result and hand.push(Touch(caller)) and (proof := hand.state.proof):
            answer = prove(hand.view())
            if proof.skip.missed == (card,) and not isinstance(answer, Unsolved):
                hard = len(answer) > 1 or proof.skip.ahead_of_reserve
                grade = Grade.HARD if hard else _grade_of_slip(start, proof.table, answer[0])
                yield Puzzle(Goal.TOUCH, start, answer, grade, turn)


def _short_turn(position: Position, overlooked: Card | None) -> tuple[tuple[Play, ...], list[Card]]:
    """Its plays, and the cards that were owed in it."""
    plays: list[Play] = []
    cards = []
    while END not in plays and len(plays) < TURN_LENGTHS[-1]:
        if not (play := next_play(position, overlooked)):
            break
        if debt := owed(position):
            cards.append(card_owed(position, debt.ways[0]))
        plays.append(play)
        position = position.after(play)
        if not position.cards_left(position.mover):
            break
    return tuple(plays), cards


def _grade_of_slip(start: Position, frozen: Position, missed: Move) -> Grade:
    """Harder if the turn's own moves made the card playable, and if another only seems to be."""
    card = frozen.cards(missed.source)[-1]
    made = missed not in card_moves(start) or start.top(missed.source) != card
    if not made or (missed.source.kind is not Kind.HOUSE and start.top(missed.source) != card):
        return Grade.EASY
    wanted = {(len(cards) + 1, cards[0].suit) for cards in frozen.foundations if cards}
    tops = (frozen.top(pile) for pile in frozen.piles() if pile.kind is not Kind.FOUNDATION)
    decoys = sum((top.rank, top.suit) in wanted for top in tops if top and top != card)
    return Grade.HARD if decoys > 1 else Grade.MEDIUM


def candidates(goal: Goal, hand: list[Position]) -> Iterator[Puzzle]:
    for position in hand:
        if goal is Goal.TOUCH:
            yield from () if position.turned else touch_puzzles(position)
        elif puzzle := (reserve_puzzle if goal is Goal.RESERVE else load_puzzle)(position):
            yield puzzle


def shape(puzzle: Puzzle) -> tuple[object, ...]:
    """The kinds of pile that its plays go between."""
    plays = (*puzzle.turn, *puzzle.answer)
    kinds = ((p.source.kind, p.target.kind) if isinstance(p, Move) else p for p in plays)
    return puzzle.goal, *kinds


def mine(rules: str, each: int) -> list[list[Puzzle]]:
    """A hand gives at most one puzzle of each goal, so that no two are nearly the same table."""
    found: dict[tuple[Goal, Grade | None], list[Puzzle]] = {one: [] for one in WANTED[rules]}
    shapes: Counter[object] = Counter()
    for number in count():
        short = [wanted for wanted, puzzles in found.items() if len(puzzles) < each]
        if not short:
            print(f"{rules}: {number} hands", flush=True)
            break
        hand = self_play(rules, number)
        for goal in dict.fromkeys(goal for goal, _ in short):
            # From a different point of each hand, or most would come from the first turns.
            first = number * 7 % max(1, len(hand))
            for puzzle in candidates(goal, hand[first:] + hand[:first]):
                if (goal, puzzle.grade) in short and shapes[shape(puzzle)] < MOST_ALIKE:
                    found[goal, puzzle.grade].append(puzzle)
                    shapes[shape(puzzle)] += 1
                    break
    return [sorted(puzzles, key=lambda one: len(one.answer)) for puzzles in found.values()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    check = parser.parse_args().check
    groups = [group for rules in WANTED for group in mine(rules, EACH)]
    # The kinds take turns, and those that need the duty to dig come last.
    mixed = [puzzle for row in zip(*groups, strict=True) for puzzle in row]
    text = write(sorted(mixed, key=lambda puzzle: (puzzle.grade, puzzle.position.rules.dig)))
    if check:
        return int(text != PATH.read_bytes())
    PATH.write_bytes(text)
    return 0


if __name__ == "__main__":
    sys.exit(main())
