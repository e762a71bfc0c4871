"""The puzzles that the game ships, and their file. It holds no card that stays face down."""

import re
import zlib
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Literal

import msgspec

from crapette.coach.puzzles.puzzle import Goal, Grade, Puzzle
from crapette.engine import RULE_SETS, Card, Hand, Move, Position, RuleSet, parse_action
from crapette.engine.actions import Play, Word
from crapette.engine.cards import ALL_CARDS, PACK_SIZE, Cards
from crapette.resources import ASSETS

PATH = ASSETS / "puzzles.json"
_SEATS = 2
_PILE = re.compile(r"(?:(\d+):)?(.*)")


class _Row(msgspec.Struct, array_like=True):
    goal: Goal
    grade: Grade | None
    rules: str
    mover: int
    turned: bool
    face_down: tuple[int, ...]
    piles: str
    turn: str
    answer: str


class _File(msgspec.Struct):
    version: Literal[1]
    puzzles: list[_Row]


@cache
def collection() -> tuple[Puzzle, ...]:
    """The shipped puzzles, in the order in which they are offered."""
    return read(PATH.read_bytes())


def rules_for(goal: Goal, name: str) -> RuleSet:
    return replace(RULE_SETS[name], open_reserve=goal is Goal.RESERVE)


def read(text: bytes) -> tuple[Puzzle, ...]:
    return tuple(map(_puzzle, msgspec.json.decode(text, type=_File).puzzles))


def write(puzzles: Iterable[Puzzle]) -> bytes:
    rows = b",\n".join(msgspec.json.encode(_row(puzzle)) for puzzle in puzzles)
    return b'{"version":1,"puzzles":[\n' + rows + b"\n]}\n"


def _row(puzzle: Puzzle) -> _Row:
    position, hand = puzzle.position, Hand(puzzle.position)
    for play in puzzle.turn:
        hand.push(play)
    return _Row(
        puzzle.goal,
        puzzle.grade,
        position.rules.name,
        position.mover,
        position.turned,
        position.face_down,
        "/".join(_pile_text(position.cards(pile), hand.state.seen) for pile in position.piles()),
        " ".join(map(str, puzzle.turn)),
        " ".join(map(str, puzzle.answer)),
    )


def _pile_text(cards: Cards, seen: Collection[Card]) -> str:
    """`11:THQs` is eleven unseen cards under the first pack's 10♥ and the second's Q♠."""
    names = [
        str(card)[0] + (str(card)[1].lower() if card.pack else str(card)[1])
        for card in cards
        if card in seen
    ]
    unseen = len(cards) - len(names)
    return (f"{unseen}:" if unseen else "") + "".join(names)


def _puzzle(row: _Row) -> Puzzle:
    rules, piles = rules_for(row.goal, row.rules), iter(_piles(row.piles))
    sizes = _SEATS, _SEATS, _SEATS, _SEATS * rules.houses, None
    reserves, hands, wastes, houses, foundations = (tuple(islice(piles, size)) for size in sizes)
    position = Position(
        rules, reserves, hands, wastes, houses, foundations, row.face_down, row.mover, row.turned
    )
    answer = tuple(play for play in _plays(row.answer) if isinstance(play, Move))
    # Progress is kept by this, so it must not depend on a puzzle's place in the file.
    name = f"{zlib.crc32(f'{row.goal} {row.piles}'.encode()):08x}"
    return Puzzle(row.goal, position, answer, row.grade, _plays(row.turn), name)


def _piles(text: str) -> list[Cards]:
    """The cards that are not named fill the unseen places, each seat's from its own pack first."""
    parts = [_PILE.findall(pile)[0] for pile in text.split("/")]
    piles = [
        tuple(
            Card.parse(rank + suit.upper() + "ab"[suit.islower()])
            for rank, suit in zip(names[::2], names[1::2], strict=True)
        )
        for _, names in parts
    ]
    spare = sorted(set(ALL_CARDS[: _SEATS * PACK_SIZE]).difference(*piles))
    for place, (unseen, _) in enumerate(parts):
        taken = [spare.pop(-(place % _SEATS)) for _ in range(int(unseen or 0))]
        piles[place] = (*reversed(taken), *piles[place])
    return piles


def _plays(text: str) -> tuple[Play, ...]:
    return tuple(play for play in map(parse_action, text.split()) if isinstance(play, Move | Word))
