import hashlib
import itertools

import pytest

from crapette.engine import Hand, position_to_json
from tests.engine.helpers import faces

# Rules, players, reserve, houses, hand.
TABLES = [
    ("modern", 2, 13, 4, 35),
    ("home", 2, 13, 4, 35),
    ("zank", 2, 13, 4, 35),
    ("boussac", 2, 9, 8, 35),
    ("modern", 3, 15, 4, 33),
    ("home", 3, 15, 4, 33),
]
RANKS = "A23456789TJQK"


def shares(seed, players, together):
    """The published shuffle, written without the engine."""
    packs = [[r + s + p for s in "CDHS" for r in RANKS] for p in "abc"[:players]]
    heaps = [list(itertools.chain(*packs))] if together else packs
    n = itertools.count()
    for heap in heaps:
        for i in range(len(heap) - 1, 0, -1):
            j = int(hashlib.sha256(f"{seed}:{next(n)}".encode()).hexdigest(), 16) % (i + 1)
            heap[i], heap[j] = heap[j], heap[i]
    cards = list(itertools.chain(*heaps))
    return [cards[52 * seat : 52 * seat + 52] for seat in range(players)]


@pytest.mark.parametrize("seed", ["", "x", "daily-2026-01-01", "été ♣:1"])
@pytest.mark.parametrize(("rules", "players", "reserve", "houses", "hand"), TABLES)
def test_the_deal_follows_the_published_shuffle(seed, rules, players, reserve, houses, hand):
    dealt = position_to_json(Hand.deal(rules, seed, players).position)
    assert dealt["seats"] == [
        {
            "reserve": share[:reserve],
            "houses": [[card] for card in share[reserve : reserve + houses]],
            "hand": share[-hand:],
            "waste": [],
        }
        for share in shares(seed, players, together=rules == "modern")
    ]
    assert (dealt["foundations"], dealt["turned"]) == ([], False)


@pytest.mark.parametrize(
    ("rules", "players", "last_reserve"),
    [
        ("modern", 2, "JC TH QD 5S TD 4C 4H 2S AH 7D 9D 6S TC"),
        ("home", 2, "9D 7D KH AD 6C 6S 9H TC KC 2D 5D JH 8C"),
        ("boussac", 2, "9D 7D KH AD 6C 6S 9H TC KC"),
        ("modern", 3, "AD 4D AC AS 6H QS 5H KD 5C 5D 3H 9C 2H 7H 3S"),
        ("home", 3, "6S QS 7S AH QH 9H TS 2H 5C 6H 2S 3D KH 8S 8C"),
    ],
)
def test_a_seed_deals_the_same_for_ever(rules, players, last_reserve):
    assert faces(Hand.deal(rules, "x", players).position.reserves[-1]) == last_reserve


def first_seat(seats, by_houses):
    """Who starts, and which test settled it."""
    tests = [("rank", lambda seat: RANKS.index(seat["reserve"][-1][0]))]
    for n in range(len(seats[0]["houses"]) if by_houses else 0):
        tests.append((f"house {n + 1}", lambda seat, n=n: RANKS.index(seat["houses"][n][0][0])))
    tests.append(("suit", lambda seat: "CDHS".index(seat["reserve"][-1][1])))
    tied = range(len(seats))
    for name, key in tests:
        tied = [seat for seat in tied if key(seats[seat]) == min(key(seats[s]) for s in tied)]
        if len(tied) == 1:
            return tied[0] + 1, name
    return tied[0] + 1, "seat"


@pytest.mark.parametrize(("rules", "players"), [table[:2] for table in TABLES])
def test_the_lowest_reserve_card_starts_and_ties_are_broken_in_order(rules, players):
    unmet = {"rank", "suit", "seat"} if rules == "modern" else {"rank", "house 1", "house 2"}
    for seed in range(2000):
        dealt = position_to_json(Hand.deal(rules, str(seed), players).position)
        seat, settled_by = first_seat(dealt["seats"], by_houses=rules != "modern")
        assert dealt["to_move"] == seat
        unmet.discard(settled_by)
        if not unmet:
            break
    assert not unmet


@pytest.mark.parametrize("rules", ["home", "zank", "boussac"])
@pytest.mark.parametrize(("suits", "first"), [((3, 1), 1), ((0, 2), 0), ((2, 2), 0)])
def test_equal_houses_leave_the_tie_to_suit_then_seat(monkeypatch, rules, suits, first):
    # Too rare to find by seed: each pack is left in order, starting from the given suit.
    def cut(cards, _draws):
        at = 13 * suits[cards[0].pack]
        return cards[at:] + cards[:at]

    monkeypatch.setattr("crapette.engine.shuffle.shuffled", cut)
    assert Hand.deal(rules, "x").position.mover == first
