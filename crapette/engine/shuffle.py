"""From a seed to a deal. The algorithm is fixed for ever: see docs/formats.md."""

import hashlib
from collections.abc import Iterator
from itertools import count

from crapette.engine.cards import ALL_CARDS, PACK_SIZE, Card, Cards, Suit
from crapette.engine.errors import InvalidInputError
from crapette.engine.position import Position
from crapette.engine.rules import FirstTurn, RuleSet

MAX_SEED = 10_000


def draw(seed: str, label: object) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed}:{label}".encode()).digest())


def chance(seed: str, label: str) -> float:
    """A repeatable number from 0 up to 1. Labels are words, so none meets a shuffle's draw."""
    return (draw(seed, label) >> 203) / 2**53


def check_seed(seed: object) -> None:
    if not isinstance(seed, str):
        raise InvalidInputError("a seed must be text")
    if len(seed) > MAX_SEED:
        raise InvalidInputError(f"a seed has at most {MAX_SEED} characters")
    try:
        seed.encode()
    except UnicodeEncodeError:
        raise InvalidInputError("a seed must be valid Unicode text") from None


def check_starter(starter: object, players: int) -> None:
    if starter is not None and (type(starter) is not int or not 0 <= starter < players):
        raise InvalidInputError("the first turn must go to a seat at the table")


def next_starter(hand_before: Position) -> int:
    """Where the first turn alternates: the seat after the one that began that deal."""
    return (hand_before.mover + 1) % hand_before.players


def deal(rules: RuleSet, players: int, seed: str, starter: int | None = None) -> Position:
    rules.check_players(players)
    check_seed(seed)
    draws = (draw(seed, n) for n in count())
    cards = ALL_CARDS[: players * PACK_SIZE]
    if rules.packs_shuffled_together:
        shares = _by_pack(shuffled(cards, draws))
    else:
        shares = [shuffled(pack, draws) for pack in _by_pack(cards)]
    if starter is None and rules.is_cut:
        starter = next(draws) % players
    return laid_out(rules, shares, starter)


def laid_out(rules: RuleSet, shares: list[Cards], starter: int | None) -> Position:
    """The table that each seat's 52 cards make. Without a `starter`, the cards say who starts."""
    players = len(shares)
    check_starter(starter, players)
    reserve = rules.reserve_for(players)
    hand = reserve + rules.houses
    dealt = Position(
        rules,
        reserves=tuple(share[:reserve] for share in shares),
        hands=tuple(share[hand:] for share in shares),
        wastes=((),) * players,
        houses=tuple((card,) for share in shares for card in share[reserve:hand]),
        foundations=((),) * (players * len(Suit)),
        face_down=(rules.face_down_in(reserve),) * players,
        mover=0,
    )
    return dealt._replace(mover=_starter_by_cards(dealt) if starter is None else starter)


def _starter_by_cards(dealt: Position) -> int:
    # Of seats that tie, both take the first.
    best = max if dealt.rules.first_turn is FirstTurn.HIGHER else min
    return best(range(dealt.players), key=lambda seat: _start_order(dealt, seat))


def _by_pack(cards: Cards) -> list[Cards]:
    return [cards[start : start + PACK_SIZE] for start in range(0, len(cards), PACK_SIZE)]


def shuffled(cards: Cards, draws: Iterator[int]) -> Cards:
    order: list[Card] = list(cards)
    for i in range(len(order) - 1, 0, -1):
        j = next(draws) % (i + 1)
        order[i], order[j] = order[j], order[i]
    return tuple(order)


def _start_order(position: Position, seat: int) -> tuple[int, ...]:
    top = position.reserves[seat][-1]
    houses = position.houses_of(seat) if position.rules.houses_break_tie else ()
    return (top.rank, *(position.houses[house][0].rank for house in houses), top.suit)
